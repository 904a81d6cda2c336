// In the worker: turns a file into a plain trace in the module's memory.
import { allocate, causeOf, copyIn, fromBase64, memory, sizeOf, wasm } from "./module.js";
import { isState, traceOfState } from "./states.js";

/** `ds3d view` has the same limit. */
const MAX_TRACE_BYTES = 2 ** 30;
const TOO_LARGE = "the trace is past the page's limit of 1 GiB; 'ds3d cut' makes a shorter one";
const FZSTD_UNEXPECTED_END = 5;
const STEP_BYTES = 2 ** 18;
const SLICE_BYTES = 2 ** 22;

/** @param {Uint8Array} bytes */
function isZstandard([first, second, third, fourth]) {
  const magic = (first | (second << 8) | (third << 16) | (fourth << 24)) >>> 0;
  return magic === 0xfd2fb528 || magic >>> 4 === 0x184d2a5;
}

/** @param {Uint8Array} bytes @param {(share: number) => void} showProgress */
function decompressed(bytes, showProgress) {
  /** @type {Uint8Array[]} */
  const pieces = [];
  let size = 0;
  const stream = new fzstd.Decompress((piece) => {
    size += piece.length;
    if (size > MAX_TRACE_BYTES) throw new Error(TOO_LARGE);
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      showProgress(at / bytes.length);
      stream.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    if (size > MAX_TRACE_BYTES) throw error;
    if (size === 0 || Object(error).code !== FZSTD_UNEXPECTED_END)
      throw new Error(`cannot decompress: ${causeOf(error)}`);
    return { pieces, ending: "truncated: the compressed data ends early" };
  }
  return { pieces, ending: "" };
}

/** @param {Blob} file */
const bytesOf = (file) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));

/** Slice by slice, so that a large file is in memory only once. @param {Blob} file @param {(share: number) => void} showProgress */
function readIn(file, showProgress) {
  const address = allocate(file.size);
  try {
    for (let at = 0; at < file.size; at += SLICE_BYTES) {
      showProgress(at / file.size);
      new Uint8Array(memory.buffer).set(bytesOf(file.slice(at, at + SLICE_BYTES)), address + at);
    }
  } catch (error) {
    wasm.release(address);
    throw error;
  }
  return { address, size: file.size, ending: "" };
}

/**
 * The trace as far as the file goes. `ending` says why it stops early, or is empty.
 * @param {Blob | string} file A string is Base64. @param {(share: number) => void} showProgress
 */
export function unpack(file, showProgress) {
  if (typeof file !== "string" && file.size > MAX_TRACE_BYTES) throw new Error(TOO_LARGE);
  if (typeof file !== "string" && String.fromCharCode(...bytesOf(file.slice(0, 4))) === "GXTR")
    return readIn(file, showProgress);
  const bytes = typeof file === "string" ? fromBase64(file) : bytesOf(file);
  const plain = isZstandard(bytes) ? decompressed(bytes, showProgress) : { pieces: [bytes], ending: "" };
  const { pieces, ending } = isState(plain.pieces) ? traceOfState(plain) : plain;
  return { address: copyIn(pieces), size: sizeOf(pieces), ending };
}
