// The editor of one command or rendering register.
import { adjustmentControls, fieldControl, flagControl, valueInput, wordInput } from "./controls.js";
import { byId, counted, fill, grouped, make } from "./dom.js";
import { engine } from "./engine.js";
import { drafts } from "./insertions.js";
import { nextSteps } from "./next_steps.js";
import { originRemark } from "./origins.js";
import { isInserted, wordsOf } from "./overlay.js";
import { CHANGE, drawingIndex, edit, editableOf, session, update, watch, watchStatus } from "./session.js";
import { targetOf } from "./target.js";

/** @typedef {import("./controls.js").Form} Form */

/** What is on show, so that it is built again only for another command, and filled in again only for new values. */
let shownKey = "";
let shownValues = "";
/** @type {(Form & { showContext: () => void }) | null} */
let shownForm = null;
/** All that is done in one input, until Enter or until it is left. @type {{ source?: HTMLElement }} */
let transaction = {};

/** @param {Editable} item */
export function editableName({ name, code, entry }) {
  if (!name) return `invalid code ${code}`;
  return typeof entry === "number" ? `${name}[${entry}]` : name;
}

/**
 * A refusal takes back the whole transaction.
 * @param {Editable} item @param {(values: NewValues) => Change[]} changesFor @param {HTMLElement} problem
 * @returns {Form}
 */
function newForm(item, changesFor, problem) {
  /** @type {Form["set"]} */
  const set = (source, name, values) => {
    /** @type {Change[]} */
    let changes = [];
    let refusal = null;
    try {
      changes = changesFor(values());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      refusal = `${name} ${error.message}.`;
    }
    if (transaction.source !== source) transaction = { source };
    edit(changes, transaction);
    source.ariaInvalid = refusal && "true";
    problem.textContent = refusal;
  };
  const clearProblems = () => {
    problem.textContent = null;
    for (const input of byId("editor").querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  };
  return { item, set, refreshers: [clearProblems] };
}

/** For an input that is left. If its text was refused, it shows the value that holds. */
function endTransaction() {
  const problem = byId("editor").querySelector("[role=alert]");
  transaction = {};
  if (!problem || !byId("editor").querySelector("[aria-invalid]")) return;
  const message = problem.textContent;
  for (const refresh of shownForm?.refreshers ?? []) refresh(null);
  problem.textContent = message;
}

/** @param {number} columns @param {Node[]} children */
function grid(columns, children, className = "fields") {
  const element = make("div", className, ...children);
  element.style.setProperty("--columns", String(columns));
  return element;
}

/** @param {Form} form */
function parameterControls(form) {
  const { layout, words } = form.item;
  if (words.length >= 9)
    return [
      grid(
        words.length % 16 ? 3 : 4,
        layout.map((field) => valueInput(form, field)),
        "fields cells",
      ),
    ];
  const [flags, others] = [true, false].map((wanted) => layout.filter(({ type }) => (type === "flag") === wanted));
  return [
    grid(
      1,
      others.map((field) => fieldControl(form, field)),
    ),
    grid(
      form.item.code === undefined ? 2 : 3,
      flags.map((field) => flagControl(form, field)),
    ),
  ];
}

/** @param {Form} form */
function rawWords(form) {
  const inputs = form.item.words.map((_, word) => wordInput(form, word));
  const summary = make("summary", {}, "As hexadecimal words");
  return inputs.length > 0 && make("details", {}, summary, grid(Math.min(inputs.length, 3), inputs));
}

/** @param {Editable} item @param {import("./session.js").Subject} subject */
function remarks(item, { isRegister, index }) {
  const users = isRegister ? [] : engine.affectedPolygons(index);
  const dropped = users.filter((id) => drawingIndex(id) < 0).length;
  return [
    item.matrix_mode && `Matrix mode: ${item.matrix_mode}.`,
    users.length &&
      `Bears on ${counted(users.length, "polygon")}${dropped ? `, ${grouped(dropped)} of them dropped` : ""}.`,
    item.earlier && "Sent in an earlier frame.",
    originRemark(item),
    drafts.get(item.offset)?.remark,
    item.in_state && "It came with a saved state, which an edit changes.",
    !item.offset && !item.in_state && "No write in the trace sets it, so it cannot be edited.",
    item.offset && !item.words.length && "It has no parameters.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function closeEditor() {
  update(CHANGE.SELECTION, { subject: null });
  byId(session.polygon === null ? "list" : "details").focus();
}

/** @param {Editable} item @param {import("./session.js").Subject} subject */
function buildEditor(item, subject) {
  const problem = make("p", { className: "bad", role: "alert" });
  const note = make("p", "note");
  const steps = make("div");
  const target = targetOf(item, subject);
  const form = newForm(item, target.changes, problem);
  const title = [
    make("h2", {}, editableName(item)),
    item.offset !== null && make("span", "mono dim", isInserted(item.offset) ? "inserted" : `@${item.offset}`),
  ];
  const showContext = () => {
    note.textContent = remarks(form.item, session.subject ?? subject);
    fill(steps, ...nextSteps(form.item, session.subject ?? subject));
  };
  fill(
    byId("editor"),
    make(
      "div",
      "line",
      ...title,
      make("span", "spacer"),
      make("button", { title: "Esc", onclick: closeEditor }, "Close"),
    ),
    note,
    target.control,
    grid(4, adjustmentControls(form, target.recipes)),
    ...parameterControls(form),
    problem,
    steps,
    rawWords(form),
  );
  return Object.assign(form, { showContext });
}

/** The inputs follow an edit at once, and what the editor says of the frame follows when that has come. */
function showEditor(change = -1) {
  const { subject } = session;
  const item = subject && editableOf(subject);
  const key = item ? `${editableName(item)} ${item.word_offsets} ${item.offset ?? subject.index}` : "";
  const values = item ? `${session.revision} ${wordsOf(item)}` : "";
  const isNew = key !== shownKey;
  byId("editor").hidden = !item;
  shownKey = key;
  if (isNew) shownForm = item && buildEditor(item, subject);
  if (!item || !shownForm) return;
  shownForm.item = item;
  if (isNew || change === CHANGE.FRAME || change === CHANGE.SELECTION) shownForm.showContext();
  if (!isNew && values === shownValues) return;
  shownValues = values;
  const source = session.transaction === transaction ? transaction.source : null;
  for (const refresh of shownForm.refreshers) refresh(source ?? null);
}

export function startEditor() {
  byId("editor").onchange = () => (transaction = {});
  byId("editor").addEventListener("focusout", endTransaction);
  watch(showEditor);
  watchStatus(showEditor);
}
