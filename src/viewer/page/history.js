// The chosen pixel's history.
import { byId, counted, fill, hex, make, swatch, tuple } from "./dom.js";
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

/** A step that no polygon takes. @param {string} name @param {string} phrase @param {string} depth @param {number[]} color */
const stageRow = (name, phrase, depth, color) =>
  make("tr", {}, ...[name, phrase, depth, "", colorCell(color), ""].map((cell) => make("td", {}, cell)));

/** @param {Pixel} pixel */
function historyTable({ hits, notes, rear, unfogged, color }) {
  const head = make("thead", {}, make("tr", {}, ...COLUMNS.map((name) => make("th", {}, name))));
  const rows = [
    stageRow("rear plane", hits.length ? "" : "No polygon reached it", hex(rear.depth, 6), rear.color),
    ...hits.map((hit, i) => historyRow(hit, notes[i])),
  ];
  if (unfogged && String(unfogged.color) !== String(color))
    rows.push(
      stageRow(
        "fog",
        `changed it from ${unfogged.color.slice(0, 3)} α${unfogged.color[3]}`,
        hex(unfogged.depth, 6),
        color,
      ),
    );
  return make("table", {}, head, make("tbody", {}, ...rows));
}

/** The polygon on top is late in a long history. Only the panel scrolls, and not the page. @param {HTMLElement} panel */
function scrollToChosen(panel) {
  const row = panel.querySelector(".chosen")?.getBoundingClientRect();
  const below = row ? row.bottom + row.height - panel.getBoundingClientRect().bottom : -Infinity;
  panel.scrollTop = Math.max(0, panel.scrollTop + below);
}

/** @type {typeof session.pixel} */
let pixelInHistory = null;

function showHistory() {
  if (!session.pixel) {
    const hint = make(
      "p",
      "note",
      "Click the picture to see each polygon that reached a pixel, and what became of it.",
    );
    return fill(byId("history"), make("h3", {}, "Pixel history"), hint);
  }
  const isNew = session.pixel !== pixelInHistory;
  const pixel = engine.probe(session.pixel.x, session.pixel.y);
  fill(
    byId("history"),
    make(
      "div",
      "line",
      make("h2", {}, `Pixel ${pixel.x}, ${pixel.y}`),
      colorCell(pixel.color),
      make("span", "dim", counted(pixel.hits.length, "polygon")),
    ),
    historyTable(pixel),
  );
  pixelInHistory = session.pixel;
  if (isNew) scrollToChosen(byId("history"));
}

export const startHistory = () => watch(showHistory);
