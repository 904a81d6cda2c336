// What is open, chosen and edited. Panels change it through these functions, and watch it.
import { byId, clamp, tell } from "./dom.js";
import { engine } from "./engine.js";

/** How much has changed. Each includes those before it. */
export const CHANGE = { SELECTION: 0, PICTURE: 1, FRAME: 2 };
export const NO_LIMIT = 2048;
const SEEK_MILLISECONDS = 80;

/** @typedef {{ isRegister: boolean, index: number, offset: Offset }} Subject */
/** @typedef {{ gesture: unknown, before: Patch[], after: Patch[] }} Edit */

const nothingChosen = () => ({
  /** The frame asked for. `frame` lags behind it during a long seek. */
  target: 0,
  /** @type {number | null} */
  polygon: null,
  /** @type {{ x: number, y: number } | null} */
  pixel: null,
  /** What the editor shows. @type {Subject | null} */
  subject: null,
  /** @type {number | null} */
  textureKey: null,
  limit: NO_LIMIT,
  /** @type {Pose | null} */
  pose: null,
  /** @type {Edit[]} */
  edits: [],
  /** @type {Edit[]} */
  undone: [],
  hasUnsavedEdits: false,
  isPlaying: false,
});

export const session = {
  ...nothingChosen(),
  name: "",
  frameCount: 0,
  frame: /** @type {FrameInfo} */ ({}),
  /** Each polygon's index in `frame.ids`. @type {Map<number, number>} */
  indices: new Map(),
  /** How many polygons the picture has with no limit. */
  shownCount: 0,
  /** Rises with each change to the trace. */
  revision: 0,
  view: 0,
  scale: 1,
  showsAlpha: false,
  drawsOverload: false,
};

/** @type {((change: number) => void)[]} */
const watchers = [];

/** Watchers run in the order in which they were added. @param {(change: number) => void} watcher */
export const watch = (watcher) => void watchers.push(watcher);

/** @param {number} change @param {Partial<typeof session>} members */
export function update(change, members = {}) {
  Object.assign(session, members);
  for (const watcher of watchers) watcher(change);
}

// ---- Frames ----

function takeFrame() {
  const frame = engine.fetchFrame();
  const indices = new Map(frame.ids.map((id, index) => [id, index]));
  const { polygon, subject } = session;
  if (polygon !== null && !indices.has(polygon)) session.polygon = null;
  if (subject && !subject.isRegister) {
    subject.index = engine.findCommand(subject.offset ?? 0);
    if (subject.index < 0) session.subject = null;
  }
  if (frame.failure) tell(`Frame ${frame.frame} cannot be inspected: ${frame.failure}`, true);
  update(CHANGE.FRAME, { frame, indices });
}

let pendingSeek = 0;

/** A long way is gone in steps, each of which is shown, so that the page stays alive. @param {number} target */
export function goToFrame(target, milliseconds = SEEK_MILLISECONDS) {
  const deadline = performance.now() + milliseconds;
  let arrived;
  session.target = clamp(target, 0, session.frameCount - 1);
  cancelAnimationFrame(pendingSeek);
  do arrived = engine.approach(session.target);
  while (!arrived && performance.now() < deadline);
  if (!arrived) pendingSeek = requestAnimationFrame(() => goToFrame(session.target));
  takeFrame();
}

/**
 * Throws, and changes nothing, if the bytes are not a trace.
 * @param {string} name
 * @param {{ pieces: Uint8Array[], ending: string }} trace `ending` says why the pieces stop early, or is empty.
 */
export function openTrace(name, trace) {
  const { frameCount, ending, note } = engine.open(trace.pieces);
  const cut = trace.ending || ending;
  Object.assign(session, nothingChosen(), { name, frameCount });
  Object.assign(byId("trace-note"), { textContent: note, hidden: !note });
  tell(cut && `${name}: ${cut}; the last whole frame is ${frameCount - 1}`);
  goToFrame(0);
}

// ---- Polygons and commands ----

/** Its index in drawing order, or -1 if it was dropped. @param {number} id */
export function drawingIndex(id) {
  const index = session.indices.get(id) ?? Infinity;
  return index < session.frame.budget.polygons.used ? index : -1;
}

/** @param {number} id */
export const polygonOf = (id) =>
  drawingIndex(id) < 0 ? engine.droppedPolygon(id) : engine.drawnPolygon(drawingIndex(id));

/** @param {Subject} subject */
export const editableOf = ({ isRegister, index }) => (isRegister ? engine.register(index) : engine.command(index));

/** @param {number} x @param {number} y */
export function choosePixel(x, y) {
  const pixel = { x: clamp(x, 0, 255), y: clamp(y, 0, 191) };
  update(CHANGE.SELECTION, {
    pixel,
    polygon: engine.probe(pixel.x, pixel.y).id ?? null,
    subject: null,
    textureKey: null,
  });
}

/** @param {number} id */
export const choosePolygon = (id) => update(CHANGE.SELECTION, { polygon: id, subject: null, textureKey: null });

/** @param {number} index */
export function chooseCommand(index) {
  const subject = { isRegister: false, index, offset: engine.command(index).offset };
  const users = engine.affectedPolygons(index);
  const keepsPolygon = session.polygon !== null && users.includes(session.polygon);
  update(CHANGE.SELECTION, { subject, textureKey: null, polygon: keepsPolygon ? session.polygon : (users[0] ?? null) });
}

/** @param {number} index */
export const chooseRegister = (index) =>
  update(CHANGE.SELECTION, { subject: { isRegister: true, index, offset: null } });

// ---- Edits ----

/** @param {Patch[]} patches */
function applyPatches(patches) {
  patches.forEach(engine.patch);
  session.hasUnsavedEdits = true;
  session.revision++;
  goToFrame(session.frame.frame, Infinity);
}

/**
 * Changes the trace, and draws the frame again.
 * @param {Patch[]} patches
 * @param {unknown} gesture Edits in a row with the same one, which write the same offsets, are undone together.
 */
export function edit(patches, gesture) {
  const before = patches.map((patch) => ({ ...patch, value: engine.peek(patch.offset, patch.size) }));
  if (before.every((patch, i) => patch.value === patches[i].value)) return;
  const last = session.edits.at(-1);
  if (last && last.gesture === gesture) last.after = patches;
  else session.edits.push({ gesture, before, after: patches });
  Object.assign(session, { undone: [], isPlaying: false });
  applyPatches(patches);
}

export function undo() {
  const last = session.edits.pop();
  if (!last) return;
  session.undone.push(last);
  applyPatches(last.before);
}

export function redo() {
  const next = session.undone.pop();
  if (!next) return;
  session.edits.push(next);
  applyPatches(next.after);
}

/** The offsets in the trace that edits have written. */
export const editedOffsets = () => session.edits.flatMap(({ after }) => after.map((patch) => patch.offset));
