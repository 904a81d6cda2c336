// Starts the browser that $DS3D_BROWSER names, cut off from the network. Both are the system's own builds.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const PATIENCE_MILLISECONDS = 60000;

async function downloadByEvent(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** Firefox ESR gives a download no id, so Playwright has no event for it. Its file is empty until it is whole. */
async function downloadByFolder(page, start, folder) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  const earlier = readdirSync(folder);
  const isNew = (name) => !earlier.includes(name) && !name.endsWith(".part");
  const isWhole = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size > 0;
  await start();
  for (; Date.now() < deadline; await sleep(10)) {
    const name = readdirSync(folder).filter(isNew).find(isWhole);
    if (name) return { name, path: join(folder, name) };
  }
  assert.fail("nothing was downloaded");
}

const BROWSERS = {
  chromium: {
    driver: chromium,
    download: downloadByEvent,
    programs: ["chromium", "chromium-browser"],
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  },
  firefox: {
    driver: firefox,
    download: downloadByFolder,
    programs: ["firefox-esr", "firefox"],
    channel: "moz-firefox", // WebDriver BiDi, which needs no patched browser
    firefoxUserPrefs: {
      "browser.download.alwaysOpenPanel": false, // the panel would take the focus
      "browser.download.panel.shown": true,
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "security.fileuri.strict_origin_policy": true, // as users have it; Playwright switches it off
    },
  },
};

export const BROWSER = process.env.DS3D_BROWSER || "chromium";

/** `download(page, start)` gives the name and the path of the file that `start` makes the page save. */
export async function launch(downloadsPath) {
  const { driver, download, programs, ...options } =
    BROWSERS[BROWSER] ?? assert.fail(`$DS3D_BROWSER is ${BROWSER}, and not ${Object.keys(BROWSERS).join(" or ")}`);
  const variable = BROWSER.toUpperCase();
  const places = process.env.PATH.split(delimiter).flatMap((place) => programs.map((name) => join(place, name)));
  const executablePath =
    process.env[variable] ??
    places.find(existsSync) ??
    assert.fail(`there is no ${BROWSER} on PATH or in $${variable}`);
  mkdirSync(downloadsPath);
  return {
    browser: await driver.launch({ executablePath, downloadsPath, ...options }),
    download: (page, start) => download(page, start, downloadsPath),
  };
}
