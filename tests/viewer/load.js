// The renderer's load: the chart, the costliest polygons, and the switch that draws the damage.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ds3d, folder, rendered, withViewer } from "./browser.js";
import { assertSame, pixelAt } from "./pictures.js";

/** A quad of the screen's whole height, 64 pixels wide unless told otherwise. */
const column = (left, right = left + 0.5) =>
  `VTX_16 ${left} 1 0\nVTX_16 ${left} -1 0\nVTX_16 ${right} -1 0\nVTX_16 ${right} 1 0\n`;

/** Frame 0 is the row of 48 quads in docs/hardware/timing.md. In frame 1, the second of two is the wider. */
function overloadedTrace() {
  const [text, trace] = ["overloaded.txt", "overloaded.gxtrace"].map((name) => join(folder, name));
  const frame = (...quads) => `BEGIN_VTXS quads\n${quads.join("")}SWAP_BUFFERS manual z\nVBLK\n`;
  writeFileSync(
    text,
    "DS3D_TEXT 1\nVIEWPORT 0 0 255 191\nPOLYGON_ATTR alpha=31 id=0 mode=modulate front back depth_test=less\n" +
      "CLEAR_DEPTH 0x7FFF\nCOLOR 31,0,0\n" +
      frame(column(-1).repeat(47), column(0)) +
      frame(column(-1), column(0, 1)),
  );
  ds3d("assemble", text, "-o", trace);
  return trace;
}

const trace = overloadedTrace();

test("the Load tab charts the rows, and its polygons can be chosen", () =>
  withViewer(trace, async (viewer) => {
    const panel = viewer.page.getByRole("region", { name: "The renderer's load" });
    const extent = (id) =>
      viewer.page.locator(id).evaluate((path) => ["y", "width", "height"].map((side) => path.getBBox()[side]));
    assert.match(await viewer.page.getByRole("group", { name: "Budget" }).innerText(), /Late rows\s+122 \/ 192/);
    await viewer.tab("Load");
    assert.match(await panel.innerText(), /RDLINES_COUNT 0 of 46.*estimate\s+122 rows would be late: 70–191/);
    assert.deepEqual(await extent("#load-bars"), [0, 3456, 192]);
    assert.deepEqual(await extent("#load-late"), [70, 3456, 122]);
    await panel.getByRole("img").hover();
    assert.match(await panel.innerText(), /Row 9[56]: 3,456 cycles/);

    await viewer.goToFrame(1);
    assert.match(await panel.innerText(), /RDLINES_COUNT 46 of 46.*\s+No row would be late/);
    assert.deepEqual(await extent("#load-bars"), [0, 72 + 136, 192]);
    const costliest = viewer.list.getByRole("option").first();
    assert.match(await costliest.innerText(), /^1\s+26,112 cycles\s+rows 0–191/);
    await costliest.click();
    assert.match(await viewer.details.innerText(), /^Polygon 1\n/);
  }));

test("the Overload switch is off at first, and draws the damage as the command does", () =>
  withViewer(trace, async (viewer) => {
    const redAt = async (y) => pixelAt(await viewer.picture(), 160, y)[0];
    assert.equal(await viewer.button("Overload").getAttribute("aria-pressed"), "false");
    assert.equal(await redAt(70), 255);
    await viewer.button("Overload").click();
    assert.deepEqual([await redAt(69), await redAt(70)], [255, 0]);
    assertSame(await viewer.picture(), rendered(trace, 0, "--draw-overload"));
    await viewer.clickPixel(160, 100);
    assert.match(await viewer.history.innerText(), /No polygon reached it/);
    await viewer.button("Overload").click();
    assertSame(await viewer.picture(), rendered(trace, 0));
  }));
