"""A trace that is cut short gives its whole frames, and a compressed one that is damaged gives nothing."""

import json
import random
import subprocess
from pathlib import Path

import gxtrace
from support import DS3D, FIXTURES, GREEN, PIXELS, RED, CommandTest, crc, frame, picture, read_png, words

TRIANGLE = (b"FIFO", words(0x00402960, 0xBFFF0000, 0x001F00C0, 0, 0x50252525, 0, 0x10, 0x100000, 0))
BLUE_WRITE = (b"WRIT", words(0x44000350, 0x1F7C00))
WHOLE = [TRIANGLE, *frame(RED), crc(RED), TRIANGLE, *frame(GREEN)]
IN_PARTS = [BLUE_WRITE, (b"LTCH", b""), (b"DRAW", words(100)), (b"PALM", words(0, 1)), (b"DRAW", words(192))]


class CutShortTest(CommandTest):
    def noted(self, *arguments, **options):
        result = self.ds3d(*arguments, **options)
        self.assertRegex(result.stderr.decode(), r"^ds3d: t: offset \d+.*: truncated: .*; the last whole frame is 1\n$")
        return result.stdout

    def test_a_cut_at_any_byte_of_a_frame_that_is_drawn_in_parts(self):
        whole = self.ds3d("render", self.trace(WHOLE), "--raw").stdout
        data = gxtrace.encode(WHOLE + IN_PARTS)
        between_records = [len(gxtrace.encode(WHOLE + IN_PARTS[:count])) for count in (1, 2)]
        for size in range(len(gxtrace.encode(WHOLE)) + 1, len(data)):
            Path("t").write_bytes(data[:size])
            if size not in between_records:
                self.assertTrue(self.noted("render", "t", "--raw") == whole, size)

    def test_every_command_uses_the_whole_frames(self):
        plain = gxtrace.encode(WHOLE + IN_PARTS)
        packed = gxtrace.compress(plain[:-12]) + gxtrace.compress(plain[-12:])[:-6]
        for data in (plain[:-12], plain[:-14], gxtrace.compress(plain[:-1]), packed):
            Path("t").write_bytes(data)
            for chosen in ([], ["--frame", "1"]):
                self.noted("render", "t", *chosen, "-o", "last.png")
                self.assertEqual({row[0] for row in read_png("last.png")}, {(0, 255, 0, 255)})
            self.assertEqual(json.loads(self.noted("inspect", "t", "--frame", "1", "--json"))["frame"], 1)
            self.assertEqual(self.noted("gltf", "t")[:4], b"glTF")
            text = self.noted("text", "t")
            for made in (self.noted("cut", "t", "--count", "2"), self.ds3d("assemble", "-", input=text).stdout):
                result = self.ds3d("render", "-", "--raw", input=made)
                self.assertEqual((len(result.stdout), result.stderr), (2 * 4 * PIXELS, b""))
            self.refused("there is no frame 2; the last is 1", "render", "t", "--frame", "2", "-o", "no.png")

    def test_check_judges_the_whole_frames_and_fails(self):
        Path("t").write_bytes(gxtrace.encode(frame(RED) + [crc(RED)] + frame(GREEN) + [crc(GREEN)] + IN_PARTS)[:-1])
        self.assertEqual(self.noted("check", "t", status=2), b"2 passed, 0 failed\n")

    def test_a_compressed_recording_cut_at_any_byte(self):
        path = FIXTURES / "bench" / "particles.gxtrace.zst"
        whole, packed = self.ds3d("render", path, "--raw").stdout, path.read_bytes()
        for size in random.Random(1).sample(range(len(packed) // 2, len(packed)), 4) + [len(packed) - 1]:
            result = self.ds3d("render", "-", "--raw", input=packed[:size])
            self.assertTrue(result.stdout and whole.startswith(result.stdout))
            self.assertIn(b"the last whole frame is %d\n" % (len(result.stdout) // (4 * PIXELS) - 1), result.stderr)

    def test_a_trace_with_no_whole_frame_is_refused(self):
        Path("t").write_bytes(gxtrace.encode(IN_PARTS)[:-1])
        for command in (["render", "--raw"], ["text"], ["cut"]):
            self.refused("truncated", *command, "t", "-o", "out")
        self.assert_files("t")

    def test_a_frame_that_is_too_long_to_leave_out_is_refused(self):
        self.trace(WHOLE + IN_PARTS[:3] + [(b"fill", bytes(17 << 20))], "t")
        self.refused("the last frame is partly drawn", "render", "t", "-o", "out.png")
        self.assert_files("t")


class ChecksumTest(CommandTest):
    def packed(self, records):
        """As ds3d itself compresses them."""
        self.ds3d("cut", self.trace(records), "--count", "2", "-o", "t.zst")
        return Path("t.zst").read_bytes()

    def test_no_flipped_bit_changes_a_picture(self):
        chance = random.Random(2)
        packed = self.packed(frame(RED) + frame(GREEN) + [(b"SPAN", bytes(1 << 18))])
        refusals = 0
        for bit in chance.sample(range(8 * len(packed)), 120):
            flipped = bytearray(packed)
            flipped[bit // 8] ^= 1 << bit % 8
            Path("t.zst").write_bytes(flipped)
            for chosen, right in (([], picture(RED) + picture(GREEN)), (["--frame", "0"], picture(RED))):
                Path("out").unlink(missing_ok=True)
                run = subprocess.run([DS3D, "render", "t.zst", "--raw", *chosen, "-o", "out"], capture_output=True)
                if run.returncode == 0:
                    self.assertTrue(Path("out").read_bytes() == right, bit)
                else:
                    self.assertEqual((run.returncode, Path("out").exists()), (2, False), bit)
                    refusals += 1
        self.assertGreater(refusals, 160)

    def test_a_command_that_stops_early_still_reaches_the_checksum(self):
        packed = self.packed([TRIANGLE, *frame(RED), (b"fill", bytes(17 << 20)), *frame(GREEN), *IN_PARTS])
        Path("t.zst").write_bytes(packed[:-1] + bytes([packed[-1] ^ 1]))
        for command in (
            ["render", "--frame", "0", "-o", "out"],
            ["cut", "-o", "out"],
            ["gltf", "-o", "out"],
            ["inspect"],
        ):
            self.assertEqual(self.refused("checksum", *command, "t.zst").stdout, b"")
            self.assert_files("t.gxtrace", "t.zst")
