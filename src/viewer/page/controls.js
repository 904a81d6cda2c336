// The inputs of the editor.
import { hex, make } from "./dom.js";
import { engine } from "./engine.js";
import { bitsOf, fromCssColor, nudged, parseDecimal, parseField, toCssColor, withBits } from "./fields.js";
import { needsOwnScale, ownScaleOf } from "./insertions.js";
import { SCALE } from "./matrix.js";
import { wordsOf } from "./overlay.js";

/**
 * What the inputs of one command share.
 * @typedef {object} Form
 * @property {Editable} item
 * @property {(source: HTMLElement, name: string, values: () => NewValues) => void} set `values` may throw a RangeError.
 * @property {((source: HTMLElement | null) => void)[]} refreshers They show `item`, after a change from `source`.
 */

/** @param {KeyboardEvent} event */
const arrowPresses = ({ key, shiftKey }) => (key === "ArrowUp" ? 1 : key === "ArrowDown" ? -1 : 0) * (shiftKey ? 8 : 1);

/**
 * Ties an input to a field.
 * @template {HTMLInputElement | HTMLSelectElement} Input
 * @param {Form} form @param {Field} field @param {Input} input
 * @param {() => number} read @param {(bits: number) => void} write
 */
function tie(form, field, input, read, write) {
  input.ariaLabel ??= field.name;
  input.disabled = form.item.word_offsets[field.word] === null;
  input.oninput = () => form.set(input, field.name, () => ({ words: withBits(field, wordsOf(form.item), read()) }));
  form.refreshers.push((source) => source !== input && write(bitsOf(field, wordsOf(form.item))));
  return input;
}

/** @param {Form} form @param {Field} field @param {() => string} text */
function textInput(form, field, text) {
  const input = make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  input.onkeydown = (event) => {
    if (!arrowPresses(event) || field.type === "color") return;
    event.preventDefault();
    const words = wordsOf(form.item);
    form.set(input, field.name, () => ({ words: withBits(field, words, nudged(field, words, arrowPresses(event))) }));
    input.value = text();
  };
  return tie(
    form,
    field,
    input,
    () => parseField(field, input.value),
    () => (input.value = text()),
  );
}

/** @param {Form} form @param {Field} field */
export const valueInput = (form, field) => textInput(form, field, () => engine.formatField(field, wordsOf(form.item)));

/** @param {Form} form @param {number} word */
export function wordInput(form, word) {
  const digits = 2 * form.item.word_size;
  const field = { ...form.item.whole_word, name: `word ${word}`, word };
  return textInput(form, field, () => hex(wordsOf(form.item)[word], digits));
}

/** @param {Form} form @param {Field} field */
export function flagControl(form, field) {
  const box = make("input", { type: "checkbox" });
  tie(
    form,
    field,
    box,
    () => Number(box.checked),
    (bits) => (box.checked = bits === 1),
  );
  return make("label", "flag", box, field.name);
}

/** @param {Form} form @param {Field} field */
function inputsOf(form, field) {
  if (field.type === "choice") {
    const select = make("select", {}, ...field.labels.map((label) => make("option", {}, label)));
    return [
      tie(
        form,
        field,
        select,
        () => select.selectedIndex,
        (bits) => (select.selectedIndex = bits),
      ),
    ];
  }
  if (field.type === "color") {
    const picker = make("input", { type: "color", ariaLabel: `${field.name} picker` });
    return [
      valueInput(form, field),
      tie(
        form,
        field,
        picker,
        () => fromCssColor(picker.value),
        (bits) => (picker.value = toCssColor(bits)),
      ),
    ];
  }
  if (field.type !== "number") return [valueInput(form, field)];
  const slider = make("input", {
    type: "range",
    max: String(2 ** field.bits - 1),
    tabIndex: -1,
    ariaLabel: `${field.name} slider`,
  });
  return [
    valueInput(form, field),
    tie(
      form,
      field,
      slider,
      () => slider.valueAsNumber,
      (bits) => (slider.value = String(bits)),
    ),
  ];
}

/** @param {Form} form @param {Field} field */
export const fieldControl = (form, field) =>
  make("div", "field", make("span", {}, field.name), ...inputsOf(form, field));

/**
 * @param {Form} form @param {{ name: string, step: number }} adjustment
 * @param {() => number} read @param {(value: number) => NewValues} valuesFor
 */
function adjustmentControl(form, { name, step }, read, valuesFor) {
  const input = make("input", { type: "text", autocomplete: "off", disabled: form.item.word_offsets.includes(null) });
  const apply = () => form.set(input, name, () => valuesFor(parseDecimal(input.value)));
  const text = (/** @type {number} */ value) => String(Number(value.toFixed(step < 1 ? 3 : 1)));
  input.oninput = apply;
  input.onkeydown = (event) => {
    if (!arrowPresses(event)) return;
    event.preventDefault();
    input.value = text(read() + arrowPresses(event) * step);
    apply();
  };
  form.refreshers.push((source) => source !== input && (input.value = text(read())));
  return make("label", "stacked", name, input);
}

/** @param {Form} form @param {import("./matrix.js").RecipeBook} recipes */
export const adjustmentControls = (form, recipes) => [
  ...(needsOwnScale(form.item)
    ? [
        adjustmentControl(
          form,
          SCALE,
          () => ownScaleOf(form.item),
          (scale) => ({ scale }),
        ),
      ]
    : []),
  ...recipes.adjustments.map((adjustment, index) =>
    adjustmentControl(
      form,
      adjustment,
      () => recipes.of(wordsOf(form.item)).values[index],
      (value) => ({ words: recipes.adjust(wordsOf(form.item), index, value) }),
    ),
  ),
];
