"""A wireframe over its own faces is unbroken, has most of the console's ink, and is hidden where the console's is."""

import itertools
import unittest

from pictures import around, blocks, channels, grown, scale_of, share_kept, white
from scene import WHITE, Scene, ball, box, ground
from support import WITH_PLAIN_WIDE, Kind

FACE = (6, 12, 22)
CUBES = [face for centre in itertools.product((-0.375, 0.375), repeat=3) for face in box(centre, 0.75)]
BALL = ball((0, 0, 0), 1.2, rings=6, sectors=8)
FLOOR = [ground(x, z, x + 1, z + 1)[0] for x in range(-2, 2) for z in range(-2, 2)]


def wired(faces, distance, pitch, yaw, order, back=False, **settings):
    """`order` is one of the three ways in which a program gets its wires to win on the console:

    equal   faces, then wires with the depth test "equal"
    first   wires, then faces, which lose the ties
    lifted  faces, then wires that are a little nearer"""
    scene = Scene(**settings)
    for wires in (True, False) if order == "first" else (False, True):
        scene.perspective(distance, pitch, yaw, zoom=3.73205)
        if wires and order == "lifted":
            scene.add("MTX_SCALE 1.01 1.01 1.01")
        test = "equal" if wires and order == "equal" else "less"
        scene.attributes(alpha=0 if wires else 31, polygon_id=1 + wires, back=back and wires, depth_test=test)
        scene.solid(faces, WHITE if wires else FACE)
    return scene.end_frame()


class Wire(Kind, unittest.TestCase):
    views = WITH_PLAIN_WIDE

    def scenes(self):
        return {
            "equal": wired(CUBES, 8, 25, 40, "equal"),
            "first": wired(CUBES, 8, 25, 40, "first"),
            "lifted": wired(box((0, 0, 0), 1.5), 8, 25, 40, "lifted"),
            "equal-w-depth": wired(CUBES, 7, 35, 63, "equal", depth="w"),
            "first-w-depth": wired(BALL, 7, 20, 10, "first", depth="w"),
            "equal-triangles": wired(BALL, 6, 30, 15, "equal", triangles=True),
            "equal-antialiased": wired(CUBES, 6, 30, 28, "equal", antialiasing=True),
            "equal-far": wired(CUBES, 18, 30, 35, "equal"),
            "equal-floor-cut": wired(FLOOR, 5, 35, 20, "equal"),
            "first-floor-low-camera": wired(FLOOR, 9, 15, 30, "first", triangles=True),
            "first-hidden-lines": wired(box((0, 0, 0), 1.5), 7, 30, 35, "first", back=True),
        }

    def check_native(self, name, native):
        wires = white(native, above=15)
        loose_ends = wires & (sum(near.astype(int) for near in around(wires)) < 3)
        self.assertGreater(white(native).sum(), 200)
        self.assertLess(loose_ends.sum() / wires.sum(), 0.1)

    def check(self, native, enlarged):
        theirs, ours = white(native), white(enlarged)
        theirs[:, :, [0, -1]] = False  # the console draws wires along its border's cuts, and a wide picture goes on
        length, ink = share_kept(theirs, ours), ours.sum() / scale_of(ours) ** 2 / theirs.sum()
        self.expect(length >= 0.97 and ink >= 0.75, f"{length:.0%} of the lines' length, {ink:.0%} of their ink")
        # The console's faces stop short of their lower and right edges, so its wires there have no depth to equal.
        backdrop = sum(channels(native)) == 0
        silhouette = backdrop & grown(~backdrop)
        stray = (blocks(ours) & ~grown(grown(white(native, above=15) | silhouette))).sum() / theirs.sum()
        self.expect(stray <= 0.03, f"lines that the console hides add {stray:.0%}")
