// Making and finding elements. Text only ever becomes text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {number} value @param {number} digits */
export const hex = (value, digits) => "0x" + value.toString(16).toUpperCase().padStart(digits, "0");

/** Four places tell all values with 12 fraction bits apart. @param {number} value */
export const decimal = (value) => String(Number(value.toFixed(4)));

/** @param {number[]} values */
export const tuple = (values) => values.map(decimal).join(", ");

/** With commas between thousands. The first formatter takes long to make, so that is not left to the first frame. */
export const grouped = new Intl.NumberFormat("en").format;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number[]} color @param {number} most The value of a full channel. */
export function swatch(color, most = 31) {
  const element = make("span", "swatch");
  element.style.background = `rgb(${color.slice(0, 3).map((channel) => (channel * 255) / most)})`;
  return element;
}

let messageTimer = 0;

/** An error stays until it is clicked or replaced. @param {string} text */
export function tell(text, isError = false) {
  const message = byId("message");
  Object.assign(message, { textContent: text, hidden: !text, className: isError ? "bad" : "" });
  message.onclick = () => tell("");
  clearTimeout(messageTimer);
  if (!isError) messageTimer = setTimeout(() => (message.hidden = true), 6000);
}
