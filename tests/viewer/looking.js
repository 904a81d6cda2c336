// Playing, the views, the lists and the free camera.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ds3d, fixture, folder, inspect, rendered, scene, withViewer } from "./browser.js";
import { assertNear, assertSame, changed, pixelAt, region } from "./pictures.js";

const town = fixture("bench/town");

test("the slider, the keys and playback show the frames that the command renders", () =>
  withViewer(town, async (viewer) => {
    for (const frame of [9, 2, 7, 0]) {
      await viewer.goToFrame(frame);
      assertSame(await viewer.picture(), rendered(town, frame), `frame ${frame}`);
    }
    await viewer.press(".", ".", ",");
    assertSame(await viewer.picture(), rendered(town, 1));
    await viewer.press("Space");
    await viewer.page.waitForFunction(() => document.getElementById("frame").value > 4);
    await viewer.button("Pause").click();
    assertSame(await viewer.picture(), rendered(town, await viewer.page.locator("#frame").inputValue()));
  }));

test("timed traces and emulators' recordings play, with textures that change in mid-frame", () =>
  withViewer(town, async (viewer) => {
    for (const name of ["timed/10-racer", "recorded/mid-frame", "recorded/town"]) {
      await viewer.open(fixture(name));
      for (let frame = await viewer.page.getByLabel("Frame slider").getAttribute("max"); frame >= 0; frame--) {
        await viewer.goToFrame(frame);
        await viewer.clickPixel(128, 120);
        assertSame(await viewer.picture(), rendered(fixture(name), frame), `${name}, frame ${frame},`);
      }
    }
    await viewer.press("c");
    assert.match(await viewer.page.locator("#legend").innerText(), /saved state/);
  }));

test("the scale switch draws as the command does, and pixels keep the console's numbers", () =>
  withViewer(town, async (viewer) => {
    await viewer.page.getByLabel("Scale", { exact: true }).selectOption("3");
    assertSame(await viewer.picture(), rendered(town, 0, "--scale", 3));
    await viewer.clickPixel(70, 60);
    assert.match(await viewer.history.innerText(), /^Pixel 70, 60/);
    await viewer.press("2");
    assert.equal((await viewer.picture()).length, 4 * 768 * 576);
    await viewer.press("1");
    await viewer.open(fixture("recorded/mid-frame"));
    await viewer.goToFrame(1);
    assertSame(await viewer.picture(), rendered(fixture("recorded/mid-frame"), 1, "--scale", 3));
  }));

test("the views show depth, IDs and overdraw", () =>
  withViewer(scene("toon"), async (viewer) => {
    const view = async (key) => (await viewer.press(key), viewer.picture());
    const legend = async () => (await viewer.page.locator("#legend").innerText()).replace(/\s+/g, " ");
    const depths = await view("2");
    const [box, belly, sky] = [
      [30, 180],
      [128, 100],
      [5, 5],
    ].map((pixel) => pixelAt(depths, ...pixel)[0]);
    assert.ok(box > belly && belly > sky, "nearer is not brighter");
    const ids = await view("3");
    assert.equal(await legend(), "1 2 3 4 63");
    assert.deepEqual(pixelAt(ids, 30, 180), pixelAt(ids, 200, 160));
    assert.notDeepEqual(pixelAt(ids, 30, 180), pixelAt(ids, 5, 5));
    await view("4");
    assert.equal(await legend(), "No translucent pixels");
    const counts = await view("5");
    assert.deepEqual(
      [pixelAt(counts, 5, 5), pixelAt(counts, 30, 180)],
      [
        [38, 62, 140],
        [32, 132, 168],
      ],
    );
  }));

test("drawing stops at the chosen polygon", () =>
  withViewer(scene("toon"), async (viewer) => {
    const whole = await viewer.picture();
    await viewer.clickPixel(30, 180);
    await viewer.button("Draw up to here").click();
    const withBox = await viewer.picture();
    assert.deepEqual([pixelAt(withBox, 30, 180), pixelAt(withBox, 5, 5)], [pixelAt(whole, 30, 180), [0, 0, 0]]);
    await viewer.press("[");
    assert.deepEqual(pixelAt(await viewer.picture(), 30, 180), [0, 0, 0]);
    assert.match(await viewer.history.innerText(), /No polygon reached it/);
    await viewer.button("Draw all").click();
    assertSame(await viewer.picture(), whole);
  }));

