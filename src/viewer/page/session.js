// What is open, chosen and edited. Panels change it through these functions, and watch it.
import { backgroundListeners, callWorker } from "./background.js";
import { byId, clamp, tell } from "./dom.js";
import { engine } from "./engine.js";
import { draftRegister, drafts, forgetInsertions } from "./insertions.js";
import { makesDifference, packedOverlay, resetOverlay, setOverlay } from "./overlay.js";

/** How much has changed. Each includes those before it. */
export const CHANGE = { SELECTION: 0, PICTURE: 1, FRAME: 2 };
export const NO_LIMIT = 2048;

/**
 * @typedef {object} Subject
 * @property {boolean} isRegister
 * @property {number} index Or -1 for a command that the frame in view lacks: a draft, or one whose frame is on its way.
 * @property {Offset} offset
 * @property {Offset} [vertex] The one whose colour led to this command.
 */
/**
 * @typedef {object} Edit
 * @property {unknown} transaction
 * @property {Change[]} changes
 * @property {number} frame The one in view when it was made, ...
 * @property {Subject | null} subject ... and what the editor showed.
 * @property {Edit[]} displaced What could be redone until then.
 */

const nothingChosen = () => ({
  /** The frame asked for. */
  target: 0,
  /** Whether the worker has yet to send that, with all the edits, ... */
  isWaiting: false,
  /** ... and whether what is in view is only its estimate of a frame. */
  isEstimate: false,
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
  /** The one that was in progress last, unless Undo or Redo has come since. @type {unknown} */
  transaction: null,
  isPlaying: false,
});

