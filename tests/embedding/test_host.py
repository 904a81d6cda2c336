"""The example host, named by $HOST, shows the frames that `ds3d render` does, whatever else it is doing."""

import os
import re
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

DS3D, HOST = os.environ["DS3D"], os.environ["HOST"]
TRACES = Path(__file__).resolve().parent.parent / "traces"
STALLING = TRACES / "timed" / "04-polygon-setup.gxtrace.zst"
FRAME_BYTES = 256 * 192 * 4


def scene(name):
    return TRACES / "bench" / f"{name}.gxtrace.zst"


def rendered(trace):
    raw = subprocess.check_output([DS3D, "render", "--raw", trace])
    return [zlib.crc32(raw[at : at + FRAME_BYTES]) for at in range(0, len(raw), FRAME_BYTES)]


def play(*arguments):
    """The number and CRC of each frame shown, and the counts of bursts, stalls and interrupts."""
    *lines, summary = subprocess.check_output([HOST, *arguments], text=True).splitlines()
    frames = [re.fullmatch(r"frame (\d+): CRC (\w+)", line).groups() for line in lines]
    return [(int(number), int(crc, 16)) for number, crc in frames], list(map(int, re.findall(r"\d+", summary)))


class HostTest(unittest.TestCase):
    def test_it_shows_every_frame(self):
        for trace in [scene("racer"), scene("sprites"), STALLING, TRACES / "features" / "66-no-swap.gxtrace.zst"]:
            with self.subTest(trace.name):
                self.assertEqual(play(trace)[0], list(enumerate(rendered(trace))))

    def test_it_meets_bursts_stalls_and_interrupts(self):
        bursts, _, interrupts = play(scene("racer"))[1]
        self.assertGreater(bursts, 100)
        self.assertGreater(play(STALLING)[1][1], 100)
        self.assertEqual(interrupts, 10)

    def test_rewinding_shows_the_same_frames_again(self):
        expected = rendered(scene("sprites"))
        numbers = [0, 1, 2, 3, 4, 2, 3, 4, 5, 6, 7, 8, 9]
        self.assertEqual(play("--rewind", "6", scene("sprites"))[0], [(n, expected[n]) for n in numbers])

    def test_a_recording_from_mid_game_holds_a_rewind(self):
        expected = rendered(scene("sprites"))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "game.gxtrace"
            play("--record", path, "--from", "4", "--rewind", "6", scene("sprites"))
            # Frame 5 begins, but the rewind comes before it is shown.
            self.assertEqual(rendered(path), [expected[n] for n in [4, 5, 2, 3, 4, 5, 6, 7, 8, 9]])
            verdict = subprocess.run([DS3D, "check", path], capture_output=True, text=True, check=True)
            self.assertEqual(verdict.stdout.splitlines()[-1], "10 passed, 0 failed")

    def test_it_refuses_what_it_cannot_do_and_leaves_no_file(self):
        cases = [
            ([TRACES / "recorded" / "town.gxtrace.zst"], "no game could do what its STAT record says"),
            (["--from", "10", scene("racer")], "there is no frame 10"),
        ]
        for arguments, message in cases:
            with tempfile.TemporaryDirectory() as folder:
                command = [HOST, "--record", Path(folder) / "game.gxtrace", *arguments]
                result = subprocess.run(command, capture_output=True, text=True)
                self.assertEqual((result.returncode, os.listdir(folder)), (2, []))
                self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()
