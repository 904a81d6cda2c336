// The textures that a frame's polygons use.
import { make } from "./dom.js";
import { engine } from "./engine.js";
import { session } from "./session.js";

/** @typedef {{ key: number, index: number, ids: number[] }} UsedTexture `index` is its first polygon's. */

/** @type {WeakMap<FrameInfo, UsedTexture[]>} */
const usedByFrame = new WeakMap();

/** @param {FrameInfo} frame */
function findTextures(frame) {
  /** @type {Map<number, UsedTexture>} */
  const found = new Map();
  for (let index = 0; index < frame.budget.polygons.used; index++) {
    const key = engine.textureKey(index);
    if (key && !found.has(key)) found.set(key, { key, index, ids: [] });
    found.get(key)?.ids.push(frame.ids[index]);
  }
  return [...found.values()].sort((a, b) => (a.key & 0xffff) - (b.key & 0xffff) || a.key - b.key);
}

/** In order of address. */
export function texturesInFrame() {
  const used = usedByFrame.get(session.frame) ?? findTextures(session.frame);
  usedByFrame.set(session.frame, used);
  return used;
}

/** @param {number} index A polygon's index in drawing order. @param {Texture} texture */
export function thumbnail(index, texture) {
  const canvas = make("canvas", { className: "thumbnail", width: texture.width, height: texture.height });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(engine.textureImage(index, texture), 0, 0);
  return canvas;
}

/** @param {Texture} texture */
export const textureShape = ({ width, height, format }) => `${width}×${height} ${format}`;
