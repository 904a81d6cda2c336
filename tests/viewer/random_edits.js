// Seeded edits of every kind, with refusals, undos and redos.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, scene, withViewer } from "./browser.js";
import { lengthened } from "./long_trace.js";
import { assertSame } from "./pictures.js";
import { editCount, saved, savedBytes, type } from "./steps.js";

const STEPS = Number(process.env.DS3D_EDITS ?? 16);
const SEED = Number(process.env.DS3D_SEED ?? 7);
const PROJECTION = /MTX_(LOAD|MULT)_4x4/;

/** A part of the details or a list, what to open there, a field, and texts that it takes or refuses. */
const EDITS = [
  ["Attributes", "POLYGON_ATTR", "alpha", ["12", "50", "25", "3x"]],
  ["projection matrix", PROJECTION, "Field of view", ["70", "200", "35,5"]],
  ["projection matrix", PROJECTION, "Turn Y", ["10", "-5", "1e"]],
  ["position matrix", /MTX_(LOAD|MULT)_[34]x3/, "Scale", ["1,25", "0.9", "2x"]],
  ["Vertex 0", /^VTX_/, "x", ["0,1", "-0.05", "99"]],
  ["Vertex 1", /COLOR|NORMAL|DIF_AMB/, "color", ["31,0,0", "0,9,31", "1,2,33"]],
  ["Registers", "CLEAR_COLOR", "color", ["0,31,0", "5,5,5", "40"]],
  ["Registers", "DISP3DCNT", "fog_shift", ["1", "9", "16"]],
];

/** Returns false if the chosen polygon has no such command. */
async function open(viewer, part, command) {
  if (part === "Registers") {
    await viewer.tab(part);
    await viewer.list.getByText(command).click();
    return true;
  }
  if (!(await viewer.details.getByLabel(part, { exact: true }).getByRole("button", { name: command }).count()))
    return false;
  await viewer.follow(part, command);
  if (await viewer.button("Replace with COLOR").count()) await viewer.button("Replace with COLOR").click();
  return true;
}

for (const [name, trace, frames] of [
  ["an untimed trace", () => scene("toon"), [0, 1, 2]],
  ["a timed one", () => fixture("timed/10-racer"), [1, 2]],
  ["a long recording", () => lengthened(fixture("recorded/town"), 60), [2, 25, 26, 59]],
])
  test(`seeded edits, refusals, undos and redos in ${name} save what is shown, and can all be undone`, () =>
    withViewer(trace(), async (viewer) => {
      let state = SEED;
      let mostEdits = 0;
      const unused = [...EDITS];
      const choose = (items) => items[((state = (state * 48271) % 2147483647) >> 8) % items.length];
      const original = await savedBytes(viewer);
      for (let step = 0; step < STEPS; step++) {
        const action = choose(["Undo", "Redo", "seek", "edit", "edit", "edit", "edit"]);
        if (action === "seek" || action === "edit") await viewer.goToFrame(choose(frames));
        else if (await viewer.button(action).isEnabled()) await viewer.button(action).click();
        if (action === "edit") {
          const [part, command, field, texts] = unused.splice(choose([...unused.keys()]), 1)[0];
          if (!unused.length) unused.push(...EDITS);
          await viewer.clickPixel(choose([115, 128, 140]), choose([100, 120, 150]));
          if ((await open(viewer, part, command)) && (await viewer.input(field).count()))
            await type(viewer, viewer.input(field), choose(texts));
        }
        await saved(viewer, `step ${step}`);
        mostEdits = Math.max(mostEdits, parseInt(await editCount(viewer)) || 0);
      }
      assert.ok(mostEdits > 1, "the steps made hardly an edit");
      while (await viewer.button("Undo").isEnabled()) await viewer.button("Undo").click();
      await saved(viewer);
      assertSame(await savedBytes(viewer), original, "the trace");
    }));
