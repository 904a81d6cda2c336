// Makes docs/viewer.png from one of the project's own scenes: node tests/viewer/screenshot.js
import { join } from "node:path";
import { ROOT, finish, scene, withViewer } from "./browser.js";

await withViewer(scene("toon", "--count", 120), async (viewer) => {
  await viewer.goToFrame(12);
  await viewer.page.getByLabel("Scale", { exact: true }).selectOption("3");
  await viewer.clickPixel(112, 152);
  await viewer.follow("Attributes", "POLYGON_ATTR");
  await viewer.input("alpha").fill("20");
  await viewer.page.screenshot({ path: join(ROOT, "docs/viewer.png") });
}).finally(finish);
