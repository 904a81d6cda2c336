// All that is known of the chosen polygon. Each value links to the command that set it.
import { byId, decimal, fill, hex, make, swatch, tuple } from "./dom.js";
import { engine } from "./engine.js";
import { draftProjection } from "./insertions.js";
import { canBeRecolored, openCommand, recolor } from "./next_steps.js";
import { placesInGame } from "./origins.js";
import { isInserted } from "./overlay.js";
import { CHANGE, polygonOf, session, watch } from "./session.js";
import { textureShape, thumbnail } from "./textures.js";
import { drawOnly } from "./transport.js";

/** The folds that are open, which stay so from one polygon to the next. */
const openFolds = new Set(["projection", "position"]);

/** @param {Offset} offset @param {Vertex} [vertex] The one whose colour it gives. */
function commandLink(offset, vertex) {
  const index = engine.findCommand(offset ?? 0);
  if (index < 0) return null;
  const name = engine.codeName(engine.commandCode(index));
  const onclick = () =>
    vertex && name === "COLOR" && engine.coloredVertices(index) > 1 && canBeRecolored(vertex)
      ? recolor(vertex)
      : openCommand(offset, vertex?.command);
  return make(
    "button",
    { className: "link", title: "Edit this command", onclick },
    name,
    make("span", "dim", isInserted(offset) ? " inserted" : ` @${offset}`),
  );
}

/** @param {string} name @param {() => void} onclick */
const insertionLink = (name, onclick) =>
  make("button", { className: "link", title: "No command sets it: insert one", onclick }, `Insert ${name}`);

/** @param {Vertex} vertex */
const colorLink = (vertex) =>
  commandLink(vertex.color_command, vertex) ??
  (canBeRecolored(vertex) && insertionLink("COLOR", () => recolor(vertex)));

/** A projection that came with a state has no command to hold its field of view. @param {Matrices[string]} matrix */
function projectionInsertionLink({ values, commands = [] }) {
  const isWhole = (/** @type {Offset} */ offset) =>
    offset && engine.command(engine.findCommand(offset)).words.length === 16;
  const first = commands.some(isWhole) ? -1 : engine.firstProjected(session.polygon ?? 0);
  return (
    first >= 0 && insertionLink("MTX_LOAD_4x4", () => openCommand(draftProjection(first, values, session.frame.frame)))
  );
}

/** @param {Offset[]} offsets */
const commandLinks = (offsets) => make("div", "links", ...offsets.map((offset) => commandLink(offset)));

/** @param {Child[]} children */
const spread = (...children) => make("div", "line", ...children.slice(0, -1), make("span", "spacer"), children.at(-1));

/** @typedef {import("./dom.js").Child} Child */
/** @param {string} title @param {Offset} command @param {Child[]} children */
const part = (title, command, ...children) =>
  make("div", { role: "group", ariaLabel: title }, spread(make("h3", {}, title), commandLink(command)), ...children);

/** @param {string} name @param {Child[]} children */
function fold(name, ...children) {
  const element = make("details", { open: openFolds.has(name) }, make("summary", {}, name), ...children);
  element.ontoggle = () => (element.open ? openFolds.add(name) : openFolds.delete(name));
  return element;
}

/** @param {(string | false | undefined)[]} words */
const chips = (words) => make("div", "chips", ...words.map((word) => word && make("span", "chip", word)));

/** @param {Setting} setting */
const flagsSet = (setting) => Object.keys(setting).filter((name) => setting[name] === true);

