// What an edit in the editor changes: its command or register, and if the box is ticked those like it.
import { counted, make } from "./dom.js";
import { engine } from "./engine.js";
import { drafts, needsOwnScale, ownScale, ownScaleOf } from "./insertions.js";
import { RecipeBook } from "./matrix.js";
import { patchOf, wordsOf } from "./overlay.js";
import { edit } from "./session.js";

/** @param {Editable} item @param {number[]} words @returns {Change[]} */
function changesTo(item, words) {
  const { offset, word_offsets, word_size, in_state, words: seen } = item;
  const draft = drafts.get(offset);
  if (draft) return draft.changes(words, String(words) === String(draft.item.words));
  if (in_state) return in_state.offsets.map((at) => patchOf(at, word_size, (words[0] & in_state.mask) >>> 0, seen[0]));
  return word_offsets.flatMap((at, i) => (at ? [patchOf(at, word_size, words[i], seen[i])] : []));
}

/** @param {Editable} item @param {number[]} words @param {number | undefined} scale */
const scaledChangesTo = (item, words, scale) => [
  ...changesTo(item, words),
  ...(scale !== undefined && needsOwnScale(item) && !item.word_offsets.includes(null) ? [ownScale(item, scale)] : []),
];

/**
 * Programs load one projection again with another depth offset, so there only the columns of x and y must be alike.
 * @param {Editable} item @param {import("./session.js").Subject} subject
 */
export function targetOf(item, { isRegister, index }) {
  const isProjection = item.matrix_mode === "projection" && item.words.length === 16;
  const compared = isProjection ? 0x3333 : ~0;
  const isAlone = isRegister || !item.offset || !item.words.length || drafts.has(item.offset);
  const others = isAlone
    ? []
    : engine
        .similarCommands(index, compared)
        .map(engine.command)
        .filter(({ offset }) => !drafts.has(offset));
  const asTheyWere = others.map((other) => ({ other, words: wordsOf(other), scale: ownScaleOf(other) }));
  const recipes = new RecipeBook(item, others);
  const box = make("input", { type: "checkbox", checked: isProjection });

  /** @param {NewValues} setting */
  function changes({ words = wordsOf(item), scale }) {
    const alike = (box.checked ? others : []).flatMap((other, n) => {
      const own = recipes.wordsOfOther(words, n).map((word, i) => ((compared >> i) & 1 ? words[i] : word));
      return scaledChangesTo(other, own, scale);
    });
    return [...scaledChangesTo(item, words, scale), ...alike];
  }

  box.oninput = () =>
    edit(
      box.checked
        ? changes({ scale: ownScaleOf(item) })
        : asTheyWere.flatMap(({ other, words, scale }) => scaledChangesTo(other, words, scale)),
      {},
    );
  const label = `Also change ${counted(others.length, "command")} like it`;
  return { changes, recipes, control: others.length > 0 && make("label", "flag reach", box, label) };
}
