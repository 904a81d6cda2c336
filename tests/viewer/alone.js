// The page with no trace in it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { DS3D, ds3d, fixture, folder, rendered, withPage, withViewer } from "./browser.js";
import { assertSame } from "./pictures.js";
import { written } from "./written.js";

const racer = fixture("bench/racer");
const invitation = (viewer) => viewer.page.getByRole("heading", { name: "Drop a trace or a save state here" });

test("with nothing open, no key or button fails, and a bad file leaves the invitation", () =>
  withViewer(null, async (viewer) => {
    assert.ok(await invitation(viewer).isVisible());
    await viewer.press(...",.[]/?cvlip012345", "Space", "Escape", "ArrowLeft", "Control+z", "Control+y");
    assert.deepEqual(await viewer.page.getByRole("button").allTextContents(), ["Open…"]);

    writeFileSync(join(folder, "notes.txt"), "some words");
    await viewer.drop(join(folder, "notes.txt"));
    await viewer.message.getByText(/^notes.txt: .*does not start with GXTR/).waitFor();
    assert.ok(await invitation(viewer).isVisible());

    await viewer.page.locator("#file").setInputFiles(racer);
    await invitation(viewer).waitFor({ state: "hidden" });
    await viewer.settled();
    await viewer.press(".");
    assertSame(await viewer.picture(), rendered(racer, 1));
    assert.equal(await viewer.message.textContent(), "");
  }));

test("the build's page is the command's, and works from a server, which it asks for nothing else", async () => {
  const html = readFileSync(join(dirname(DS3D), "src/viewer/ds3d.html"));
  assert.ok(html.equals(ds3d("view", "-o", "-")));

  const asked = [];
  const server = createServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end(html);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await withPage(`http://127.0.0.1:${server.address().port}/any/name`, async (viewer) => {
      for (const path of [racer, written("served.dst", "desmume.state(Scene(2), is_packed=True)")]) {
        await viewer.open(path);
        assertSame(await viewer.picture(), rendered(path, 0));
      }
    });
  } finally {
    server.closeAllConnections();
    server.close();
  }
  assert.deepEqual(asked, ["GET /any/name"]);
});
