"""A figure that is made of several pieces of 2D art stays in one piece."""

import unittest

from scene import MAGENTA, Scene
from support import HidesMagenta

PANEL = (4, 20, 12)


def start(**settings):
    scene = Scene(MAGENTA, **settings)
    scene.texture(64, lambda s, t: (4, 22 if (s ^ t) & 8 else 12, 4))
    scene.attributes()
    return scene


def figure(distances, x=80.9, y=64.03, **settings):
    """A frame for each distance. Small sprites line a large one's sides, and share no corner with it."""
    scene = start(**settings)
    for distance in distances:
        scene.art_camera(distance, x, y)
        scene.art(0, 0, 64, 64, texels=(0, 0, 64, 64))
        for along in (8, 24, 40):
            scene.art(-16, along, 16, 16, texels=(0, 0, 16, 16))
            scene.art(64, along, 16, 16, texels=(16, 0, 32, 16))
        for along in range(8, 56, 8):
            scene.art(along, -8, 8, 8, texels=(0, 0, 8, 8))
            scene.art(along, 64, 8, 8, texels=(8, 0, 16, 8))
        scene.end_frame()
    return scene


def window(distance, x, y, **settings):
    """A picture with a plain fill along the middle of each side."""
    scene = start(**settings)
    scene.art_camera(distance, x, y)
    scene.art(0, 0, 64, 64, texels=(0, 0, 64, 64))
    for fill in [(-30, 6, 30, 50), (64, 6, 30, 50), (6, -20, 50, 20), (6, 64, 50, 20)]:
        scene.art(*fill, colour=PANEL)
    return scene.end_frame()


def wall(distance, x, y, **settings):
    """Bricks that fill the screen and overhang it, textured and plain by turns."""
    scene = start(**settings)
    scene.art_camera(distance, x, y)
    for row in range(-1, 7):
        for column in range(-2, 6):
            brick = (64 * column + 32 * (row % 2), 32 * row, 64, 32)
            scene.art(*brick, colour=PANEL, texels=(0, 0, 64, 32) if (row + column) % 2 else None)
    return scene.end_frame()


def curtain(offset):
    """One plain fill of the screen's size, less than a pixel out of place, as a program's rounding leaves it."""
    scene = start()
    scene.art_camera(None, offset, offset)
    scene.art(0, 0, 256, 192, colour=PANEL)
    return scene.end_frame()


class Split(HidesMagenta, unittest.TestCase):
    def scenes(self):
        return {
            "zoomed": figure([5.8]),
            "zooming": figure([6.15, 5.93, 5.7], 101.4, 50.7),
            "antialiased": figure([5.83], 60.6, 70.8, antialiasing=True),
            "triangles-w-depth": figure([5.77], triangles=True, depth="w"),
            "cut": figure([5.8], -20.3, 150.6),
            "cut-triangles": figure([None], 215.7, -20.4, triangles=True),
            "fills": window(None, 90.7, 60.7),
            "fills-perspective": window(6, 70.6, 50.8, antialiasing=True),
            "fills-triangles": window(None, 120.4, 80.9, triangles=True, depth="w"),
            "wall": wall(None, 5.6, 3.8),
            "wall-zoomed": wall(5.9, 9.3, 7.5, triangles=True),
            "curtain": curtain(0.4),
        }
