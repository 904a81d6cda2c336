"""Where edge-marked objects meet there is one outline or none, and never hairlines side by side."""

import unittest

import numpy as np

from pictures import blocks, channels, scale_of, share_kept, shifted, where
from scene import Scene, ball, box, ground
from support import Kind

SKY = (16, 22, 31)
COLOURS = [(31, 20, 20), (31, 31, 20), (20, 31, 20)]

BALLS = [ball((-0.2, -0.2, 0), 0.7), ball((0.4, 0.3, 0.2), 0.45)]
BOXES = [box((-0.2, -0.1, 0), 0.9), box((0.3, 0.25, 0.35), 0.7)]
FLOOR = ground(-1.6, -1.6, 1.6, 1.6)
STANDING = [FLOOR, box((-0.6, 0.3, 0), 0.6), box((0.6, 0.2, 0.3), 0.4)]
SUNK = [FLOOR, ball((0, 0.1, 0), 0.6)]


def marked(objects, distance, pitch, yaw, aside=0, **settings):
    """Each object has an ID of its own and a black outline."""
    scene = Scene(SKY, edge_marking=True, **settings)
    scene.add("EDGE_COLOR[0] 0,0,0 0,0,0")
    scene.perspective(distance, pitch, yaw, zoom=2.14451)
    scene.move(aside, 0, 0)
    for k, faces in enumerate(objects):
        scene.attributes(polygon_id=2 + k, back=False)
        scene.solid(faces, COLOURS[k])
    return scene.end_frame()


def outlines(picture):
    """Black, or black that anti-aliasing has mixed by half. Everything else has a channel at its brightest."""
    r, g, b = channels(picture)
    return (r < 40) & (g < 40) & (b < 40)


def slits(outline):
    """Pixels in a gap between two outlines that is narrower than a native pixel."""
    scale, found = scale_of(outline), np.zeros_like(outline)
    for down, right in ((0, 1), (1, 0)):
        ahead = np.zeros_like(outline)  # an outline comes within `after` pixels
        for after in range(1, scale):
            ahead |= shifted(outline, -after * down, -after * right)
            found |= ahead & shifted(outline, (scale - after) * down, (scale - after) * right)
    return found & ~outline


class Outline(Kind, unittest.TestCase):
    views = [(3, 0), (4, 0), (8, 0), (4, 43)]

    def scenes(self):
        # No two silhouettes cross at a fine angle in these, since that leaves a long slit which is no fault.
        return {
            "balls": marked(BALLS, 3.2, 30, 20),
            "balls-far-w-depth": marked(BALLS, 6, 10, -15, depth="w"),
            "balls-antialiased": marked(BALLS, 3.2, 30, 20, antialiasing=True),
            "balls-triangles-cut": marked(BALLS, 2.6, 15, 0, aside=-1.45, triangles=True),
            "boxes": marked(BOXES, 3.2, 25, 25),
            "standing": marked(STANDING, 4.6, 40, 25),
            "standing-triangles-w-depth": marked(STANDING, 4.6, 42, -10, triangles=True, depth="w"),
            "standing-cut": marked(STANDING, 2.4, 50, 12),
            "sunk": marked(SUNK, 4.6, 45, 20),
        }

    def check_native(self, name, native):
        self.assertGreater(outlines(native).sum(), 150)

    def check(self, native, enlarged):
        # Each corner of an outline holds a small wedge, and twice as many pixels across find about twice as many.
        allowed = 24 if scale_of(enlarged) == 8 else 12
        outline = outlines(enlarged)
        theirs = outlines(native)
        theirs[:, :, [0, -1]] = False  # the console outlines what its border cuts, and a wide picture goes on
        found, share = blocks(slits(outline)), share_kept(theirs, outline)
        self.expect(found.sum() <= allowed, "a slit between two outlines in " + where(found))
        self.expect(share >= 0.6, f"{share:.0%} of the console's outlines are still there")
