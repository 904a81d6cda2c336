"""ds3d render --scale, --extra-columns, --whole-pixels and --texture-pack."""

import os
import unittest
from pathlib import Path

from support import FIXTURES, RACER, RED, CommandTest, frame, read_png

SPRITES = FIXTURES / "bench" / "sprites.gxtrace.zst"


class Enlarging(CommandTest):
    def raw(self, trace, *options):
        return self.ds3d("render", trace, "--frame", "2", "--raw", *options).stdout

    def export(self):
        self.ds3d("texture", "export", SPRITES, "-o", "pack")
        return sorted(Path("pack").glob("*.png"))

    def test_the_size_follows_scale_and_columns(self):
        self.ds3d("render", self.trace(frame(RED)), "--scale", "2", "--extra-columns", "43", "-o", "wide.png")
        rows = read_png("wide.png")
        self.assertEqual((len(rows[0]), len(rows)), (684, 384))
        self.assertEqual(rows[-1][-1], (255, 0, 0, 255))

    def test_threads_change_no_pixel(self):
        options = ["--scale", "3", "--extra-columns", "9"]
        self.assertTrue(self.raw(RACER, *options) == self.raw(RACER, *options, "--threads", "5"))

    def test_extra_columns_show_more_of_the_scene(self):
        row = 150 * 4 * 342
        left = self.raw(RACER, "--extra-columns", "43")[row : row + 4 * 40]
        self.assertGreater(len({left[at : at + 4] for at in range(0, len(left), 4)}), 5)

    def test_whole_pixels_move_vertices(self):
        self.assertFalse(self.raw(RACER, "--scale", "2") == self.raw(RACER, "--scale", "2", "--whole-pixels"))

    def test_limits(self):
        for option, value in ("--scale", "0"), ("--scale", "9"), ("--scale", "2.5"), ("--extra-columns", "128"):
            self.refused(option, "render", RACER, option, value, "-o", "x.png")
        self.refused("needs --scale 2", "render", RACER, "--texture-pack", ".", "-o", "x.png")
        self.assert_files()

    def test_a_pack_is_used_whatever_the_case_of_its_names(self):
        self.ds3d("render", self.trace(frame(RED)), "-o", "red.png")
        for path in self.export():
            path.unlink()
            os.link("red.png", path.with_name(path.name.upper()))
        pixels = self.raw(SPRITES, "--scale", "2", "--texture-pack", "pack")
        self.assertEqual((set(pixels[1::4]), set(pixels[2::4])), ({0}, {0}))

    def test_bad_packs(self):
        command = ["render", SPRITES, "--scale", "2", "-o", "x.png", "--texture-pack"]
        self.refused("absent: No such file", *command, "absent")
        self.refused("no picture there is named by a texture's hash", *command, ".")
        paths = self.export()
        os.link(paths[0], paths[0].with_suffix(".PNG"))
        self.refused("both replace the same texture", *command, "pack")
        paths[0].with_suffix(".PNG").unlink()
        paths[0].write_bytes(b"\xff\xd8\xff")
        self.refused(f"{paths[0]}: it is a JPEG file", *command, "pack")
        self.assert_files("pack")


if __name__ == "__main__":
    unittest.main()
