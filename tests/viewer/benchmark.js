// Times the page on traces that it lengthens to 3,600 frames (docs/viewer.md, Speed).
//
// usage: [DS3D_BROWSER=firefox] node benchmark.js [--frames N] [TRACE...]
import { statSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { finish, fixture, withViewer } from "./browser.js";
import { lengthened } from "./long_trace.js";

const TARGETS = { seek: 300, edit: 100, "far edit": 100, "longest task": 100 };
const REPEATS = 12;
const options = { frames: { type: "string", default: "3600" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const frameCount = Number(values.frames);

/** Runs in the page. A timer's longest delay is the longest task, with painting. */
function startProbes() {
  const probes = (window.probes = { longest: 0, asked: 0, shown: 0, settled: 0 });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  let last = performance.now();
  setInterval(() => {
    probes.longest = Math.max(probes.longest, performance.now() - last);
    last = performance.now();
  }, 4);
  for (const type of ["keydown", "input"])
    addEventListener(type, () => Object.assign(probes, { asked: performance.now(), shown: 0 }), true);
  CanvasRenderingContext2D.prototype.putImageData = function (...parameters) {
    putImageData.apply(this, parameters);
    if (this.canvas.id !== "picture") return;
    // A timer that is set for the next paint fires once that is done.
    requestAnimationFrame(() =>
      setTimeout(() => {
        probes.settled = performance.now();
        probes.shown ||= probes.settled;
      }),
    );
  };
}

/** Gives the times from each action's last event to the first picture, and to the exact one. */
async function time(viewer, action) {
  const results = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await action(repeat);
    await viewer.page.locator("#progress").waitFor({ state: "hidden" });
    await viewer.page.waitForTimeout(60);
    results.push(await viewer.page.evaluate(() => window.probes));
  }
  return ["shown", "settled"].map((moment) => results.map((probes) => probes[moment] - probes.asked));
}

async function editRegister(viewer, name, field) {
  await viewer.tab("Registers");
  await viewer.list.getByText(name).click();
  await viewer.input(field).focus();
  return time(viewer, (repeat) => viewer.press(repeat % 2 ? "ArrowUp" : "ArrowDown"));
}

/** The projection if the program sets that only once, or else a register. */
async function editFarBack(viewer) {
  await viewer.follow("projection matrix", /MTX_(LOAD|MULT)_4x4/);
  if (!(await viewer.editor.getByText("Sent in an earlier frame").count()))
    return editRegister(viewer, "CLEAR_DEPTH", "depth");
  return time(viewer, () => viewer.press("ArrowUp"));
}

async function measure(viewer, trace) {
  const { page } = viewer;
  await page.evaluate(startProbes);
  const start = performance.now();
  await page.locator("#file").setInputFiles(trace);
  await page.locator("#title").getByText(basename(trace, ".gxtrace")).waitFor();
  const opened = performance.now() - start;
  await page.locator("#progress").waitFor({ state: "hidden" });
  const loaded = performance.now() - start;

  const [seek] = await time(viewer, (repeat) =>
    viewer.goToFrame(Math.floor((((repeat + 1) * 0.618) % 1) * frameCount)),
  );
  await viewer.goToFrame(frameCount - 2);
  await viewer.list.getByRole("option").first().click();
  await viewer.follow("Vertex 0", /^VTX_/);
  const [edit] = await time(viewer, () => viewer.press("ArrowUp"));
  const [far, exact] = await editFarBack(viewer);
  const longest = await page.evaluate(() => window.probes.longest);
  return {
    "first picture": [opened],
    "played through": [loaded],
    seek,
    edit,
    "far edit": far,
    "far edit, exact": exact,
    "longest task": [longest],
  };
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  const [median, most] = [sorted[sorted.length >> 1], sorted.at(-1)];
  const verdict = name in TARGETS ? ` (target ${TARGETS[name]}${most > TARGETS[name] ? ": MISSED" : ""})` : "";
  console.log(`  ${name.padEnd(16)} ${times.length > 1 ? `median ${median} ms, most ` : ""}${most} ms${verdict}`);
}

try {
  for (const short of positionals.length ? positionals : ["bench/racer", "recorded/town"].map(fixture)) {
    const trace = lengthened(short, frameCount);
    console.log(`${short}: ${frameCount} frames, ${Math.round(statSync(trace).size / 1e6)} MB`);
    await withViewer(null, async (viewer) => {
      for (const [name, times] of Object.entries(await measure(viewer, trace))) report(name, times);
    });
  }
} finally {
  await finish();
}
