// The free camera in flight, in scenes that have things where the program's camera cannot see them.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ds3d, folder, rendered, withViewer } from "./browser.js";
import { assertNear, assertSame, pixelAt, region } from "./pictures.js";

const [RED, GREEN, BLUE, YELLOW, WHITE] = ["31,0,0", "0,31,0", "0,0,31", "31,31,0", "31,31,31"];
const attributes = (sides) => `POLYGON_ATTR alpha=31 id=1 mode=modulate ${sides} fog depth_test=less\n`;

/** It sees 90 degrees from side to side, and from 0.1 to 10 ahead. */
const PERSPECTIVE = `MTX_MODE projection
MTX_LOAD_4x4 1 0 0 0  0 1.3333 0 0  0 0 -1.0202 -1  0 0 -0.202 0
MTX_MODE position\n`;
const FLAT = "MTX_MODE projection\nMTX_IDENTITY\nMTX_MODE position\n";

/** A square that faces along z. `half` is half of its side. */
const square = (color, [x, y, z], half) =>
  `MTX_LOAD_4x3 ${half} 0 0  0 ${half} 0  0 0 1  ${x} ${y} ${z}\nCOLOR ${color}\nBEGIN_VTXS quads\n` +
  "VTX_16 -1 1 0\nVTX_16 -1 -1 0\nVTX_16 1 -1 0\nVTX_16 1 1 0\n";

function world(name, body, buffering = "z") {
  const path = join(folder, `${name}.gxtrace`);
  const swap = `SWAP_BUFFERS manual ${buffering}\nVBLK\n`;
  const start = `DS3D_TEXT 1\nCLEAR_DEPTH 0x7FFF\nVIEWPORT 0 0 255 191\n${swap}`;
  writeFileSync(`${path}.txt`, start + PERSPECTIVE + attributes("front back") + body + swap);
  ds3d("assemble", `${path}.txt`, "-o", path);
  return path;
}

const patch = (picture, color) =>
  region((x, y) => String(pixelAt(picture, x, y).map((channel) => channel >> 3)) === color);
const times = (count, key) => Array(count).fill(key);

const AHEAD = square(RED, [0, 0, -4], 0.5);
const around = world("around", AHEAD + square(GREEN, [0, 0, 8], 1));

test("in flight the camera turns on the spot, and moves where it looks", () =>
  withViewer(around, async (viewer) => {
    const after = async (color, ...keys) => (await viewer.tap(...keys), patch(await viewer.picture(), color));
    await viewer.button("Fly").click();
    assertSame(await viewer.picture(), rendered(around, 1));
    assertNear((await after(RED, "Shift+ArrowLeft")).x, 128 + 128 * Math.tan(Math.PI / 9), 2);
    assertNear((await after(RED, "0", "Shift+ArrowUp")).y, 96 + 128 * Math.tan(Math.PI / 9), 2);

    // A step is a 25th of the distance to the middle of the scene, which is the red square.
    assertNear((await after(GREEN, "0", ...times(9, "Shift+ArrowRight"))).width, 256 / 8, 1);
    assertNear((await after(GREEN, ...times(25, "w"))).width, 256 / 4, 1);
    await viewer.clickPixel(128, 96);
    assert.match(await viewer.details.innerText(), /^Dropped polygon/);
    assertNear((await after(RED, ...times(9, "Shift+ArrowRight"))).width, 128 / 8, 1);

    await viewer.press("f");
    assertNear((await after(RED, "Shift+ArrowLeft")).x, 128, 2);
  }));

test("a drag looks round in flight or with the right button, and otherwise orbits", () =>
  withViewer(around, async (viewer) => {
    for (const [key, button, shift] of [
      ["c", "left", 0],
      ["0", "right", -128 * Math.tan(0.3)],
      ["f", "left", -128 * Math.tan(0.3)],
    ]) {
      await viewer.press("0", key);
      await viewer.drag(0.1, 0, button);
      assertNear(patch(await viewer.picture(), RED).x, 128 + shift, 2);
      await viewer.press("0");
      await viewer.drag(0, 0.1, button);
      assertNear(patch(await viewer.picture(), RED).y, 96 + shift, 2);
    }
  }));

