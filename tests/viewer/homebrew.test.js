// Real programs in the page. It is a process of its own, beside page.test.js, since it takes as long as all the rest.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { ROOT, finish, fixture, rendered, withViewer } from "./browser.js";
import { assertSame } from "./pictures.js";

const HOMEBREW = resolve(ROOT, process.env.DS3D_SHARED ?? "../shared", "traces/homebrew");

test(
  "every homebrew trace opens, and its last frame is the command's",
  { skip: !existsSync(HOMEBREW) && `${HOMEBREW} is absent` },
  () =>
    withViewer(fixture("bench/racer"), async (viewer) => {
      const names = readdirSync(HOMEBREW).filter((name) => name.includes(".gxtrace"));
      assert.ok(names.length > 0);
      for (const name of names) {
        await viewer.open(join(HOMEBREW, name));
        const last = await viewer.page.getByLabel("Frame slider").getAttribute("max");
        await viewer.goToFrame(last);
        await viewer.clickPixel(128, 96);
        assertSame(await viewer.picture(), rendered(join(HOMEBREW, name), last), name);
        assert.equal(await viewer.message.textContent(), "");
      }
    }),
);

after(finish);
