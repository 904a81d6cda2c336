"""What is sent after a save state is loaded fills the extra columns, as rewind and run-ahead need."""

import struct
import unittest

import gxtrace
from pictures import assemble, centre, ds3d, green, red, scale_of, share_kept
from scene import RED, Scene, box, ground
from support import Kind

GRASS = (4, 26, 4)


def state_before_swap(scene):
    """The state of an engine that has been sent a scene of one frame, up to its SWAP_BUFFERS.

    A cut starts from the state just after a swap, so this takes that swap back: see docs/save-states.md."""
    cut = ds3d("cut", "-", "--frame", 1, given=assemble(scene.end_frame().end_frame()))
    state = next(payload for tag, payload in gxtrace.decode(cut) if tag == b"STAT")
    at, sections = 12, b""
    while at < len(state):
        tag, size = struct.unpack_from("<4sI", state, at)
        body = state[at + 8 : at + 8 + size]
        if tag == b"FILL":  # its words: whether it has overflowed, whether a swap waits, and if so its parameter
            body = body[:4] + bytes(4) + body[12:]
        sections += struct.pack("<4sI", tag, len(body)) + body
        at += 8 + size
    return state[:8] + struct.pack("<I", 12 + len(sections)) + sections


def run_ahead(distance, pitch, boxes=0, tiles=1, loads=(True, True), **settings):
    """A frame for each of `loads`, which says whether it starts by loading a state. The state's list has some red
    `boxes` in it already. Then comes a wide floor of `tiles` by `tiles` quads."""

    def begin_list(scene):
        scene.perspective(distance, pitch)
        scene.attributes()
        for k in range(boxes):
            scene.solid(box((0.7 * k - 0.9, 0.3, 0), 0.4), RED)

    saved, scene = Scene(**settings), Scene(**settings)
    begin_list(saved)
    state = state_before_swap(saved)
    for frame, load in enumerate(loads):
        if load:
            scene.add("STAT", *("DATA " + state[at : at + 64].hex() for at in range(0, len(state), 64)))
        else:
            begin_list(scene)
        scene.add(f"ROTATE_Y {frame}")
        steps = [(14 * k / tiles - 7, 14 * (k + 1) / tiles - 7) for k in range(tiles)]
        for left, right in steps:
            for far, near in steps:
                scene.solid(ground(left, far, right, near), GRASS)
        scene.end_frame()
    return scene


class Reload(Kind, unittest.TestCase):
    views = [(1, 43), (2, 43), (8, 43), (3, 127)]
    with_extra_columns = True

    def scenes(self):
        return {
            "empty-list": run_ahead(3, 60),
            "empty-list-tiles": run_ahead(4, 45, tiles=14, antialiasing=True, depth="w"),
            "once": run_ahead(3, 60, loads=(False, True, False)),
            "mid-list": run_ahead(3, 60, boxes=1),
            "mid-list-tiles": run_ahead(3.5, 50, boxes=4, tiles=14, triangles=True),
            "mid-list-once-w-depth": run_ahead(3, 70, boxes=3, loads=(False, True, False), depth="w"),
        }

    def check_native(self, name, native):
        self.check_sides(native)
        self.assertEqual(red(native).any(axis=(1, 2)).tolist(), [name.startswith("mid-list")] * len(native))

    def check_sides(self, picture):
        wide = green(picture[:, :, :8]).any(axis=(1, 2)) & green(picture[:, :, -8:]).any(axis=(1, 2))
        self.expect(wide.all(), f"the floor reaches both sides in {wide.sum()} of {len(wide)} frames")

    def check(self, native, enlarged):
        self.check_sides(enlarged)
        theirs = red(native)
        if theirs.any():
            ours = red(centre(enlarged))
            share, area = share_kept(theirs, ours), ours.sum() / scale_of(ours) ** 2 / theirs.sum()
            self.expect(share >= 0.97 and area <= 1.2, f"the saved boxes: {share:.0%} in place, {area:.0%} the area")
