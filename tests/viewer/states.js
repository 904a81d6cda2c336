// Pages made from emulators' save states, which the writers of tests/states supply.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, folder, rendered, withViewer } from "./browser.js";
import { assertSame, changed } from "./pictures.js";

function state(emulator, options = "") {
  const program = `import sys, sample_scene, ${emulator}_writer as writer
sys.stdout.buffer.write(writer.state(sample_scene.Scene(2), ${options}))`;
  const path = join(folder, `${emulator}.state`);
  const cwd = join(ROOT, "tests/states");
  writeFileSync(path, execFileSync("python3", ["-B", "-c", program], { cwd, maxBuffer: 2 ** 26 }));
  return path;
}

for (const [emulator, options, lack] of [
  ["melonds", "", /not the commands/],
  ["desmume", "swap_waits=False", /^PARTIAL LIST/],
]) {
  test(`a state of ${emulator} shows its frame and what it lacks, and has a free camera`, async () => {
    const path = state(emulator, options);
    await withViewer(path, async (viewer) => {
      const home = await viewer.picture();
      assertSame(home, rendered(path, 0));
      assert.match(await viewer.page.getByRole("note").innerText(), lack);
      await viewer.clickPixel(120, 140);
      const [chosen] = (await viewer.details.innerText()).split("\n");

      await viewer.button("Free camera").click();
      assert.ok(changed(home, await viewer.picture()).count < 500);
      await viewer.clickPixel(5, 5);
      await viewer.clickPixel(120, 140);
      assert.equal((await viewer.details.innerText()).split("\n")[0], chosen);
      await viewer.press("Shift+ArrowLeft");
      assert.ok(changed(home, await viewer.picture()).count > 3000);
    });
  });
}

test("a state that is dropped on the page is pointed to the command", () =>
  withViewer(state("melonds"), async (viewer) => {
    writeFileSync(join(folder, "dropped.ml1"), "MELN and the rest");
    await viewer.drop(join(folder, "dropped.ml1"));
    await viewer.message.getByText("dropped.ml1: it is a save state: 'ds3d view STATE").waitFor();
  }));
