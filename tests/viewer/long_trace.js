// Makes a long trace of a short one.
import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { folder } from "./browser.js";

const EXPECTATIONS = ["READ", "SIGS", "PIXL", "FCRC", "CAPT", "SPAN"];

/** The bytes of each frame, without expected results. The first has the file's header. */
function framesOf(bytes) {
  const frames = [];
  let records = [bytes.subarray(0, 8)];
  for (let at = 8, end; at < bytes.length; at = end) {
    const tag = bytes.toString("latin1", at, at + 4);
    end = at + 8 + 4 * Math.ceil(bytes.readUInt32LE(at + 4) / 4);
    if (!EXPECTATIONS.includes(tag)) records.push(bytes.subarray(at, end));
    if (tag !== "VBLK" && !(tag === "DRAW" && bytes.readUInt32LE(at + 8) === 192)) continue;
    frames.push(Buffer.concat(records));
    records = [];
  }
  return frames;
}

/** It repeats the second half, so what the program sets only at its start stays in force to the end. */
export function lengthened(trace, frameCount) {
  const frames = framesOf(execFileSync("zstd", ["-dcf", trace], { maxBuffer: 2 ** 30 }));
  const half = Math.ceil(frames.length / 2);
  const path = join(folder, `long-${basename(trace).replace(/\.gxtrace.*/, "")}.gxtrace`);
  writeFileSync(path, "");
  for (let frame = 0; frame < frameCount; frame++)
    appendFileSync(path, frames[frame < half ? frame : half + ((frame - half) % (frames.length - half))]);
  return path;
}
