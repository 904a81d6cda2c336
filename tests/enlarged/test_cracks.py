"""Ground that the console draws without a gap has none when enlarged, though its tiles' corners differ slightly."""

import random
import unittest

from pictures import assemble, blocks, grown, magenta, render, where
from scene import MAGENTA, Scene, ground, rectangle
from support import HidesMagenta

WATER = (0, 12, 20)


def pond(distance, pitch, yaw, size=0.37, alpha=31, textured=False, **settings):
    """Nine by nine tiles. Each is placed by its own MTX_TRANS, so shared corners differ by the matrix's rounding."""
    scene = Scene(MAGENTA, **settings)
    scene.texture(8, lambda s, t: (0, 12 + s, 12 + t))
    scene.perspective(distance, pitch, yaw, zoom=1.73205)
    scene.add(f"MTX_SCALE {size} {size} {size}")
    scene.attributes(alpha)
    (tile,) = ground(-0.5, -0.5, 0.5, 0.5)
    for z in range(-4, 5):
        for x in range(-4, 5):
            scene.add("MTX_PUSH", f"MTX_TRANS {x} 0 {z}")
            scene.polygon(tile, WATER, rectangle(0, 0, 8, 8) if textured else None)
            scene.add("MTX_POP 1")
    return scene.end_frame()


def paving(seed, distance, pitch, yaw, alpha=31, **settings):
    """Rows of slabs of unequal lengths, whose corners lie on the edges of the next row's: T-junctions."""
    scene, chance = Scene(MAGENTA, **settings), random.Random(seed)
    scene.perspective(distance, pitch, yaw)
    scene.attributes(alpha)
    for row in range(-4, 4):
        joints = [-1.5, *(joint + chance.uniform(-0.3, 0.3) for joint in (-0.75, 0, 0.75)), 1.5]
        for left, right in zip(joints, joints[1:]):
            scene.solid(ground(left, row * 0.375, right, (row + 1) * 0.375), WATER)
    return scene.end_frame()


class Cracks(HidesMagenta, unittest.TestCase):
    def scenes(self):
        # From some angles a rounding moves a corner to the next pixel, and the console has a crack too. Not from these.
        return {
            "translucent": pond(3.1, 48, 27, alpha=26, antialiasing=True),
            "translucent-far": pond(7.3, 55, 63, size=0.41, alpha=26),
            "opaque": pond(3.1, 48, 28),
            "opaque-antialiased": pond(3.4, 35, 62, antialiasing=True),
            "textured-triangles": pond(3.1, 62, 12, textured=True, triangles=True),
            "w-depth-low-camera": pond(2.9, 21, 40, depth="w"),
            "from-above": pond(2.3, 90, 0, size=0.213, textured=True),
            "filling-the-screen": pond(1.3, 75, 33),
            "t-junctions-level": paving(1, 4.5, 50, 0),
            "t-junctions-translucent": paving(2, 4.5, 50, 24, alpha=26),
            "t-junctions-leaking": paving(15, 4.5, 50, 24),
            "t-junctions-leaking-antialiased": paving(3, 5.5, 60, 57, antialiasing=True, triangles=True),
            "t-junctions-cut": paving(4, 2.2, 70, 35, alpha=26, depth="w"),
        }

    def pinholes_allowed(self, name):
        """The console itself leaks a little along the slanted edges of opaque T-junctions."""
        return 40 if "leaking" in name else 0


class AnyGround(unittest.TestCase):
    def test_a_pixel_that_the_console_covers_with_all_around_it_is_covered(self):
        chance = random.Random(1)
        for seed in range(24):
            camera = chance.uniform(2.5, 6), chance.randint(25, 70), chance.randint(0, 90)
            settings = {"alpha": chance.choice([31, 31, 26]), "antialiasing": seed % 4 < 2, "triangles": seed % 3 == 0}
            trace = assemble(pond(*camera, **settings) if seed % 2 else paving(seed, *camera, **settings))
            allowed, scale = grown(magenta(render(trace))), chance.choice([2, 3, 4, 8])
            new = (blocks(magenta(render(trace, scale))) & ~allowed)[:, :, 1:-1]  # the outer columns have no "around"
            with self.subTest(camera=camera, scale=scale, **settings):
                self.assertFalse(new.any(), where(new) if new.any() else "")
