// Traces that are long enough to have checkpoints, and edits far back in them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, rendered, withViewer } from "./browser.js";
import { lengthened } from "./long_trace.js";
import { assertSame, changed } from "./pictures.js";
import { SWAP, assembled, saved, type } from "./steps.js";

/** Keeps each picture from now on, with what the page said of its progress then. */
const recordPictures = (viewer) =>
  viewer.page.evaluate(() => {
    const context = document.getElementById("picture").getContext("2d");
    window.pictures = [];
    context.putImageData = (image, ...place) => {
      const picture = { bytes: image.data.join() };
      window.pictures.push(picture);
      queueMicrotask(() => (picture.isBusy = document.getElementById("stage").ariaBusy === "true"));
      CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...place);
    };
  });

/** Gives whether each picture since then was called provisional, and whether it was right. */
async function recordedPictures(viewer) {
  const right = (await saved(viewer)).picture.join();
  return (await viewer.page.evaluate(() => window.pictures)).map(({ isBusy, bytes }) => [isBusy, bytes === right]);
}

for (const name of ["bench/racer", "timed/10-racer", "recorded/mid-frame", "features/45-texture-updates"])
  test(`any frame of ${name}, made long, is the command's`, () => {
    const count = name.includes("racer") ? 90 : 900;
    const trace = lengthened(fixture(name), count);
    return withViewer(trace, async (viewer) => {
      for (const share of [1, 0.31, 0.74, 0.73, 0.02, 0.5]) {
        const frame = Math.floor(share * (count - 1));
        await viewer.goToFrame(frame);
        assertSame(await viewer.picture(), rendered(trace, frame), `frame ${frame}`);
      }
    });
  });

test("an edit far back is shown at once by an estimate, which is marked until it has been played through", () =>
  withViewer(lengthened(fixture("bench/racer"), 90), async (viewer) => {
    await viewer.goToFrame(89);
    await viewer.tab("Registers");
    await viewer.list.getByText("FOG_COLOR").click();
    const before = await viewer.picture();
    await recordPictures(viewer);
    await viewer.input("color").fill("31,0,0");
    assert.deepEqual(await recordedPictures(viewer), [
      [true, true],
      [false, true],
    ]);
    assert.ok(changed(before, await viewer.picture()).count > 1000);
  }));

test("an edit on which every later frame builds is played through, and so is its Undo", () => {
  // Each frame moves on from where the last one was, so no later checkpoint has the matrix as the edit left it.
  const corners = ["-0.2 0.2", "-0.2 -0.2", "0.2 -0.2"].map((xy) => `VTX_16 ${xy} 0\n`).join("");
  const list = `MTX_TRANS 0.001 0 0\nBEGIN_VTXS triangles\n${corners.repeat(400)}${SWAP}`;
  const setUp = "POLYGON_ATTR alpha=31 id=0 mode=modulate front=1 back=1 depth_test=less\nCOLOR 31,31,31\n";
  const short = assembled("drift", `${setUp}MTX_MODE position\nMTX_TRANS -0.25 0 0\n${list.repeat(4)}`);
  return withViewer(lengthened(short, 400), async (viewer) => {
    await viewer.goToFrame(399);
    const before = await viewer.picture();
    await viewer.goToFrame(0);
    await viewer.clickPixel(80, 110);
    await viewer.details.getByRole("button", { name: "MTX_TRANS" }).first().click();
    await type(viewer, viewer.input("x"), "-1");
    await viewer.goToFrame(399);
    assert.ok(changed(before, (await saved(viewer)).picture).count > 1000);
    await viewer.button("Undo").click();
    await viewer.goToFrame(399);
    assertSame(await viewer.picture(), before);
  });
});
