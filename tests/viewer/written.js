// Files that the Python writers of tests/states and tests/cli make.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DS3D, ROOT, folder } from "./browser.js";

const PYTHONPATH = ["scripts", "tests/cli", "tests/states"].map((path) => join(ROOT, path)).join(delimiter);
const IMPORTS = `import sys, gxtrace, desmume_writer as desmume, melonds_writer as melonds
from desmume_writer import in_container, in_rzip
from guest import *
from sample_scene import Scene, main_ram
from state_support import changed`;

/** The path of a new file with the bytes that a Python expression gives. */
export function written(name, expression) {
  const program = `${IMPORTS}\nsys.stdout.buffer.write(${expression})`;
  const options = { env: { ...process.env, DS3D, PYTHONPATH }, maxBuffer: 2 ** 27 };
  writeFileSync(join(folder, name), execFileSync("python3", ["-B", "-c", program], options));
  return join(folder, name);
}

/** A trace with the guest's records, as tests/cli/guest.py makes them. */
export const recording = (name, records) => written(`${name}.gxtrace`, `gxtrace.encode(${records})`);
