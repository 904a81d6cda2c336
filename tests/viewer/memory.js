// The page's module when memory is short. It runs here, since a browser's cannot be starved.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { DS3D } from "./browser.js";
import { written } from "./written.js";

const module = new WebAssembly.Module(readFileSync(join(dirname(DS3D), "src/viewer/viewer.wasm")));
const HEAP_BYTES = 2 ** 26;

/** Gives a function that converts a state with about `room` bytes free, and gives the trace or the failure's cause. */
function starvedConverter() {
  const values = [];
  const bytes = (address, size) => Buffer.from(wasm.memory.buffer, address >>> 0, size);
  const put = (_user, _kind, _key, number, text) =>
    values.push(text ? String(bytes(text, 400)).split("\0")[0] : number);
  const wasi_snapshot_preview1 = new Proxy({}, { get: (_, name) => () => assert.fail(`it calls ${name}`) });
  const page = { put, inflate: () => assert.fail("nothing is packed") };
  const wasm = new WebAssembly.Instance(module, { page, wasi_snapshot_preview1 }).exports;

  wasm._initialize();
  const heap = wasm.allocate(HEAP_BYTES);
  for (let size = 2 ** 30; size >= 16;) if (!wasm.allocate(size)) size /= 2;
  wasm.release(heap);

  return (state, room) => {
    const [ballast, address] = [HEAP_BYTES - state.length - room, state.length].map((size) => wasm.allocate(size));
    assert.ok(ballast && address, "an earlier conversion has kept memory");
    state.copy(bytes(address, state.length));
    wasm.convert_state(address, state.length);
    wasm.release(ballast);
    const [cause, trace, size] = values.splice(0);
    if (!trace) return cause;
    const copy = Buffer.from(bytes(trace, size));
    wasm.release(trace);
    return copy;
  };
}

test("the module cannot exit, and a state becomes its whole trace or is refused for lack of memory", () => {
  assert.ok(!WebAssembly.Module.imports(module).some(({ name }) => name === "proc_exit"));
  const converted = starvedConverter();
  for (const emulator of ["melonds", "desmume"]) {
    // With main RAM full, the trace is the largest thing that it needs memory for.
    const state = readFileSync(written("starved", `${emulator}.state(Scene(2)).replace(main_ram(), b"R" * 2**22)`));
    const whole = converted(state, HEAP_BYTES / 2);
    const outcomes = new Set();
    for (let room = 1000; room < 2 ** 24; room = Math.ceil(room * 1.1)) {
      const result = converted(state, room);
      outcomes.add(typeof result === "string" ? result : result.equals(whole) ? "whole" : `damaged with ${room}`);
    }
    assert.deepEqual([...outcomes], ["out of memory", "whole"]);
  }
});
