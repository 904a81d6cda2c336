// What the edits come to: new values at offsets of the trace, and inserted writes. ../wasm/overlay.h applies them.
//
// An inserted write has an offset too, past the trace's end, so it is named and edited like any other.

/** A write takes up two words, as in a WRIT record. */
const WRITE_BYTES = 8;
const MOST_WRITES = 32;

let traceEnd = 0;
/** The offset of each insertion's first write. @type {Map<string, number>} */
const insertionOffsets = new Map();
/** What the trace has at each offset that has ever been patched. @type {Map<number, number>} */
const oldValues = new Map();
/** @type {Map<number, Patch>} */
const activePatches = new Map();
/** @type {Map<number, Insertion>} */
const activeInsertions = new Map();

/** @param {number} size */
export function resetOverlay(size) {
  traceEnd = WRITE_BYTES * (Math.ceil(size / WRITE_BYTES) + 1);
  for (const map of [insertionOffsets, oldValues, activePatches, activeInsertions]) map.clear();
}

/** The offset of one of an insertion's writes. @param {string} key Says which insertion. */
export function insertedOffset(key, write = 0) {
  const first = insertionOffsets.get(key) ?? traceEnd + insertionOffsets.size * MOST_WRITES * WRITE_BYTES;
  insertionOffsets.set(key, first);
  return first + write * WRITE_BYTES;
}

/** Where the value lies of the inserted write at an offset, or of one after it. @param {number} offset */
export const valueOffset = (offset, write = 0) => offset + write * WRITE_BYTES + 4;

/** @param {Offset} offset */
export const isInserted = (offset) => (offset ?? 0) >= traceEnd;

/** @param {Offset} offset */
export const isEdited = (offset) => activePatches.has(offset ?? 0);

/** An insertion's values count as patches, so that later ones replace them. @param {Change} change @returns {Patch[]} */
const patchesOf = (change) =>
  "writes" in change
    ? change.writes
        .map(([, value], i) => ({ offset: valueOffset(change.offset, i), size: 4, value }))
        .concat(change.removals ?? [])
    : [change];

/** @param {Change[]} changes All that hold, oldest first. */
export function setOverlay(changes) {
  activePatches.clear();
  activeInsertions.clear();
  for (const change of changes) {
    if ("writes" in change) activeInsertions.set(change.offset, change);
    for (const patch of patchesOf(change)) activePatches.set(patch.offset, patch);
  }
}

/**
 * The frame in view can be behind the edits, so this is what a field shows.
 * @param {Offset} offset @param {number} seen The value that the frame has.
 */
export const valueAt = (offset, seen) => activePatches.get(offset ?? 0)?.value ?? oldValues.get(offset ?? 0) ?? seen;

/** @param {Editable} item */
export const wordsOf = ({ words, word_offsets }) => words.map((word, i) => valueAt(word_offsets[i], word));

/** @param {number} offset @param {number} size @param {number} value @param {number} seen @returns {Patch} */
export function patchOf(offset, size, value, seen) {
  if (!oldValues.has(offset) && !activePatches.has(offset)) oldValues.set(offset, seen);
  return { offset, size, value };
}

/** @param {Change} change */
export function makesDifference(change) {
  if ("writes" in change && !activeInsertions.has(change.offset)) return !change.isNeutral;
  return patchesOf(change).some(({ offset, value }) => valueAt(offset, NaN) !== value);
}

/** Where two insertions meet, the one that follows a command comes first. @returns {Overlay} */
export function packedOverlay() {
  const patches = [...activePatches.values()].filter(({ offset }) => !isInserted(offset));
  const insertions = [...activeInsertions.values()];
  patches.sort((a, b) => a.offset - b.offset);
  insertions.sort((a, b) => a.place - b.place || Number(b.follows) - Number(a.follows) || a.offset - b.offset);
  return {
    patches: Uint32Array.from(patches.flatMap(({ offset, size, value }) => [offset, size, value])),
    writes: Uint32Array.from(
      insertions.flatMap(({ offset, place, writes }) =>
        writes.flatMap(([access, value], i) => {
          const name = offset + i * WRITE_BYTES;
          return [place, name, access, valueAt(valueOffset(name), value)];
        }),
      ),
    ),
  };
}
