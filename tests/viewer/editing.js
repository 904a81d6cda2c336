// The editor, and the keyboard.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ds3d, fixture, folder, inspect, rendered, scene, withViewer } from "./browser.js";
import { assertSame, changed } from "./pictures.js";

const toon = scene("toon");

test("a pixel is chosen, edited, undone and redone with no pointer", () =>
  withViewer(toon, async (viewer) => {
    const original = await viewer.picture();
    await viewer.press("v", "ArrowDown", ...Array(10).fill("Shift+ArrowDown"), "Enter", "Tab", "Tab", "Enter");
    assert.match(await viewer.history.innerText(), /^Pixel 128, 176/);
    await viewer.press("Shift+ArrowDown", "ArrowDown");
    assert.equal(await viewer.input("alpha").inputValue(), "22");
    const edited = await viewer.picture();
    assert.ok(changed(original, edited).count > 1000);
    await viewer.press("Control+z");
    assertSame(await viewer.picture(), original);
    assert.equal(await viewer.input("alpha").inputValue(), "31");
    await viewer.press("Control+y", "Escape");
    assertSame(await viewer.picture(), edited);
    assert.ok(await viewer.editor.isHidden());
  }));

test("each kind of command can be edited, and a field writes only its own bits", async () => {
  const trace = fixture("features/70-mixed-models");
  const { commands } = inspect(trace, "--commands");
  const firsts = [
    ...new Map(
      commands
        .filter(({ parameters }) => parameters.length)
        .reverse()
        .map((each) => [each.name, each]),
    ).values(),
  ];
  await withViewer(trace, async (viewer) => {
    const wanted = new Map();
    for (const { offset, fields } of firsts) {
      const [name, value] = Object.entries(fields).findLast(([, each]) => typeof each !== "boolean");
      await viewer.press("Escape", "/");
      await viewer.page.getByLabel("Filter commands").fill(`@${offset}`);
      const input = viewer.input(name);
      const choice =
        typeof value === "string" && (await input.locator("option").allInnerTexts()).find((each) => each !== value);
      const next = choice || (Array.isArray(value) ? [1, 2, 3] : /^[xyzst]$/.test(name) ? -0.125 : value === 3 ? 2 : 3);
      await (choice ? input.selectOption(choice) : input.fill(String(next)));
      wanted.set(offset, { ...fields, [name]: next });
    }
    const saved = await viewer.save("Save trace");
    assert.ok(wanted.size >= 15, `only ${wanted.size} kinds of command`);
    assert.deepEqual(
      inspect(saved, "--commands").commands.map(({ fields }) => fields),
      commands.map(({ offset, fields }) => wanted.get(offset) ?? fields),
    );
    assertSame(await viewer.picture(), rendered(saved, 0));
  });
});

test("a tick box changes the commands with the same parameters too", () =>
  withViewer(toon, async (viewer) => {
    const colors = (trace) =>
      inspect(trace, "--commands").commands.flatMap(({ name, fields }) =>
        name === "COLOR" ? [String(fields.color)] : [],
      );
    const whites = colors(toon).filter((color) => color === "31,31,31").length;
    await viewer.clickPixel(30, 180);
    await viewer.follow("Vertex 0", "COLOR");
    await viewer.button("Recolour all 4 vertices").click();
    await viewer.editor.getByLabel(new RegExp(`^Also change ${whites - 1} commands? like it`)).check();
    await viewer.input("color").fill("1,2,3");
    assert.deepEqual(
      colors(await viewer.save("Save trace")),
      colors(toon).map((color) => (color === "31,31,31" ? "1,2,3" : color)),
    );
  }));