test("the lists are linked to the picture and to each other", () =>
  withViewer(town, async (viewer) => {
    const { pixel, polygons, dropped } = inspect(town, "--pixel", "70,60", "--dropped");
    const { index, command, texture } = polygons[pixel.polygon];
    const chosen = () => viewer.list.getByRole("option", { selected: true }).innerText();
    await viewer.clickPixel(70, 60);
    assert.match(await chosen(), new RegExp(`^${index}\\b`));
    await viewer.tab("Commands");
    assert.match(await chosen(), new RegExp(`^@${command}\\s+VTX`));

    await viewer.tab("Textures");
    assert.ok((await chosen()).includes(texture.address.toString(16).toUpperCase()));
    await viewer.list.getByRole("option", { selected: true }).click();
    const users = polygons.filter((each) => each.texture.address === texture.address && each.texture.format !== "none");
    assert.equal((await viewer.page.locator("#outline-users").getAttribute("d")).match(/M/g).length, users.length);

    await viewer.tab("Polygons");
    await viewer.press("l", "End");
    assert.ok((await chosen()).endsWith(`dropped: ${dropped.at(-1).reason}`));
    assert.match(await viewer.details.innerText(), /Dropped because/);

    await viewer.press("/");
    await viewer.page.keyboard.type(`@${texture.command}`);
    assert.equal(await viewer.editor.getByRole("heading").innerText(), "TEXIMAGE_PARAM");
    await viewer.page.getByLabel("Filter commands").fill("swap");
    assert.match(await viewer.list.innerText(), /^@\d+\s+SWAP_BUFFERS[^@]*$/);
  }));

test("the chosen polygon is kept as it moves off the pixel from frame to frame", () =>
  withViewer(fixture("bench/racer"), async (viewer) => {
    const shape = ({ vertices }) => String(vertices.map(({ position }) => position));
    const [first, last] = [0, 4].map((frame) => inspect(fixture("bench/racer"), "--frame", frame, "--pixel", "40,110"));
    const wanted = shape(first.polygons[first.pixel.polygon]);
    assert.notEqual(shape(last.polygons[last.pixel.polygon]), wanted);
    await viewer.clickPixel(40, 110);
    await viewer.press(...Array(4).fill("."));
    assert.equal(shape(last.polygons[(await viewer.details.innerText()).match(/^Polygon (\d+)/)[1]]), wanted);
  }));

test("the free camera turns, moves and zooms the cube of points by keyboard", () =>
  withViewer(scene("points"), async (viewer) => {
    const home = await viewer.picture();
    const points = (picture) => region((x, y) => pixelAt(picture, x, y)[0] > 60);
    const after = async (...keys) => (await viewer.tap("0", ...keys), viewer.picture());
    await viewer.press("c");
    assertSame(await viewer.picture(), home);

    const turned = await after("Shift+ArrowLeft", "ArrowUp");
    assert.ok(changed(home, turned).count > 5000);
    assertNear(points(turned).x, points(home).x, 5);
    assert.ok(points(await after("Shift+A")).x > points(home).x + 30, "moving left does not shift it right");
    assert.ok(points(await after("e", "e")).y > points(home).y + 10, "moving up does not shift it down");
    assert.ok(points(await after("Shift+S")).width < 0.9 * points(home).width, "moving back does not shrink it");
    assertNear(points(await after(..."--------")).width, points(home).width / 2, 4);
    assertSame(await after(...Array(18).fill("Shift+ArrowRight")), home, "the picture after a full turn");
  }));

test("the free camera shows dropped polygons, which can be picked", () =>
  withViewer(scene("toon"), async (viewer) => {
    await viewer.button("Free camera").click();
    const box = await viewer.page.locator("#picture").boundingBox();
    await viewer.page.mouse.move(box.x + 1, box.y + 100);
    await viewer.page.mouse.down();
    await viewer.page.mouse.move(box.x + box.width, box.y + 100, { steps: 3 });
    await viewer.page.mouse.up();
    await viewer.clickPixel(128, 100);
    assert.match(await viewer.details.innerText(), /^Dropped polygon/);
  }));

/** The benchmark of geometry, with its back faces kept too. */
function overfullTrace() {
  const [text, trace] = ["full.txt", "full.gxtrace"].map((name) => join(folder, name));
  writeFileSync(text, String(ds3d("text", fixture("bench/geometry"))).replaceAll("back=0", "back=1"));
  ds3d("assemble", text, "-o", trace);
  return trace;
}

// What keeps the page quick: its size does not grow with the frame's.
test("a frame of 2,048 polygons needs few elements", () =>
  withViewer(overfullTrace(), async (viewer) => {
    assert.match(await viewer.page.getByRole("group", { name: "Budget" }).innerText(), /2,048 \/ 2,048/);
    await viewer.goToFrame(9);
    await viewer.clickPixel(128, 96);
    await viewer.press("l", "Home");
    await viewer.follow("Attributes", "POLYGON_ATTR");
    assert.ok((await viewer.page.locator("*").count()) < 1500);
  }));
