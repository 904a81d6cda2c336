// The WebAssembly module: the engine's header and the inspector. ../wasm/ is the other side of each call.

const KIND = { NULL: 0, BOOLEAN: 1, INTEGER: 2, REAL: 3, TEXT: 4, OBJECT: 5, ARRAY: 6, END: 7 };
const WASI_NOT_SUPPORTED = 52;
const decoder = new TextDecoder();

/** @type {Record<string, (...values: (number | boolean)[]) => number>} */
let wasm;
/** @type {WebAssembly.Memory} */
let memory;
/** The objects and arrays that the module is filling in, outermost first. @type {any[]} */
let filling = [];
/** Keys are constants of the module, so each is decoded once. @type {Map<number, string>} */
const keyNames = new Map();

/** @param {number} address */
function textAt(address) {
  const bytes = new Uint8Array(memory.buffer, address >>> 0);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {number} kind @param {number} number @param {number} text */
function newValue(kind, number, text) {
  if (kind === KIND.NULL) return null;
  if (kind === KIND.BOOLEAN) return number !== 0;
  if (kind === KIND.TEXT) return textAt(text);
  if (kind === KIND.OBJECT) return {};
  return kind === KIND.ARRAY ? [] : number;
}

/** @param {number} _user @param {number} kind @param {number} key @param {number} number @param {number} text */
function put(_user, kind, key, number, text) {
  if (kind === KIND.END) return void filling.pop();
  const value = newValue(kind, number, text);
  if (key && !keyNames.has(key)) keyNames.set(key, textAt(key));
  if (key) filling.at(-1)[/** @type {string} */ (keyNames.get(key))] = value;
  else filling.at(-1).push(value);
  if (kind === KIND.OBJECT || kind === KIND.ARRAY) filling.push(value);
}

/** Calls an export that describes something. @param {string} name @param {number[]} values @returns {any} */
function ask(name, ...values) {
  /** @type {unknown[]} */
  const result = [];
  filling = [result];
  wasm[name](...values);
  return result[0];
}

/** @param {number} size */
function allocate(size) {
  const address = wasm.allocate(size + 1) >>> 0;
  if (!address) throw new Error("out of memory");
  return address;
}

/** @param {number} size @param {(address: number) => number} write Returns how many bytes it wrote. */
function takeBytes(size, write) {
  const address = allocate(size);
  const length = write(address);
  const bytes = new Uint8Array(memory.buffer, address, length).slice();
  wasm.release(address);
  return bytes;
}

let traceSize = 0;

export const engine = {
  /** @param {Uint8Array<ArrayBuffer>} module */
  async start(module) {
    // snprintf brings in the C library's file calls, though nothing makes one.
    const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED });
    const { instance } = await WebAssembly.instantiate(module, { page: { put }, wasi_snapshot_preview1 });
    wasm = /** @type {any} */ (instance.exports);
    memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    wasm._initialize();
  },

  /**
   * @param {Uint8Array[]} pieces
   * @returns {{ frameCount: number, ending: string, note: string }} `ending` says where the trace is cut short, and
   * `note` what the save state lacks from which it was made. Either may be empty.
   */
  open(pieces) {
    const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const address = allocate(size);
    let at = address;
    for (const piece of pieces) {
      new Uint8Array(memory.buffer).set(piece, at);
      at += piece.length;
    }
    const result = ask("open", address, size);
    if (typeof result === "string") throw new Error(result);
    traceSize = size;
    return result;
  },

  /** @param {number} firstEdit */
  save(firstEdit) {
    const bytes = takeBytes(traceSize, (address) => wasm.save(Math.min(firstEdit, traceSize), address));
    if (!bytes.length) throw new Error("out of memory");
    return bytes;
  },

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
    const bytes = takeBytes(size, (address) => (wasm.texture_pixels(index, address, size), size));
    return new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
  },

  /** @param {number} index */
  textureHash: (index) =>
    BigInt.asUintN(64, BigInt(wasm.texture_hash(index)))
      .toString(16)
      .padStart(16, "0"),
  /** @param {number} index */
  textureKey: (index) => wasm.texture_key(index),

  /** @param {number} target */
  approach: (target) => wasm.approach(target) !== 0,
  hasPolygons: () => wasm.has_polygons() !== 0,
  /** @returns {FrameInfo} */
  fetchFrame: () => ask("fetch_frame"),
  /** @param {number} offset @param {number} size */
  peek: (offset, size) => wasm.peek(offset, size) >>> 0,
  /** @param {Patch} patch */
  patch: ({ offset, size, value }) => void wasm.patch(offset, size, value),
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
  /** @param {string} name */
  codeOf: (name) => Array.from({ length: 256 }, (_, code) => ask("code_name", code)).indexOf(name),
  /** Gives -1 if the frame has no such command. @param {number} offset */
  findCommand: (offset) => (offset > 0 && offset < traceSize ? wasm.find_command(offset) : -1),
  /** @param {number} index @returns {number[]} */
  affectedPolygons: (index) => ask("affected_polygons", index),
  /** @param {number} index @param {number} compared @returns {number[][]} */
  similarCommands: (index, compared) => ask("similar_commands", index, compared),
  /** @param {number} entry @returns {Editable} */
  register: (entry) => ask("register", entry),

  /** Gives the field's bits, or what it needs. @param {Field} field @param {string} text @returns {number | string} */
  parseField({ handle }, text) {
    const bytes = new TextEncoder().encode(text + "\0");
    const address = allocate(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, address);
    const result = ask("parse_field", handle, address);
    wasm.release(address);
    return result;
  },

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
