"""A sprite keeps its place on scenery that moves slowly. Both may glide, or both may step."""

import unittest

import numpy as np

from pictures import green, red, scale_of
from scene import GREEN, PIXEL, RED, Scene, rectangle
from support import Kind

FRAMES = 5


def pan(distance, step, x=100.05, y=60.05, scenery="plain", **settings):
    """A red sprite, texel for pixel. A green ledge below it has the same left edge, and a green post beside it has the
    same top. All move by `step` pixels in each frame."""
    scene = Scene(**settings)
    scene.texture(64, lambda s, t: RED if t < 32 else GREEN)
    scene.attributes()
    for frame in range(FRAMES):
        scene.art_camera(distance, x + frame * step[0], y + frame * step[1])
        scene.art(0, 0, 32, 32, texels=(0, 0, 32, 32))
        for left, top, right, bottom in [(0, 36, 96, 52), (40, 0, 56, 30)]:
            corners = [[u * PIXEL, v * PIXEL, 0] for u, v in rectangle(left, top, right, bottom)]
            if scenery == "slanted":
                corners[2][0] += 9 * PIXEL
            if scenery == "receding" and left == 0:
                corners[2][2] = corners[3][2] = -0.5
            if scenery == "stretched":
                scene.polygon(corners, coordinates=rectangle(0, 40, 11, 47))
            else:
                scene.polygon(corners, GREEN)
        scene.end_frame()
    return scene


def corner(mask):
    """[frame, (left, top)] of a mask's bounding box."""
    return np.stack([mask.any(axis=1).argmax(axis=1), mask.any(axis=2).argmax(axis=1)], axis=1)


class Judder(Kind, unittest.TestCase):
    views = [(4, 0), (8, 0), (4, 43)]

    def scenes(self):
        return {
            "across": pan(5.9, (0.27, 0), x=128.05),
            "down-antialiased": pan(6, (0, 0.29), antialiasing=True),
            "slantwise-triangles": pan(6, (-0.28, 0.31), scenery="stretched", triangles=True),
            "receding-w-depth": pan(6, (0.3, 0), scenery="receding", depth="w"),
            "orthographic": pan(None, (0.27, 0)),
            "orthographic-slantwise": pan(None, (0.3, -0.28), scenery="slanted"),
            "orthographic-cut": pan(None, (0.29, 0), x=190.05, y=148.05, triangles=True),
        }

    def check_native(self, name, native):
        sprite, scenery = corner(red(native)), corner(green(native))
        self.assertTrue(np.ptp(sprite, axis=0).any(), "the sprite does not move")
        self.assertFalse(np.ptp(sprite - scenery, axis=0).any(), "the sprite shakes on the console")

    def check(self, native, enlarged):
        sprite, scenery = red(enlarged), green(enlarged)
        self.expect(sprite.any(axis=(1, 2)).all() and scenery.any(axis=(1, 2)).all(), "something is missing")
        gaps = corner(sprite) - corner(scenery)
        quarter_pixel = scale_of(enlarged) // 4
        across, down = gaps.T.tolist()
        self.expect(np.ptp(gaps, axis=0).max() <= quarter_pixel, f"from the scenery's edge: {across}, down {down}")
