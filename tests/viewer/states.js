// Emulators' save states, in pages made from them and dropped on a page.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { ROOT, SHARED, ds3d, rendered, told, withViewer } from "./browser.js";
import { assertSame, changed } from "./pictures.js";
import { written } from "./written.js";

const MELONDS = "melonds.state(Scene(2))";
const PACKED = "desmume.state(Scene(2), is_packed=True)";
const REAL_STATES = join(SHARED, "states");

for (const [emulator, options, lack] of [
  ["melonds", "", /not the commands/],
  ["desmume", "swap_waits=False", /^PARTIAL LIST/],
]) {
  test(`a state of ${emulator} shows its frame and what it lacks, and has a free camera`, async () => {
    const path = written(`${emulator}.state`, `${emulator}.state(Scene(2), ${options})`);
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

/** What the command says of a file, without its name. */
const toldOf = (path) => told("render", path, "--raw").map((line) => line.replace(`${path}: `, ""));

async function assertOpensAsInCommand(viewer, path) {
  await viewer.open(path);
  assertSame(await viewer.picture(), rendered(path, 0), basename(path));
  assert.deepEqual((await viewer.page.getByRole("note").innerText()).split("\n"), toldOf(path));
}

test("a dropped state opens in each wrapping, and becomes the command's trace", () =>
  withViewer(null, async (viewer) => {
    for (const path of [
      written("plain.ml1", MELONDS),
      written("plain.dst", "desmume.state(Scene(1), swap_waits=False)"),
      written("packed.dst", PACKED),
      join(ROOT, "tests/core/version-3.state.zst"),
      written("retroarch.state", `in_rzip(in_container(${MELONDS}))`),
      written("thrice.state.zst", `gxtrace.compress(in_rzip(${PACKED}))`),
    ]) {
      await assertOpensAsInCommand(viewer, path);
      assert.ok(ds3d("text", await viewer.save("Save trace")).equals(ds3d("text", path)), basename(path));
    }
  }));

test("a damaged state is refused with the command's words, and the open one stays", () =>
  withViewer(written("good.ml1", MELONDS), async (viewer) => {
    const picture = await viewer.picture();
    const flipped = (state, at) => `(lambda s: changed(s, len(s) - ${at}, bytes([s[-${at}] ^ 1])))(${state})`;
    for (const [name, expression, cause] of [
      ["words.ml1", 'b"MELN and the rest"', /has version/],
      ["short.ml1", `${MELONDS}[:99999]`, /cut short/],
      ["checksum.dst", flipped(PACKED, 1), /does not unpack/],
      ["stream.dst", flipped(PACKED, 999), /does not unpack/],
      ["more.dst", `changed(${PACKED}, 24, words(999))`, /does not unpack/],
      ["less.dst", `changed(${PACKED}, 24, words(60 << 20))`, /does not unpack/],
      ["huge.dst", `changed(${PACKED}, 24, words(0xFFFFFFF0))`, /past the limit/],
      ["short.state", `in_rzip(${MELONDS})[:-9]`, /compressed data is damaged/],
      ["wrapping.state", `changed(in_rzip(${MELONDS}), 20, words(0xFFFFFFFC))`, /compressed data is damaged/],
      ["other.state", 'in_rzip(b"a saved game")', /holds no save state/],
      ["long.zst", `gxtrace.compress(${MELONDS} + bytes(64 << 20))`, /past the limit of 64 MiB/],
      ["short.zst", `gxtrace.compress(${MELONDS})[:-9]`, /the compressed data ends early/],
    ]) {
      const path = written(name, expression);
      await viewer.drop(path);
      const message = await viewer.message.getByText(`${name}: `).textContent();
      assert.match(message, cause);
      assert.ok(message.endsWith(toldOf(path)[0]), message);
    }
    await viewer.press("2", "1");
    assertSame(await viewer.picture(), picture);
  }));

test("every real state opens as in the command", { skip: !existsSync(REAL_STATES) && `${REAL_STATES} is absent` }, () =>
  withViewer(null, async (viewer) => {
    const names = readdirSync(REAL_STATES, { recursive: true }).filter((name) => /\.(ml1|dst|state)\b/.test(name));
    assert.ok(names.length > 0);
    for (const name of names) await assertOpensAsInCommand(viewer, join(REAL_STATES, name));
  }),
);
