// Opens pages that `ds3d view` wrote in a browser, and works them as a user does.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PATIENCE_MILLISECONDS, launch } from "./launch.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "ds3d-page-"));
export const SHARED = resolve(ROOT, process.env.DS3D_SHARED ?? "../shared");
export const DS3D = resolve(process.env.DS3D ?? join(ROOT, "build/ds3d"));

export const ds3d = (...args) => execFileSync(DS3D, args.map(String), { maxBuffer: 2 ** 30, stdio: "pipe" });
/** The command's messages, whether it succeeds or not. */
export const told = (...args) =>
  String(spawnSync(DS3D, args.map(String), { maxBuffer: 2 ** 30 }).stderr).match(/(?<=^ds3d: ).*/gm) ?? [];
export const inspect = (...args) => JSON.parse(ds3d("inspect", ...args, "--json"));
export const fixture = (name) => join(ROOT, "tests/traces", `${name}.gxtrace.zst`);

export function scene(name, ...options) {
  const path = join(folder, `${name}.gxtrace`);
  ds3d("demo", name, "-o", path, ...(options.length ? options : ["--count", 3]));
  return path;
}

/** What the command renders, as opaque RGBA. */
export function rendered(trace, frame, ...options) {
  const bytes = ds3d("render", trace, "--frame", frame, "--raw", ...options);
  return Buffer.from(bytes.map((value, i) => (i % 4 === 3 ? 255 : (value << 2) | (value >> 4))));
}

const { browser, download } = await launch(join(folder, "downloads"));

export async function finish() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

class Viewer {
  constructor(page) {
    this.page = page;
    this.details = page.getByRole("region", { name: "Polygon" });
    this.editor = page.getByRole("region", { name: "Editor" });
    this.history = page.getByRole("region", { name: "Pixel history" });
    this.list = page.getByRole("listbox");
    this.message = page.locator("#message");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  tab = (name) => this.page.getByRole("tab", { name }).click();
  input = (name) => this.editor.getByLabel(name, { exact: true });

  /** Waits until the page shows the result of every seek and edit. */
  settled = () =>
    this.page.evaluate(
      (milliseconds) =>
        new Promise((resolve, reject) => {
          const stage = document.getElementById("stage");
          const observer = new MutationObserver(look);
          const timer = setTimeout(() => reject(new Error("the page stays busy")), milliseconds);
          function look() {
            if (stage.getAttribute("aria-busy") !== "false") return;
            observer.disconnect();
            clearTimeout(timer);
            resolve();
          }
          observer.observe(stage, { attributeFilter: ["aria-busy"] });
          look();
        }),
      PATIENCE_MILLISECONDS,
    );

  /** Follows a link to a command, in a part of the polygon's details. */
  async follow(part, command) {
    await this.settled();
    await this.details.getByLabel(part, { exact: true }).getByRole("button", { name: command }).last().click();
    await this.settled();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  async clickPixel(x, y) {
    await this.settled();
    const box = await this.page.locator("#picture").boundingBox();
    await this.page.mouse.click(box.x + ((x + 0.5) * box.width) / 256, box.y + ((y + 0.5) * box.height) / 192);
  }

  /** Presses and lets go of each key at one instant, since the camera glides on if a key is down for long. */
  async tap(...keys) {
    await this.page.evaluate((keys) => {
      for (const name of keys) {
        const key = name.replace("Shift+", "");
        for (const type of ["keydown", "keyup"])
          document.activeElement.dispatchEvent(
            new KeyboardEvent(type, { key, code: key, shiftKey: key !== name, bubbles: true, cancelable: true }),
          );
      }
    }, keys);
    await this.settled();
  }

  /** Drags across the picture from its middle, by fractions of its width. */
  async drag(x, y, button = "left") {
    const box = await this.page.locator("#picture").boundingBox();
    const [left, top] = [box.x + box.width / 2, box.y + box.height / 2];
    await this.page.mouse.move(left, top);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(left + x * box.width, top + y * box.width, { steps: 3 });
    await this.page.mouse.up({ button });
  }

  async goToFrame(frame) {
    await this.page.getByLabel("Frame slider").fill(String(frame));
    await this.settled();
  }

  async picture() {
    await this.settled();
    const text = await this.page.evaluate(() => {
      const canvas = document.getElementById("picture");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let bytes = "";
      for (let at = 0; at < data.length; at += 8192)
        bytes += String.fromCharCode.apply(null, data.subarray(at, at + 8192));
      return btoa(bytes);
    });
    return Buffer.from(text, "base64");
  }

  drop(path) {
    return this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [basename(path), readFileSync(path, "base64")],
    );
  }

  async open(path) {
    await this.drop(path);
    await this.page
      .locator("#title")
      .getByText(basename(path).replace(/\.gxtrace.*/, ""), { exact: true })
      .waitFor();
    await this.settled();
  }

  async save(button) {
    await this.settled();
    const { name, path } = await download(this.page, () => this.button(button).click());
    const kept = join(folder, "saved", name);
    mkdirSync(dirname(kept), { recursive: true });
    renameSync(path, kept);
    return kept;
  }
}

// One tab serves all the tests, since starting one takes longer than most of them.
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true });
let pageUrl = "";
const faults = [];
const isOwn = (url) => url === pageUrl || url.startsWith("blob:");
page.setDefaultTimeout(PATIENCE_MILLISECONDS);
page.on("pageerror", (error) => faults.push(error.stack));
page.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));

/** Runs `use` on a page, and fails if the page meets an error or asks for anything but itself. */
export async function withPage(url, use) {
  pageUrl = url;
  page.removeAllListeners("dialog");
  await page.context().setOffline(url.startsWith("file:"));
  await page.goto(url);
  await page.locator("#title:not(:empty), #message.bad, #invitation:not([hidden])").waitFor();
  assert.equal(await page.locator("#message").textContent(), "");
  const viewer = new Viewer(page);
  await viewer.settled();
  await use(viewer);
  assert.deepEqual(faults.splice(0), []);
}

/** The same on a trace's page, or for null on the page that has none. */
export function withViewer(trace, use) {
  const path = join(folder, "page.html");
  ds3d("view", ...(trace ? [trace] : []), "-o", path);
  return withPage(pathToFileURL(path).href, use);
}
