// Edits as cheat codes. `ds3d cheat` is the judge, on the trace that the page saves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ds3d, rendered, scene, told, withViewer } from "./browser.js";
import { assertSame } from "./pictures.js";
import { recording, written } from "./written.js";

const THE_LIST = "in_ram(LIST_AT, words(*SQUARE))";
const projectionAt = (offset) => `in_ram(RAM + ${offset}, words(*PROJECTION))`;

const dialog = (viewer) => viewer.page.getByRole("dialog", { name: /^Cheat code/ });

async function shown(viewer) {
  await viewer.page.locator("#cheat[aria-busy=false]").waitFor();
  return {
    status: await dialog(viewer).getByRole("status").innerText(),
    sentences: await dialog(viewer).getByRole("listitem").allInnerTexts(),
    code: await viewer.page.locator("#cheat-code").inputValue(),
  };
}

async function offered(viewer) {
  await viewer.button("Cheat code…").click();
  return shown(viewer);
}

async function type(viewer, part, command, field, text) {
  await viewer.clickPixel(128, 96);
  await viewer.follow(part, command);
  await viewer.input(field).selectText();
  await viewer.press(...text, "Enter");
}

const setAlpha = (viewer) => type(viewer, "Attributes", "POLYGON_ATTR", "alpha", "16");
const setProjection = (viewer) => type(viewer, "projection matrix", "MTX_LOAD_4x4", "m00", "0.5");

/** Runs `use` on a page on which a recording has been dropped. */
const withRecording = (trace, use) =>
  withViewer(null, async (viewer) => {
    await viewer.open(trace);
    await use(viewer);
  });

test("a frame's edits are the command's code, to copy or to save", async () => {
  const trace = recording("game", `frame() + frame(${THE_LIST}, ${projectionAt(0x2000)}) + frame()`);
  await withRecording(trace, async (viewer) => {
    await viewer.goToFrame(1);
    assert.match((await offered(viewer)).status, /changes none of this frame's commands/);
    await viewer.press("Escape");
    await setAlpha(viewer);
    await setProjection(viewer);
    const edited = await viewer.save("Save trace");
    const { sentences, code } = await offered(viewer);
    assert.equal(code, String(ds3d("cheat", trace, edited, "--frame", 1)));
    assert.deepEqual(sentences, told("cheat", trace, edited, "--frame", 1));
    assert.match(code, /^02001004 051000C0$/m);
    assert.match(code, /^02002000 00000800$/m);
    assert.equal(readFileSync(await viewer.save("Save"), "utf8"), code);

    await viewer.button("Copy").click();
    await viewer.press("Escape", ",", ".");
    assertSame(await viewer.picture(), rendered(edited, 1));
    await viewer.press("/", "Control+v");
    assert.deepEqual((await viewer.page.getByRole("searchbox").inputValue()).match(/\w+/g), code.match(/\w+/g));
  });
});

test("of several copies in RAM one can be chosen", async () => {
  const trace = recording("copies", `frame(${projectionAt(0x2000)}, ${projectionAt(0x3000)})`);
  await withRecording(trace, async (viewer) => {
    await setProjection(viewer);
    const edited = await viewer.save("Save trace");
    const undecided = await offered(viewer);
    assert.deepEqual(undecided.sentences, told("cheat", trace, edited));
    assert.equal(undecided.code, "");

    await dialog(viewer).getByLabel("--at").fill("<b>3000");
    await viewer.press("Enter");
    assert.match((await shown(viewer)).status, /'<b>3000' is not the address of a word in main RAM/);
    await dialog(viewer).getByLabel("--at").fill("0x02003000");
    await viewer.press("Enter");
    assert.equal((await shown(viewer)).code, String(ds3d("cheat", trace, edited, "--at", "0x02003000")));
  });
});

test("where no code can hold an edit, the page gives the command's reason", async () => {
  const trace = recording("computed", `frame(${THE_LIST}, rewritten(LIST_AT + 4, RAM + 8))`);
  await withRecording(trace, async (viewer) => {
    await setAlpha(viewer);
    await setProjection(viewer);
    const edited = await viewer.save("Save trace");
    const { status, sentences, code } = await offered(viewer);
    assert.deepEqual(sentences, told("cheat", trace, edited));
    assert.deepEqual([sentences.length, code], [2, ""]);
    assert.match(status, /^No code/);
    assert.ok(await viewer.button("Copy").isHidden());

    await viewer.press("Escape");
    await viewer.tab("Registers");
    await viewer.list.getByText("DISP3DCNT").click();
    await viewer.input("blending").click();
    assert.match((await offered(viewer)).status, /changes DISP3DCNT, and a code cannot reach a register/);
  });
});

test("an edit that inserts commands cannot be a code", () =>
  withRecording(recording("shared", `frame(${THE_LIST})`), async (viewer) => {
    await type(viewer, "Vertex 1", "COLOR", "color", "31,0,0");
    const { status, code } = await offered(viewer);
    assert.match(status, /adds, removes or replaces commands, .* a code can only change values/);
    assert.equal(code, "");
  }));

test("a trace that cannot give a code says what can", () =>
  withViewer(recording("blanked", `frame(${THE_LIST})`), async (viewer) => {
    await setAlpha(viewer);
    assert.match((await offered(viewer)).status, /Drop the recording itself/);
    await viewer.press("Escape", "Control+z");
    for (const [path, cause] of [
      [written("cheat.ml1", "melonds.state(Scene(2))"), /a save state has none of the game's commands/],
      [scene("toon"), /record the frame with 'ds3d record'/],
    ]) {
      await viewer.open(path);
      assert.match((await offered(viewer)).status, cause);
      await viewer.press("Escape");
    }
  }));
