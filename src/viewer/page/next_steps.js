// The ways into the editor, and from one command to another that a job needs too.
import { byId, counted, grouped, make, swatch } from "./dom.js";
import { engine } from "./engine.js";
import { bitsOf, withBits } from "./fields.js";
import { draftColor } from "./insertions.js";
import { patchOf, wordsOf } from "./overlay.js";
import { CHANGE, chooseRegister, edit, polygonOf, session, update } from "./session.js";

export function focusEditor() {
  const editor = byId("editor");
  const first = editor.querySelector(".fields :is(input, select):enabled") ?? editor.querySelector("button");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/** @param {Offset} offset @param {Offset} [vertex] */
export function openCommand(offset, vertex) {
  const subject = { isRegister: false, index: engine.findCommand(offset ?? 0), offset, vertex };
  update(CHANGE.SELECTION, { subject, textureKey: null });
  focusEditor();
}

/** @param {string} text @param {() => void} onclick */
const linkTo = (text, onclick) => make("button", { className: "link", onclick }, text);

/** @param {string} name @param {number | null} entry */
function findRegister(name, entry = null) {
  for (let index = 0; ; index++) {
    const register = engine.register(index);
    if (register.name === name && register.entry === entry) return { index, register };
  }
}

/** @param {string} text @param {number} index */
const registerLink = (text, index) =>
  linkTo(text, () => {
    chooseRegister(index);
    focusEditor();
  });

/** @param {Editable} item @param {string} name */
const fieldOf = ({ layout }, name) => /** @type {Field} */ (layout.find((field) => field.name === name));

// ---- A vertex's colour ----

/** @param {Vertex} vertex */
export const canBeRecolored = ({ command }) => engine.findCommand(command ?? 0) >= 0;

/** @param {Vertex} vertex */
export const recolor = (vertex) => openCommand(draftColor(vertex, session.frame.frame), vertex.command);

/** @param {Vertex} vertex @param {Editable} item */
function otherColorCommand(vertex, item) {
  const index = engine.findCommand(vertex.color_command ?? 0);
  const count = index < 0 ? 0 : engine.coloredVertices(index);
  if (item.offset !== vertex.color_command)
    return (
      count > 1 &&
      make(
        "p",
        "note",
        linkTo(`Recolour all ${grouped(count)} vertices`, () => openCommand(vertex.color_command)),
        " that share its colour's command.",
      )
    );
  if (!canBeRecolored(vertex) || (item.name === "COLOR" && count < 2)) return null;
  const title = `This command colours ${counted(count, "corner")}`;
  return make(
    "button",
    { title, onclick: () => recolor(vertex) },
    item.name === "COLOR" ? "Recolour one vertex" : "Replace with COLOR",
  );
}

/** @param {Editable} attributes */
function stopToonShading(attributes) {
  const [word] = withBits(fieldOf(attributes, "mode"), wordsOf(attributes), 0);
  edit([patchOf(attributes.word_offsets[0] ?? 0, 4, word, attributes.words[0])], {});
  focusEditor();
}

/** The hardware ignores a toon-shaded vertex's green and blue. @param {Polygon} polygon @param {Editable} color */
function toonSteps({ attributes }, color) {
  if (attributes.mode !== "toon") return null;
  const shade = wordsOf(color)[0] & 31;
  const { index, register } = findRegister("TOON_TABLE", shade);
  const setter = engine.findCommand(attributes.command ?? 0);
  return make(
    "p",
    "note warn",
    "The polygon is toon-shaded, so only red counts: it picks the colour ",
    swatch(engine.formatField(register.layout[0], register.words).split(",").map(Number)),
    " ",
    registerLink(`TOON_TABLE[${shade}]`, index),
    ". Change that, or ",
    setter < 0 ? "the polygon's mode" : linkTo("turn toon shading off", () => stopToonShading(engine.command(setter))),
    " to see this colour.",
  );
}

// ---- All commands ----

function blendingStep() {
  const { index, register } = findRegister("DISP3DCNT");
  return (
    !bitsOf(fieldOf(register, "blending"), register.words) &&
    make("p", "note", "Alpha needs blending, which is off in ", registerLink("DISP3DCNT", index), ".")
  );
}

/** What this command alone cannot do. @param {Editable} item @param {import("./session.js").Subject} subject */
export function nextSteps(item, subject) {
  if (item.name === "POLYGON_ATTR") return [blendingStep()];
  const polygon = session.polygon === null || subject.isRegister ? null : polygonOf(session.polygon);
  const vertex = polygon?.vertices?.find(({ command, color_command }) =>
    subject.vertex ? command === subject.vertex : color_command === item.offset,
  );
  if (!polygon || !vertex) return [];
  return [item.name === "COLOR" && toonSteps(polygon, item), otherColorCommand(vertex, item)];
}
