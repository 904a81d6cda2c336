// The keys that work all over the page. The help in index.html lists them.
import { CAMERA_KEYS, resetCamera } from "./camera.js";
import { byId, tell } from "./dom.js";
import { closeEditor } from "./editor.js";
import { chooseFile, savePicture, saveTrace } from "./files.js";
import { holdKey, startHeldKeys } from "./held_keys.js";
import { searchCommands } from "./lists.js";
import { CHANGE, choosePixel, redo, session, undo, update } from "./session.js";
import { drawOnly, drawnCount, pauseAt, togglePlaying } from "./transport.js";
import { VIEWS } from "./views.js";

/** @typedef {(() => unknown) | undefined} Action */

const help = /** @type {HTMLDialogElement} */ (byId("help"));
const isInDialog = () => document.querySelector("dialog[open]") !== null;

/** @type {Record<string, Action>} */
const CONTROL_KEYS = { z: undo, y: redo, s: saveTrace, o: chooseFile };

/** @type {Record<string, Action>} */
const PLAIN_KEYS = {
  ",": () => pauseAt(session.target - 1),
  ".": () => pauseAt(session.target + 1),
  "[": () => drawOnly(drawnCount() - 1),
  "]": () => drawOnly(drawnCount() + 1),
  "/": searchCommands,
  "?": () => help.showModal(),
  c: () => byId("camera").click(),
  f: () => byId("fly").click(),
  v: () => byId("screen").focus(),
  l: () => byId("list").focus(),
  i: () => byId("details").focus(),
  p: savePicture,
  0: () => session.pose && resetCamera(),
  ...Object.fromEntries(VIEWS.map((_, view) => [view + 1, () => update(CHANGE.PICTURE, { view })])),
};

/** @type {Record<string, number[]>} */
const PIXEL_STEPS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

function goBack() {
  tell("");
  if (session.subject) return closeEditor();
  update(CHANGE.SELECTION, { polygon: null, pixel: null, textureKey: null });
  byId("screen").focus();
}

/** @param {string} key @param {boolean} isLarge @returns {Action} */
function pictureAction(key, isLarge) {
  const { pixel } = session;
  const [x, y] = (PIXEL_STEPS[key] ?? []).map((step) => step * (isLarge ? 8 : 1));
  if (key === "enter") return () => byId("details").focus();
  if (x === undefined) return undefined;
  return () => (pixel ? choosePixel(pixel.x + x, pixel.y + y) : choosePixel(128, 96));
}

/** @param {KeyboardEvent} event @returns {Action} */
function actionOf(event) {
  const key = event.key.toLowerCase();
  const target = /** @type {Element} */ (event.target);
  const isInPicture = target === byId("screen") || target === document.body;
  if (session.isOpening) return undefined;
  if (!session.frameCount) return key === "o" && (event.ctrlKey || event.metaKey) ? chooseFile : undefined;
  if (key === "escape") return goBack;
  const takesText = target.matches("input:is([type=text], [type=number], [type=search])");
  // AltGr, which some layouts need for brackets, counts as Ctrl and Alt.
  if ((event.ctrlKey && !event.altKey) || event.metaKey) {
    const undoesText = takesText && !byId("editor").contains(target) && (key === "z" || key === "y");
    return undoesText ? undefined : key === "z" && event.shiftKey ? redo : CONTROL_KEYS[key];
  }
  if (takesText || target.matches("#editor select") || (target.matches("select") && !/^[^ \d]$/.test(key)))
    return undefined;
  if (key === " ") return target.matches("button, summary, input:not([type=range])") ? undefined : togglePlaying;
  if (event.altKey && !event.ctrlKey && key.startsWith("arrow")) return undefined;
  if (session.pose && key in CAMERA_KEYS && (isInPicture || key.length === 1))
    return () => holdKey(event, CAMERA_KEYS[key]);
  return PLAIN_KEYS[key] ?? (isInPicture ? pictureAction(key, event.shiftKey) : undefined);
}

export function startKeys() {
  startHeldKeys();
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("show-help").onclick = () => help.showModal();
  // A button that kept the focus after a click would take Space.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (detail > 0 && focused instanceof HTMLButtonElement && !isInDialog()) focused.blur();
  });
  addEventListener("keydown", (event) => {
    const action = !event.defaultPrevented && !isInDialog() && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
