// Real programs in the page. It is a process of its own, beside page.test.js, since it takes as long as all the rest.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { SHARED, finish, fixture, rendered, withViewer } from "./browser.js";
import { assertSame, changed, pixelAt } from "./pictures.js";
import { polygonAt, saved, type } from "./steps.js";

const HOMEBREW = join(SHARED, "traces/homebrew");
const needsTraces = { skip: !existsSync(HOMEBREW) && `${HOMEBREW} is absent` };
const homebrew = (name) => join(HOMEBREW, `${name}.gxtrace.zst`);

async function turnCamera(viewer, name) {
  const corners = async () => (await viewer.settled(), viewer.details.getByLabel("Vertices").innerText());
  await viewer.press("l", "Home");
  const before = await corners();
  await viewer.follow("projection matrix", /MTX_(LOAD|MULT)_4x4/);
  await viewer.input("Turn Y").fill("20");
  assert.notEqual(await corners(), before, name);
  await viewer.button("Undo").click();
}

test("every homebrew trace opens, and its last frame is the command's, and its camera turns", needsTraces, () =>
  withViewer(fixture("bench/racer"), async (viewer) => {
    const names = readdirSync(HOMEBREW).filter((name) => name.includes(".gxtrace"));
    assert.ok(names.length > 0);
    for (const name of names) {
      await viewer.open(join(HOMEBREW, name));
      const last = await viewer.page.getByLabel("Frame slider").getAttribute("max");
      await viewer.goToFrame(last);
      await viewer.clickPixel(128, 96);
      assertSame(await viewer.picture(), rendered(join(HOMEBREW, name), last), name);
      if (await viewer.list.getByRole("option").count()) await turnCamera(viewer, name);
      assert.equal(await viewer.message.textContent(), "");
    }
  }),
);

test("the ground stays chosen while a sword passes over it", needsTraces, () =>
  withViewer(homebrew("wolveslayer-village"), async (viewer) => {
    const outline = async () => (await viewer.page.locator("#outline").getAttribute("d")).match(/[\d.]+/g);
    // The view scrolls a little, and a tile is some 30 by 45 pixels.
    const isGround = (corners) =>
      corners.length === ground.length && corners.every((at, i) => Math.abs(at - ground[i]) < 10);
    await viewer.goToFrame(100);
    await viewer.clickPixel(128, 92);
    const ground = await outline();
    for (const key of [".", ".", ",", ",", ",", ".", "."]) {
      await viewer.press(key);
      assert.ok(isGround(await outline()));
    }
    await viewer.clickPixel(128, 92);
    assert.ok(!isGround(await outline()));
  }),
);

test("from the street, the free camera sees houses that the program sends but does not show", needsTraces, () =>
  withViewer(homebrew("wolveslayer-village"), async (viewer) => {
    await viewer.goToFrame(100);
    await viewer.tap("f", ...Array(4).fill("Shift+W"), ...Array(4).fill("Shift+ArrowLeft"), "Shift+ArrowUp");
    await viewer.clickPixel(100, 15);
    assert.match(await viewer.details.innerText(), /^Dropped polygon/);
  }),
);

test("a fogged pixel's history runs from the rear plane to the colour that is shown", needsTraces, () =>
  withViewer(homebrew("blocksds-fog"), async (viewer) => {
    const shown = pixelAt(rendered(homebrew("blocksds-fog"), 40), 100, 110).map((channel) => channel >> 2);
    await viewer.goToFrame(40);
    await viewer.clickPixel(100, 110);
    assert.match(
      await viewer.history.innerText(),
      new RegExp(`rear plane[^]*drawn opaque[^]*fog\\s+changed it from 63,0,0[^]*${shown} α31\\s*$`),
    );
  }),
);

test("a lit object that is scaled keeps its colours", needsTraces, () =>
  withViewer(homebrew("blocksds-lighting-materials"), async (viewer) => {
    const colors = (trace) => polygonAt(trace, [128, 96], 76).vertices.map(({ color }) => color);
    await viewer.goToFrame(76);
    await viewer.clickPixel(128, 96);
    const before = await viewer.picture();
    await viewer.follow("position matrix", "MTX_MULT_3x3");
    await type(viewer, viewer.input("Scale"), "0.75");
    const { picture, trace } = await saved(viewer);
    assert.deepEqual(colors(trace), colors(homebrew("blocksds-lighting-materials")));
    assert.ok(changed(before, picture).count > 1000);
  }),
);

test("a projection that was set 200 frames ago is widened", needsTraces, () =>
  withViewer(homebrew("wolveslayer-village"), async (viewer) => {
    await viewer.goToFrame(200);
    await viewer.clickPixel(128, 150);
    const before = await viewer.picture();
    await viewer.follow("projection matrix", /MTX_(LOAD|MULT)_4x4/);
    assert.match(await viewer.editor.innerText(), /Sent in an earlier frame/);
    await type(viewer, viewer.input("Field of view"), "75");
    assert.ok(changed(before, (await saved(viewer)).picture).count > 10000);
  }),
);

after(finish);
