// The way into the WebAssembly module, of which the page and its worker each have an instance. ../wasm/ is its source.

const KIND = { NULL: 0, BOOLEAN: 1, INTEGER: 2, REAL: 3, TEXT: 4, OBJECT: 5, ARRAY: 6, END: 7 };
const WASI_NOT_SUPPORTED = 52;
const decoder = new TextDecoder();

/** @type {Record<string, (...values: (number | boolean)[]) => number>} */
export let wasm;
/** @type {WebAssembly.Memory} */
export let memory;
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

/** @param {Uint8Array<ArrayBuffer>} module @param {Function} inflate Only the worker's instance calls it. */
export async function startModule(module, inflate = () => -1) {
  // snprintf brings in the C library's file calls, though nothing makes one.
  const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED });
  const { instance } = await WebAssembly.instantiate(module, { page: { put, inflate }, wasi_snapshot_preview1 });
  wasm = /** @type {any} */ (instance.exports);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  wasm._initialize();
}

/** Calls an export that describes something. @param {string} name @param {number[]} values @returns {any} */
export function ask(name, ...values) {
  /** @type {unknown[]} */
  const result = [];
  filling = [result];
  wasm[name](...values);
  return result[0];
}

/** @param {number} size */
export function allocate(size) {
  const address = wasm.allocate(size + 1) >>> 0;
  if (!address) throw new Error("out of memory");
  return address;
}

/** @param {ArrayBufferView[]} pieces */
export const sizeOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.byteLength, 0);

/** Joins pieces in new memory of the module, and gives its address. @param {ArrayBufferView[]} pieces */
export function copyIn(pieces) {
  const address = allocate(sizeOf(pieces));
  let at = address;
  for (const { buffer, byteOffset, byteLength } of pieces) {
    new Uint8Array(memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += byteLength;
  }
  return address;
}

/** @param {number} address @param {number} size */
export const copyOut = (address, size) => new Uint8Array(memory.buffer, address, size).slice();

/** As `ask`, for an export that takes an address first. @param {string} name @param {ArrayBufferView} data @param {number[]} values */
export function askAbout(name, data, ...values) {
  const address = copyIn([data]);
  const result = ask(name, address, ...values);
  wasm.release(address);
  return result;
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < characters.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}
