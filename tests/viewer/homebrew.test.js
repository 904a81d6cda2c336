// Real programs in the page. It is a process of its own, beside page.test.js, since it takes as long as all the rest.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { SHARED, finish, fixture, rendered, withViewer } from "./browser.js";
import { assertSame, pixelAt } from "./pictures.js";

const HOMEBREW = join(SHARED, "traces/homebrew");
const needsTraces = { skip: !existsSync(HOMEBREW) && `${HOMEBREW} is absent` };
const homebrew = (name) => join(HOMEBREW, `${name}.gxtrace.zst`);

test("every homebrew trace opens, and its last frame is the command's", needsTraces, () =>
  withViewer(fixture("bench/racer"), async (viewer) => {
    const names = readdirSync(HOMEBREW).filter((name) => name.includes(".gxtrace"));
    assert.ok(names.length > 0);
    for (const name of names) {
      await viewer.open(join(HOMEBREW, name));
      const last = await viewer.page.getByLabel("Frame slider").getAttribute("max");
      await viewer.goToFrame(last);
      await viewer.clickPixel(128, 96);
      assertSame(await viewer.picture(), rendered(join(HOMEBREW, name), last), name);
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

after(finish);
