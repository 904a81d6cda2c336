// The lists of polygons, commands, textures and registers.
import { byId, counted, fill, grouped, hex, inputById, make, swatch } from "./dom.js";
import { editableName } from "./editor.js";
import { engine } from "./engine.js";
import { costRows, showLoad } from "./load.js";
import { LongList } from "./long_list.js";
import { focusEditor } from "./next_steps.js";
import { bankHeight, bankRows, originHeight, withOrigin } from "./origins.js";
import { isEdited, isInserted } from "./overlay.js";
import { CHANGE, chooseCommand, choosePolygon, chooseRegister, polygonOf, session, update, watch } from "./session.js";
import { textureShape, texturesInFrame, thumbnail } from "./textures.js";

/** @typedef {import("./long_list.js").Rows} Rows */

const ROW_HEIGHT = 24;

/** @param {number} id */
function polygonCells(id) {
  const { index, reason, attributes, texture, vertices, screen_vertices } = polygonOf(id);
  const corners = vertices ?? screen_vertices ?? [];
  const look = texture.format === "none" ? "" : `${texture.format} ${hex(texture.address, 5)}`;
  return [
    make("span", "number", String(index ?? "×")),
    swatch(corners[0].color),
    make("span", reason ? "dim" : "", corners.length === 3 ? "tri\u00a0" : corners.length === 4 ? "quad" : "poly"),
    make("span", attributes.alpha === 31 ? "dim" : "warn", `α${attributes.alpha}`),
    reason ? make("span", "bad", `dropped: ${reason}`) : make("span", "dim", `ID ${attributes.id}`),
    !reason && make("span", "clipped", look),
  ];
}

/** @returns {Rows} */
function polygonRows() {
  const { ids, budget } = session.frame;
  return {
    count: ids.length,
    height: ROW_HEIGHT,
    chosen: session.indices.get(session.polygon ?? NaN) ?? -1,
    note: `${counted(budget.polygons.used, "polygon")} as drawn, then ${grouped(ids.length - budget.polygons.used)} dropped`,
    cells: (row) => polygonCells(ids[row]),
    choose: (row) => choosePolygon(ids[row]),
  };
}

/** @param {Editable} item */
function editableCells(item) {
  const name = editableName(item);
  const family = name.startsWith("MTX")
    ? "matrix"
    : name.startsWith("VTX")
      ? "vertex"
      : /^(POLY|TEXI|PLTT)/.test(name)
        ? "setting"
        : "other";
  const texts = item.layout.map((field) => engine.formatField(field, item.words));
  const values = item.layout.flatMap(({ type, name: field }, i) =>
    type !== "flag" ? [texts[i]] : texts[i] === "1" ? [field] : [],
  );
  const color = item.layout.findIndex(({ type }) => type === "color");
  return withOrigin(item, [
    make("span", "number", isInserted(item.offset) ? "new" : `@${item.offset ?? "-"}`),
    make("span", `name-${family}`, name),
    item.earlier && make("span", { className: "chip dim", title: "Sent in an earlier frame" }, "earlier"),
    (item.in_state?.offsets ?? item.word_offsets).some(isEdited) &&
      make("span", { className: "warn", title: "Edited" }, "●"),
    color >= 0 && swatch(texts[color].split(",").map(Number)),
    make("span", "dim clipped", values.join(" ")),
  ]);
}

const wantedOffset = () => /^@?\s*(\d+)$/.exec(inputById("filter").value.trim())?.[1];

/** The indices of the commands whose names have the filter's text in them; null for all. */
function filteredCommands() {
  const text = inputById("filter").value.trim().toUpperCase();
  if (!text || text === "@" || wantedOffset()) return null;
  const matches = Array.from({ length: 256 }, (_, code) => engine.codeName(code)?.toUpperCase().includes(text));
  const all = Array.from({ length: engine.commandCount() }, (_, index) => index);
  return all.filter((index) => matches[engine.commandCode(index)]);
}

/** @returns {Rows} */
function commandRows() {
  const { subject, polygon } = session;
  const kept = filteredCommands();
  const maker = polygon === null ? -1 : engine.findCommand(polygonOf(polygon).command ?? 0);
  const chosen = subject && !subject.isRegister ? subject.index : maker;
  const count = kept?.length ?? engine.commandCount();
  const isMissing = wantedOffset() && engine.findCommand(Number(wantedOffset())) < 0;
  return {
    count,
    height: ROW_HEIGHT + originHeight(),
    chosen: kept ? kept.indexOf(chosen) : chosen,
    note: isMissing
      ? `This frame has no command @${wantedOffset()}`
      : counted(count, kept ? "matching command" : "command"),
    cells: (row) => editableCells(engine.command(kept ? kept[row] : row)),
    choose: (row) => chooseCommand(kept ? kept[row] : row),
  };
}

