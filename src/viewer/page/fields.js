// The fields of a command's parameters: their bits, and what people type for them.
import { clamp, decimal, hex } from "./dom.js";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;
const HEXADECIMAL = /^0x[\da-f]+$/i;

/** @param {Field} field @param {number[]} words */
export const bitsOf = (field, words) => (words[field.word] >>> field.low) % 2 ** field.bits;

/** @param {Field} field @param {number[]} words @param {number} bits Negative ones wrap round. */
export function withBits(field, words, bits) {
  const mask = (2 ** field.bits - 1) << field.low;
  return words.map((word, i) => (i === field.word ? ((word & ~mask) | ((bits << field.low) & mask)) >>> 0 : word));
}

/** @param {Field} field */
const rangeOf = ({ type, bits }) => (type === "fixed" ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1]);

/** @param {string} text */
const tidy = (text) => text.trim().replace("\u2212", "-");

/** @param {string} text */
export function parseDecimal(text) {
  if (!DECIMAL.test(tidy(text))) throw new RangeError("needs a number, with a point for any fraction");
  return Number(tidy(text));
}

/** @param {string} text */
function parseColor(text) {
  if (HEXADECIMAL.test(text) && Number(text) < 0x8000) return Number(text);
  const channels = text.split(/\s*,\s*|\s+/);
  if (channels.length !== 3 || !channels.every((channel) => /^\d+$/.test(channel) && Number(channel) < 32))
    throw new RangeError("needs red, green and blue from 0 to 31, such as 31,16,0");
  return channels.reduce((color, channel, i) => color | (Number(channel) << (5 * i)), 0);
}

/** @param {string} text */
function parseAddress(text) {
  const address = HEXADECIMAL.test(text) ? Number(text) : parseDecimal(text);
  if (address < 0 || address > 0x7fff8 || address % 8) throw new RangeError("needs a multiple of 8 up to 0x7FFF8");
  return address / 8;
}

/**
 * The bits that a text stands for: a decimal is the value, and 0x gives the bits themselves.
 * @param {Field} field @param {string} typed
 * @throws {RangeError} with what the field needs
 */
export function parseField(field, typed) {
  const text = tidy(typed);
  if (field.type === "color") return parseColor(text);
  if (field.type === "address") return parseAddress(text);
  if (HEXADECIMAL.test(text)) {
    if (Number(text) >= 2 ** field.bits) throw new RangeError(`needs at most ${hex(2 ** field.bits - 1, 1)}`);
    return Number(text);
  }
  const [low, high] = rangeOf(field);
  const one = 2 ** field.fraction;
  const exact = parseDecimal(text) * one;
  const bits = Math.sign(exact) * Math.round(Math.abs(exact));
  if (bits < low || bits > high || (one === 1 && bits !== exact))
    throw new RangeError(
      `needs a ${one === 1 ? "whole " : ""}number from ${decimal(low / one)} to ${decimal(high / one)}`,
    );
  return bits;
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
