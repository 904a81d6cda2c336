// Opening and saving.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ds3d, fixture, folder, rendered, scene, withViewer } from "./browser.js";
import { assertSame } from "./pictures.js";

const racer = fixture("bench/racer");

function file(name, ...parts) {
  writeFileSync(join(folder, name), Buffer.concat(parts.map((part) => Buffer.from(part))));
  return join(folder, name);
}

const header = "GXTR\x01\0\0\0";
const record = (tag, text) =>
  Buffer.concat([
    Buffer.from(tag),
    Buffer.from([text.length, 0, 0, 0]),
    Buffer.from(text),
    Buffer.alloc(-text.length & 3),
  ]);

test("names stay text", async () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const name = "<img src=x onerror=alert(2)> &amp; é";
  const trace = file(`${name}.gxtrace`, header, record("NAME", markup), record("VBLK", ""));
  await withViewer(trace, async (viewer) => {
    assert.equal(await viewer.page.locator("#title").textContent(), name);
    assert.equal(await viewer.page.locator("#frame-name").textContent(), markup);
    await viewer.drop(file("<img src=x>.txt", "words"));
    await viewer.message.getByText("<img src=x>.txt: ").waitFor();
    assert.equal(await viewer.page.locator("img").count(), 0);
  });
});

test("a bad file is refused with its cause, and edits are not lost unasked", () =>
  withViewer(scene("toon"), async (viewer) => {
    await viewer.clickPixel(30, 180);
    await viewer.follow("Attributes", "POLYGON_ATTR");
    await viewer.input("alpha").fill("9");
    const edited = await viewer.picture();
    let agrees = true;
    viewer.page.on("dialog", (dialog) => (agrees ? dialog.accept() : dialog.dismiss()));
    for (const [path, cause] of [
      [file("empty"), /^empty: .*the file is empty/],
      [file("words.txt", "some words"), /^words.txt: .*does not start with GXTR/],
      [file("bare", header), /^bare: the trace has no frames/],
      [file("newer", "GXTR\x09\0\0\0"), /^newer: .*version 9 is newer/],
      [file("short.zst", readFileSync(racer).subarray(0, 200)), /^short.zst: cannot decompress/],
    ]) {
      await viewer.drop(path);
      await viewer.message.getByText(cause).waitFor();
    }
    agrees = false;
    await Promise.all([viewer.page.waitForEvent("dialog"), viewer.drop(racer)]);
    await viewer.press("Control+z", "Control+y");
    assertSame(await viewer.picture(), edited);
    agrees = true;
    await viewer.page.locator("#file").setInputFiles(racer);
    await viewer.page.locator("#title").getByText("racer").waitFor();
    assertSame(await viewer.picture(), rendered(racer, 0));
  }));

test("a trace that is cut short gives its whole frames, and says where it ends", () =>
  withViewer(racer, async (viewer) => {
    const plain = readFileSync(scene("toon"));
    const half = Buffer.concat([record("DRAW", "\x60\0\0\0"), Buffer.from("VB")]);
    const particles = readFileSync(fixture("bench/particles"));
    for (const path of [file("crashed", plain, half), file("packed", particles.subarray(0, 150000))]) {
      await viewer.open(path);
      const last = ds3d("render", path, "--raw").length / (4 * 256 * 192) - 1;
      assert.match(await viewer.message.textContent(), new RegExp(`truncated: .*; the last whole frame is ${last}$`));
      await viewer.goToFrame(last);
      assertSame(await viewer.picture(), rendered(path, last));
    }
    await viewer.open(join(folder, "crashed"));
    assert.ok(readFileSync(await viewer.save("Save trace")).equals(plain));
  }));

test("lists that stall behind swaps are drawn whole, in any order of frames", async () => {
  const triangle = (n) => {
    const [x, y] = [(n % 25) * 0.07 - 0.9, Math.floor(n / 25) * 0.07 - 0.9];
    const corner = (right, up) => `VTX_16 ${(x + right).toFixed(3)} ${(y + up).toFixed(3)} 0`;
    return [corner(0, 0), corner(0.05, 0), corner(0, 0.05)];
  };
  const list = (count) => [...Array(count).keys()].flatMap(triangle).concat("SWAP_BUFFERS auto z");
  const start = ["DS3D_TEXT 1", "VIEWPORT 0 0 255 191", "POLYGON_ATTR 31 0 modulate front=1 depth_test=less"];
  const counts = [100, 110, 120, 130, 140, 150, 160, 170];
  const lines = [
    ...start,
    "COLOR 31,0,0",
    "BEGIN_VTXS triangles",
    ...counts.flatMap(list),
    ...counts.map(() => "VBLK"),
  ];
  const trace = join(folder, "stalls.gxtrace");
  ds3d("assemble", file("stalls.txt", lines.join("\n")), "-o", trace);
  await withViewer(trace, async (viewer) => {
    for (const frame of [7, 5, 1]) {
      await viewer.goToFrame(frame);
      assertSame(await viewer.picture(), rendered(trace, frame), `frame ${frame}`);
      assert.match(await viewer.page.locator("body").innerText(), new RegExp(`\\b${counts[frame]}\\b`));
    }
  });
});

test("a saved PNG is the picture", () =>
  withViewer(racer, async (viewer) => {
    await viewer.goToFrame(3);
    await viewer.clickPixel(128, 150);
    const path = await viewer.save("Save PNG");
    assert.match(path, /racer-3\.png$/);
    await viewer.press(".");
    await viewer.page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        Object.assign(document.getElementById("picture"), { width: image.width, height: image.height })
          .getContext("2d")
          .drawImage(image, 0, 0);
      },
      [...readFileSync(path)],
    );
    assertSame(await viewer.picture(), rendered(racer, 3));
  }));