export const session = {
  ...nothingChosen(),
  name: "",
  /** The worker's number for the trace. */
  trace: 0,
  isOpening: false,
  /** What the worker is doing of its own accord. @type {Progress} */
  progress: { task: "", share: 1 },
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

/** @type {(() => void)[]} */
const statusWatchers = [];

/** For what changes before the frame in view does: a request, an edit or progress. @param {() => void} watcher */
export const watchStatus = (watcher) => void statusWatchers.push(watcher);

/** @param {Partial<typeof session>} members */
function updateStatus(members) {
  Object.assign(session, members);
  for (const watcher of statusWatchers) watcher();
}

// ---- Frames ----

/** Requests are numbered. The answer to one before `firstTicket` is no longer wanted. */
let lastTicket = 0;
let firstTicket = 0;

/** The watchers must run next. @param {Arrival} arrival */
function takeFrame({ packet, ticket, isExact }) {
  const frame = engine.takeFrame(packet);
  const indices = new Map(frame.ids.map((id, index) => [id, index]));
  const isWaiting = ticket < lastTicket;
  const { polygon, subject } = session;
  if (polygon !== null && !indices.has(polygon)) session.polygon = null;
  if (subject && !subject.isRegister) {
    subject.index = engine.findCommand(subject.offset ?? 0);
    if (subject.index < 0 && !isWaiting && drafts.get(subject.offset)?.frame !== frame.frame) session.subject = null;
  }
  if (frame.failure) tell(`Frame ${frame.frame} cannot be inspected: ${frame.failure}`, true);
  Object.assign(session, { frame, indices, isWaiting, isEstimate: !isExact });
}

/** @param {Arrival} arrival */
function showArrival(arrival) {
  if (arrival.ticket < firstTicket) return;
  takeFrame(arrival);
  update(CHANGE.FRAME);
}

/** Code is slow when it first runs, so a trace's first frame gets a task for each watcher. The page is inert meanwhile. */
async function showFirstFrame() {
  for (const watcher of watchers) {
    await new Promise((resolve) => setTimeout(resolve));
    watcher(CHANGE.FRAME);
  }
}

/** The frame comes later, from the worker. @param {number} frame */
export function goToFrame(frame) {
  const { trace, isPlaying } = session;
  const target = clamp(frame, 0, session.frameCount - 1);
  callWorker("show", { trace, frame: target, ticket: ++lastTicket, overlay: packedOverlay(), isPlaying });
  updateStatus({ target, isWaiting: true });
}

/** Stays at the frame in view, though later ones may be on their way. */
export function stopPlaying() {
  if (!session.isPlaying) return;
  firstTicket = ++lastTicket;
  updateStatus({ isPlaying: false, isWaiting: false, target: session.frame.frame });
  if (session.isEstimate) goToFrame(session.target);
}

/**
 * Throws, and changes nothing, if the file is not a trace.
 * @param {string} name @param {Blob | string} file A string is Base64.
 */
export async function openTrace(name, file) {
  if (session.isOpening) throw new Error("another file is being opened");
  stopPlaying();
  updateStatus({ isOpening: true });
  try {
    const { number, size, frameCount, ending, note, packet } = await callWorker("open", file);
    resetOverlay(size);
    forgetInsertions();
    Object.assign(session, nothingChosen(), { name, frameCount, trace: number });
    Object.assign(byId("trace-note"), { textContent: note, hidden: !note });
    tell(ending && `${name}: ${ending}; the last whole frame is ${frameCount - 1}`);
    firstTicket = ++lastTicket;
    takeFrame({ packet, ticket: lastTicket, isExact: true });
    session.target = session.frame.frame;
    await showFirstFrame();
  } finally {
    updateStatus({ isOpening: false });
  }
}

backgroundListeners.arrival = showArrival;
backgroundListeners.progress = (progress) => updateStatus({ progress });

// ---- Polygons and commands ----

/** Its index in drawing order, or -1 if it was dropped. @param {number} id */
export function drawingIndex(id) {
  const index = session.indices.get(id) ?? Infinity;
  return index < session.frame.budget.polygons.used ? index : -1;
}

/** @param {number} id */
export const polygonOf = (id) =>
  drawingIndex(id) < 0 ? engine.droppedPolygon(id) : engine.drawnPolygon(drawingIndex(id));

/** A register that neither a write nor a state holds becomes a draft. @param {number} entry @returns {Editable} */
function editableRegister(entry) {
  const register = engine.register(entry);
  if (register.in_state) return { ...register, word_offsets: register.in_state.offsets.slice(-1) };
  const offset = register.offset ?? (session.frame.latch && draftRegister(register, session.frame));
  return drafts.get(offset)?.item ?? register;
}

/** Gives null for a command whose frame is on its way. @param {Subject} subject */
export function editableOf({ isRegister, index, offset }) {
  if (isRegister) return editableRegister(index);
  return drafts.get(offset)?.item ?? (index < 0 ? null : engine.command(index));
}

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

const applyEdits = () => setOverlay(session.edits.flatMap(({ changes }) => changes));

/** @param {number} frame */
function showEdited(frame) {
  stopPlaying();
  applyEdits();
  session.revision++;
  goToFrame(frame);
}

/**
 * Changes the trace, and draws the frame again. The changes take the place of those that the same transaction gave last,
 * so a value that is typed key by key is one edit, and with no changes it is none.
 * @param {Change[]} wanted @param {unknown} transaction
 */
export function edit(wanted, transaction) {
  const replaced = session.edits.at(-1)?.transaction === transaction ? session.edits.pop() : undefined;
  if (replaced) {
    session.undone = replaced.displaced;
    applyEdits();
  }
  const changes = wanted.filter(makesDifference);
  const { frame } = session.frame;
  session.transaction = transaction;
  if (changes.length) {
    session.edits.push({ transaction, changes, frame, subject: session.subject, displaced: session.undone });
    session.undone = [];
  }
  if (replaced || changes.length) showEdited(frame);
}

/** Shows the frame and the command that it changes. @param {Edit[]} from @param {Edit[]} to */
function moveEdit(from, to) {
  const moved = from.pop();
  if (!moved) return;
  const subject = moved.subject && { ...moved.subject };
  to.push({ ...moved, transaction: null });
  if (subject && !subject.isRegister) subject.index = engine.findCommand(subject.offset ?? 0);
  Object.assign(session, { subject, transaction: null });
  showEdited(moved.frame);
}

export const undo = () => moveEdit(session.edits, session.undone);
export const redo = () => moveEdit(session.undone, session.edits);

export const hasUnsavedEdits = () =>
  session.edits.length > 0 && session.edits.at(-1)?.changes !== session.savedEdit?.changes;
