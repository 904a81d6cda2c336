// The inputs of the editor.
import { decimal, hex, make } from "./dom.js";
import { bitsOf, fromCssColor, nudged, parseDecimal, parseField, toCssColor, withBits } from "./fields.js";
import { adjusted, adjustmentsOf } from "./matrix.js";

/**
 * What the inputs of one command share.
 * @typedef {object} Form
 * @property {Editable} item The command as it now stands.
 * @property {(source: HTMLElement, name: string, words: () => number[]) => void} set `words` may throw a RangeError.
 * @property {((source: HTMLElement | null) => void)[]} refreshers They show `item`, after a change from `source`.
 */

/** @typedef {{ base: number[], values: number[] }} Recipe A matrix, and a value for each of its adjustments. */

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
  input.oninput = () => form.set(input, field.name, () => withBits(field, form.item.words, read()));
  form.refreshers.push((source) => source !== input && write(bitsOf(field, form.item.words)));
  return input;
}

/** @param {Form} form @param {Field} field @param {() => string} text */
function textInput(form, field, text) {
  const input = make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  input.onkeydown = (event) => {
    if (!arrowPresses(event) || field.type === "color") return;
    event.preventDefault();
    form.set(input, field.name, () =>
      withBits(field, form.item.words, nudged(field, form.item.words, arrowPresses(event))),
    );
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
export function valueInput(form, field) {
  const index = form.item.layout.findIndex(({ name }) => name === field.name);
  return textInput(form, field, () => form.item.texts[index]);
}

/** @param {Form} form @param {number} word */
export function wordInput(form, word) {
  const digits = 2 * form.item.word_size;
  const field = { ...form.item.whole_word, name: `word ${word}`, word };
  return textInput(form, field, () => hex(form.item.words[word], digits));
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

/** Each is measured from the matrix as it was when something else last changed it. @param {Form} form */
export function adjustmentControls(form) {
  const adjustments = adjustmentsOf(form.item);
  /** How each matrix so far came about, for when a refusal, Undo or Redo brings it back. @type {Map<string, Recipe>} */
  const recipes = new Map();
  /** @returns {Recipe} */
  const recipe = () => {
    const fresh = adjustmentsOf(form.item);
    const values = adjustments.map((each) => (fresh.find(({ name }) => name === each.name) ?? each).value);
    return recipes.get(String(form.item.words)) ?? { base: form.item.words, values };
  };
  let current = recipe();
  const inputs = adjustments.map((adjustment, index) => {
    const input = make("input", { type: "text", autocomplete: "off", disabled: form.item.word_offsets.includes(null) });
    const apply = () =>
      form.set(input, adjustment.name, () => {
        const { base } = current;
        const values = current.values.map((value, i) => (i === index ? parseDecimal(input.value) : value));
        const words = adjusted(
          base,
          adjustments.map((each, i) => ({ ...each, value: values[i] })),
        );
        current = { base, values };
        recipes.set(String(words), current);
        return words;
      });
    input.oninput = apply;
    input.onkeydown = (event) => {
      if (!arrowPresses(event)) return;
      event.preventDefault();
      input.value = decimal(current.values[index] + arrowPresses(event) * adjustment.step);
      apply();
    };
    return input;
  });
  form.refreshers.push((source) => {
    current = recipe();
    if (inputs.some((input) => input === source)) return;
    inputs.forEach(
      (input, i) => (input.value = String(Number(current.values[i].toFixed(adjustments[i].step < 1 ? 3 : 1)))),
    );
  });
  return inputs.map((input, i) => make("label", "stacked", adjustments[i].name, input));
}
