// The six jobs of docs/viewer.md, by the steps that it gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect, rendered, scene, withViewer } from "./browser.js";
import { assertNear, assertSame, changed, pixelAt, region } from "./pictures.js";
import { polygonAt, saved } from "./steps.js";

const toon = scene("toon");
const original = rendered(toon, 0);
const BOX = [30, 180];
const BEAK = [122, 51];
const FLOOR = [60, 135];

const beak = (picture) =>
  region((x, y) => y < 90 && (([red, green, blue]) => red > 140 && green > 90 && blue < 60)(pixelAt(picture, x, y)));

test("find the polygon under a pixel and its texture's address", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BOX);
    const text = await viewer.details.innerText();
    assert.match(text, new RegExp(`^Polygon ${polygonAt(toon, BOX).index}\\b`));
    assert.match(text, /128×32 pal256 at 0x01000\s+palette at 0x00200/);
    assert.match(await viewer.history.innerText(), /Pixel 30, 180[^]*drawn opaque[^]*failed the depth test/);
    assert.equal(await viewer.page.locator("#outline").getAttribute("d"), "M16 148 16 188 240 188 240 148z");
  }));

test("make a dialogue box translucent", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BOX);
    await viewer.follow("Attributes", "POLYGON_ATTR");
    await viewer.page.keyboard.type("15");
    const { picture, trace } = await saved(viewer);
    const { left, right, top, bottom } = changed(original, picture);
    assert.ok(left >= 16 && right <= 240 && top >= 148 && bottom <= 188);
    const [behind, box] = inspect(trace, "--pixel", BOX).pixel.hits;
    assert.equal(box.outcome, "translucent");
    assert.equal(pixelAt(picture, ...BOX)[0] >> 2, (behind.color[0] + box.color[0]) >> 1);
  }));

test("recolour one vertex", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...FLOOR);
    await viewer.follow("Vertex 0", "COLOR");
    await viewer.page.keyboard.type("31,0,0");
    const { picture, trace } = await saved(viewer);
    const [before, after] = [toon, trace].map((each) => polygonAt(each, FLOOR).vertices.map(({ color }) => color));
    assert.deepEqual(after, [[31, 0, 0], ...before.slice(1)]);
    const { count } = changed(original, picture);
    assert.ok(count > 10 && count < 1000, `${count} pixels changed`);
  }));

test("recolour one vertex that is lit", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(128, 110);
    await viewer.follow("Vertex 1", "NORMAL");
    await viewer.button("Replace with COLOR").click();
    assertSame(await viewer.picture(), original);
    await viewer.page.keyboard.type("0 0 0");
    const { picture, trace } = await saved(viewer);
    assert.deepEqual(polygonAt(trace, [128, 110]).vertices[1].color, [0, 0, 0]);
    assert.ok(changed(original, picture).count > 0);
  }));

test("widen the field of view", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BEAK);
    await viewer.follow("projection matrix", "MTX_LOAD_4x4");
    const degrees = Number(await viewer.input("Field of view").inputValue());
    await viewer.input("Field of view").fill("70");
    const { picture, trace } = await saved(viewer);
    const slope = (angle) => Math.tan((angle * Math.PI) / 360);
    assertNear(polygonAt(trace, [128, 96]).matrices.projection.values[5], 1 / slope(70), 0.001);
    assert.deepEqual(pixelAt(picture, 128, 20), pixelAt(picture, 5, 20), "the outline has kept its size");
    assertNear(96 - beak(picture).y, ((96 - beak(original).y) * slope(degrees)) / slope(70), 1.5);
  }));

test("turn the camera", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BEAK);
    await viewer.follow("position matrix", "MTX_LOAD_4x3");
    await viewer.input("Turn Y").fill("45");
    const { picture } = await saved(viewer);
    assert.ok(beak(picture).x > beak(original).x + 15, "the beak has not swung to the right");
    assert.deepEqual(pixelAt(picture, ...BOX), pixelAt(original, ...BOX));
  }));

test("scale one object", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(...BEAK);
    await viewer.follow("position matrix", "MTX_SCALE");
    await viewer.input("Scale").fill("2");
    const { picture } = await saved(viewer);
    assertNear(beak(picture).width, 2 * beak(original).width, 5);
    assert.ok(changed(original, picture).bottom < 90, "more than the beak has changed");
  }));