/** @param {import("./textures.js").UsedTexture} used */
function textureCells({ index, ids }) {
  const { texture } = engine.drawnPolygon(index);
  const palette = texture.palette_address === null ? "" : `, palette ${hex(texture.palette_address, 5)}`;
  const lines = [textureShape(texture), hex(texture.address, 5) + palette, counted(ids.length, "polygon")];
  return [
    thumbnail(index, texture),
    make("div", {}, ...lines.map((line, i) => make("div", i ? "dim" : "", line)), ...bankRows(texture)),
  ];
}

/** @returns {Rows} */
function textureRows() {
  const textures = texturesInFrame();
  return {
    count: textures.length,
    height: 60 + bankHeight(),
    chosen: textures.findIndex(({ ids }) => ids.includes(session.polygon ?? NaN)),
    note: `${counted(textures.length, "texture")} in this frame`,
    cells: (row) => textureCells(textures[row]),
    choose: (row) =>
      update(CHANGE.SELECTION, { textureKey: textures[row].key, polygon: textures[row].ids[0], subject: null }),
  };
}

let registerCount = 0;

/** @returns {Rows} */
function registerRows() {
  while (engine.register(registerCount)) registerCount++;
  return {
    count: registerCount,
    height: ROW_HEIGHT + originHeight(),
    chosen: session.subject?.isRegister ? session.subject.index : -1,
    note: "The rendering registers, as latched",
    cells: (row) => editableCells(engine.register(row)),
    choose: chooseRegister,
  };
}

const TABS = [
  { name: "Polygons", rows: polygonRows },
  { name: "Commands", rows: commandRows },
  { name: "Textures", rows: textureRows },
  { name: "Registers", rows: registerRows },
  { name: "Load", rows: () => costRows(ROW_HEIGHT) },
];
const COMMANDS_TAB = 1;
const LOAD_TAB = 4;
const list = new LongList(byId("list"));
let shownTab = 0;

function showList(isNewList = false) {
  const rows = TABS[shownTab].rows();
  byId("list-note").textContent = rows.note;
  if (shownTab === LOAD_TAB) showLoad();
  list.show(rows, isNewList);
}

/** @param {number} tab */
function markTab(tab) {
  shownTab = (tab + TABS.length) % TABS.length;
  [...byId("tabs").querySelectorAll("button")].forEach((button, i) =>
    Object.assign(button, { ariaSelected: String(i === shownTab), tabIndex: i === shownTab ? 0 : -1 }),
  );
  byId("filter").hidden = shownTab !== COMMANDS_TAB;
  byId("load").hidden = shownTab !== LOAD_TAB;
  byId("list").ariaLabel = TABS[shownTab].name;
}

/** @param {number} tab */
function chooseTab(tab) {
  markTab(tab);
  showList(true);
}

/** @param {KeyboardEvent} event */
function switchTab(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  chooseTab(shownTab + step);
  if (event.currentTarget === byId("tabs")) byId("tabs").querySelectorAll("button")[shownTab].focus();
}

export function searchCommands() {
  chooseTab(COMMANDS_TAB);
  inputById("filter").focus();
  inputById("filter").select();
}

function applyFilter() {
  const index = engine.findCommand(Number(wantedOffset() ?? 0));
  if (index >= 0) chooseCommand(index);
  showList(true);
}

/** @param {KeyboardEvent} event */
function leaveFilter(event) {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  const rows = commandRows();
  event.preventDefault();
  if (rows.count) rows.choose(Math.max(rows.chosen, 0));
  byId("list").focus();
}

/** @param {KeyboardEvent} event */
function pressInList(event) {
  if (event.key !== "Enter") return switchTab(event);
  const rows = TABS[shownTab].rows();
  event.preventDefault();
  if (rows.count) rows.choose(Math.max(rows.chosen, 0));
  if (session.subject) focusEditor();
  else byId("details").focus();
}

export function startLists() {
  fill(
    byId("tabs"),
    ...TABS.map(({ name }, tab) => make("button", { role: "tab", onclick: () => chooseTab(tab) }, name)),
  );
  markTab(0);
  byId("tabs").onkeydown = switchTab;
  byId("list").onkeydown = pressInList;
  byId("filter").oninput = applyFilter;
  byId("filter").onkeydown = leaveFilter;
  watch((change) => change !== CHANGE.PICTURE && showList());
}
