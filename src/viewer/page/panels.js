// The splitters between the panels. Each sets a length that style.css reads and bounds.
import { byId } from "./dom.js";

const KEY_PIXELS = 24;

/** `sign` says which way the panel grows. */
const SPLITTERS = /** @type {const} */ ([
  { id: "split-lists", panel: "lists", length: "width", sign: 1 },
  { id: "split-side", panel: "side", length: "width", sign: -1 },
  { id: "split-history", panel: "history", length: "height", sign: -1 },
]);

export function startPanels() {
  for (const { id, panel, length, sign } of SPLITTERS) {
    const splitter = byId(id);
    const position = length === "width" ? "clientX" : "clientY";
    const [less, more] = length === "width" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    const size = () => byId(panel).getBoundingClientRect()[length];
    /** @param {number} pixels */
    const resize = (pixels) => document.body.style.setProperty(`--${panel}`, `${pixels}px`);
    splitter.onpointerdown = (down) => {
      const start = size();
      down.preventDefault();
      splitter.setPointerCapture(down.pointerId);
      splitter.onpointermove = (move) => resize(start + sign * (move[position] - down[position]));
    };
    splitter.onlostpointercapture = () => (splitter.onpointermove = null);
    splitter.ondblclick = () => document.body.style.removeProperty(`--${panel}`);
    splitter.onkeydown = (event) => {
      if (event.key !== less && event.key !== more) return;
      event.preventDefault();
      resize(size() + sign * (event.key === more ? KEY_PIXELS : -KEY_PIXELS));
    };
  }
}
