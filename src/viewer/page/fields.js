// The fields of a command's parameters: their bits, and what people type for them.
import { clamp } from "./dom.js";
import { engine } from "./engine.js";

/** Text that is pasted from a document can have spaces round it, and a typographic minus. @param {string} text */
const tidy = (text) => text.trim().replace("\u2212", "-");

/** Turns a decimal comma into a point, unless it could part thousands. @param {string} text */
function withPoint(text) {
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text))
    throw new RangeError(`could be ${text.replace(",", ".")} or ${text.replace(",", "")}: type one of those`);
  return text.replace(/^([-+]?\d*),(\d*)$/, "$1.$2");
}

/** A scale or an angle, which is no field and has no bits. @param {string} text */
export function parseDecimal(text) {
  const number = withPoint(tidy(text));
  if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(number)) throw new RangeError("needs a number");
  return Number(number);
}

/** @param {Field} field @param {number[]} words */
export const bitsOf = (field, words) => (words[field.word] >>> field.low) % 2 ** field.bits;

/** @param {Field} field @param {number[]} words @param {number} bits Negative ones wrap round. */
export function withBits(field, words, bits) {
  const mask = (2 ** field.bits - 1) << field.low;
  return words.map((word, i) => (i === field.word ? ((word & ~mask) | ((bits << field.low) & mask)) >>> 0 : word));
}

/** @param {Field} field */
const rangeOf = ({ type, bits }) => (type === "fixed" ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1]);

/**
 * The bits that a text stands for, as the text form's parser reads it.
 * @param {Field} field @param {string} typed
 * @throws {RangeError} with what the field needs
 */
export function parseField(field, typed) {
  const result = engine.parseField(field, field.fraction ? withPoint(tidy(typed)) : tidy(typed));
  if (typeof result === "string") throw new RangeError(result);
  return result;
}

/** The bits after some presses of an arrow key. @param {Field} field @param {number[]} words @param {number} presses */
export function nudged(field, words, presses) {
  const [low, high] = rangeOf(field);
  const bits = bitsOf(field, words);
  const step = field.fraction > 4 ? 2 ** Math.max(field.fraction - 6, 0) : 2 ** field.fraction;
  return clamp((bits > high ? bits - 2 ** field.bits : bits) + presses * step, low, high);
}

/** @param {number} color RGB555 */
export const toCssColor = (color) =>
  "#" +
  [0, 5, 10]
    .map((low) =>
      Math.round((((color >> low) & 31) * 255) / 31)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("");

/** @param {string} css */
export const fromCssColor = (css) =>
  [0, 1, 2].reduce(
    (color, i) => color | (Math.round((parseInt(css.slice(1 + 2 * i, 3 + 2 * i), 16) * 31) / 255) << (5 * i)),
    0,
  );
