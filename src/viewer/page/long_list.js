// A list box of any length: only the rows in sight exist.
import { clamp, fill, make } from "./dom.js";

/**
 * @typedef {object} Rows
 * @property {number} count
 * @property {number} height Of one row, in pixels.
 * @property {number} chosen Or -1.
 * @property {string} note
 * @property {(row: number) => import("./dom.js").Child[]} cells
 * @property {(row: number) => void} choose
 */

export class LongList {
  /** @type {Rows | null} */
  #rows = null;
  #content = make("div", { role: "presentation" });
  #paintedTop = 0;
  #box;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    box.append(this.#content);
    box.addEventListener("scroll", () => box.scrollTop !== this.#paintedTop && this.#paint());
    box.addEventListener("keydown", (event) => this.#press(event));
    // Not a click: playback replaces the row between press and release.
    this.#content.addEventListener("pointerdown", (event) => this.#point(event));
    // While the page is inert, the rows can be those of a trace that is gone.
    new ResizeObserver(() => box.closest("[inert]") || this.#paint()).observe(box);
  }

  /** @param {Rows} rows @param {boolean} isNewList */
  show(rows, isNewList) {
    const box = this.#box;
    const hasMoved = isNewList || rows.chosen !== this.#rows?.chosen;
    const top = rows.chosen * rows.height;
    this.#rows = rows;
    this.#content.style.height = `${rows.count * rows.height}px`;
    if (isNewList) box.scrollTop = 0;
    if (hasMoved && rows.chosen >= 0) {
      const nearest = clamp(box.scrollTop, top + rows.height - box.clientHeight, top);
      box.scrollTop = Math.abs(nearest - box.scrollTop) > 2 * rows.height ? top - box.clientHeight / 3 : nearest;
    }
    this.#paint();
  }

  #paint() {
    const [rows, box] = [this.#rows, this.#box];
    if (!rows) return;
    this.#paintedTop = box.scrollTop;
    const first = Math.floor(box.scrollTop / rows.height);
    const end = Math.min(rows.count, Math.ceil((box.scrollTop + box.clientHeight) / rows.height) + 1);
    fill(this.#content, ...Array.from({ length: end - first }, (_, i) => this.#option(rows, first + i)));
    box.setAttribute("aria-activedescendant", rows.chosen >= first && rows.chosen < end ? `row-${rows.chosen}` : "");
  }

  /** @param {Rows} rows @param {number} row */
  #option(rows, row) {
    const place = { ariaPosInSet: String(row + 1), ariaSetSize: String(rows.count) };
    const option = make(
      "div",
      { role: "option", id: `row-${row}`, ariaSelected: String(row === rows.chosen), ...place },
      ...rows.cells(row),
    );
    Object.assign(option.style, { top: `${row * rows.height}px`, height: `${rows.height}px` });
    return option;
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const rows = this.#rows;
    if (!rows || event.button !== 0) return;
    const row = Math.floor((event.clientY - this.#content.getBoundingClientRect().top) / rows.height);
    event.preventDefault();
    this.#box.focus();
    rows.choose(clamp(row, 0, rows.count - 1));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const rows = this.#rows;
    if (!rows?.count) return;
    const page = Math.floor(this.#box.clientHeight / rows.height);
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (step === undefined) return;
    event.preventDefault();
    rows.choose(clamp(rows.chosen + step, 0, rows.count - 1));
  }
}
