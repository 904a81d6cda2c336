// The frame slider, playback, the limit on polygons, and the frame's figures.
import { byId, clamp, counted, fill, grouped, inputById, make } from "./dom.js";
import { CHANGE, NO_LIMIT, goToFrame, session, stopPlaying, update, watch, watchStatus } from "./session.js";

const FRAME_MILLISECONDS = 1000 / 59.8261;
let pendingTick = 0;

/**
 * Every frame is shown, so playback slows down where the machine cannot keep up. The worker plays one frame while the
 * page draws the one before.
 * @param {number} due
 */
function playFrom(due) {
  pendingTick = requestAnimationFrame((now) => {
    const { isPlaying, target, frame, frameCount } = session;
    if (!isPlaying) return;
    if (now < due - 2 || (target - frame.frame + frameCount) % frameCount > 1) return playFrom(due);
    goToFrame((target + 1) % frameCount);
    playFrom(Math.max(due + FRAME_MILLISECONDS, now));
  });
}

export function togglePlaying() {
  if (session.isPlaying) return stopPlaying();
  update(CHANGE.SELECTION, { isPlaying: true });
  cancelAnimationFrame(pendingTick);
  playFrom(0);
}

/** @param {number} frame */
export function pauseAt(frame) {
  stopPlaying();
  goToFrame(frame);
}

export const drawnCount = () => Math.min(session.limit, session.shownCount);

/** @param {number} count */
export function drawOnly(count) {
  update(CHANGE.PICTURE, { limit: count >= session.shownCount ? NO_LIMIT : clamp(count, 0, NO_LIMIT) });
}

/** The box that is being typed in, which is left alone until Enter or playback. @type {HTMLElement | null} */
let typingBox = null;

/** @param {string} name @param {number} wanted @param {number} shown @param {number} max */
function showSlider(name, wanted, shown, max) {
  const [slider, box] = [inputById(`${name}-slider`), inputById(name)];
  slider.max = box.max = String(Math.max(max, 0));
  slider.value = String(wanted);
  if (box !== typingBox || session.isPlaying) box.value = shown < 0 ? "" : String(shown);
  box.ariaInvalid = box.validity.valid ? null : "true";
}

/** @param {string} name @param {(value: number) => void} choose */
function followSlider(name, choose) {
  const [slider, box] = [inputById(`${name}-slider`), inputById(name)];
  slider.oninput = () => choose(slider.valueAsNumber);
  box.oninput = () => {
    typingBox = box;
    if (Number.isInteger(box.valueAsNumber)) choose(box.valueAsNumber);
    else showTransport();
  };
  box.onchange = box.onblur = () => {
    typingBox = null;
    showTransport();
  };
}

/** The bar is for the worker's long jobs. The style sheet holds it back for a moment, so a short one shows nothing. */
function showProgress() {
  const { isOpening, isWaiting, isEstimate, isPlaying, progress } = session;
  const isBusy = isOpening || isWaiting || isEstimate;
  const task = isEstimate ? "The picture is an estimate. Playing the edit through" : progress.task;
  document.body.inert = isOpening; // an edit now would be lost
  byId("stage").ariaBusy = String(isBusy);
  byId("progress").hidden = progress.share === 1 && (!isBusy || isPlaying);
  byId("progress-task").textContent = progress.share < 1 ? task : isOpening ? "Opening" : "Seeking";
  if (progress.share < 1) byId("progress-bar").setAttribute("value", String(progress.share));
  else byId("progress-bar").removeAttribute("value");
}

function showTransport() {
  const { target, frame, frameCount, edits } = session;
  showProgress();
  if (!frameCount) return;
  showSlider("frame", session.isPlaying ? frame.frame : target, frame.frame, frameCount - 1);
  showSlider("limit", drawnCount() - 1, drawnCount() - 1, session.shownCount - 1);
  byId("last-frame").textContent = `of ${frameCount - 1}`;
  byId("last-polygon").textContent = session.shownCount ? `of ${session.shownCount - 1}` : "";
  byId("play").textContent = session.isPlaying ? "Pause" : "Play";
  byId("edit-count").textContent = edits.length ? counted(edits.length, "edit") : "";
  inputById("undo").disabled = !edits.length;
  inputById("redo").disabled = !session.undone.length;
  inputById("draw-all").disabled = session.limit >= session.shownCount;
}

/** @param {string} name @param {Share} share */
function gauge(name, { used, limit }, isBad = used >= limit) {
  const bar = make("div");
  bar.style.width = `${Math.min(100, (100 * used) / limit)}%`;
  const figures = make("span", {}, grouped(used), make("span", "dim", ` / ${grouped(limit)}`));
  return [make("span", "dim", name), make("div", isBad ? "gauge full" : "gauge", bar), figures];
}

function showFrame() {
  const { name, frame, list_frame, budget, load } = session.frame;
  const isFromState = budget.polygons.used > 0 && budget.vertices.used === 0; // which has no counts
  document.title = `${session.name} · ds3d`;
  byId("title").textContent = session.name;
  byId("frame-name").textContent = [name, frame !== list_frame && `no swap since frame ${list_frame}`]
    .filter(Boolean)
    .join(" · ");
  fill(
    byId("budget"),
    ...gauge("Polygons", budget.polygons),
    ...(isFromState ? [] : [...gauge("Vertices", budget.vertices), ...gauge("Cycles", budget.cycles)]),
    ...gauge("Late rows", { used: load.late_rows.length, limit: load.row_cycles.length }, load.late_rows.length > 0),
  );
}

export function startTransport() {
  byId("play").onclick = togglePlaying;
  byId("draw-all").onclick = () => drawOnly(NO_LIMIT);
  // Each frame builds these panels anew, so a link would be gone before its click had ended.
  for (const id of ["side", "history", "list"]) byId(id).addEventListener("pointerdown", stopPlaying);
  followSlider("frame", pauseAt);
  followSlider("limit", (index) => drawOnly(index + 1));
  watchStatus(showTransport);
  watch((change) => {
    showTransport();
    if (change === CHANGE.FRAME) showFrame();
  });
}
