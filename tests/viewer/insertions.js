// Edits for which the trace has no command to overwrite.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ds3d, fixture, folder, inspect, rendered, scene, withViewer } from "./browser.js";
import { assertNear, assertSame, changed, pixelAt, region } from "./pictures.js";
import { SWAP, assembled, editCount, polygonAt, saved, savedBytes, type } from "./steps.js";
import { written } from "./written.js";

const toon = scene("toon");
const MIDDLE = [128, 96];
const BEGIN = "POLYGON_ATTR alpha=31 id=0 mode=modulate front=1 back=1 depth_test=less\nBEGIN_VTXS quads\n";
const square = (half, z = 0, x = 0) =>
  [-1, 1].flatMap((side) => [side, -side].map((up) => `VTX_16 ${x + side * half} ${-up * half} ${z}\n`)).join("");
const drawn = (picture) => region((x, y) => pixelAt(picture, x, y).every((channel) => channel > 150));

for (const form of ["FIFO", "WRIT"]) {
  test(`a lit object keeps its brightness when it is scaled, in a ${form} record`, () => {
    const light = "LIGHT_VECTOR 0 0 0 -0.99\nLIGHT_COLOR 0 31,31,31\nDIF_AMB 24,24,24 0,0,0\n";
    // The matrix starts a packed word, and the push and the identity come with its last parameter.
    const matrix = `${form}\nMTX_MULT_3x3 1 0 0  0 1 0  0 0 1\nMTX_PUSH\nMTX_IDENTITY\nMTX_POP 1\n`;
    const object = `${BEGIN.replace("front=1", "front=1 light0=1")}NORMAL 0 0 0.99\n${square(0.5)}`;
    const trace = assembled("lit", `MTX_MODE position_vector\n${light}${matrix}${object}${SWAP}`);
    return withViewer(trace, async (viewer) => {
      const before = await viewer.picture();
      await viewer.clickPixel(...MIDDLE);
      await viewer.follow("position matrix", "MTX_MULT_3x3");
      await type(viewer, viewer.input("Scale"), "0.5");
      const { picture } = await saved(viewer);
      assert.ok(pixelAt(before, ...MIDDLE)[0] > 150);
      assert.deepEqual(pixelAt(picture, ...MIDDLE), pixelAt(before, ...MIDDLE));
      assert.deepEqual([drawn(before).width, drawn(picture).width], [128, 64]);
      assert.equal(await editCount(viewer), "1 edit");
      await viewer.press("Control+z");
      assert.equal(await viewer.input("Scale").inputValue(), "1");
      assertSame(await savedBytes(viewer), readFileSync(trace), "the trace");
    });
  });

  test(`vertices that share a COLOR are recoloured one by one, or all at once, in a ${form} record`, () => {
    const trace = assembled("shared", `${form}\nCOLOR 9,9,9\n${BEGIN}${square(0.5)}${SWAP}`);
    return withViewer(trace, async (viewer) => {
      const colors = async () => polygonAt((await saved(viewer)).trace, MIDDLE).vertices.map(({ color }) => color[0]);
      await viewer.clickPixel(...MIDDLE);
      await viewer.follow("Vertex 1", "COLOR");
      assert.equal(await editCount(viewer), "");
      await viewer.button("Recolour all 4 vertices").click();
      await viewer.page.keyboard.type("5,0,0");
      assert.deepEqual(await colors(), [5, 5, 5, 5]);
      for (const [vertex, red, expected] of [
        [1, 31, [5, 31, 5, 5]],
        [2, 20, [5, 31, 20, 5]],
        [3, 7, [5, 31, 20, 7]],
        [2, 12, [5, 31, 12, 7]],
      ]) {
        await viewer.follow(`Vertex ${vertex}`, "COLOR");
        await viewer.page.keyboard.type(`${red},0,0`);
        assert.deepEqual(await colors(), expected);
      }
    });
  });
}

test("a vertex whose colour no command sets gets one", () =>
  withViewer(assembled("plain", BEGIN + square(0.5) + SWAP), async (viewer) => {
    await viewer.clickPixel(...MIDDLE);
    await viewer.follow("Vertex 3", "Insert COLOR");
    await viewer.page.keyboard.type("0,31,0");
    const { vertices } = polygonAt((await saved(viewer)).trace, MIDDLE);
    assert.deepEqual(
      vertices.map(({ color }) => color[1]),
      [0, 0, 0, 31],
    );
  }));

test("a toon-shaded vertex takes its colour through the table, or without it", () =>
  withViewer(toon, async (viewer) => {
    const NEAR_VERTEX = [120, 109];
    const isBlue = async () => {
      const [red, , blue] = pixelAt((await saved(viewer)).picture, ...NEAR_VERTEX);
      return blue > red + 100;
    };
    const recolor = async (text) => {
      await viewer.clickPixel(128, 110);
      await viewer.follow("Vertex 0", /NORMAL/);
      await viewer.button("Replace with COLOR").click();
      await viewer.page.keyboard.type(text);
      await viewer.settled();
    };
    await recolor("0,0,31");
    assert.match(await viewer.editor.innerText(), /only red counts: it picks the colour\s+TOON_TABLE\[0\]/);
    assert.ok(!(await isBlue()));
    await viewer.button("turn toon shading off").click();
    assert.ok(await isBlue());
    await viewer.press("Control+z", "Control+z");

    await viewer.clickPixel(...NEAR_VERTEX);
    await viewer.follow("Vertex 0", /NORMAL/);
    await viewer.button("Replace with COLOR").click();
    await viewer.editor.getByRole("button", { name: /^TOON_TABLE/ }).click();
    await viewer.page.keyboard.type("0,0,31");
    assert.ok(changed(rendered(toon, 0), (await saved(viewer)).picture).count > 20);
  }));

