// The editor of one command or rendering register.
import { adjustmentControls, fieldControl, flagControl, valueInput, wordInput } from "./controls.js";
import { byId, counted, fill, make } from "./dom.js";
import { engine } from "./engine.js";
import { bitsOf } from "./fields.js";
import {
  CHANGE,
  chooseRegister,
  drawingIndex,
  edit,
  editableOf,
  polygonOf,
  session,
  update,
  watch,
} from "./session.js";

/** @typedef {import("./controls.js").Form} Form */

const DISP3DCNT_ENTRY = 0;

/** What is on show, so that it is built again only for another command. */
let shownKey = "";
/** @type {Form | null} */
let shownForm = null;
/** The input whose edit is being carried out. @type {HTMLElement | null} */
let editingInput = null;
/** For an input that is left. If its text was refused, it shows the value that holds. */
let endTransaction = () => {};

/** @param {Editable} item */
export function editableName({ name, code, entry }) {
  if (!name) return `invalid code ${code}`;
  return typeof entry === "number" ? `${name}[${entry}]` : name;
}

/**
 * Where an edit goes: into the command, and if the box is ticked into those like it. Programs load one projection
 * again with another depth offset, so there only the columns of x and y count.
 * @param {Editable} item @param {import("./session.js").Subject} subject
 */
function reachOf(item, { isRegister, index }) {
  const isProjection = item.matrix_mode === "projection" && item.words.length === 16;
  const compared = isProjection ? 0x3333 : ~0;
  const similar = isRegister || !item.offset || !item.words.length ? [] : engine.similarCommands(index, compared);
  const box = make("input", { type: "checkbox", checked: isProjection });
  /** @param {Offset[]} offsets @param {number} mask @param {(word: number, offset: number) => number} valueOf */
  const patchesIn = (offsets, mask, valueOf) =>
    offsets.flatMap((offset, word) =>
      offset && (mask >> word) & 1 ? [{ offset, size: item.word_size, value: valueOf(word, offset) }] : [],
    );
  const asTheyWere = similar.flatMap((other) => patchesIn(other, compared, (_, offset) => engine.peek(offset, 4)));
  /** @param {number[]} words */
  const patches = (words) => [
    ...patchesIn(item.word_offsets, ~0, (word) => words[word]),
    ...(box.checked ? similar.flatMap((other) => patchesIn(other, compared, (word) => words[word])) : []),
  ];
  box.oninput = () => edit(box.checked && shownForm ? patches(shownForm.item.words) : asTheyWere, {});
  return {
    control:
      similar.length > 0 &&
      make("label", "flag reach", box, `Also change ${counted(similar.length, "command")} like it`),
    patches,
  };
}

/**
 * All that is done in one input, until Enter or until it is left, is one transaction. A refusal takes it back.
 * @param {Editable} item @param {ReturnType<typeof reachOf>["patches"]} patchesFor @param {HTMLElement} problem
 * @returns {Form}
 */
