// Playing, the views, the lists and the free camera.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, inspect, rendered, scene, withViewer } from "./browser.js";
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
      for (const frame of [3, 2, 1, 0]) {
        await viewer.goToFrame(frame);
        await viewer.clickPixel(128, 120);
        assertSame(await viewer.picture(), rendered(fixture(name), frame), `${name}, frame ${frame},`);
      }
    }
    await viewer.press("c");
    assert.match(await viewer.page.locator("#legend").innerText(), /saved state/);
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

test("the free camera turns, moves and zooms the cube of points by keyboard", () =>
  withViewer(scene("points"), async (viewer) => {
    const home = await viewer.picture();
    const points = (picture) => region((x, y) => pixelAt(picture, x, y)[0] > 60);
    const after = async (...keys) => (await viewer.press("0", ...keys), viewer.picture());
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

// Times are reported and not judged. What keeps the page quick is: its size does not grow with the frame's.
test("a frame of 2,048 polygons needs few elements", (context) =>
  withViewer(fixture("bench/geometry"), async (viewer) => {
    assert.match(await viewer.page.getByRole("group", { name: "Budget" }).innerText(), /2,048 \/ 2,048/);
    await viewer.goToFrame(9);
    await viewer.clickPixel(128, 96);
    await viewer.press("l", "Home");
    await viewer.follow("Attributes", "POLYGON_ATTR");
    assert.ok((await viewer.page.locator("*").count()) < 1500);
    const times = await viewer.page.evaluate(() => {
      const press = (key, target = document.body) =>
        target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      const median = (act) => {
        const runs = Array.from({ length: 9 }, (_, run) => {
          const start = performance.now();
          act(run);
          document.body.getBoundingClientRect();
          return performance.now() - start;
        });
        return Math.round(runs.sort((a, b) => a - b)[4]);
      };
      return {
        edit: median(() => press("ArrowDown", document.activeElement)),
        "previous frame": median(() => press(",")),
        "next frame": median(() => press(".")),
        pick: median(() => press("ArrowLeft")),
        overdraw: median(() => press("5")),
        camera: (press("1"), press("c"), median(() => press("ArrowLeft"))),
      };
    });
    context.diagnostic(`milliseconds: ${JSON.stringify(times)}`);
  }));
