"""ds3d cut: the frames keep their pixels, their expectations and the commands that made them."""

import json

import gxtrace
from support import FIXTURES, GREEN, PIXELS, RACER, RED, CommandTest, crc, frame

FRAME_BYTES = 4 * PIXELS


class CutTest(CommandTest):
    def assert_cuts(self, path, ranges):
        whole = self.ds3d("render", path, "--raw").stdout
        for first, count in ranges or [(first, 1) for first in range(len(whole) // FRAME_BYTES)]:
            with self.subTest(path=str(path), first=first):
                self.ds3d("cut", path, "--frame", str(first), "--count", str(count), "-o", "cut.gxtrace")
                pixels = self.ds3d("render", "cut.gxtrace", "--raw").stdout
                self.assertTrue(pixels == whole[first * FRAME_BYTES : (first + count) * FRAME_BYTES])
                if any(tag in (b"FCRC", b"PIXL", b"READ", b"SIGS") for tag, _ in gxtrace.read("cut.gxtrace")):
                    self.assertEqual(self.lines("check", "cut.gxtrace")[-1], f"{count} passed, 0 failed")

    def test_ranges(self):
        self.assert_cuts(RACER, [(0, 10), (1, 1), (4, 3), (9, 1)])

    def test_textures_that_change_between_frames(self):
        self.assert_cuts(FIXTURES / "bench" / "sprites.gxtrace.zst", [(5, 2)])

    def test_every_frame_of_recordings_and_timed_traces(self):
        for path in [*FIXTURES.glob("recorded/*.zst"), FIXTURES / "timed" / "07-swap.gxtrace.zst"]:
            self.assert_cuts(path, None)

    def test_a_list_that_is_shown_again_keeps_its_commands(self):
        lists = [f"FIFO\nCOLOR {red},0,0\nVTX_10 0 0 0\nSWAP_BUFFERS auto z\nMTX_STORE {red}\nVBLK\n" for red in (1, 2)]
        self.ds3d("assemble", "-", "-o", "t.gxtrace", input=f"DS3D_TEXT 1\n{''.join(lists)}VBLK\nVBLK".encode())
        self.ds3d("cut", "t.gxtrace", "--frame", "3", "-o", "cut.gxtrace")
        text = self.ds3d("text", "cut.gxtrace").stdout.decode()
        self.assertIn("COLOR 2,0,0", text)
        self.assertNotIn("COLOR 1,0,0", text)

    def test_a_cut_has_every_command_of_its_frame_and_a_line_for_each(self):
        def commands(*arguments):
            return json.loads(self.ds3d("inspect", *arguments, "--commands", "--json").stdout)["commands"]

        self.ds3d("cut", RACER, "--frame", "6", "-o", "cut.gxtrace")
        found = commands("cut.gxtrace")
        wanted = commands(RACER, "--frame", "6")
        self.assertEqual([each["name"] for each in found], [each["name"] for each in wanted])
        labels = {
            line.split()[0]: line.split()[1].rstrip(";") for line in self.lines("text", "cut.gxtrace") if line[0] == "@"
        }
        self.assertEqual([labels[f"@{each['offset']}"] for each in found], [each["name"] for each in found])

    def test_names_and_expectations_go_with_their_frames(self):
        named = [(b"NAME", b"a"), *frame(RED), crc(RED), (b"NAME", b"b"), *frame(GREEN), crc(GREEN), (b"NAME", b"c")]
        cut = self.ds3d("cut", "-", "--frame", "1", input=gxtrace.encode(named + frame(RED) + [crc(RED)])).stdout
        kept = [record for record in gxtrace.decode(cut) if record[0] in (b"NAME", b"FCRC")]
        self.assertEqual(kept, [(b"NAME", b"b"), crc(GREEN)])

    def test_frames_that_are_not_there(self):
        self.refused("there is no frame 10; the last is 9", "cut", RACER, "--frame", "10", "-o", "cut.gxtrace")
        self.refused("no frame 11; the last is 9", "cut", RACER, "--frame", "9", "--count", "3", "-o", "cut.gxtrace")
        self.refused("--count: '0'", "cut", RACER, "--count", "0", "-o", "cut.gxtrace")
        self.assert_files()
