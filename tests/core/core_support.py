"""What the tests of the core share. scripts/test-core sets their environment."""

import functools
import os
import random
import struct
import unittest
from array import array
from pathlib import Path

from libretro import FOR_NETPLAY, Console
from pictures import PICTURES
from support import read_png

ROMS = Path(os.environ["DS3D_ROMS"])
TIMINGS = [{"ds3d_timing": "enable"}, {"ds3d_timing": "disable"}]
MODES = [{**timing, "desmume_cpu_mode": cpu} for timing in TIMINGS for cpu in ("jit", "interpreter")]

# Both screens have had a list by then.
FIRST_FRAME = 2

MEMORY_CHUNK, SOUND_CHUNK, TIME_CHUNK = 4, 8, 130

RGB565 = [(v & 31) << 11 | (v >> 5 & 31) << 6 | (v >> 9 & 1) << 5 | v >> 10 for v in range(1 << 15)]


def rom(name):
    return ROMS / f"{name}.nds"


def at_scale(scale, down="same"):
    return {"desmume_internal_resolution": f"{256 * scale}x{192 * scale}", "ds3d_vertical_scale": down}


def rgb555(red, green, blue, spare_bits):
    return red >> spare_bits | green >> spare_bits << 5 | blue >> spare_bits << 10


def screens_of(path, channels=4):
    """A screenshot, in the form of pictures.py."""
    return [[rgb555(*pixel[:3], 3) for pixel in row] for row in read_png(path, channels)]


@functools.cache
def expected(name, frame):
    """In the core's format."""
    return array("H", [RGB565[value] for row in PICTURES[name](frame - 1) for value in row]).tobytes()


def middles(screens, scale, down=None):
    """Of each block that stands for a native pixel, the pixel in the middle."""
    pixels, width, down = array("H", screens), 256 * scale, down or scale
    rows = range(down // 2, len(pixels) // width, down)
    return b"".join(pixels[y * width + scale // 2 : (y + 1) * width : scale].tobytes() for y in rows)


def machine_of(console):
    """The chunks of a state for netplay, which has all of the guest's memory and registers. It leaves out that of the
    sound unit, which has bytes that DeSmuME never sets, and the time of saving."""
    state, chunks, at = console.save(FOR_NETPLAY)[0], {}, 32
    while (header := struct.unpack_from("<2I", state, at))[0] != 0xFFFFFFFF:
        chunks[header[0]] = state[at + 8 : at + 8 + header[1]]
        at += 8 + header[1]
    assert b"WRAM" in chunks[MEMORY_CHUNK] and b"LCDM" in chunks[MEMORY_CHUNK]
    del chunks[SOUND_CHUNK], chunks[TIME_CHUNK]
    return chunks


def vram_of(console):
    memory = machine_of(console)[MEMORY_CHUNK]
    return memory[memory.index(b"LCDM\1\0\0\0") :]


def is_sharp(pixels, scale, columns=256):
    """Whether whole lines of a screen have more than the console's pixels in blocks."""
    row = 2 * columns * scale
    return any(
        pixels[at : at + scale * row] != pixels[at : at + row] * scale for at in range(0, len(pixels), scale * row)
    )


class CoreTest(unittest.TestCase):
    def assert_same(self, screens, wanted, frame):
        """As far as `wanted` goes, which may be the upper screen alone."""
        if screens[: len(wanted)] != wanted:
            pairs = list(zip(array("H", screens), array("H", wanted)))
            wrong = [at for at, (got, want) in enumerate(pairs) if got != want]
            first = "number %d is %04X, not %04X" % (wrong[0], *pairs[wrong[0]])
            self.fail(f"frame {frame}: {len(wrong)} pixels differ; {first}")

    def assert_plays(self, console, name, frames):
        for _ in range(frames):
            self.assert_same(console.run(), expected(name, console.frame - 1), console.frame - 1)

    def assert_composes_as_desmume(self, path, frames, **options):
        """Screens and guest memory. Returns how many different pictures there were."""
        seen = set()
        with Console(path, **options) as ours, Console(path, ds3d_compositor="desmume", **options) as theirs:
            for frame in range(frames):
                self.assert_same(ours.run(), theirs.run(), frame)
                seen.add(hash(ours.screens))
            self.assertTrue(vram_of(ours) == vram_of(theirs))
        return len(seen)

    def assert_states_change_nothing(self, path, first, count, seed, **options):
        """At random frames it saves, or loads any earlier state; last, a new core loads one."""
        with Console(path, **options) as console:
            console.run_to(first)
            undisturbed = {frame: console.run() for frame in range(first, first + count)}
        choose = random.Random(seed)
        with Console(path, **options) as console:
            console.run_to(first)
            states, loads = [console.save()], 4
            while console.frame < first + count:
                self.assert_same(console.run(), undisturbed[console.frame - 1], console.frame - 1)
                if choose.random() < 6 / count and console.frame < first + count - 4:
                    states.append(console.save())
                elif loads and (choose.random() < 6 / count or console.frame == first + count):
                    self.assertTrue(console.load(*choose.choice(states)))
                    loads -= 1
        with Console(path, **options) as console:
            self.assertTrue(console.load(*states[-1]))
            while console.frame < first + count:
                self.assert_same(console.run(), undisturbed[console.frame - 1], console.frame - 1)
