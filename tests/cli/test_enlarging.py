"""ds3d render --scale, --extra-columns, --whole-pixels, --filter, --outline and --texture-pack."""

import os
import struct
import unittest
from pathlib import Path

from support import FIXTURES, GREEN, RACER, RED, CommandTest, frame, png, read_png

SPRITES = FIXTURES / "bench" / "sprites.gxtrace.zst"
FADE = Path(__file__).resolve().with_name("wide-fade.txt")  # a grey floor, and a black quad over it in three steps
WHITE = 0x1F3F3F3F

# A quad over the middle half of the screen, in each direction.
QUAD = """
VIEWPORT x1=0 y1=0 x2=255 y2=191
CLEAR_DEPTH 0x7FFF
CLEAR_COLOR color=0,0,0 alpha=31 id=63
POLYGON_ATTR alpha=31 id=1 mode=modulate back=1 front=1 depth_test=less
BEGIN_VTXS quads
COLOR 31,31,31
TEXCOORD 0 0
VTX_16 -0.5 0.5 0
TEXCOORD 0 8
VTX_16 -0.5 -0.5 0
TEXCOORD 8 8
VTX_16 0.5 -0.5 0
TEXCOORD 8 0
VTX_16 0.5 0.5 0
SWAP_BUFFERS sort=auto depth=z
VBLK
"""
OUTLINED = "DISP3DCNT edge_marking=1 fog_shift=0\nEDGE_COLOR[0] 31,0,0\n"

# 8 x 8 texels of a 256-colour palette: entry 0 on the left, and entry 1 on the right.
TEXTURED = f"""
DISP3DCNT textures=1 fog_shift=0
TEXIMAGE_PARAM address=0 format=pal256 width=8 height=8 transform=none
TEXM 0
DATA {'0000000001010101' * 8}
"""


def palette(level):
    """Grey and red, faded to so many 31sts."""
    return f"PALM 0\nCOLORS {level},{level},{level} {level},0,0\n"


