"""ds3d restamp."""

from pathlib import Path

import gxtrace
from support import FIXTURES, VBLK, CommandTest, words

RED = (b"WRIT", words(0x44000350, 0x1F001F))


class RestampTest(CommandTest):
    def test_a_trace_that_passes_stays_as_it_is(self):
        for name in ("recorded/town", "recorded/mid-frame", "timed/07-swap"):
            path = FIXTURES / f"{name}.gxtrace.zst"
            result = self.ds3d("restamp", path)
            self.assertEqual(result.stdout, gxtrace.encode(gxtrace.read(path)))
            self.assertRegex(result.stderr.decode(), r"^0 of \d+ frames and 0 reads")

    def test_wrong_expectations_are_replaced_within_their_masks(self):
        pixels = words(0x1F00003F) * (256 * 192)
        reads = [(b"READ", words(0x14000320, 0x12E, 0xFF, 0x44000604, 0, 0xFFFFFFFF)), (b"SIGS", words(0))]
        self.trace([RED, *reads, VBLK, (b"PIXL", bytes(len(pixels))), (b"FCRC", words(1)), VBLK], "old")
        self.assertEqual(
            self.lines("restamp", "old", "-o", "new.zst"), ["1 of 2 frames and 2 reads have new expectations"]
        )
        new = dict(gxtrace.read(Path("new.zst")))
        self.assertEqual(new[b"READ"], words(0x14000320, 0x13F, 0xFF, 0x44000604, 0, 0xFFFFFFFF))
        self.assertTrue(new[b"PIXL"] == pixels)
        self.ds3d("check", "new.zst")

    def test_a_console_capture_is_never_replaced(self):
        records = [RED, VBLK, (b"SPAN", bytes(4))]
        self.assertEqual(self.ds3d("restamp", self.trace(records)).stdout, gxtrace.encode(records))

    def test_nothing_is_lost_or_half_written(self):
        self.trace([VBLK, (b"FCRC", b"")], "old")
        self.refused("would overwrite the input", "restamp", "old", "-o", "old")
        self.refused("old: offset", "restamp", "old", "-o", "new")
        self.assert_files("old")
