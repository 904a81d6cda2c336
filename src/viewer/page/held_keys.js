// The camera's keys: a tap takes one step, and keys that are held move it smoothly, all at once.
import { moveCamera } from "./camera.js";
import { session } from "./session.js";

const TAP_MILLISECONDS = 200;
const STEP_MILLISECONDS = 50;
const LARGE_STEP = 4;

/** By each key's `code`, which Shift does not change. @type {Map<string, Partial<Pose>>} */
const heldSteps = new Map();
let isHurried = false;
let glideRequest = 0;

/** A frame that comes late counts as a shorter one, so a stall neither throws the camera nor makes a tap a hold. */
function glide() {
  let [last, held] = [performance.now(), 0];
  const advance = () => {
    const now = performance.now();
    const elapsed = Math.min(now - last, held < TAP_MILLISECONDS ? STEP_MILLISECONDS / 2 : 2 * STEP_MILLISECONDS);
    [last, held] = [now, held + elapsed];
    if (!session.pose) return releaseKeys();
    glideRequest = requestAnimationFrame(advance);
    if (held < TAP_MILLISECONDS) return;
    /** @type {Record<string, number>} */
    const sum = {};
    for (const [name, amount] of [...heldSteps.values()].flatMap(Object.entries)) sum[name] = (sum[name] ?? 0) + amount;
    moveCamera(sum, ((isHurried ? LARGE_STEP : 1) * elapsed) / STEP_MILLISECONDS);
  };
  glideRequest = requestAnimationFrame(advance);
}

function releaseKeys() {
  heldSteps.clear();
  cancelAnimationFrame(glideRequest);
}

/** @param {KeyboardEvent} event @param {Partial<Pose>} step */
export function holdKey({ code, key, shiftKey }, step) {
  if (heldSteps.has(code)) return;
  isHurried = shiftKey && key !== "+";
  if (heldSteps.size === 0) glide();
  heldSteps.set(code, step);
  moveCamera(step, isHurried ? LARGE_STEP : 1);
}

/** No key-up comes for a key that is let go in another window, or while Command is down. */
export function startHeldKeys() {
  addEventListener("blur", releaseKeys);
  addEventListener("keydown", ({ key }) => {
    if (key === "Shift") isHurried = true;
    if (key === "Meta") releaseKeys();
  });
  addEventListener("keyup", ({ key, code }) => {
    if (key === "Shift") isHurried = false;
    if (heldSteps.delete(code) && heldSteps.size === 0) releaseKeys();
  });
}
