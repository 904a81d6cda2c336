"""A sprite shows nothing of its neighbours in an atlas, which are magenta, however it is flipped."""

import unittest

from pictures import blocks, green, magenta, share_kept, where
from scene import GREEN, MAGENTA, PIXEL, Scene, rectangle
from support import Kind

# Two ways to span texels 8 to 23. The console never reaches the far end of a range, whichever way it runs.
FORWARDS, BACKWARDS = (8, 24), (23, 7)


def sprite(s, t, x=100, y=80, distance=None, size=16, lean=0.1, shear=0, turned=False, **settings):
    """Its head is nearer than its feet by `lean`, and `shear` pixels further right. `turned` swaps s and t."""
    scene = Scene(**settings)
    scene.texture(32, lambda s, t: GREEN if 8 <= s < 24 and 8 <= t < 24 else MAGENTA)
    scene.art_camera(distance, x, y)
    scene.attributes()
    corners = [((u + shear * (v == 0)) * PIXEL, v * PIXEL, lean * (v == 0)) for u, v in rectangle(0, 0, size, size)]
    coordinates = [pair[::-1] if turned else pair for pair in rectangle(s[0], t[0], s[1], t[1])]
    scene.polygon(corners, coordinates=coordinates)
    return scene.end_frame()


class Mirror(Kind, unittest.TestCase):
    def scenes(self):
        return {
            "across": sprite(BACKWARDS, FORWARDS),
            "down": sprite(FORWARDS, BACKWARDS),
            "both": sprite(BACKWARDS, BACKWARDS, 60.4, 120.7),
            "neither": sprite(FORWARDS, FORWARDS, 60.4, 120.7),
            "flat": sprite(BACKWARDS, BACKWARDS, 60.4, 120.7, lean=0),
            "turned": sprite(BACKWARDS, FORWARDS, turned=True),
            "sheared": sprite(BACKWARDS, FORWARDS, lean=0, shear=5),
            "sheared-down": sprite(FORWARDS, BACKWARDS, lean=0, shear=-4),
            "triangles": sprite(BACKWARDS, FORWARDS, triangles=True),
            "antialiased-w-depth": sprite(BACKWARDS, FORWARDS, antialiasing=True, depth="w"),
            "shrunk": sprite(BACKWARDS, BACKWARDS, size=12),
            "perspective": sprite(BACKWARDS, FORWARDS, 120.3, 88.3, distance=6, lean=0.02),
            "cut": sprite(BACKWARDS, BACKWARDS, -5, -4),
        }

    def check_native(self, name, native):
        self.assertGreater(green(native).sum(), 100)
        self.assertEqual(magenta(native).sum(), 0)

    def check(self, native, enlarged):
        bleed, share = blocks(magenta(enlarged)), share_kept(green(native), green(enlarged))
        self.expect(not bleed.any(), "magenta shows in " + where(bleed))
        self.expect(share >= 0.9, f"{share:.0%} of the sprite is still there")