/** An emulator's state, which has the projection and the registers, and then three frames of two squares. */
function recording() {
  const state = String(ds3d("text", written("start.state", "melonds.state(Scene(2))"))).match(
    /^STAT\n(\s*DATA.*\n)+/m,
  )[0];
  const squares = `${square(0.5, -2)}MTX_TRANS 1 0 0\n${square(0.25, -3)}`;
  const list = `FIFO\nMTX_MODE position\nMTX_IDENTITY\nTEXIMAGE_PARAM 0 none 8 8 transform=none\nCOLOR 31,31,31\n${BEGIN}${squares}${SWAP}`;
  return assembled("recording", `${state}VIEWPORT 0 0 255 191\n${list.repeat(3)}`);
}

test("a projection that came with a state is widened and turned", () =>
  withViewer(recording(), async (viewer) => {
    const trace = join(folder, "recording.gxtrace");
    await viewer.goToFrame(1);
    await viewer.clickPixel(...MIDDLE);
    await viewer.follow("projection matrix", "Insert MTX_LOAD_4x4");
    assert.equal(await viewer.input("Field of view").inputValue(), "53.1");
    await type(viewer, viewer.input("Field of view"), "200");
    assertSame(await savedBytes(viewer), readFileSync(trace), "the trace");
    await type(viewer, viewer.input("Field of view"), "90,0");
    const wide = (await saved(viewer)).trace;
    for (const frame of [1, 2]) assertNear(drawn(rendered(wide, frame)).width, drawn(rendered(trace, 1)).width / 2, 2);
    await type(viewer, viewer.input("Turn Y"), "20");
    assert.ok(changed(rendered(wide, 1), (await saved(viewer)).picture).count > 50);
  }));

test("registers that came with a state are changed for all its frames", () =>
  withViewer(recording(), async (viewer) => {
    await viewer.goToFrame(1);
    await viewer.tab("Registers");
    await viewer.list.getByText("CLEAR_COLOR").click();
    await type(viewer, viewer.input("color"), "31,0,0");
    await viewer.list.getByText("DISP3DCNT").click();
    await viewer.input("edge_marking").check();
    await type(viewer, viewer.input("fog_shift"), "3");
    const { trace } = await saved(viewer);
    for (const frame of [0, 1, 2]) {
      const fields = inspect(trace, "--frame", frame).registers.DISP3DCNT;
      assert.deepEqual([fields.edge_marking, fields.fog_shift], [true, 3]);
      assert.deepEqual(pixelAt(rendered(trace, frame), 5, 5), [255, 0, 0]);
    }
  }));

test("a state refuses no word that is typed for one of its registers", () =>
  withViewer(fixture("recorded/town"), async (viewer) => {
    await viewer.tab("Registers");
    for (const name of ["DISP3DCNT", "CLEAR_COLOR", "FOG_OFFSET"]) {
      await viewer.list.getByText(name).click();
      await viewer.editor.getByText("As hexadecimal words").click();
      await type(viewer, viewer.input("word 0"), name === "CLEAR_COLOR" ? "0xFFFFFFFF" : "0xBFFF");
      await saved(viewer, name);
    }
    assert.equal(await editCount(viewer), "3 edits");
  }));

test("a register that nothing sets, or that is set byte by byte, gets a write", () =>
  withViewer(assembled("bytes", "WRITE8 0x04000352 31\n" + BEGIN + square(0.5) + SWAP.repeat(2)), async (viewer) => {
    await viewer.tab("Registers");
    for (const name of ["CLEAR_COLOR", "FOG_COLOR"]) {
      await viewer.list.getByText(name).click();
      await type(viewer, viewer.input("color"), "0,0,31");
      const { trace } = await saved(viewer);
      assert.deepEqual(inspect(trace, "--frame", 1).registers[name].color, [0, 0, 31]);
    }
    await viewer.press("Control+z");
    assert.equal(await viewer.input("color").inputValue(), "0,0,0");
    assert.deepEqual(pixelAt(await viewer.picture(), 5, 5), [0, 0, 255]);
  }));

test("turning a projection turns those that differ only in depth with it", () =>
  withViewer(toon, async (viewer) => {
    const projections = (trace) =>
      inspect(trace)
        .polygons.map(({ matrices }) => matrices.projection.values)
        .filter((values) => values[11] || values[3]);
    await viewer.clickPixel(122, 51);
    await viewer.follow("projection matrix", "MTX_LOAD_4x4");
    await type(viewer, viewer.input("Turn Y"), "30");
    for (const values of projections((await saved(viewer)).trace)) assertNear(Math.abs(values[3]), 0.5, 0.1);
    await type(viewer, viewer.input("Turn Y"), "0");
    assertSame(await viewer.picture(), rendered(toon, 0));
  }));
