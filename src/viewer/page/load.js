// The renderer's load: a chart of the rows, those that would be late, and the polygons that cost most.
import { byId, clamp, counted, fill, grouped, make } from "./dom.js";
import { engine } from "./engine.js";
import { choosePolygon, drawingIndex, session } from "./session.js";

const FULL_LEAD = 46;

/** Ranking measures every polygon, so it is done once for a frame, and only if asked. @type {WeakMap<Load, Cost[]>} */
const rankings = new WeakMap();

function costliestPolygons() {
  const costs = rankings.get(session.frame.load) ?? engine.costliest();
  rankings.set(session.frame.load, costs);
  return costs;
}

const chosenCost = () =>
  costliestPolygons().find(({ polygon }) => session.polygon !== null && polygon === drawingIndex(session.polygon));

/** @param {number} first @param {number} last */
const rowRange = (first, last) => (first === last ? String(first) : `${first}–${last}`);

/** @param {number[]} rows In rising order. */
function rowRanges(rows) {
  const firsts = rows.filter((row, i) => rows[i - 1] !== row - 1);
  const lasts = rows.filter((row, i) => rows[i + 1] !== row + 1);
  return firsts.map((first, i) => rowRange(first, lasts[i])).join(", ");
}

/** @param {Load} load @param {number[]} late */
function showLoadChart({ row_cycles, line_cycles }, late) {
  const width = 1.05 * Math.max(line_cycles, ...row_cycles);
  const bars = (/** @type {number[]} */ rows) => rows.map((y) => `M0 ${y}h${row_cycles[y]}v1H0z`).join("");
  const chosen = chosenCost();
  const band = chosen ? `M0 ${chosen.first_row}h${width / 60}V${chosen.last_row + 1}H0z` : "";
  byId("load-chart").setAttribute("viewBox", `0 0 ${width} ${row_cycles.length}`);
  byId("load-bars").setAttribute("d", bars([...row_cycles.keys()]));
  byId("load-late").setAttribute("d", bars(late));
  byId("load-chosen").setAttribute("d", band);
  byId("load-line").setAttribute("d", `M${line_cycles} 0v${row_cycles.length}`);
}

/** The line under the chart tells of the row under the pointer, or else of the busiest. @param {Load} load */
function followLoadPointer({ row_cycles, line_cycles }) {
  const chart = byId("load-chart");
  const tellRow = (y = row_cycles.indexOf(Math.max(...row_cycles))) =>
    fill(
      byId("load-reading"),
      `Row ${y}: ${counted(row_cycles[y], "cycle")}. Dashes: a line's ${grouped(line_cycles)}.`,
    );
  chart.onpointermove = (event) => {
    const { top, height } = chart.getBoundingClientRect();
    tellRow(clamp(Math.floor(((event.clientY - top) * row_cycles.length) / height), 0, row_cycles.length - 1));
  };
  chart.onpointerleave = () => tellRow();
  tellRow();
}

export function showLoad() {
  const { load } = session.frame;
  const late = load.late_rows.map(({ row }) => row);
  fill(
    byId("load-summary"),
    make("div", {}, `RDLINES_COUNT ${load.rdlines_count} of ${FULL_LEAD}`, make("span", "dim", ", by an estimate")),
    late.length
      ? make("div", "bad", `${counted(late.length, "row")} would be late: ${rowRanges(late)}`)
      : make("div", "good", "No row would be late"),
  );
  showLoadChart(load, late);
  followLoadPointer(load);
}

/** @param {Cost} cost */
const costCells = ({ polygon, cycles, first_row, last_row }) => [
  make("span", "number", String(polygon)),
  make("span", {}, counted(cycles, "cycle")),
  make("span", "dim", `rows ${rowRange(first_row, last_row)}`),
];

/** @param {number} height @returns {import("./long_list.js").Rows} */
export function costRows(height) {
  const costs = costliestPolygons();
  const chosen = chosenCost();
  return {
    count: costs.length,
    height,
    chosen: chosen ? costs.indexOf(chosen) : -1,
    note: `The costliest ${counted(costs.length, "polygon")}`,
    cells: (row) => costCells(costs[row]),
    choose: (row) => choosePolygon(session.frame.ids[costs[row].polygon]),
  };
}