function newForm(item, patchesFor, problem) {
  const editor = byId("editor");
  /** @type {{ source?: HTMLElement }} */
  let transaction = {};
  /** @type {Form["set"]} */
  const set = (source, name, words) => {
    /** @type {Patch[]} */
    let patches = [];
    let refusal = null;
    try {
      patches = patchesFor(words());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      refusal = `${name} ${error.message}.`;
    }
    if (transaction.source !== source) transaction = { source };
    editingInput = source;
    edit(patches, transaction);
    editingInput = null;
    source.ariaInvalid = refusal && "true";
    problem.textContent = refusal;
  };
  const clearProblems = () => {
    problem.textContent = null;
    for (const input of editor.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  };
  /** @type {Form} */
  const form = { item, set, refreshers: [clearProblems] };
  editor.onchange = () => (transaction = {});
  endTransaction = () => {
    transaction = {};
    if (!editor.querySelector("[aria-invalid]")) return;
    const message = problem.textContent;
    for (const refresh of form.refreshers) refresh(null);
    problem.textContent = message;
  };
  return form;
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

/** Both have one parameter, so one can stand in the other's place. @param {Editable} normal */
function replaceByColor({ offset, word_offsets: [parameter] }) {
  if (!offset || !parameter) return;
  const vertex =
    session.polygon === null
      ? null
      : polygonOf(session.polygon).vertices?.find((each) => each.color_command === offset);
  const value = (vertex?.color ?? [31, 31, 31]).reduce((color, channel, i) => color | (channel << (5 * i)), 0);
  // The byte is the code itself in a packed list, or else the low byte of the port's address.
  const isPacked = engine.peek(offset, 1) === engine.codeOf("NORMAL");
  const code = engine.codeOf("COLOR");
  edit(
    [
      { offset, size: 1, value: isPacked ? code : 4 * code },
      { offset: parameter, size: 4, value },
    ],
    {},
  );
  focusEditor();
}

function isBlending() {
  const { layout, words } = engine.register(DISP3DCNT_ENTRY);
  return layout.some((field) => field.name === "blending" && bitsOf(field, words) === 1);
}

/** The next step of a job that this command alone cannot do. @param {Editable} item */
function nextStep(item) {
  if (item.name === "NORMAL" && item.offset)
    return make(
      "button",
      { title: "The lights set this vertex's colour", onclick: () => replaceByColor(item) },
      "Replace with COLOR",
    );
  const onclick = () => {
    chooseRegister(DISP3DCNT_ENTRY);
    focusEditor();
  };
  const lacksBlending = item.name === "POLYGON_ATTR" && !isBlending();
  return (
    lacksBlending &&
    make(
      "p",
      "note",
      "Alpha needs blending, which is off in ",
      make("button", { className: "link", onclick }, "DISP3DCNT"),
      ".",
    )
  );
}

/** @param {Editable} item @param {import("./session.js").Subject} subject */
function remarks(item, { isRegister, index }) {
  const users = isRegister ? [] : engine.affectedPolygons(index);
  const dropped = users.filter((id) => drawingIndex(id) < 0).length;
  return [
    item.matrix_mode && `Matrix mode: ${item.matrix_mode}.`,
    users.length &&
      `Bears on ${counted(users.length, "polygon")}${dropped ? `, ${dropped.toLocaleString("en")} of them dropped` : ""}.`,
    item.earlier && "Sent in an earlier frame.",
    !item.offset && "No one write in the trace sets it, so it cannot be edited.",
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
  const reach = reachOf(item, subject);
  const form = newForm(item, reach.patches, problem);
  const adjustments = adjustmentControls(form);
  const title = [
    make("h2", {}, editableName(item)),
    item.offset !== null && make("span", "mono dim", `@${item.offset}`),
  ];
  form.refreshers.push(() => (note.textContent = remarks(form.item, session.subject ?? subject)));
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
    reach.control,
    grid(4, adjustments),
    ...parameterControls(form),
    problem,
    nextStep(item),
    rawWords(form),
  );
  return form;
}

/** @param {number} change */
function showEditor(change) {
  const { subject } = session;
  const item = subject && editableOf(subject);
  const key = item ? `${editableName(item)} ${item.offset} ${item.offset ?? subject.index}` : "";
  const isNew = key !== shownKey;
  byId("editor").hidden = !item;
  shownKey = key;
  if (isNew) shownForm = item && buildEditor(item, subject);
  if (!item || !shownForm || !(isNew || change === CHANGE.FRAME)) return;
  shownForm.item = item;
  for (const refresh of shownForm.refreshers) refresh(editingInput);
}

export function focusEditor() {
  const editor = byId("editor");
  const first = editor.querySelector(".fields :is(input, select):enabled") ?? editor.querySelector("button");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

export function startEditor() {
  byId("editor").addEventListener("focusout", () => endTransaction());
  watch(showEditor);
}
