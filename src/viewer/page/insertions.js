// Edits for which the trace has no command to overwrite. Each inserts writes that send one.
//
// A *draft* is such a command before it is inserted: the editor shows it with the values that hold anyway.
import { engine } from "./engine.js";
import { insertedOffset, patchOf, valueAt, valueOffset } from "./overlay.js";

/**
 * @typedef {object} Draft
 * @property {Editable} item
 * @property {number} frame In which it was made.
 * @property {string} remark
 * @property {(words: number[], isNeutral: boolean) => Change[]} changes
 */

const ONE = 4096;
const PROJECTION_MODE = 0;

/** By the command's offset. @type {Map<Offset, Draft>} */
export const drafts = new Map();
/** By the offset of the command that they followed before any edit. @type {Map<Offset, Editable[]>} */
const bareFollowers = new Map();

export function forgetInsertions() {
  drafts.clear();
  bareFollowers.clear();
}

/** @param {string} name @param {number[]} words */
function writesOf(name, words) {
  const { access = 0 } = engine.blankCommand(name);
  return words.map((word) => [access, word >>> 0]);
}

/** @param {Editable} command It has parameters. */
const placeBefore = ({ word_offsets }) => ({ place: word_offsets[0] ?? 0, follows: false });

/** @param {Editable} command */
const placeAfter = ({ word_offsets }) => ({ place: (word_offsets.at(-1) ?? 0) + 4, follows: true });

/** @param {Editable} model @param {number} offset @param {number[]} words @param {Omit<Draft, "item">} rest */
function addDraft(model, offset, words, rest) {
  const item = { ...model, offset, words, word_offsets: words.map((_, i) => valueOffset(offset, i)) };
  drafts.set(offset, { item, ...rest });
  return offset;
}

// ---- Drafts. Each function gives the command's offset. ----

/** A COLOR before a vertex, and one after it that brings the old colour back. @param {Vertex} vertex @param {number} frame */
export function draftColor(vertex, frame) {
  const command = engine.command(engine.findCommand(vertex.command ?? 0));
  const old = [vertex.color.reduce((color, channel, i) => color | (channel << (5 * i)), 0)];
  const [own, restoring] = ["color", "old color"].map((key) => insertedOffset(`${key} ${command.offset}`));
  return addDraft(engine.blankCommand("COLOR"), own, old, {
    frame,
    remark: "It is inserted for this vertex alone.",
    changes: (words, isNeutral) => [
      { offset: own, ...placeBefore(command), writes: writesOf("COLOR", words), isNeutral },
      {
        offset: restoring,
        ...placeAfter(command),
        writes: writesOf("COLOR", [valueAt(valueOffset(restoring), old[0])]),
        isNeutral,
      },
    ],
  });
}

/** A MTX_LOAD_4x4 before the first vertex that has this projection. @param {number} first @param {number[]} values @param {number} frame */
export function draftProjection(first, values, frame) {
  const vertex = engine.command(first);
  const key = `projection ${vertex.offset}`;
  const model = { ...engine.blankCommand("MTX_LOAD_4x4"), matrix_mode: "projection" };
  const old = values.map((value) => (value * ONE) >>> 0);
  return addDraft(model, insertedOffset(key, 1), old, {
    frame,
    remark: "It is inserted in this frame, and holds until the program sets another projection.",
    changes: (words, isNeutral) => [
      {
        offset: insertedOffset(key),
        ...placeBefore(vertex),
        writes: [
          ...writesOf("MTX_MODE", [PROJECTION_MODE]),
          ...writesOf("MTX_LOAD_4x4", words),
          ...writesOf("MTX_MODE", [vertex.mode_in_force ?? 0]),
        ],
        isNeutral,
      },
    ],
  });
}

/** A write just before the blank at which the frame gets its registers. @param {Editable} register @param {FrameInfo} frame */
export function draftRegister(register, { latch, frame }) {
  const offset = insertedOffset(`register ${register.access} ${latch}`);
  return addDraft(register, offset, register.words, {
    frame,
    remark: "No one write sets it, so one is inserted in this frame.",
    changes: ([word], isNeutral) => [
      { offset, place: latch ?? 0, follows: false, writes: [[register.access ?? 0, word]], isNeutral },
    ],
  });
}

// ---- Scaling ----

/** Lights shine through this matrix too, and only MTX_SCALE leaves theirs alone. @param {Editable} item */
export const needsOwnScale = ({ matrix_mode, words }) => matrix_mode === "position_vector" && words.length >= 9;

/** @param {Editable} matrix */
export const ownScaleOf = (matrix) => (valueAt(valueOffset(insertedOffset(`scale ${matrix.offset}`)), ONE) | 0) / ONE;

/** The commands with no parameters that come next in a command's packed word. @param {Editable} command */
function findBareFollowers({ offset }) {
  const found = [];
  const wordOf = (/** @type {Offset} */ name) => Math.floor((name ?? 0) / 4);
  for (let index = engine.findCommand(offset ?? 0) + 1; index < engine.commandCount(); index++) {
    const next = engine.command(index);
    if (next.words.length || wordOf(next.offset) !== wordOf(offset)) break;
    if (next.name) found.push(next);
  }
  return found;
}

/**
 * A MTX_SCALE after a matrix command. Bare followers would run before it, so they are taken out and sent after it.
 * @param {Editable} matrix @param {number} by @returns {Insertion}
 */
export function ownScale(matrix, by) {
  const word = Math.round(by * ONE);
  if (word !== (word | 0)) throw new RangeError("makes an element too large for 32 bits");
  const bare = bareFollowers.get(matrix.offset) ?? findBareFollowers(matrix);
  bareFollowers.set(matrix.offset, bare);
  return {
    offset: insertedOffset(`scale ${matrix.offset}`),
    ...placeAfter(matrix),
    writes: [...writesOf("MTX_SCALE", [word, word, word]), ...bare.flatMap(({ name }) => writesOf(name ?? "", [0]))],
    removals: bare.map(({ offset, code }) => patchOf(offset ?? 0, 1, 0, code ?? 0)),
    isNeutral: word === ONE,
  };
}
