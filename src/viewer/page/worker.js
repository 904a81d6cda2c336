// The page's worker. It holds the trace, and does all whose time grows with it: unpacking, playing and saving.
// background.js is the page's side of it.
import { ask, causeOf, copyIn, copyOut, startModule, wasm } from "./module.js";
import { inflate } from "./states.js";
import { unpack } from "./unpack.js";

/** How long it scouts before it looks for a newer request, and how often it tells of its progress. */
const SLICE_MILLISECONDS = 5;
const PROGRESS_MILLISECONDS = 50;

/** Counts the traces opened. */
let openTraceNumber = 0;
/** The frame that is yet to be sent, or has been only as an estimate. @type {FrameRequest & { isEstimated?: true } | null} */
let wanted = null;
let progressTime = 0;

/** @param {string} task @param {number} share */
function postProgress(task, share) {
  if (share > 0 && share < 1 && performance.now() < progressTime + PROGRESS_MILLISECONDS) return;
  progressTime = performance.now();
  postMessage({ progress: { task, share } });
}

/** Calls an export that gives bytes. @param {string} name @param {number[]} values */
function askBytes(name, ...values) {
  const result = ask(name, ...values);
  if (!result) throw new Error("out of memory");
  return copyOut(result.address, result.size);
}

// ---- Seeking ----

/** @param {number} frame */
function scoutStep(frame) {
  if (!wasm.scout_step(frame)) throw new Error("out of memory");
  postProgress("Playing ahead", wasm.scout_progress());
}

/** Returns whether it had anything new to send. */
function sendWanted() {
  if (!wanted || !wasm.can_approach(wanted.frame)) return false;
  const { frame, ticket, isEstimated } = wanted;
  const isExact = wasm.is_sure_of(frame) !== 0;
  if (isEstimated && !isExact) return false;
  wanted = isExact ? null : { ...wanted, isEstimated: true };
  const packet = askBytes("reach", frame);
  postMessage({ arrival: { packet, ticket, isExact } }, { transfer: [packet.buffer] });
  return true;
}

const nextSlice = new MessageChannel();
let isScheduled = false;

function scheduleSlice() {
  if (!isScheduled) nextSlice.port2.postMessage(null);
  isScheduled = true;
}

nextSlice.port1.onmessage = () => {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  isScheduled = false;
  while (!sendWanted() && performance.now() < deadline) {
    if (wasm.scout_progress() === 1) return;
    scoutStep(wanted?.frame ?? 0);
  }
  scheduleSlice();
};

/** @param {Overlay} overlay */
function setEdits({ patches, writes }) {
  wasm.set_edits(copyIn([patches]), patches.length / 3, copyIn([writes]), writes.length / 4);
}

/** Never an estimate. @param {number} frame @param {Overlay} overlay */
function exactPacket(frame, overlay) {
  setEdits(overlay);
  while (!wasm.can_approach(frame) || !wasm.is_sure_of(frame)) scoutStep(frame);
  return askBytes("reach", frame);
}

// ---- What the page calls ----

/** If memory runs out while a trace is being opened, the page still shows the one before. @param {number} trace */
function requireOpen(trace) {
  if (trace !== openTraceNumber) throw new Error("the trace is no longer in memory: open it again");
}

export const workerCalls = {
  /** @param {Uint8Array<ArrayBuffer>} module */
  start: (module) => startModule(module, inflate),

  /** If the file is no trace, the one that was open stays. @param {Blob | string} file @returns {OpenedTrace} */
  open(file) {
    try {
      const { address, size, ending } = unpack(file, (share) => postProgress("Opening", share));
      const opened = ask("open", address, size);
      if (typeof opened === "string") throw new Error(opened);
      wanted = null;
      openTraceNumber++;
      while (wasm.first_picture() < 0) scoutStep(0);
      const packet = askBytes("reach", wasm.first_picture());
      return { ...opened, ending: ending || opened.ending, number: openTraceNumber, packet };
    } finally {
      postProgress("Playing ahead", openTraceNumber ? wasm.scout_progress() : 1);
      if (openTraceNumber) scheduleSlice();
    }
  },

  /** Only the latest of the requests that have queued up is met, except during playback. @param {FrameRequest} request */
  show(request) {
    requireOpen(request.trace);
    setEdits(request.overlay);
    wanted = request;
    if (request.isPlaying) sendWanted();
    scheduleSlice();
  },

  /** @param {number} frame @param {Overlay} overlay @param {string[]} addresses @returns {Cheat} */
  cheat(frame, overlay, addresses) {
    const taken = [];
    try {
      const edited = exactPacket(frame, overlay);
      const original = exactPacket(frame, { patches: new Uint32Array(), writes: new Uint32Array() });
      const chosen = new TextEncoder().encode([...addresses, "\0"].join("\0"));
      for (const bytes of [original, edited, chosen]) taken.push(copyIn([bytes]));
      return ask("cheat", ...taken);
    } finally {
      for (const address of taken) wasm.release(address);
      setEdits(overlay);
      scheduleSlice();
    }
  },

  /** The trace with the edits of the last request. @param {number} trace */
  save(trace) {
    requireOpen(trace);
    const parts = [];
    wasm.start_saving();
    for (let piece; (piece = askBytes("save_piece")).length;) parts.push(new Blob([piece]));
    return new Blob(parts, { type: "application/octet-stream" });
  },
};

onmessage = async ({ data: { id, name, values } }) => {
  try {
    const result = /** @type {Record<string, Function>} */ (workerCalls)[name](...values);
    postMessage({ id, result: result instanceof Promise ? await result : result });
  } catch (error) {
    postMessage({ id, failure: causeOf(error) });
  }
};