test("keys that are held move the camera together, until they are let go or the window is left", () =>
  withViewer(around, async (viewer) => {
    const { keyboard } = viewer.page;
    const frames = (count) =>
      viewer.page.evaluate(async (count) => {
        while (count--) await new Promise(requestAnimationFrame);
      }, count);
    await viewer.press("f");
    for (const stop of [() => keyboard.up("s"), () => viewer.page.evaluate(() => dispatchEvent(new Event("blur")))]) {
      let red;
      await viewer.press("0");
      await keyboard.down("s");
      await keyboard.down("a");
      for (let tries = 0; tries < 100 && !(red?.width < 24 && red.x > 150); tries++) {
        await frames(2);
        red = patch(await viewer.picture(), RED);
      }
      assert.ok(red.width < 24 && red.x > 150, "it has not gone back and to the left");
      await keyboard.up("a");
      await stop();
      const stopped = await viewer.picture();
      await frames(20);
      assertSame(await viewer.picture(), stopped);
    }
    await keyboard.up("s");
  }));

for (const buffering of ["z", "w"])
  test(`with ${buffering}-buffering, what is beyond the far plane shows in order, before a backdrop and with no fog`, () => {
    const fog = "DISP3DCNT fog=1 fog_shift=0\nFOG_COLOR color=9,9,9 alpha=31\nFOG_TABLE[0] 127\nFOG_OFFSET 0x7FFF\n";
    // Green ends higher on the screen, so it is drawn first, and would win if the depths were equal.
    const far = square(GREEN, [40, 15, -101], 20) + square(BLUE, [40, 0, -100], 10);
    const flat = FLAT + square(WHITE, [0, 0, 0], 0.05) + (buffering === "z" ? square(YELLOW, [0, 0, 0.99], 1) : "");
    return withViewer(world(`far-${buffering}`, fog + AHEAD + far + flat, buffering), async (viewer) => {
      const overlay = async () => pixelAt(await viewer.picture(), 128, 96);
      await viewer.clickPixel(179, 96);
      assert.doesNotMatch(await viewer.history.innerText(), /dropped/);
      await viewer.press("f");
      for (const [distance, zoom, keys] of [
        [100, 1, []],
        [196, 2, [...times(150, "Shift+S"), ...times(8, "+")]],
      ]) {
        await viewer.tap(...keys);
        const picture = await viewer.picture();
        assertNear(Math.sqrt(patch(picture, BLUE).count), (128 * 20 * zoom) / distance, 1.5);
        assertNear(patch(picture, GREEN).width, (128 * 40 * zoom) / (distance + 1), 1.5);
        assert.deepEqual(await overlay(), [255, 255, 255]);
      }
    });
  });

test("a scene that is wholly out of sight can be flown through, as can one past the engine's range of w", () =>
  withViewer(
    world("unseen", square(GREEN, [0, 0, 6000], 1000) + FLAT + square(WHITE, [-1, 1, 0], 0.1)),
    async (viewer) => {
      await viewer.tap("f", ...times(9, "Shift+ArrowLeft"));
      assertNear(patch(await viewer.picture(), GREEN).width, 256 / 6, 2);
      await viewer.tap(...times(5, "w"));
      assertNear(patch(await viewer.picture(), GREEN).width, 256 / 4.8, 2);
    },
  ));

test("a face is culled as the free camera sees it", () =>
  withViewer(world("sides", attributes("front") + AHEAD), async (viewer) => {
    await viewer.press("c");
    assert.ok(patch(await viewer.picture(), RED).count > 0);
    await viewer.tap(...times(9, "Shift+ArrowLeft"));
    assert.equal(patch(await viewer.picture(), RED).count, 0);
  }));

test("a view that overflows vertex RAM keeps the nearest polygons, and says how many it lacks", () => {
  const crowd = Array.from({ length: 1600 }, (_, i) => square(BLUE, [(i % 40) / 5 - 4, i / 200 - 4, 8], 0.05));
  return withViewer(world("crowd", AHEAD + crowd.join("") + square(GREEN, [0, 0, 4], 1)), async (viewer) => {
    const legend = () => viewer.page.locator("#legend").innerText();
    await viewer.press("f");
    assert.doesNotMatch(await legend(), /RAM/);
    await viewer.tap(...times(9, "Shift+ArrowLeft"));
    assert.match(await legend(), new RegExp(`RAM is full: this view lacks its farthest ${1601 - 6144 / 4} polygons`));
    assertNear(patch(await viewer.picture(), GREEN).width, 256 / 4, 1);
  });
});
