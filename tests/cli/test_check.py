"""ds3d check: what counts, what a failure says, and what bad input is told."""

import os
import pty
import subprocess
import time
from pathlib import Path

import gxtrace
from support import DS3D, GREEN, RED, VBLK, CommandTest, crc, frame, picture, read_png, words

GOOD = frame(RED) + [crc(RED)] + frame(GREEN) + [(b"PIXL", picture(GREEN))]
WRONG_READ = (b"READ", words(0x14000320, 62, 0xFF))  # RDLINES_COUNT is 63 before a swap


def speckled():
    """A red frame whose expectation has two green pixels, at (5, 1) and (0, 2)."""
    expected = bytearray(picture(RED))
    for at in (256 + 5, 512):
        expected[4 * at : 4 * at + 4] = words(GREEN[1])
    return [(b"NAME", b"speckled")] + frame(RED) + [(b"PIXL", expected), crc(GREEN)]


class VerdictTest(CommandTest):
    def test_frames_are_counted_across_traces(self):
        self.assertEqual(self.lines("check", self.trace(GOOD), "t.gxtrace"), ["4 passed, 0 failed"])

    def test_a_wrong_picture_is_described_and_counts_once(self):
        self.assertEqual(
            self.lines("check", self.trace(GOOD + speckled() + GOOD), status=1),
            [
                't.gxtrace: frame 2 "speckled": 2 pixels differ; '
                "the first, at (5, 1), is rgba(63, 0, 0, 31), expected rgba(0, 63, 0, 31)",
                "4 passed, 1 failed",
            ],
        )

    def test_a_wrong_crc_fails(self):
        lines = self.lines("check", self.trace(frame(RED) + [(b"FCRC", words(0xABC))]), status=1)
        self.assertRegex(lines[0], "frame 0: the CRC is [0-9A-F]{8}, expected 00000ABC")

    def test_reads_count_towards_the_next_frame_or_else_the_last(self):
        cases = [
            ([VBLK, WRONG_READ, VBLK, VBLK], "frame 1: the 8-bit read of 0x04000320", "2 passed, 1 failed"),
            ([VBLK, VBLK, WRONG_READ], "frame 1: the 8-bit read", "1 passed, 1 failed"),
            (
                [WRONG_READ, VBLK, WRONG_READ],
                "expected 0x0000003E under mask 0x000000FF (the first of 2)",
                "0 passed, 1",
            ),
            ([WRONG_READ], "frame 0", "0 passed, 1 failed"),
            ([(b"SIGS", words(4)), VBLK], "the signals at offset 8 are 2, expected 4", "0 passed, 1 failed"),
        ]
        for records, failure, total in cases:
            lines = self.lines("check", self.trace(records), status=1)
            self.assertIn(failure, lines[0])
            self.assertIn(total, lines[1])

    def test_a_mask_hides_bits(self):
        self.ds3d("check", self.trace([(b"READ", words(0x14000320, 62, 0xFE)), VBLK]))

    def test_frames_with_no_expectation_are_pointed_out(self):
        self.assertIn(b"2 of the frames had no expectation", self.ds3d("check", self.trace(GOOD + [VBLK] * 2)).stderr)

    def test_a_trace_with_nothing_to_check_fails(self):
        self.trace(GOOD, "good")
        for records, lack in (([], "frames"), (frame(RED) * 2, "expectations")):
            result = self.refused(f"nothing to check: the trace has no {lack}", "check", self.trace(records), "good")
            self.assertEqual(result.stdout, b"2 passed, 0 failed\n")
        self.assertEqual(self.lines("check", self.trace([(b"SIGS", words(2))])), ["1 passed, 0 failed"])

    def test_a_name_stays_text(self):
        name = "é\033[2J\n\u009b%s" + "é" * 200
        lines = self.lines("check", self.trace([(b"NAME", name.encode()), WRONG_READ, VBLK]), status=1)
        self.assertRegex(lines[0], r'frame 0 "é\?\[2J\?\?%sé+": ')

    def test_diff_shows_expected_actual_and_difference(self):
        self.ds3d("check", "--diff", "out", self.trace(GOOD + speckled()), status=1)
        self.assertEqual(os.listdir("out"), ["1-t-frame-2.png"])
        row = read_png("out/1-t-frame-2.png")[1]
        self.assertEqual(row[5::256], [(0, 255, 0, 255), (255, 0, 0, 255), (255, 0, 255, 255)])
        self.assertEqual(row[6::256], [(255, 0, 0, 255), (255, 0, 0, 255), (60, 0, 0, 255)])

    def test_diff_keeps_a_picture_for_each_wrong_expectation(self):
        self.ds3d("check", "--diff", "out", self.trace(speckled() + [(b"PIXL", picture(GREEN))]), status=1)
        self.assertEqual(sorted(os.listdir("out")), ["1-t-frame-0-2.png", "1-t-frame-0.png"])

    def test_diff_leaves_no_folder_for_a_trace_that_cannot_be_read(self):
        self.refused("gone: No such file", "check", "--diff", "out", "gone")
        self.assert_files()

    def test_long_work_shows_progress_on_a_terminal(self):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        os.set_blocking(terminal, False)
        with subprocess.Popen(
            [DS3D, "check", "-"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=device
        ) as run:
            run.stdin.write(gxtrace.HEADER)
            shown = b""
            for _ in range(600):
                run.stdin.write(gxtrace.encode(GOOD)[len(gxtrace.HEADER) :])
                try:
                    shown = os.read(terminal, 100)
                    break
                except BlockingIOError:
                    time.sleep(0.05)
        os.close(device)
        self.assertRegex(shown, rb"\rframe \d+ of standard input")


class InputTest(CommandTest):
    def test_content_and_not_the_name_says_whether_it_is_compressed(self):
        plain = gxtrace.encode(GOOD)
        packed = gxtrace.compress(plain)
        skippable = words(0x184D2A50, 0)
        for data in (plain, packed, skippable + gxtrace.compress(plain[:50]) + gxtrace.compress(plain[50:])):
            for name in ("a.gxtrace", "b c.gxtrace.zst"):
                Path(name).write_bytes(data)
                self.assertEqual(self.lines("check", name), ["2 passed, 0 failed"])
            self.assertEqual(self.lines("check", "-", input=data), ["2 passed, 0 failed"])

    def test_bad_input_names_the_file_the_offset_and_the_cause(self):
        plain = gxtrace.encode(GOOD)
        packed = gxtrace.compress(plain)
        huge_window = words(0xFD2FB528) + bytes([0, (28 - 10) << 3, 1, 0, 0])
        cases = [
            (b"", "bad: offset 0: not a trace: the file is empty"),
            (b"GXTR" + words(2), "bad: offset 4: version 2 is newer"),
            (plain[:20], "bad: offset 8: truncated: the file ends inside a WRIT record"),
            (gxtrace.compress(plain[:20]), "bad: offset 8 (uncompressed): truncated"),
            (packed[:20], "truncated: the compressed data ends early"),
            (packed[:-1] + bytes([packed[-1] ^ 1]), "checksum"),
            (packed + b"junk after it", "cannot decompress"),
            (huge_window, "window is past the limit of 128 MiB"),
        ]
        for data, message in cases:
            with self.subTest(message):
                Path("bad").write_bytes(data)
                self.refused(message, "check", "bad")
                self.refused(message, "render", "bad", "-o", "out.png")
                self.assert_files("bad")

    def test_a_file_that_cannot_be_read_does_not_stop_the_others(self):
        os.mkdir("folder")
        result = self.refused("gone: No such file", "check", "gone", "folder", self.trace(GOOD))
        self.assertIn(b"folder: Is a directory", result.stderr)
        self.assertEqual(result.stdout, b"2 passed, 0 failed\n")
