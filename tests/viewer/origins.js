// Where commands, registers and textures lie in the game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ds3d, inspect, scene, withViewer } from "./browser.js";
import { recording, written } from "./written.js";

const inGame = (viewer) => viewer.details.getByLabel("In the game", { exact: true }).innerText();
/** The lines of each row. It reads them in one step, since a list can build its rows anew at any time. */
const rows = (viewer) =>
  viewer.list.evaluate((list) => [...list.querySelectorAll("[role=option]")].map((row) => row.innerText.split("\n")));

/** The first frame sets the projection and CLEAR_COLOR for good. The last has another sender and other banks. */
const threeFrames = () =>
  recording(
    "origins",
    `[origin(CPU, RAM + 0x80, [9]), (b"WRIT", words(0x44000350, 9))] + frame() + frame()[3:]
      + frame(sends=packed(CPU, RAM + 0x201, SQUARE), vramcnt=bytes([0, 0x83, 0, 0, 0x83, 0, 0, 0, 0]))[3:]`,
  );

test("each frame's details and lists have the origins and banks that `ds3d inspect` gives", async () => {
  const trace = threeFrames();
  await withViewer(trace, async (viewer) => {
    for (const frame of [2, 0, 1]) {
      const printed = String(ds3d("inspect", trace, "--frame", frame, "--commands", "--polygon", 0));
      const expected = [...printed.matchAll(/(@\d+) +(\w+) .*# by (.*)/g)];
      const { texture } = inspect(trace, "--frame", frame, "--polygon", 0).polygons[0];
      const banks = [
        `texels in bank ${texture.bank} at ${texture.cpu_address}`,
        `palette in bank ${texture.palette_bank} at ${texture.palette_cpu_address}`,
      ];
      await viewer.goToFrame(frame);
      await viewer.clickPixel(128, 96);
      await viewer.tab("Commands");
      const details = (await inGame(viewer)).replace(/\s+/g, " ");
      const listed = await rows(viewer);
      assert.ok(expected.length >= 9);
      for (const [, offset, , origin] of expected) assert.equal(listed.find((row) => row[0] === offset).at(-1), origin);
      for (const name of ["POLYGON_ATTR", "TEXIMAGE_PARAM", "COLOR", "VTX_XY"])
        assert.ok(details.includes(`${name} ${expected.findLast((line) => line[2] === name)[3]}`), name);
      assert.ok(details.includes("MTX_LOAD_4x4 the instruction at 0x02000040"));
      assert.ok(details.includes(banks.join(" ")));
      await viewer.tab("Textures");
      assert.deepEqual((await rows(viewer))[0].slice(-2), banks);
    }
  });
});

test("the editor says what wrote a command or a register, also after an edit", () =>
  withViewer(threeFrames(), async (viewer) => {
    await viewer.goToFrame(1);
    await viewer.clickPixel(128, 96);
    await viewer.follow("Attributes", "POLYGON_ATTR");
    await viewer.input("alpha").fill("9");
    await viewer.settled();
    assert.match(await viewer.editor.innerText(), /Written by DMA from 0x02001004\./);
    await viewer.tab("Registers");
    await viewer.list.getByText("CLEAR_COLOR").click();
    assert.match(await viewer.editor.innerText(), /Written by the instruction at 0x02000080\./);
    await viewer.list.getByText("DISP3DCNT").click();
    assert.match(await viewer.editor.innerText(), /The trace does not say what wrote it\./);
  }));

test("a trace without the records says so, and a state has banks alone", () =>
  withViewer(scene("toon"), async (viewer) => {
    await viewer.clickPixel(128, 96);
    assert.match(await inGame(viewer), /does not say where the game's commands come from/);

    const state = written("banks.ml1", "melonds.state(Scene(2))");
    const { texture } = inspect(state).polygons.find((polygon) => polygon.texture.bank);
    await viewer.open(state);
    await viewer.tab("Textures");
    await viewer.list.getByText(texture.cpu_address).click();
    assert.match(await inGame(viewer), new RegExp(`texels in bank ${texture.bank} at ${texture.cpu_address}`));
    assert.match(await inGame(viewer), /does not say where the game's commands come from/);
  }));
