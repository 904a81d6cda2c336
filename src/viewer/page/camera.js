// The free camera's controls.
import { clamp } from "./dom.js";
import { engine } from "./engine.js";
import { CHANGE, NO_LIMIT, session, update } from "./session.js";

const TURN = Math.PI / 36;
const MOVE = 0.04;

/** What each key adds to the pose. `zoom` is in doublings. @type {Record<string, Partial<Pose>>} */
export const CAMERA_KEYS = {
  arrowleft: { yaw: TURN },
  arrowright: { yaw: -TURN },
  arrowup: { pitch: TURN },
  arrowdown: { pitch: -TURN },
  a: { right: -MOVE },
  d: { right: MOVE },
  q: { up: -MOVE },
  e: { up: MOVE },
  s: { forward: -MOVE },
  w: { forward: MOVE },
  "-": { zoom: -1 / 8 },
  "+": { zoom: 1 / 8 },
  "=": { zoom: 1 / 8 },
};

export function resetCamera() {
  const pose = { yaw: 0, pitch: 0, right: 0, up: 0, forward: 0, zoom: 1, ...engine.pivot() };
  update(CHANGE.PICTURE, { pose, limit: NO_LIMIT });
}

export function toggleCamera() {
  if (session.pose) update(CHANGE.PICTURE, { pose: null, limit: NO_LIMIT });
  else resetCamera();
}

/** @param {Partial<Pose>} step */
export function moveCamera({ zoom = 0, ...step }, times = 1) {
  const { pose } = session;
  if (!pose) return;
  for (const [name, amount] of Object.entries(step)) pose[/** @type {keyof Pose} */ (name)] += amount * times;
  pose.zoom = clamp(pose.zoom * 2 ** (zoom * times), 1 / 16, 64);
  if (!pose.depth) Object.assign(pose, engine.pivot());
  update(CHANGE.PICTURE);
}
