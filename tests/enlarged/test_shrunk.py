"""Art that the console shrinks shows every texel, once the picture has a pixel for each."""

import unittest

import numpy as np

from pictures import black, channels, scale_of
from scene import GREEN, RED, Scene
from support import Kind

TEXELS = 32


def card(side, distances=(None,), x=100, y=80, stripes="rows", **settings):
    """Every odd row or column of its texture is red. There is a frame for each distance, and it is `side` pixels
    square in the middle one."""
    scene = Scene(**settings)
    scene.texture(TEXELS, lambda s, t: RED if (t if stripes == "rows" else s) % 2 else GREEN)
    scene.attributes()
    size = side * (distances[len(distances) // 2] or 6) / 6
    for distance in distances:
        scene.art_camera(distance, x, y)
        scene.art(0, 0, size, size, texels=(0, 0, TEXELS, TEXELS))
        scene.end_frame()
    return scene


class Shrunk(Kind, unittest.TestCase):
    def scenes(self):
        return {
            "half": card(16),
            "half-columns": card(16, stripes="columns"),
            "half-triangles": card(16, x=37, y=121, triangles=True),
            "half-antialiased-w-depth": card(16, antialiasing=True, depth="w"),
            "half-between-pixels": card(16, x=100.6, y=80.6),
            "half-cut": card(16, x=-4, y=180),
            "half-through-w-4": card(16, (3.98, 4, 4.02), 128, 96),
            "half-through-w-8": card(16, (7.96, 8, 8.04), 128, 96, stripes="columns", triangles=True),
            "quarter": card(8),
            "three-quarters": card(24, stripes="columns"),
        }

    def views_of(self, name):
        """Those with a whole number of pixels to a texel. In others, red and green need not get equal shares."""
        return [(2, 0), (4, 0), (8, 0), (2, 43)] if name.startswith("half") else [(4, 0), (8, 0)]

    def check_native(self, name, native):
        self.assertGreaterEqual((~black(native)).sum(axis=(1, 2)).min(), 64)

    def check(self, native, enlarged):
        for frame, (r, g) in enumerate(zip(*channels(enlarged)[:2])):
            share = r.sum() / (r.sum() + g.sum())
            self.expect(0.35 <= share <= 0.65, f"red is {share:.0%} of frame {frame}")

            # Equal shares could also come from a few broad stripes. Some may be lost at the ends, or off the screen.
            rows, columns = np.nonzero((r | g).any(axis=1))[0], np.nonzero((r | g).any(axis=0))[0]
            is_red = (r > g)[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            cuts = (is_red[len(is_red) // 3], is_red[:, is_red.shape[1] // 3])
            stripes = max(1 + np.count_nonzero(np.diff(cut)) for cut in cuts)
            cut_off = rows[-1] == 192 * scale_of(enlarged) - 1
            expected = TEXELS * 3 // 4 if cut_off else TEXELS
            self.expect(stripes >= expected - 3, f"{stripes} of {expected} stripes show in frame {frame}")
