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

let turnsOnTheSpot = false;

/** Whether the camera turns about its eye, and not round the middle of the scene. */
export const isFlying = () => Boolean(session.pose) && turnsOnTheSpot;

export function resetCamera() {
  const pose = { yaw: 0, pitch: 0, right: 0, up: 0, forward: 0, zoom: 1, ...engine.pivot() };
  update(CHANGE.PICTURE, { pose, limit: NO_LIMIT });
}

export function toggleCamera() {
  turnsOnTheSpot = false;
  if (session.pose) update(CHANGE.PICTURE, { pose: null, limit: NO_LIMIT });
  else resetCamera();
}

export function toggleFlying() {
  turnsOnTheSpot = !isFlying();
  if (session.pose) update(CHANGE.PICTURE);
  else resetCamera();
}

/** @param {number} a @param {number} b @param {number} angle */
const rotated = (a, b, angle) => [a * Math.cos(angle) + b * Math.sin(angle), b * Math.cos(angle) - a * Math.sin(angle)];

/**
 * A pose turns the scene round the pivot and then moves the eye. So the eye stays put if the way from it to the pivot
 * turns with the scene.
 * @param {Pose} pose @param {number} yaw @param {number} pitch
 */
function offsetAfterTurning(pose, yaw, pitch) {
  const [height, level] = rotated(-pose.up, 1 - pose.forward, -(pose.tilt + pose.pitch));
  const [x, turned] = rotated(-pose.right, level, yaw - pose.yaw);
  const [y, z] = rotated(height, turned, pose.tilt + pitch);
  return { right: -x, up: -y, forward: 1 - z };
}

/** In flight, `pitch` looks up; otherwise it lifts the camera over the scene. @param {Partial<Pose>} step */
export function moveCamera(step, times = 1, flies = isFlying()) {
  const { pose } = session;
  if (!pose) return;
  const amount = (/** @type {keyof Pose} */ name) => (step[name] ?? 0) * times;
  if (!pose.depth) Object.assign(pose, engine.pivot());
  const yaw = pose.yaw + amount("yaw");
  const pitch = clamp(
    pose.pitch + (flies ? -1 : 1) * amount("pitch"),
    -Math.PI / 2 - pose.tilt,
    Math.PI / 2 - pose.tilt,
  );
  Object.assign(pose, flies ? offsetAfterTurning(pose, yaw, pitch) : {}, { yaw, pitch });
  for (const name of /** @type {const} */ (["right", "up", "forward"])) pose[name] += amount(name);
  pose.zoom = clamp(pose.zoom * 2 ** amount("zoom"), 1 / 16, 64);
  update(CHANGE.PICTURE);
}
