// The ways to show a frame. Each turns the module's values into RGBA in place, and returns its legend.
import { hex, swatch } from "./dom.js";

/** @typedef {(values: Uint32Array, showsAlpha: boolean) => (Node | string)[]} Painter */

const OPAQUE = 0xff000000;
const FARTHEST = 0xffffff;
const NO_ID = 0xff;
const NOTHING = [13, 16, 21];
const HEAT = [
  NOTHING,
  [38, 62, 140],
  [32, 132, 168],
  [58, 184, 120],
  [190, 214, 62],
  [250, 176, 48],
  [240, 96, 48],
  [220, 50, 110],
  [255, 235, 245],
];

/** @param {number[]} color */
const packed = ([red, green, blue]) => OPAQUE | (blue << 16) | (green << 8) | red;

/** @type {Painter} */
function paintColors(values, showsAlpha) {
  if (!showsAlpha) for (let i = 0; i < values.length; i++) values[i] |= OPAQUE;
  return [];
}

/** Depths bunch up far from the camera, so each shade is given to an equal share of the pixels. @type {Painter} */
function paintDepths(values) {
  const stride = 2 * Math.floor(values.length / 16384) + 1;
  const samples = Uint32Array.from({ length: Math.ceil(values.length / stride) }, (_, i) => values[i * stride])
    .filter((depth) => depth !== FARTHEST)
    .sort();
  const steps = Uint32Array.from({ length: 128 }, (_, i) => samples[(i * samples.length) >> 7] ?? 0);
  const shades = Array.from(steps, (_, i) => packed([255 - 1.75 * i, 255 - 1.68 * i, 255 - 1.45 * i]));
  const nothing = packed(NOTHING);
  for (let i = 0, step = 0; i < values.length; i++) {
    const depth = values[i];
    // Neighbours mostly share a shade, so the search starts from the last one.
    while (step > 0 && steps[step] >= depth) step--;
    while (step < 127 && steps[step + 1] < depth) step++;
    values[i] = depth === FARTHEST ? nothing : shades[step];
  }
  if (!samples.length) return ["All at the farthest depth"];
  return [swatch([31, 31, 31]), hex(samples[0], 6), swatch([4, 5, 9]), hex(samples[samples.length - 1], 6)];
}

/** The IDs are the 64 colours with four levels in each channel, in an order that keeps neighbours far apart. @param {number} id */
const idColor = (id) => (id === NO_ID ? NOTHING : [4, 2, 0].map((low) => 60 + 65 * (((39 * id + 7) >> low) & 3)));

/** @type {Painter} */
function paintIds(values) {
  const colors = Array.from({ length: 256 }, (_, id) => packed(idColor(id)));
  const seen = new Uint8Array(256);
  for (let i = 0; i < values.length; i++) {
    seen[values[i]] = 1;
    values[i] = colors[values[i]];
  }
  const ids = [...seen.keys()].filter((id) => seen[id] && id !== NO_ID);
  return ids.length ? ids.flatMap((id) => [swatch(idColor(id), 255), String(id)]) : ["No translucent pixels"];
}

/** @type {Painter} */
function paintOverdraw(values) {
  const colors = HEAT.map(packed);
  const total = values.reduce((sum, count) => sum + count, 0);
  const most = values.reduce((a, b) => Math.max(a, b));
  for (let i = 0; i < values.length; i++) values[i] = colors[Math.min(values[i], HEAT.length - 1)];
  const keys = HEAT.flatMap((color, count) => [swatch(color, 255), count + (count === HEAT.length - 1 ? "+" : "")]);
  return [...keys, `· mean ${(total / values.length).toFixed(2)}, most ${most}`];
}

/** `source` is what the module's `draw` takes. */
export const VIEWS = [
  { name: "Colour", source: -1, paint: paintColors },
  { name: "Depth", source: 0, paint: paintDepths },
  { name: "Opaque IDs", source: 1, paint: paintIds },
  { name: "Translucent IDs", source: 2, paint: paintIds },
  { name: "Overdraw", source: -2, paint: paintOverdraw },
];
