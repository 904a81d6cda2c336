// Questions about RGBA pictures of the console's size.
import assert from "node:assert/strict";

export const pixelAt = (picture, x, y) => [...picture.subarray(4 * (256 * y + x), 4 * (256 * y + x) + 3)];

export const assertSame = (actual, expected, what = "the picture") =>
  assert.ok(actual.equals(expected), `${what} differs`);

/** The number, the middle and the bounds of the pixels that pass a test. */
export function region(test) {
  const found = { count: 0, x: 0, y: 0, left: 256, right: -1, top: 192, bottom: -1 };
  for (let y = 0; y < 192; y++)
    for (let x = 0; x < 256; x++) {
      if (!test(x, y)) continue;
      Object.assign(found, { count: found.count + 1, x: found.x + x, y: found.y + y, bottom: y });
      Object.assign(found, {
        left: Math.min(found.left, x),
        right: Math.max(found.right, x),
        top: Math.min(found.top, y),
      });
    }
  return { ...found, x: found.x / found.count, y: found.y / found.count, width: found.right + 1 - found.left };
}

export const changed = (before, after) =>
  region((x, y) => String(pixelAt(before, x, y)) !== String(pixelAt(after, x, y)));

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
