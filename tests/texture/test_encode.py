"""ds3d texture encode."""

import math
import random
import struct
import unittest
import zlib
from pathlib import Path

from samples import BITS, FORMATS, chunk, halfwords, png
from texture_support import CLEAR, PINK, TextureTest, level, look, painted, read_picture, write_picture


def landscape(side=32):
    """Slopes, edges and grain, with a band that fades out."""
    grain = random.Random(1)
    return [
        [
            (x * 200 // side + grain.randrange(16), y * 255 // side, 200 * (x > y), min(255, y * 1024 // side))
            for x in range(side)
        ]
        for y in range(side)
    ]


def psnr(wanted, shown):
    pairs = [(a, b) for rows in zip(wanted, shown) for a, b in zip(*rows) if a[3] and b[3]]
    squares = sum(a[3] * (a[c] - b[c]) ** 2 for a, b in pairs for c in range(3))
    return 10 * math.log10(255**2 * 3 * sum(a[3] for a, _ in pairs) / squares)


class Encode(TextureTest):
    def encode(self, format_name, *options, picture="p.png"):
        """Returns the files by piece, and sets `shown` and `report`."""
        for old in Path().glob("t_*.bin"):
            old.unlink()
        arguments = [picture, "--format", format_name, "-o", "t", "--preview", "shown.png", *options]
        self.report = self.ds3d("texture", "encode", *arguments).stdout.decode()
        self.shown = read_picture("shown.png")
        return {path.name[2:5]: path.read_bytes() for path in sorted(Path().glob("t_*.bin"))}

    def test_files_preview_and_report_agree(self):
        rows = landscape()
        write_picture(rows)
        for name in FORMATS:
            files = self.encode(name)
            self.assertEqual(list(files), {"4x4": ["idx", "pal", "tex"], "direct": ["tex"]}.get(name, ["pal", "tex"]))
            self.assertEqual(len(files["tex"]), 128 * BITS[name])
            self.assertEqual(
                self.shown, self.exported("t_tex.bin", "t", "--format", name, "--size=32x32", "--transparent")
            )
            self.assertIn(f"PSNR {psnr(rows, self.shown):.2f} dB", self.report)
            self.assertIn(f"{sum(map(len, files.values()))} bytes in all", self.report)
            self.assertEqual(*([[pixel[3] >= 128 for pixel in row] for row in each] for each in (rows, self.shown)))
            self.assertEqual(files, self.encode(name))

    def test_what_a_format_can_hold_loses_nothing(self):
        source = random.Random(2)
        for name, count in (("pal4", 3), ("pal16", 15), ("pal256", 255), ("a3i5", 32), ("a5i3", 8), ("direct", 999)):
            looks = [CLEAR] + [look(colour) for colour in source.sample(range(32768), count)]
            rows = [source.choices(looks, k=32) for _ in range(32)]
            self.encode(name, picture=write_picture(rows))
            self.assertEqual(self.shown, rows, name)
            self.assertIn("none in colour, none in alpha", self.report)

    def test_4x4_uses_every_mode_and_shares_entries(self):
        def mixed(eighths):
            return (round(255 * (31 * eighths // 4) / 63), round(255 * (20 * (8 - eighths) // 4) / 63), 0, 255)

        listed = [look(colour) for colour in (0x7C00, 0x7FFF, 0x001F, 0x4210)]
        kinds = [listed[:3] + [CLEAR], [mixed(0), mixed(8), mixed(4), CLEAR], listed, list(map(mixed, (0, 8, 3, 5)))]
        rows = [[kinds[x // 4][(x + y * (y // 4)) % 4] for x in range(16)] for y in range(16)]
        files = self.encode("4x4", picture=write_picture(rows))
        self.assertEqual(self.shown, rows)
        self.assertEqual([index >> 14 for index in struct.unpack("<16H", files["idx"])], [0, 1, 2, 3] * 4)
        self.assertLessEqual(len(files["pal"]), 32)

    def test_its_own_4x4_output_comes_back_exactly_given_room(self):
        for model in ("hardware", "nominal"):
            self.encode("4x4", "--palette-limit=64", "--color-model", model, picture=write_picture(landscape()))
            first = self.shown
            self.encode("4x4", "--color-model", model, picture=write_picture(first))
            self.assertEqual(self.shown, first)

    def test_the_palette_limit_holds_and_more_colours_help(self):
        rows = landscape()
        write_picture(rows)
        for name in ("4x4", "pal256"):
            figures = []
            for limit in (2, 7, 30, 200):
                self.assertLessEqual(len(self.encode(name, "--palette-limit", str(limit))["pal"]), 2 * limit)
                figures.append(psnr(rows, self.shown))
            self.assertEqual(figures, sorted(figures))
            self.assertGreater(figures[-1], 32)
        self.refused("from 2 to 32768", "texture", "encode", "p.png", "--format=4x4", "-ot", "--palette-limit=1")

    def test_effort_buys_a_little_quality(self):
        rows = landscape()
        write_picture(rows)
        figures = []
        for effort in "15":
            self.encode("4x4", "--palette-limit", "32", "--effort", effort)
            figures.append(psnr(rows, self.shown))
        self.assertTrue(figures[1] - 2 < figures[0] < figures[1], figures)

    def test_a_fixed_palette_is_used_as_it_is(self):
        palette = halfwords(0x7FFF, 0x7C3F, 0x8000, 0x03E0)
        rows = painted([[look(0)] * 8] * 8, {(2, 2): PINK})
        write_picture(rows)
        for name in ("pal16", "a5i3", "4x4"):
            self.assertEqual(self.encode(name, "--fixed-palette", self.save(palette))["pal"], palette)
            self.assertEqual(self.shown, rows)
        self.refused("not a raw palette", "texture", "encode", "p.png", "--format=pal4", "-ot", "--fixed-palette=p.png")

    def test_dithering_keeps_the_mean(self):
        write_picture([[(64, 64, 64, 255)] * 32] * 32)
        self.save(halfwords(0, 0x7FFF))
        for name in ("pal4", "a3i5"):
            for options, mean in (([], 0), (["--dither"], 64)):
                self.encode(name, "--fixed-palette", "in", *options)
                self.assertAlmostEqual(sum(pixel[0] for row in self.shown for pixel in row) / 1024, mean, delta=8)

    def test_it_aims_at_the_colours_that_the_console_shows(self):
        write_picture([[(5, 5, 5, 255)] * 8] * 8)
        self.assertEqual(self.encode("direct")["tex"][:2], halfwords(0x8000))  # 0 is nearer than 12
        self.assertEqual(self.encode("direct", "--color-model", "nominal")["tex"][:2], halfwords(0x8421))

    def test_an_empty_picture(self):
        write_picture([[CLEAR] * 8] * 8)
        for name in FORMATS:
            self.encode(name)
            self.assertEqual(self.shown, [[CLEAR] * 8] * 8)

    def test_every_kind_of_png_gives_the_same_result(self):
        greys = [[level((3 * x + 5 * y) % 32) for x in range(16)] for y in range(16)]

        def rows(pixel):
            return [list(map(pixel, row)) for row in greys]

        plain, holed = rows(lambda v: (v, v, v, 255)), rows(lambda v: (v, v, v, 255) if v != 12 else (9, 8, 7, 0))
        palette = chunk(b"PLTE", bytes(255 - v for v in range(256) for _ in range(3)))
        profile = chunk(b"iCCP", b"odd\0\0" + zlib.compress(bytes(132))) + chunk(b"gAMA", struct.pack(">I", 100000))
        for same, data in (
            (plain, png(rows(lambda v: (v,)), 0)),
            (plain, png(rows(lambda v: (v,)), 0, 16)),
            (plain, png(rows(lambda v: (v, v, v)), 2, 16, profile)),
            (plain, png(rows(lambda v: (255 - v,)), 3, extra=palette, interlaced=True)),
            (plain, png(plain, extra=profile, interlaced=True)),
            (holed, png(rows(lambda v: (v, 255 * (v != 12))), 4, 16)),
            (holed, png(rows(lambda v: (v,)), 0, extra=chunk(b"tRNS", b"\0\x0c"))),
            (holed, png(rows(lambda v: (255 - v,)), 3, extra=palette + chunk(b"tRNS", b"\xff" * 243 + b"\0"))),
        ):
            for name in ("4x4", "pal16", "direct"):
                self.assertEqual(
                    self.encode(name, picture=self.save(data)), self.encode(name, picture=write_picture(same))
                )

    def test_bad_pictures_are_named(self):
        good = png(landscape())
        for data, cause in (
            (b"\xff\xd8\xff\xe0\0\x10JFIF", "it is a JPEG file"),
            (b"words", "not a PNG"),
            (good[:200], "ends early"),
            (good[:20] + b"\1" + good[21:], "CRC"),
            (png(landscape()[:20]), "32x20, but a texture's sides are powers of two"),
            (png([[CLEAR] * 2048]), "no texture has a side over 1024"),
        ):
            self.refused(cause, "texture", "encode", self.save(data, "p.png"), "--format", "pal16", "-o", "t")
            self.assert_files("p.png")

    def test_padding(self):
        self.encode("pal4", "--pad", picture=write_picture([[look(1), PINK]] * 9))
        self.assertEqual(self.shown, [[look(1)] + [PINK] * 7] * 16)


if __name__ == "__main__":
    unittest.main()
