// In the worker: makes a trace of an emulator's save state. ../wasm/state_exports.c is the other side.
import { ask, copyIn, copyOut, memory, sizeOf, wasm } from "./module.js";

/** With this given, pako takes zlib's format alone, as `uncompress` does, and not gzip too. */
const ZLIB_WINDOW_BITS = 15;

/**
 * The module's import, which must not throw. `set` does, and so ends a stream that has more than there is room for.
 * @param {number} address @param {number} room @param {number} packed @param {number} size
 */
export function inflate(address, room, packed, size) {
  const out = new Uint8Array(memory.buffer, address >>> 0, room);
  let length = 0;
  try {
    const stream = new pako.Inflate({ windowBits: ZLIB_WINDOW_BITS });
    stream.onData = (piece) => {
      out.set(piece, length);
      length += piece.length;
    };
    return stream.push(new Uint8Array(memory.buffer, packed >>> 0, size), true) ? length : -1;
  } catch {
    return -1;
  }
}

/** @param {Uint8Array[]} pieces */
export const isState = ([first = new Uint8Array()]) =>
  wasm.is_state(first.subarray(0, 4).reduce((word, byte, i) => word | (byte << (8 * i)), 0)) !== 0;

/** @param {{ pieces: Uint8Array[], ending: string }} state As `unpack` gives it, and so is the result. */
export function traceOfState({ pieces, ending }) {
  if (ending) throw new Error(ending);
  const converted = ask("convert_state", copyIn(pieces), sizeOf(pieces));
  if (typeof converted === "string") throw new Error(converted);
  const trace = copyOut(converted.address, converted.size);
  wasm.release(converted.address);
  return { pieces: [trace], ending };
}
