"""A polygon with next to no area, which the console draws as a line, still shows."""

import math
import random
import unittest

from pictures import white
from scene import PIXEL, Scene
from support import KeepsWhite


def grid(distance, pitch, yaw, stops=(-1.5, 0, 1.5), alpha=31, **settings):
    """Each line is a polygon whose corners are in a row, at `stops` along it."""
    scene = Scene(**settings)
    scene.perspective(distance, pitch, yaw, zoom=2.14451)
    scene.attributes(alpha)
    for k in range(-3, 4):
        scene.polygon([(k / 2, 0, stop) for stop in stops])
        scene.polygon([(stop, 0, k / 2) for stop in stops])
    return scene.end_frame()


def rain(seed, thickness, corners=4, distance=None, textured=False, alpha=31, **settings):
    """Streaks in all directions, `thickness` pixels across: quads, or triangles that come to a point."""
    scene, chance = Scene(**settings), random.Random(seed)
    scene.texture(8, lambda s, t: (31, 31, 31))
    scene.art_camera(distance, 0, 0)
    scene.attributes(alpha)
    for _ in range(40):
        x, y, length = chance.uniform(0, 256), chance.uniform(0, 192), chance.uniform(10, 60)
        angle = chance.uniform(0, 2 * math.pi)
        cos, sin = math.cos(angle), math.sin(angle)
        shape = [(0, 0), (0, thickness), (length, thickness), (length, 0)][:corners]
        points = [((x + u * cos - v * sin) * PIXEL, (y + u * sin + v * cos) * PIXEL, 0) for u, v in shape]
        scene.polygon(points, coordinates=[(0, 0), (0, 8), (8, 8), (8, 0)] if textured else None)
    return scene.end_frame()


def rules(seed, thickness, **settings):
    """Level and upright bars, `thickness` pixels across, at any fraction of a pixel."""
    scene, chance = Scene(**settings), random.Random(seed)
    scene.orthographic()
    scene.attributes()
    for k in range(12):
        scene.art(10, 10 + 15 * k + chance.random(), 110, thickness)
        scene.art(130 + 10 * k + chance.random(), 20, thickness, 150)
    return scene.end_frame()


class Lines(KeepsWhite, unittest.TestCase):
    def scenes(self):
        return {
            "three-points": grid(6, 40, 24),
            "three-points-far": grid(13, 55, -15, stops=(-1.5, 1.5, 0.4), depth="w"),
            "three-points-antialiased": grid(5, 30, 52, antialiasing=True),
            "three-points-translucent": grid(6, 65, 10, alpha=28),
            "three-points-cut": grid(2.2, 50, 33),
            "four-points": grid(6, 40, 24, stops=(-1.5, -0.5, 1.5, 0.5)),
            "two-points-cut": grid(2.2, 50, 33, stops=(-1.5, 1.5, 1.5)),
            "slivers": rain(1, 0.05),
            "slivers-pointed": rain(2, 0.2, corners=3, distance=5.5),
            "slivers-textured-triangles": rain(3, 0.08, textured=True, triangles=True, depth="w"),
            "slivers-translucent": rain(4, 0.1, distance=7, alpha=28, antialiasing=True),
            "rules": rules(5, 0.1),
            "rules-triangles": rules(6, 0.3, triangles=True),
        }

    def check_native(self, name, native):
        self.assertGreater(white(native).sum(), 200)