/** @param {Polygon} polygon */
function heading({ index, phrase, primitive, facing, translucent, hidden, vertices }) {
  if (index === undefined)
    return make("div", {}, make("h2", {}, "Dropped polygon"), make("p", "bad", `Dropped because ${phrase}.`));
  const upTo = make(
    "button",
    { onclick: () => drawOnly(index + 1), disabled: Boolean(session.pose) },
    "Draw up to here",
  );
  const facts = [
    translucent ? "translucent" : "opaque",
    `${facing}-facing`,
    primitive,
    hidden && "hidden",
    !vertices && "from a saved state",
  ];
  return make(
    "div",
    {},
    spread(make("h2", {}, `Polygon ${index}`), upTo),
    make("div", "dim", facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Attributes} attributes */
function attributesPart(attributes) {
  const { alpha, id, mode, depth_test, command } = attributes;
  const words = [alpha ? `alpha ${alpha}` : "wireframe", `ID ${id}`, mode, depth_test === "equal" && "equal depth"];
  return part("Attributes", command, chips([...words, ...flagsSet(attributes)]));
}

/** @param {Polygon} polygon */
function texturePart({ texture, index }) {
  if (texture.format === "none") return part("Texture", texture.command, make("div", "dim", "None"));
  const facts = make(
    "div",
    "mono",
    make("div", {}, `${textureShape(texture)} at ${hex(texture.address, 5)}`),
    texture.palette_address !== null && make("div", {}, `palette at ${hex(texture.palette_address, 5)}`),
    texture.palette_address !== null && commandLink(texture.palette_command),
    index !== undefined && make("div", { className: "dim", title: "Its name in exports" }, engine.textureHash(index)),
  );
  const modes = [...flagsSet(texture), texture.transform !== "none" && `from ${texture.transform}`];
  return part(
    "Texture",
    texture.command,
    make("div", "line", index !== undefined && thumbnail(index, texture), facts),
    chips(modes),
  );
}

/** @param {number[]} color @param {string} name */
const colorText = (color, name = "") => make("span", "line mono", swatch(color), `${name} ${color}`.trim());

/** @param {Vertex} vertex @param {number} number @param {boolean} isTextured */
function vertexBlock(vertex, number, isTextured) {
  const lines = [
    spread(tuple(vertex.position), commandLink(vertex.command)),
    spread(colorText(vertex.color), colorLink(vertex)),
    isTextured && spread(`st ${tuple(vertex.texcoord)}`, commandLink(vertex.texcoord_command)),
    make("div", "dim", `clip ${tuple(vertex.clip)}`),
    vertex.matrices && fold("own position matrix", commandLinks(vertex.matrices.position.commands ?? [])),
  ];
  const block = make("div", "vertex", make("b", {}, String(number)), make("div", {}, ...lines));
  return Object.assign(block, { role: "group", ariaLabel: `Vertex ${number}` });
}

/** @param {Polygon} polygon */
function verticesPart({ vertices = [], screen_vertices, texture }) {
  const onScreen = screen_vertices?.map(({ x, y, depth, w, color }) =>
    make("div", "line mono", swatch(color), `${x}, ${y}`, make("span", "spacer"), `depth ${hex(depth, 6)}  w ${w}`),
  );
  const blocks = vertices.map((vertex, number) => vertexBlock(vertex, number, texture.format !== "none"));
  return part("Vertices", null, ...blocks, onScreen && fold("on screen, after clipping", ...onScreen));
}

/** @param {Matrices} matrices */
function matricesPart(matrices) {
  const folds = Object.entries(matrices).map(([name, { values, commands = [] }]) => {
    const cells = values.map((value) =>
      make("span", { className: value ? "" : "dim", title: hex((value * 4096) >>> 0, 8) }, decimal(value)),
    );
    const insertion = name === "projection" && projectionInsertionLink({ values, commands });
    return Object.assign(fold(name, commandLinks(commands), insertion, make("div", "matrix", ...cells)), {
      ariaLabel: `${name} matrix`,
    });
  });
  return part("Matrices", null, ...folds);
}

/** @param {Light[]} lights @param {Material} material */
function lightingPart(lights, material) {
  return part(
    "Lights and material",
    null,
    ...lights.flatMap((light) => [
      spread(colorText(light.color, `light ${light.light}`), commandLink(light.color_command)),
      spread(make("span", "mono clipped", tuple(light.direction)), commandLink(light.direction_command)),
    ]),
    spread(colorText(material.diffuse, "diffuse"), commandLink(material.dif_amb_command)),
    colorText(material.ambient, "ambient"),
    spread(colorText(material.specular, "specular"), commandLink(material.spe_emi_command)),
    colorText(material.emission, "emission"),
  );
}

function welcome() {
  const steps = [
    "Click the picture, or a row of a list, to choose a polygon.",
    "Follow a blue link to the command that set its alpha, colour, texture or matrix.",
    "Change a value: the frame is drawn again at once.",
    "Save the edited trace, or a PNG.",
  ];
  const hint = make("p", "note", "Drop another trace or a save state on the page to open it. Press ? for the keys.");
  return make(
    "div",
    "welcome",
    make("h2", {}, "Find it, change it, see it"),
    make("ol", {}, ...steps.map((step) => make("li", {}, step))),
    hint,
  );
}

function showDetails() {
  if (session.polygon === null) return fill(byId("details"), welcome());
  const polygon = polygonOf(session.polygon);
  fill(
    byId("details"),
    heading(polygon),
    attributesPart(polygon.attributes),
    texturePart(polygon),
    verticesPart(polygon),
    polygon.matrices && matricesPart(polygon.matrices),
    polygon.lights && polygon.material && lightingPart(polygon.lights, polygon.material),
    part("In the game", null, ...placesInGame(polygon)),
  );
}

/** A change of the picture alone leaves it be, so that the focus stays where it is. */
export function startDetails() {
  let hadCamera = false;
  watch((change) => {
    if (change !== CHANGE.PICTURE || hadCamera !== Boolean(session.pose)) showDetails();
    hadCamera = Boolean(session.pose);
  });
}
