"""States that the emulators themselves saved. They hold other people's programs, so they are in $DS3D_SHARED."""

import json
import os
import subprocess
from collections import Counter
from pathlib import Path

from state_support import StateTest, differing
from support import PIXELS, read_png

SHARED = Path(os.environ["DS3D_SHARED"]).resolve()
MELONDS = sorted((SHARED / "states" / "melonds").glob("*.ml1.zst"))
DESMUME = SHARED / "states" / "desmume"


def beside(state, suffix):
    return state.with_name(state.name.replace(".ml1.zst", suffix))


def blocks_apart(first, second):
    """How many blocks of 8 x 8 differ in their mean colour. DeSmuME picks other texels than a console, so single pixels
    of a noisy texture cannot be compared."""
    sums = Counter()
    for at, pixels in enumerate(zip(first, second, strict=True)):
        for channel, (a, b) in enumerate(zip(*pixels)):
            sums[at // 2048, at % 256 // 8, channel] += a - b
    return len({key[:2] for key, total in sums.items() if abs(total) > 24 * 64})


class RealTest(StateTest):
    def test_melonds_pictures_are_within_one_and_a_half_percent(self):
        states = [state for state in MELONDS if beside(state, ".6665.zst").exists()]
        self.assertTrue(states)
        for state in states:
            own = subprocess.check_output(["zstd", "-dc", beside(state, ".6665.zst")])
            self.assertLessEqual(differing(self.drawn(state), own), 0.015 * PIXELS, state.name)

    def test_version_9_has_the_true_drawing_order(self):
        states = [state for state in MELONDS if beside(state, ".list.txt").exists()]
        self.assertTrue(states)
        for state in states:
            true = [int(line.split()[0]) % 2048 for line in beside(state, ".list.txt").read_text().splitlines()]
            found = json.loads(self.ds3d("inspect", state, "--polygons", "--json").stdout)["polygons"]
            self.assertEqual([polygon["number"] for polygon in found], true, state.name)

    def test_desmume_pictures_resemble_its_own_or_are_called_partial(self):
        for name, picture in [
            ("bitbox.state.zst", "bitbox.frame702.png"),
            ("space-adventure.state.zst", "space-adventure.frame702.png"),
            ("space-adventure.master.dst", "space-adventure.master.frame562.png"),
        ]:
            self.assertNotIn(b"PARTIAL", self.ds3d("render", DESMUME / name, "-o", "out.png").stderr)
            ours, own = sum(read_png("out.png"), []), sum(read_png(DESMUME / picture, 3), [])
            far = min(blocks_apart(ours, screen) for screen in (own[:PIXELS], own[PIXELS:]))
            self.assertLess(far, 0.05 * PIXELS / 64, name)
        self.assertIn("PARTIAL LIST", self.told(DESMUME / "clown3d.state.zst"))

    def test_each_exports_and_has_its_program_in_main_ram(self):
        for state in [*MELONDS, *DESMUME.glob("*.zst"), *DESMUME.glob("*.dst")]:
            self.assertGreater(len(self.exported(state)[1]), 100, state.name)
            rom = next(path for path in (SHARED / "roms").glob("*.nds") if path.stem in state.name).read_bytes()
            start, _, address, size = memoryview(rom[0x20:0x30]).cast("I")
            at, code = address - 0x2000000 + size // 8, rom[start + size // 8 :][:64]
            parts = {
                int.from_bytes(body[:4], "little"): body[4:] for tag, body in self.records(state) if tag == b"mram"
            }
            first = max(offset for offset in parts if offset <= at)
            self.assertEqual(parts[first][at - first :][:64], code, state.name)
