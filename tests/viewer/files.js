// Opening and saving.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixture, folder, rendered, scene, withViewer } from "./browser.js";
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
      [file("short.zst", readFileSync(racer).subarray(0, 9000)), /^short.zst: cannot decompress/],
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
