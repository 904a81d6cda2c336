"""A polygon far smaller than a pixel, which the console draws as a dot, still shows."""

import random
import unittest

from pictures import white
from scene import WHITE, Scene, rectangle
from support import KeepsWhite

STARS = 60


def stars(seed, size, corners=3, distance=8, textured=False, alpha=31, frames=1, **settings):
    """They are about `size` pixels across, and drift by a third of a pixel in each frame."""
    scene, chance = Scene(**settings), random.Random(seed)
    scene.texture(8, lambda s, t: WHITE)
    scene.attributes(alpha)
    places = [(chance.uniform(-4, 4), chance.uniform(-3, 3), chance.uniform(-3, 0)) for _ in range(STARS)]
    pixel = (distance + 1.5) / 192
    for frame in range(frames):
        scene.perspective(distance)
        scene.move(frame * pixel / 3, frame * pixel / 5, 0)
        for x, y, z in places:
            square = [(u, v, z) for u, v in rectangle(x, y, x + size * pixel, y + size * pixel)]
            scene.polygon(square[:corners], coordinates=rectangle(0, 0, 8, 8) if textured else None)
        scene.end_frame()
    return scene


def dust(seed, size, textured=False, **settings):
    """Squares under an orthographic projection. The last few are in the screen's outermost pixels."""
    scene, chance = Scene(**settings), random.Random(seed)
    scene.texture(8, lambda s, t: WHITE)
    scene.orthographic()
    scene.attributes()
    places = [(chance.randrange(256), chance.randrange(192)) for _ in range(STARS - 16)]
    places += [place for k in (20, 70, 120, 170) for place in ((k, 0), (k, 191), (0, k), (255, k))]
    for x, y in places:
        x, y = x + chance.uniform(0.05, 0.95 - size), y + chance.uniform(0.05, 0.95 - size)
        scene.art(x, y, size, size, texels=(0, 0, 8, 8) if textured else None)
    return scene.end_frame()


class Dots(KeepsWhite, unittest.TestCase):
    def scenes(self):
        # The console's anti-aliasing hides an opaque dot, so those stars are translucent.
        return {
            "triangles": stars(1, 0.04),
            "triangles-larger-w-depth": stars(2, 0.4, depth="w"),
            "triangles-far": stars(3, 0.1, distance=25),
            "triangles-antialiased": stars(4, 0.1, alpha=28, antialiasing=True),
            "quads": stars(5, 0.05, corners=4),
            "quads-textured": stars(6, 0.1, corners=4, textured=True),
            "pairs-textured": stars(7, 0.25, corners=4, textured=True, triangles=True),
            "drifting": stars(8, 0.3, corners=4, frames=3),
            "orthographic": dust(9, 0.1),
            "orthographic-textured": dust(10, 0.2, textured=True),
        }

    def check_native(self, name, native):
        self.assertGreater(white(native).sum(axis=(1, 2)).min(), 0.75 * STARS)
