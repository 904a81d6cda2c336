// node wasi.mjs PROGRAM ARGUMENT...: runs a WebAssembly test program, which can read the files under the working folder.
import { readFileSync } from "node:fs";
import process from "node:process";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

setFlagsFromString("--no-turbo-fast-api-calls"); // with them, node 20 can crash when a WASI program's memory grows

const args = process.argv.slice(2);
const folder = process.cwd();
const wasi = new WASI({ version: "preview1", args, preopens: { [folder]: folder }, returnOnExit: true });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), { wasi_snapshot_preview1: wasi.wasiImport });
process.exitCode = wasi.start(instance);
