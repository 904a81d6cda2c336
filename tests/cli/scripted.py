"""Traces for the tests of `lint` and of the load, written in the text form (docs/editing.md)."""

import json

from support import CommandTest

SET_UP = """CLEAR_DEPTH 0x7FFF
DISP3DCNT textures fog_shift=0
VIEWPORT 0 0 255 191
POLYGON_ATTR alpha=31 id=0 mode=modulate front=1 back=1 depth_test=less
"""
SWAP = "SWAP_BUFFERS manual z\n"
END = SWAP + "VBLK\n"


def vertex(x, y):
    """At the corner of a pixel. A row is not a whole number of steps, so y aims a little way into it."""
    return f"VTX_16 {x / 128 - 1} {1 - (y + 0.25 * (0 < y < 192)) / 96:.6f} 0\n"


def corners(width=8, top=0, bottom=8, left=0):
    right = left + width
    return [vertex(left, top), vertex(left, bottom), vertex(right, bottom), vertex(right, top)]


def quads(count=1, width=8, top=0, bottom=8, left=0):
    return "BEGIN_VTXS quads\n" + "".join(corners(width, top, bottom, left)) * count


def columns(count, width):
    """The scene of the table in docs/hardware/timing.md: quads of the screen's whole height."""
    return quads(count, width, 0, 192)


class ScriptedTest(CommandTest):
    def assembled(self, text, clock=""):
        self.ds3d("assemble", "-", "-o", "t.gxtrace", input=f"DS3D_TEXT 1\n{clock}{SET_UP}{text}".encode())
        return "t.gxtrace"

    def inspected(self, trace, *options):
        return json.loads(self.ds3d("inspect", trace, "--json", *options).stdout)
