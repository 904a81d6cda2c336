// What is open, chosen and edited. Panels change it through these functions, and watch it.
import { byId, clamp, tell } from "./dom.js";
import { engine } from "./engine.js";

/** How much has changed. Each includes those before it. */
export const CHANGE = { SELECTION: 0, PICTURE: 1, FRAME: 2 };
export const NO_LIMIT = 2048;
const SEEK_MILLISECONDS = 80;

/** @typedef {{ isRegister: boolean, index: number, offset: Offset }} Subject */
/**
 * @typedef {object} Edit
 * @property {unknown} transaction
 * @property {Patch[]} before
 * @property {Patch[]} after
 * @property {number} frame The one in view when it was made, ...
 * @property {Subject | null} subject ... and what the editor showed.
 * @property {Edit[]} displaced What could be redone until then.
 */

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
  /** The last edit when the trace was saved. @type {Edit | undefined} */
  savedEdit: undefined,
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

/** Programs start with empty frames. If all are empty, it ends on the first. @param {number} from */
function goToFirstPicture(from) {
  const deadline = performance.now() + SEEK_MILLISECONDS;
  cancelAnimationFrame(pendingSeek);
  for (let frame = from; frame < session.frameCount; frame++) {
    engine.approach(frame);
    if (engine.hasPolygons()) return goToFrame(frame);
    if (performance.now() < deadline) continue;
    session.target = session.frameCount - 1;
    pendingSeek = requestAnimationFrame(() => goToFirstPicture(frame + 1));
    return takeFrame();
  }
  goToFrame(0);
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
  goToFirstPicture(0);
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

/**
 * @param {number} x @param {number} y
 * @param {number | null} [polygon] The one that an enlarged picture shows there, which may not be the console's.
 */
export function choosePixel(x, y, polygon) {
  const pixel = { x: clamp(x, 0, 255), y: clamp(y, 0, 191) };
  update(CHANGE.SELECTION, {
    pixel,
    polygon: polygon === undefined ? engine.polygonAt(pixel.x, pixel.y, false) : polygon,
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

/** @param {number} frame */
function showEdited(frame) {
  session.isPlaying = false;
  session.revision++;
  goToFrame(frame, Infinity);
}

/**
 * Changes the trace, and draws the frame again. The patches take the place of those that the same transaction gave last,
 * so a value that is typed key by key is one edit, and with no patches it is none.
 * @param {Patch[]} patches @param {unknown} transaction
 */
export function edit(patches, transaction) {
  const replaced = session.edits.at(-1)?.transaction === transaction ? session.edits.pop() : undefined;
  if (replaced) {
    replaced.before.forEach(engine.patch);
    session.undone = replaced.displaced;
  }
  const after = patches.filter(({ offset, size, value }) => engine.peek(offset, size) !== value);
  const before = after.map((patch) => ({ ...patch, value: engine.peek(patch.offset, patch.size) }));
  const { frame } = session.frame;
  if (after.length) {
    session.edits.push({ transaction, before, after, frame, subject: session.subject, displaced: session.undone });
    session.undone = [];
    after.forEach(engine.patch);
  }
  if (replaced || after.length) showEdited(frame);
}

/** Shows the frame and the command that it changes. @param {Edit[]} from @param {Edit[]} to @param {"before" | "after"} side */
function moveEdit(from, to, side) {
  const moved = from.pop();
  if (!moved) return;
  to.push({ ...moved, transaction: null });
  moved[side].forEach(engine.patch);
  session.subject = moved.subject && { ...moved.subject };
  showEdited(moved.frame);
}

export const undo = () => moveEdit(session.edits, session.undone, "before");
export const redo = () => moveEdit(session.undone, session.edits, "after");

export const hasUnsavedEdits = () =>
  session.edits.length > 0 && session.edits.at(-1)?.after !== session.savedEdit?.after;

/** The offsets in the trace that edits have written. */
export const editedOffsets = () => session.edits.flatMap(({ after }) => after.map((patch) => patch.offset));
