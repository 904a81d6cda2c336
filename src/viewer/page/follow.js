// Keeps the chosen polygon from frame to frame. Nothing in a trace ties it to one of another list, so it is known again
// by its looks and its place.
import { engine } from "./engine.js";
import { CHANGE, polygonOf, session } from "./session.js";

const MOST_CANDIDATES = 48;

/** @typedef {{ trace: number, middle: number[], surface: string, shape: string }} Likeness */

/** @type {Likeness | null} */
let followed = null;
let followedList = 0;

/** @param {number} index In the picture. */
function middleOf(index) {
  const corners = engine.outline(index);
  const middle = [0, 0];
  corners.forEach((value, i) => (middle[i % 2] += (2 * value) / corners.length));
  return middle;
}

/** @param {number} index @returns {Likeness} */
function likenessOf(index) {
  const { attributes, texture, vertices = [] } = polygonOf(engine.shownId(index));
  return {
    trace: session.trace,
    middle: middleOf(index),
    surface: String([attributes.word, texture.word, texture.palette_address, vertices.length]),
    shape: String(vertices.map(({ position, texcoord }) => [position, texcoord])),
  };
}

const shownIndices = () => [...Array(session.shownCount).keys()];

/** The nearest with the same surface and vertices, or else with that surface. @param {Likeness} wanted */
function findLike({ middle, surface, shape }) {
  const distances = shownIndices().map((index) => Math.hypot(...middleOf(index).map((at, i) => at - middle[i])));
  const nearest = shownIndices().sort((a, b) => distances[a] - distances[b]);
  let found = null;
  for (const index of nearest.slice(0, MOST_CANDIDATES)) {
    const other = likenessOf(index);
    if (other.surface !== surface) continue;
    if (other.shape === shape) return engine.shownId(index);
    found ??= engine.shownId(index);
  }
  return found;
}

/** With none like it, the choice goes to what is at the chosen pixel. The picture comes first. @param {number} change */
export function followPolygon(change) {
  const { pixel, frame } = session;
  if (change === CHANGE.FRAME && frame.list_frame !== followedList) {
    const like = followed?.trace === session.trace ? findLike(followed) : null;
    session.polygon = like ?? (pixel && engine.polygonAt(pixel.x, pixel.y, false));
  }
  followedList = frame.list_frame;
  const index = session.polygon === null ? -1 : shownIndices().findIndex((i) => engine.shownId(i) === session.polygon);
  followed = index < 0 ? null : likenessOf(index);
}
