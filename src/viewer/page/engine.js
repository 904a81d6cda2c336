// What the page asks of its own instance of the module, which has the frame in view and nothing else of the trace.
import { allocate, ask, askAbout, copyIn, copyOut, memory, wasm } from "./module.js";

/** By name. @type {Map<string | null, number>} */
const commandCodes = new Map();

/** @param {string} name */
function codeOf(name) {
  for (let code = 0; !commandCodes.has(name) && code < 256; code++) commandCodes.set(ask("code_name", code), code);
  return commandCodes.get(name) ?? 0;
}

export const engine = {
  /** @param {Uint8Array} packet @returns {FrameInfo} */
  takeFrame: (packet) => ask("take_frame", copyIn([packet])),

  /**
   * @param {Pose | null} pose @param {number} scale @param {number} source @param {number} limit
   * @param {boolean} drawsOverload It is ignored in the free camera's view, which no console has to draw.
   * @returns {Picture}
   */
  draw(pose, scale, source, limit, drawsOverload) {
    const moved =
      pose && wasm.look_from(pose.yaw, pose.pitch, pose.right, pose.up, pose.forward, pose.zoom, pose.depth, pose.tilt);
    if (!moved) wasm.look_as_sent();
    const drawn = ask("draw", scale, source, limit, Number(drawsOverload && !moved));
    if (!drawn) throw new Error("out of memory");
    return {
      ...drawn,
      moved: Boolean(moved),
      values: new Uint32Array(memory.buffer, drawn.address, drawn.width * drawn.height),
    };
  },

  /** @param {number} index @param {Texture} texture */
  textureImage(index, { width, height }) {
    const size = 4 * width * height;
    const address = allocate(size);
    wasm.texture_pixels(index, address, size);
    const bytes = copyOut(address, size);
    wasm.release(address);
    return new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
  },

  /** @param {number} index */
  textureHash: (index) =>
    BigInt.asUintN(64, BigInt(wasm.texture_hash(index)))
      .toString(16)
      .padStart(16, "0"),
  /** @param {number} index */
  textureKey: (index) => wasm.texture_key(index),

  pivot: () => ({ depth: wasm.pivot_depth(), tilt: wasm.tilt() }),
  /** @param {number} x @param {number} y @returns {Pixel} */
  probe: (x, y) => ask("probe", x, y),
  /** @param {number} x @param {number} y @param {boolean} isEnlarged @returns {number | null} */
  polygonAt: (x, y, isEnlarged) => ask("polygon_at", x, y, Number(isEnlarged)),

  /** @param {number} index @returns {Editable} */
  command: (index) => ask("command", index),
  /** @param {number} index */
  commandCode: (index) => wasm.command_code(index),
  /** @param {number} code @returns {string | null} */
  codeName: (code) => ask("code_name", code),
  commandCount: () => wasm.command_count(),
  /** @param {string} name @returns {Editable} */
  blankCommand: (name) => ask("blank_command", codeOf(name)),
  /** Gives -1 if the frame has no such command. @param {number} offset */
  findCommand: (offset) => (offset > 0 && offset < 2 ** 32 ? wasm.find_command(offset) : -1),
  /** @param {number} index @returns {number[]} */
  affectedPolygons: (index) => ask("affected_polygons", index),
  /** @param {number} index @param {number} compared @returns {number[]} */
  similarCommands: (index, compared) => ask("similar_commands", index, compared),
  /** @param {number} index */
  coloredVertices: (index) => wasm.colored_vertices(index),
  /** @param {number} id */
  firstProjected: (id) => wasm.first_projected(id),
  /**
   * The parameters of a MTX_MULT_4x3 that turns a projection.
   * @param {number[]} projection @param {number} yaw @param {number} pitch @param {{ depth: number, tilt: number }} pivot
   * @returns {number[]}
   */
  orbit: (projection, yaw, pitch, { depth, tilt }) =>
    askAbout("orbit", Int32Array.from(projection), yaw, pitch, depth, tilt),
  /** @param {number} entry @returns {Editable} */
  register: (entry) => ask("register", entry),

  /** Gives the field's bits, or what it needs. @param {Field} field @param {string} text @returns {number | string} */
  parseField: ({ handle }, text) => askAbout("parse_field", new TextEncoder().encode(text + "\0"), handle),
  /** @param {Field} field @param {number[]} words @returns {string} */
  formatField: ({ handle, word }, words) => ask("format_field", handle, words[word]),

  /** @param {number} index @returns {Polygon} */
  drawnPolygon: (index) => ask("drawn_polygon", index),
  /** @param {number} id @returns {Polygon} */
  droppedPolygon: (id) => ask("dropped_polygon", id),
  /** @returns {Cost[]} */
  costliest: () => ask("costliest"),
  /** @param {number} index */
  shownId: (index) => wasm.shown_id(index),
  /** @param {number} index @returns {number[]} */
  outline: (index) => ask("outline", index),
  /** @param {number} id @returns {(number | null)[]} */
  sourceCorners: (id) => ask("source_corners", id),
};