class Enlarging(CommandTest):
    def raw(self, trace, *options):
        return self.ds3d("render", trace, "--frame", "2", "--raw", *options).stdout

    def assembled(self, *parts):
        Path("t.txt").write_text("".join(["DS3D_TEXT 1\n", *parts]))
        self.ds3d("assemble", "t.txt", "-o", "t.gxtrace")
        return "t.gxtrace"

    def rows(self, trace, width, *options):
        return list(struct.iter_unpack(f"<{width}I", self.ds3d("render", trace, "--raw", *options).stdout))

    def export(self):
        self.ds3d("texture", "export", SPRITES, "-o", "pack")
        return sorted(Path("pack").glob("*.png"))

    def test_the_size_follows_scale_and_columns(self):
        self.ds3d("render", self.trace(frame(RED)), "--scale", "2", "--extra-columns", "43", "-o", "wide.png")
        rows = read_png("wide.png")
        self.assertEqual((len(rows[0]), len(rows)), (684, 384))
        self.assertEqual(rows[-1][-1], (255, 0, 0, 255))

    def test_unequal_scales_stretch_the_picture(self):
        trace = self.assembled(QUAD)
        for text, across, down in ("4x3", 4, 3), ("1X2", 1, 2), ("3×1", 3, 1):
            with self.subTest(text):
                rows = self.rows(trace, 256 * across, "--scale", text)
                self.assertEqual(len(rows), 192 * down)
                self.assertEqual(rows[96 * down].count(WHITE), 128 * across)
                self.assertEqual([row[128 * across] for row in rows].count(WHITE), 96 * down)

    def test_two_equal_scales_are_one(self):
        self.assertTrue(self.raw(RACER, "--scale", "2x2") == self.raw(RACER, "--scale", "2"))
        self.assertTrue(self.raw(RACER, "--scale", "1x1") == self.raw(RACER))

    def test_a_change_in_mid_frame_keeps_its_row_at_unequal_scales(self):
        trace = self.assembled(TEXTURED, palette(31), QUAD.replace("VBLK", "LTCH\nDRAW 100"), palette(0), "DRAW 192\n")
        column = [row[2 * 80] for row in self.rows(trace, 512, "--scale", "2x3")]
        self.assertEqual([y for y, pixel in enumerate(column) if pixel == WHITE], list(range(3 * 48, 3 * 100)))

    def test_an_outline_is_as_thick_as_asked_or_else_a_native_pixel(self):
        trace = self.assembled(OUTLINED, QUAD)
        for options, thickness in ([], 4), (["--outline", "1"], 1), (["--outline", "6"], 6):
            with self.subTest(thickness):
                rows = self.rows(trace, 1024, "--scale", "4", *options)
                self.assertEqual(rows[4 * 96].count(RED[1]), 2 * thickness)
                self.assertEqual([row[4 * 128] for row in rows].count(RED[1]), 2 * thickness)

    def test_the_filter_blends_between_texels(self):
        trace = self.assembled(TEXTURED, palette(31), QUAD)
        plain, filtered = (self.rows(trace, 512, "--scale", "2", *more)[192][128:384] for more in ([], ["--filter"]))
        self.assertEqual(set(plain), {WHITE, RED[1]})
        self.assertGreater(len(set(filtered)), 4)

    def test_threads_change_no_pixel(self):
        for options in ["--scale", "3", "--extra-columns", "9"], ["--scale", "2x3", "--filter", "--outline", "1"]:
            self.assertTrue(self.raw(RACER, *options) == self.raw(RACER, *options, "--threads", "5"))

    def test_extra_columns_show_more_of_the_scene(self):
        row = 150 * 4 * 342
        left = self.raw(RACER, "--extra-columns", "43")[row : row + 4 * 40]
        self.assertGreater(len({left[at : at + 4] for at in range(0, len(left), 4)}), 5)

    def test_a_fade_darkens_the_extra_columns_as_it_does_the_screen(self):
        self.ds3d("assemble", FADE, "-o", "fade.gxtrace")
        floors = [
            self.rows("fade.gxtrace", 684, "--frame", k, "--scale", "2", "--extra-columns", "43")[380] for k in "012"
        ]
        self.assertEqual([len(set(row)) for row in floors], [1, 1, 1])
        self.assertTrue(floors[0][0] & 63 > floors[1][0] & 63 > floors[2][0] & 63 == 0)

    def test_whole_pixels_move_vertices(self):
        self.assertFalse(self.raw(RACER, "--scale", "2") == self.raw(RACER, "--scale", "2", "--whole-pixels"))

    def test_limits(self):
        for option, value in ("--scale", "0"), ("--scale", "9"), ("--scale", "2.5"), ("--extra-columns", "128"):
            self.refused(option, "render", RACER, option, value, "-o", "x.png")
        for value in "4x", "x3", "4x0", "4x9", "9x4", "4x3x2", "4x+3", "4 x 3", "4:3", "4×", "", "4x4294967297":
            self.refused(f"--scale: '{value}' is not", "render", RACER, "--scale", value, "-o", "x.png")
        for value in "0", "9", "thin":
            self.refused(f"--outline: '{value}'", "render", RACER, "--scale", "2", "--outline", value, "-o", "x.png")
        self.assert_files()

    def test_options_that_need_an_enlarged_picture(self):
        for option in ["--texture-pack", "."], ["--filter"], ["--outline", "1"]:
            for native in [], ["--scale", "1x1"]:
                result = self.refused("needs --scale 2", "render", RACER, *option, *native, "-o", "x.png")
                self.assertIn(option[0], result.stderr.decode())
        self.assert_files()
        self.raw(RACER, "--filter", "--outline", "1", "--extra-columns", "1")

    def green_pack(self, trace):
        """Replaces the textures of the trace as it stands."""
        self.ds3d("texture", "export", trace, "-o", "pack")
        for path in Path("pack").glob("*.png"):
            self.ds3d("render", self.trace(frame(GREEN), "green.gxtrace"), "-o", path)
        return "--texture-pack", "pack"

    def test_either_scale_is_enough_for_a_pack(self):
        trace = self.assembled(TEXTURED, palette(31), QUAD)
        pack = self.green_pack(trace)
        self.assertEqual(self.rows(trace, 256, "--scale", "1x2", *pack)[192][100], GREEN[1])
        self.assertEqual(self.rows(trace, 512, "--scale", "2x1", *pack)[96][200], GREEN[1])

    def test_a_filtered_pack_is_averaged_where_it_is_minified(self):
        trace = self.assembled(TEXTURED, palette(31), QUAD)
        options = ["--scale", "2", *self.green_pack(trace)]
        stripes = b"\0" + b"\0\0\0\xff\xff\0\0\xff" * 500  # black and red, a pixel each
        for path in Path("pack").glob("*.png"):
            path.write_bytes(png(1000, 1000, stripes * 1000))
        plain, filtered = (self.rows(trace, 512, *options, *more)[192][128:384] for more in ([], ["--filter"]))
        self.assertEqual({pixel & 63 for pixel in plain}, {0, 63})
        self.assertLessEqual({pixel & 63 for pixel in filtered}, {31, 32})

    def test_one_frame_of_a_fade_shows_the_pack_as_the_whole_trace_does(self):
        options = ["--scale", "2", *self.green_pack(self.assembled(TEXTURED, palette(31), QUAD))]
        trace = self.assembled(TEXTURED, *(palette(level) + QUAD for level in (31, 24, 16)))
        self.ds3d("render", trace, *options, "-o", "%d.png")
        self.ds3d("render", trace, *options, "-o", "last.png")
        self.ds3d("render", trace, *options, "--frame", "2", "-o", "chosen.png")
        red, green, *_ = read_png("2.png")[192][160]
        self.assertGreater(green, red + 64)
        for name in "last.png", "chosen.png":
            self.assertTrue(Path(name).read_bytes() == Path("2.png").read_bytes(), name)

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
