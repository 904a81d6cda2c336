// The chosen pixel's history.
import { byId, fill, hex, make, swatch, tuple } from "./dom.js";
import { engine } from "./engine.js";
import { choosePolygon, drawingIndex, session, watch } from "./session.js";

const COLUMNS = ["Polygon", "Outcome", "Depth", "Against", "Colour, alpha", "Texel"];

/** @param {number[]} color */
const colorCell = (color) => make("span", "line mono", swatch(color, 63), `${color.slice(0, 3)} α${color[3]}`);

/** @param {Hit} hit @param {Pixel["notes"][0]} note */
function historyRow(hit, { id, phrase, explanation }) {
  const name = drawingIndex(id) < 0 ? "dropped" : String(drawingIndex(id));
  const cells = [
    make("button", { className: "link", ariaLabel: `Polygon ${name}` }, name),
    make(
      "div",
      {},
      make("span", hit.outcome.startsWith("failed") ? "bad" : "good", phrase + (hit.lower ? " (under an edge)" : "")),
      explanation !== null && make("div", "dim", explanation),
    ),
    hex(hit.depth, 6),
    make("span", "dim", hex(hit.stored_depth, 6)),
    colorCell(hit.color),
    tuple(hit.texcoord),
  ];
  const onclick = () => {
    choosePolygon(id);
    byId("details").focus();
  };
  return make(
    "tr",
    { className: id === session.polygon ? "chosen" : "", onclick },
    ...cells.map((cell) => make("td", {}, cell)),
  );
}

/** @param {Pixel} pixel */
function historyTable({ hits, notes }) {
  const head = make("thead", {}, make("tr", {}, ...COLUMNS.map((name) => make("th", {}, name))));
  return make("table", {}, head, make("tbody", {}, ...hits.map((hit, i) => historyRow(hit, notes[i]))));
}

function showHistory() {
  if (!session.pixel) {
    const hint = make(
      "p",
      "note",
      "Click the picture to see each polygon that reached a pixel, and what became of it.",
    );
    return fill(byId("history"), make("h3", {}, "Pixel history"), hint);
  }
  const pixel = engine.probe(session.pixel.x, session.pixel.y);
  fill(
    byId("history"),
    make("div", "line", make("h2", {}, `Pixel ${pixel.x}, ${pixel.y}`), colorCell(pixel.color)),
    pixel.hits.length ? historyTable(pixel) : make("p", "note", "No polygon reached it: it shows the rear plane."),
  );
}

export const startHistory = () => watch(showHistory);
