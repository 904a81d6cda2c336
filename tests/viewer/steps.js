// What the tests of edits share.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ds3d, folder, inspect, rendered } from "./browser.js";
import { assertSame } from "./pictures.js";

export const SWAP = "SWAP_BUFFERS manual z\nVBLK\n";

export function assembled(name, text) {
  const path = join(folder, `${name}.gxtrace`);
  writeFileSync(`${path}.txt`, `DS3D_TEXT 1\nCLEAR_DEPTH 0x7FFF\nVIEWPORT 0 0 255 191\n${text}`);
  ds3d("assemble", `${path}.txt`, "-o", path);
  return path;
}

/** Key by key, as a person does. */
export async function type(viewer, input, text) {
  await input.click();
  await viewer.press("Control+a");
  await viewer.page.keyboard.type(text);
}

export const editCount = (viewer) => viewer.page.locator("#edit-count").textContent();
export const savedBytes = async (viewer) => readFileSync(await viewer.save("Save trace"));

/** Saves the trace, and checks that the command draws from it what the page shows. */
export async function saved(viewer, what) {
  const [picture, trace] = [await viewer.picture(), await viewer.save("Save trace")];
  assertSame(picture, rendered(trace, await viewer.page.locator("#frame").inputValue()), what);
  return { picture, trace };
}

export function polygonAt(trace, pixel, frame = 0) {
  const found = inspect(trace, "--pixel", pixel, "--frame", frame);
  return found.polygons[found.pixel.polygon];
}
