// Edits are typed key by key, as a person does, and the page must say what it shows.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fixture, inspect, rendered, scene, withViewer } from "./browser.js";
import { assertSame, pixelAt } from "./pictures.js";
import { SWAP, assembled, editCount, savedBytes, type } from "./steps.js";

const toon = scene("toon");
const BOX = [30, 180];
const BEAK = [122, 51];

const strip = (id, left, right) =>
  `POLYGON_ATTR alpha=31 id=${id} mode=modulate front=1 back=1 depth_test=less\nBEGIN_VTXS quads\n` +
  [`${left} 1`, `${left} -1`, `${right} -1`, `${right} 1`].map((xy) => `VTX_16 ${xy} 0\n`).join("");

test("a refused value leaves none of its first keys behind", () =>
  withViewer(toon, async (viewer) => {
    for (const [pixel, part, command, name, text] of [
      [BOX, "Attributes", "POLYGON_ATTR", "alpha", "50"],
      [BOX, "Vertex 0", "VTX_16", "x", "1,000"],
      [BOX, "Vertex 0", "COLOR", "color", "1,2,33"],
      [BEAK, "projection matrix", "MTX_LOAD_4x4", "Field of view", "200"],
      [BEAK, "position matrix", "MTX_SCALE", "Scale", "2x"],
    ]) {
      await viewer.clickPixel(...pixel);
      await viewer.follow(part, command);
      const old = await viewer.input(name).inputValue();
      await type(viewer, viewer.input(name), text);
      assertSame(await viewer.picture(), rendered(toon, 0), text);
      await viewer.press("Tab");
      assert.equal(await viewer.input(name).inputValue(), old);
      assert.match(await viewer.editor.getByRole("alert").innerText(), new RegExp(`^${name} `));
    }
    assert.equal(await editCount(viewer), "");
    assertSame(await savedBytes(viewer), readFileSync(toon), "the trace");
  }));

test("a decimal comma is a point", () =>
  withViewer(toon, async (viewer) => {
    for (const [pixel, part, command, name] of [
      [BOX, "Vertex 0", "VTX_16", "x"],
      [BEAK, "position matrix", "MTX_SCALE", "Scale"],
    ]) {
      const results = [];
      await viewer.clickPixel(...pixel);
      await viewer.follow(part, command);
      for (const text of ["0,5", "0.5"]) {
        await type(viewer, viewer.input(name), text);
        results.push(await savedBytes(viewer));
        assert.equal(await editCount(viewer), "1 edit");
        await viewer.button("Undo").click();
      }
      assertSame(...results, name);
    }
  }));

test("each input's change is one step, and no change is none", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BOX);
    await viewer.follow("Attributes", "POLYGON_ATTR");
    await type(viewer, viewer.input("alpha"), "31");
    assert.equal(await editCount(viewer), "");
    await viewer.press("ArrowDown", "ArrowDown");
    await viewer.input("id").click();
    await viewer.press("ArrowUp");
    assert.equal(await editCount(viewer), "2 edits");
    await viewer.press("Control+z");
    assert.deepEqual([await viewer.input("alpha").inputValue(), await viewer.input("id").inputValue()], ["29", "4"]);

    // A refusal does not cost what could be redone, and text outside the editor has its own undo.
    await type(viewer, viewer.input("alpha"), "99");
    await viewer.button("Redo").click();
    await viewer.press("/");
    await viewer.page.keyboard.type("vtx");
    await viewer.press("Control+z");
    assert.equal(await editCount(viewer), "2 edits");
    assert.notEqual(await viewer.page.getByLabel("Filter commands").inputValue(), "vtx");
  }));

test("Undo and Redo show the frame, the command and the values that they change", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BEAK);
    await viewer.follow("position matrix", "MTX_SCALE");
    await type(viewer, viewer.input("Scale"), "1.75");
    const edited = await viewer.picture();
    await viewer.press("Control+z");
    assert.equal(await viewer.input("Scale").inputValue(), "1");
    await viewer.press("Control+y");
    assert.equal(await viewer.input("Scale").inputValue(), "1.75");
    for (const [button, picture] of [
      ["Undo", rendered(toon, 0)],
      ["Redo", edited],
    ]) {
      await viewer.goToFrame(2);
      await viewer.button(button).click();
      assertSame(await viewer.picture(), picture, button);
      assert.match(await viewer.editor.innerText(), /^MTX_SCALE/);
    }
  }));

test("the tick box acts at once, both ways", () =>
  withViewer(toon, async (viewer) => {
    const count = async () =>
      inspect(await viewer.save("Save trace"), "--commands").commands.filter(
        ({ fields }) => String(fields?.color) === "1,2,3",
      ).length;
    await viewer.clickPixel(...BOX);
    await viewer.follow("Vertex 0", "COLOR");
    await viewer.button("Recolour all 4 vertices").click();
    await viewer.page.keyboard.type("1,2,3");
    const box = viewer.editor.getByLabel(/^Also change/);
    await box.check();
    assert.ok((await count()) > 1);
    await box.uncheck();
    assert.equal(await count(), 1);
  }));

