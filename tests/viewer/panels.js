// The room that the panels take, and what a click leaves working.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, scene, withViewer } from "./browser.js";

const toon = scene("toon");
const boxOf = (viewer, id) => viewer.page.locator(`#${id}`).boundingBox();
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function atEachWidth(viewer, use) {
  const usual = viewer.page.viewportSize();
  try {
    for (const width of [320, 360, 500, 721, 1000, 1101, 1920]) {
      await viewer.page.setViewportSize({ width, height: 700 });
      await use(width);
    }
  } finally {
    await viewer.page.setViewportSize(usual);
  }
}

test("no width scrolls sideways, and nothing covers the picture", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(30, 180);
    await viewer.button("Overdraw").click();
    await viewer.follow("Attributes", "POLYGON_ATTR");
    await viewer.press("ArrowDown");
    await atEachWidth(viewer, async (width) => {
      const scrolling = await viewer.page.evaluate(() =>
        [...document.querySelectorAll("html, section")]
          .filter((each) => each.scrollWidth > each.clientWidth)
          .map((each) => each.id || each.tagName),
      );
      assert.deepEqual(scrolling, [], `at ${width}`);
      const [picture, ...others] = await Promise.all(["picture", "legend", "editor"].map((id) => boxOf(viewer, id)));
      assert.ok(!others.some((other) => overlap(picture, other)), `at ${width}`);
      if (width > 720) assert.ok(picture.y >= 0 && others[1].y + others[1].height <= 701, `at ${width}`);
    });
  }));

test("a long history shows the polygon on top under its heading, and breaks no number", () =>
  withViewer(fixture("bench/particles"), async (viewer) => {
    await viewer.goToFrame(5);
    await atEachWidth(viewer, async (width) => {
      await viewer.page.locator("#picture").scrollIntoViewIfNeeded();
      await viewer.clickPixel(85, 125);
      assert.ok((await viewer.history.locator("tbody tr").count()) > 30);
      const [panel, heading, row] = await Promise.all(
        [viewer.history, viewer.history.getByRole("heading"), viewer.history.locator(".chosen")].map((each) =>
          each.boundingBox(),
        ),
      );
      assert.ok(
        panel.y <= heading.y && heading.y + heading.height <= row.y && row.y + row.height <= panel.y + panel.height,
        `at ${width}`,
      );
      const faults = await viewer.history.evaluate((history) => {
        const range = document.createRange();
        const lines = (cell) => (range.selectNodeContents(cell), range.getClientRects().length);
        const broken = [...history.querySelectorAll("td:nth-child(3)")].filter((cell) => lines(cell) > 1);
        return { broken: broken.length, excess: history.scrollWidth - history.clientWidth };
      });
      assert.deepEqual(faults, { broken: 0, excess: 0 }, `at ${width}`);
    });
  }));

test("a splitter is dragged, or moved with the arrows", () =>
  withViewer(toon, async (viewer) => {
    for (const [panel, length, x, y, key] of [
      ["lists", "width", 60, 0, "ArrowLeft"],
      ["side", "width", -60, 0, "ArrowRight"],
      ["history", "height", 0, -60, "ArrowDown"],
    ]) {
      const size = async () => Math.round((await boxOf(viewer, panel))[length]);
      const [before, handle] = [await size(), await boxOf(viewer, `split-${panel}`)];
      await viewer.page.mouse.move(handle.x + 3, handle.y + 3);
      await viewer.page.mouse.down();
      await viewer.page.mouse.move(handle.x + 3 + x, handle.y + 3 + y);
      await viewer.page.mouse.up();
      assert.equal(await size(), before + 60, panel);
      await viewer.page.locator(`#split-${panel}`).press(key);
      assert.equal(await size(), before + 36, panel);
    }
  }));

test("keys work after a click, and links during playback", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(30, 180);
    await viewer.page.getByLabel("Scale", { exact: true }).focus();
    await viewer.press(".");
    assert.equal(await viewer.page.locator("#frame").inputValue(), "1");

    await viewer.button("Alpha").click();
    const link = await viewer.details.getByRole("button", { name: "POLYGON_ATTR" }).boundingBox();
    await viewer.press("Space");
    await viewer.button("Pause").waitFor();
    assert.equal(await viewer.button("Alpha").getAttribute("aria-pressed"), "true");
    await viewer.page.mouse.click(link.x + link.width / 2, link.y + 5, { delay: 150 });
    assert.match(await viewer.editor.innerText(), /^POLYGON_ATTR/);
  }));
