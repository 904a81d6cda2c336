// Where in the game a command, a register's value or a texture lies, in the words of `ds3d inspect`.
import { make } from "./dom.js";
import { engine } from "./engine.js";
import { ask, wasm } from "./module.js";
import { isInserted } from "./overlay.js";

/** @typedef {import("./dom.js").Child} Child */

const LINE_HEIGHT = 17;
const NO_ORIGINS = "This trace does not say where the game's commands come from. A recording from 'ds3d record' does.";
const NO_MAPPING = "This trace does not say how VRAM was mapped.";

/** @param {Editable} item */
const originText = ({ origin, offset }) => origin || (isInserted(offset) ? "inserted by an edit" : "origin unknown");

/** @param {Editable} item */
export function originRemark({ origin, offset }) {
  if (!offset || isInserted(offset)) return false;
  return origin ? `Written by ${origin}.` : wasm.has_origins() !== 0 && "The trace does not say what wrote it.";
}

/** @param {Texture} texture */
function bankLines({ format, address, palette_address }) {
  if (format === "none" || !wasm.has_mapping()) return [];
  /** @param {boolean} isPalette @param {number} offset */
  const line = (isPalette, offset) =>
    `${isPalette ? "palette" : "texels"} in ${ask("vram_place", Number(isPalette), offset) || "no bank"}`;
  return [line(false, address), ...(palette_address === null ? [] : [line(true, palette_address)])];
}

// ---- Lists ----

/** How much taller the rows of commands and registers are for their origins. */
export const originHeight = () => (wasm.has_origins() ? LINE_HEIGHT : 0);

/** @param {Editable} item @param {Child[]} cells */
export function withOrigin(item, cells) {
  if (!wasm.has_origins()) return cells;
  const origin = make("div", "dim clipped", originText(item));
  return [make("div", "with-origin", make("div", "line", ...cells), origin)];
}

export const bankHeight = () => (wasm.has_mapping() ? 2 * LINE_HEIGHT : 0);

/** @param {Texture} texture */
export const bankRows = (texture) => bankLines(texture).map((line) => make("div", "dim", line));

// ---- Details ----

/** The commands that a polygon's description names, at any depth. @param {unknown} value @returns {number[]} */
function offsetsIn(value, key = "") {
  if (typeof value === "number") return /commands?$/.test(key) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((each) => offsetsIn(each, key));
  return Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([name, each]) =>
    offsetsIn(each, name),
  );
}

/** In the order in which they ran. @param {Polygon} polygon */
function commandOrigins(polygon) {
  const indices = [...new Set(offsetsIn(polygon))].map(engine.findCommand).filter((index) => index >= 0);
  return indices
    .sort((a, b) => a - b)
    .map(engine.command)
    .map((item) => make("div", "origin", make("span", {}, item.name), make("span", "dim", originText(item))));
}

/** @param {Polygon} polygon @returns {Child[]} */
export const placesInGame = (polygon) => [
  ...bankLines(polygon.texture).map((line) => make("div", "mono", line)),
  polygon.texture.format !== "none" && !wasm.has_mapping() && make("div", "dim", NO_MAPPING),
  ...(wasm.has_origins() ? commandOrigins(polygon) : [make("div", "dim", NO_ORIGINS)]),
];