test("an edit of a timed trace loses no command", () =>
  withViewer(fixture("timed/10-racer"), async (viewer) => {
    await viewer.goToFrame(2);
    await viewer.clickPixel(128, 150);
    await viewer.follow("projection matrix", "MTX_LOAD_4x4");
    await type(viewer, viewer.input("Field of view"), "60");
    const [before, after] = [fixture("timed/10-racer"), await viewer.save("Save trace")].map((trace) =>
      inspect(trace, "--frame", 2),
    );
    assert.equal(after.commands.length, before.commands.length);
    assert.ok(after.polygons.length >= before.polygons.length, `${after.polygons.length} polygons`);
  }));

test("the frame box gives the frame in view after a bad entry, and during playback", () =>
  withViewer(toon, async (viewer) => {
    const box = viewer.page.locator("#frame");
    for (const [text, frame] of [
      ["99", "2"],
      ["1.5", "1"],
      ["-4", "0"],
    ]) {
      await type(viewer, box, text);
      assert.equal(await box.getAttribute("aria-invalid"), "true");
      await viewer.press("Enter");
      assert.equal(await box.inputValue(), frame);
      assertSame(await viewer.picture(), rendered(toon, frame));
    }
    await viewer.button("Play").click();
    await box.focus();
    await viewer.page.waitForFunction(() => document.getElementById("frame").value === "2");
  }));

test("it opens on the first frame that draws, and the choice follows the pixel from frame to frame", () => {
  const lists = [strip(1, -1, 0) + strip(2, 0, 1), strip(3, 0, 1) + strip(4, -1, 0), strip(5, 0, 1)];
  return withViewer(assembled("late", "VBLK\nVBLK\n" + lists.join(SWAP) + SWAP), async (viewer) => {
    assert.equal(await viewer.page.locator("#frame").inputValue(), "2");
    await viewer.clickPixel(50, 96);
    assert.match(await viewer.details.innerText(), /^Polygon 0\b/);
    await viewer.press(".");
    assert.match(await viewer.details.innerText(), /^Polygon 1\b/);
    await viewer.press(".");
    assert.doesNotMatch(await viewer.details.innerText(), /^Polygon \d/);
  });
});

test("a click on an enlarged picture picks what is under the pointer", () => {
  const trace = assembled("halves", `MTX_MODE position\n${strip(1, -1, 0.004)}${strip(2, 0.004, 1)}${SWAP}`);
  return withViewer(trace, async (viewer) => {
    const picked = [];
    await viewer.page.getByLabel("Scale", { exact: true }).selectOption("4");
    for (const x of [127.7, 128.3]) {
      await viewer.clickPixel(x, 96);
      assert.match(await viewer.history.innerText(), /^Pixel 128, 96/);
      picked.push((await viewer.details.innerText()).match(/^Polygon (\d)/)[1]);
    }
    assert.deepEqual(picked, ["0", "1"]);
  });
});

test("no two polygon IDs look alike", () => {
  const strips = Array.from({ length: 64 }, (_, id) => strip(id, id / 32 - 1, (id + 1) / 32 - 1));
  return withViewer(assembled("ids", strips.join("") + SWAP), async (viewer) => {
    await viewer.button("Opaque IDs").click();
    const picture = await viewer.picture();
    const colors = strips.map((_, id) => pixelAt(picture, 4 * id + 2, 96));
    for (const [i, one] of colors.entries())
      for (const other of colors.slice(0, i))
        assert.ok(Math.max(...one.map((channel, k) => Math.abs(channel - other[k]))) > 50, `ID ${i}`);
  });
});

test("a pixel's history starts with the rear plane, and ends with fog", () => {
  const fog = "DISP3DCNT fog=1 fog_shift=0\nFOG_COLOR color=31,0,0 alpha=31\nFOG_TABLE[0] 64\nFOG_OFFSET 0x7FFF\n";
  const rear = "CLEAR_COLOR color=0,0,31 alpha=31 id=0\nCOLOR 0,31,0\n";
  const trace = assembled("fog", fog + rear + strip(1, -1, 0).replace("back=1", "back=1 fog=1") + SWAP);
  return withViewer(trace, async (viewer) => {
    await viewer.clickPixel(50, 96);
    assert.match(
      await viewer.history.innerText(),
      /rear plane\s+0xFFFFFF\s+0,0,63 α31[^]*drawn opaque[^]*fog\s+changed it from 0,63,0 α31[^]*31,31,0 α31/,
    );
    await viewer.clickPixel(200, 96);
    assert.doesNotMatch(await viewer.history.innerText(), /fog/);
  });
});