test("a value that does not fit is named, and changes nothing", () =>
  withViewer(toon, async (viewer) => {
    await viewer.clickPixel(30, 180);
    for (const [part, command, field, text, message] of [
      ["Attributes", "POLYGON_ATTR", "alpha", "32", "alpha needs a whole number from 0 to 31."],
      ["Attributes", "POLYGON_ATTR", "id", "1.5", "id needs a whole number from 0 to 63."],
      ["Texture", "TEXIMAGE_PARAM", "address", "0x1004", "address needs a multiple of 8 up to 0x7FFF8."],
      ["Vertex 0", "VTX_16", "x", "8", "x needs a number from -8 to 7.9998."],
      ["Vertex 0", "VTX_16", "x", "1,000", "x could be 1.000 or 1000: type one of those."],
      ["Vertex 0", "VTX_16", "x", "0x10000", "x needs at most 0xFFFF."],
      ["Vertex 0", "COLOR", "color", "255,0,0", "color needs red, green and blue from 0 to 31, such as 31,16,0."],
    ]) {
      await viewer.follow(part, command);
      await viewer.input(field).fill(text);
      assert.equal(await viewer.editor.getByRole("alert").innerText(), message);
    }
    assert.ok(readFileSync(await viewer.save("Save trace")).equals(readFileSync(toon)));
  }));

test("the editor and the text form take the same spellings, to the same bits", async () => {
  // The spellings that the docs give, and then some that neither may take.
  const fields = [
    [
      "Vertex 0",
      "VTX_16",
      "x",
      "VTX_16 ? 0 0",
      ["-0.25", "0xFC00", "+.5", "2.", "0.00013", "-8", "-0x10", "1 (0x1000)"],
      ["8", "0x10000", "1e0", "0,5,1", ".", "1 2", ""],
    ],
    [
      "Vertex 0",
      "COLOR",
      "color",
      "COLOR ?",
      ["31,0,12", "0x301F", "1 2 3", "4, 5, 6", "1,0x1F,+2"],
      ["32,0,0", "0x8000", "1,2", "1,2,3,4", "7"],
    ],
    [
      "Attributes",
      "POLYGON_ATTR",
      "alpha",
      "POLYGON_ATTR ? 0 modulate depth_test=less",
      ["20", "0x15", "0X1f", "7.0"],
      ["32", "-1", "1.5", "0x"],
    ],
    [
      "Texture",
      "TEXIMAGE_PARAM",
      "address",
      "TEXIMAGE_PARAM ? none 8 8 transform=none",
      ["0x2000", "16"],
      ["0x1004", "0x80000"],
    ],
  ];
  const [text, trace] = [join(folder, "spelling.txt"), join(folder, "spelling.gxtrace")];
  const assembled = (line, name) => {
    writeFileSync(text, `DS3D_TEXT 1\n${line}\nSWAP_BUFFERS auto z\nVBLK\n`);
    ds3d("assemble", text, "-o", trace);
    return inspect(trace, "--commands").commands[0].fields[name];
  };
  await withViewer(toon, async (viewer) => {
    await viewer.clickPixel(30, 180);
    for (const [part, command, name, line, good, bad] of fields) {
      await viewer.follow(part, command);
      if (command === "COLOR") await viewer.button("Recolour all 4 vertices").click();
      const label = await viewer.editor.getByText(/^@\d+$/).innerText();
      for (const typed of good) {
        await viewer.input(name).fill(typed);
        assert.equal(await viewer.input(name).getAttribute("aria-invalid"), null, typed);
        const { commands } = inspect(await viewer.save("Save trace"), "--commands");
        const edited = commands.find(({ offset }) => `@${offset}` === label);
        assert.deepEqual(edited.fields[name], assembled(line.replace("?", typed), name), typed);
      }
      for (const typed of bad) {
        await viewer.input(name).fill(typed);
        assert.equal(await viewer.input(name).getAttribute("aria-invalid"), "true", typed);
        assert.throws(() => assembled(line.replace("?", typed), name), /line 2: /, typed);
      }
    }
  });
});

test("a register set in an earlier frame is edited, and the results that it spoils are left out", () =>
  withViewer(fixture("bench/racer"), async (viewer) => {
    await viewer.goToFrame(8);
    const before = await viewer.picture();
    await viewer.tab("Registers");
    await viewer.list.getByText("FOG_COLOR").click();
    await viewer.input("color").fill("0x001F");
    const after = await viewer.picture();
    assert.ok(changed(before, after).count > 1000);
    const saved = await viewer.save("Save trace");
    assertSame(after, rendered(saved, 8));
    assert.throws(() => ds3d("check", saved), /the trace has no expectations/);
  }));
