"""ds3d texture list and export."""

import os
import struct
import unittest
from pathlib import Path

from samples import Texture, all_formats, halfwords, lz, mdl0, narc, nitro, nsbtx, tex0
from texture_support import CLEAR, TextureTest, look, read_indexed, read_picture, stripes

RED, GREEN, BLUE, WHITE = 0x001F, 0x03E0, 0x7C00, 0x7FFF


def ramp(colour):
    return halfwords(colour, *range(1, 8))


class Export(TextureTest):
    def test_each_format_decodes_by_the_hardware_rules(self):
        red, green, blue, white = map(look, (RED, GREEN, BLUE, WHITE))
        cases = [
            ("a3i5", b"\xe0\x41\x02", False, [red, (0, 255, 0, 74), CLEAR]),
            ("pal4", b"\xe4", False, [red, green, blue, white]),
            ("pal16", b"\x10\x23", True, [CLEAR, green, white, blue]),
            ("pal256", b"\x00\x03", False, [red, white]),
            ("a5i3", b"\xf8\x81\x02", False, [red, (0, 255, 0, 132), CLEAR]),
            ("direct", halfwords(0x8000 | BLUE, RED), False, [blue, CLEAR]),
            ("4x4", b"\xe4\0\0\0\xe4", False, [(251, 0, 0, 255), (0, 251, 0, 255), (154, 93, 0, 255)]),
        ]
        for name, texels, hides_zero, expected in cases:
            with self.subTest(name):
                size = {"pal4": 16, "pal16": 32, "4x4": 16, "direct": 128}.get(name, 64)
                indices = halfwords(0xC000, 0, 0, 0) if name == "4x4" else b""
                one = Texture("t", name, 8, 8, texels.ljust(size, b"\0"), indices, hides_zero)
                rows = self.exported(self.save(nsbtx([one], {"t": halfwords(RED, GREEN, BLUE, WHITE)})), "t")
                self.assertEqual(rows[0][: len(expected)], expected)

    def test_nominal_colours(self):
        self.save(nsbtx([stripes("t", [1])], {"t": ramp(0)}))
        self.assertEqual(self.exported("in", "t")[0][0], (12, 0, 0, 255))
        self.assertEqual(self.exported("in", "t", "--color-model", "nominal")[0][0], (8, 0, 0, 255))

    def test_an_indexed_png_keeps_the_palette_in_order(self):
        colours = [WHITE, RED, RED, BLUE, 5, 6, 7, 8]
        self.exported(self.save(nsbtx([stripes("t", [2, 1, 0])], {"t": halfwords(*colours)})), "t")
        palette, rows = read_indexed("pictures/t.png")
        self.assertEqual(palette, list(map(look, colours)))
        self.assertEqual([row[0] for row in rows[:3]], [2, 1, 0])

    def test_wrappers_are_recognised_by_content(self):
        plain = all_formats()
        expected = self.exported(self.save(plain), "4x4")
        for data in (lz(plain), lz(plain, 0x11), b"LZ77" + lz(plain), lz(narc([b"\x10text", lz(plain, 0x11)]))):
            self.assertEqual(self.exported(self.save(data, "wrapped.png"), "4x4"), expected)

    def test_palettes_are_paired_by_the_surest_rule(self):
        palettes = {
            "x": ramp(1),
            "a": ramp(2),
            "a_pl": ramp(3),
            "b": ramp(4),
            "zed_1": ramp(5),
            "c": halfwords(*[6] * 4),
        }
        textures = [stripes(name, [0, k + 2]) for k, name in enumerate(["a", "b", "b.12", "zed", "c"])]
        self.save(nsbtx(textures, palettes))
        lines = self.lines("texture", "export", "in", "-o", "out")
        expected = ["a_pl (the texture's name plus _pl)", "b (the texture's name)", "b (the texture's name without"]
        for line, text in zip(lines, expected + ["zed_1 (a guess)", "x (a guess)"], strict=True):
            self.assertIn(f"palette {text}", line)

    def test_materials_outrank_names(self):
        model, block = mdl0([("t", "green"), ("t", "blue")]), tex0(
            [stripes("t", [0])], {"t_pl": ramp(RED), "green": ramp(GREEN), "blue": ramp(BLUE)}
        )
        self.save(nitro(model), "a.nsbmd")
        for file, options in (
            (self.save(nitro(model, block), "both"), []),
            (self.save(narc([nitro(mdl0([("t", "t_pl")])), nitro(model), nitro(block)]), "archive"), []),
            (self.save(nitro(block), "a.nsbtx"), []),
            (self.save(nitro(block), "apart"), ["--materials", "a.nsbmd"]),
        ):
            self.assertEqual(self.exported(file, "t", *options)[0][0], look(GREEN), file)
            self.assertIn("green, blue (from the model's", self.lines("texture", "list", file, *options)[1])

    def test_another_palette_or_all(self):
        self.save(nsbtx([stripes("t", [0, 5])], {"t": ramp(RED), "cold": ramp(BLUE), "short": halfwords(1, 2, 3, 4)}))
        self.assertEqual(self.exported("in", "t", "--palette", "cold")[0][0], look(BLUE))
        self.ds3d("texture", "export", "in", "-o", "all", "--all-palettes")
        self.assertEqual(sorted(os.listdir("all")), ["t+cold.png", "t+t.png", "t.png"])
        self.assertEqual(read_picture("all/t+cold.png")[0][0], look(BLUE))
        self.refused("has 4 colours, and texture t needs 6", "texture", "export", "in", "t", "-ox", "--palette=short")
        self.refused("no texture can take", "texture", "export", "in", "-o", "x", "--palette", "warm")

    def test_a_texture_with_no_palette_is_still_exported(self):
        self.save(nsbtx([stripes("t", [0, 15])], {}))
        self.assertEqual([row[0] for row in self.exported("in", "t")[:2]], [look(0), look(WHITE)])

    def test_names_stay_in_the_folder_and_apart(self):
        names = ["../up", "/root", "a\\b", "Sign", "sign", "SIGN", "", "..", "con", "-o", "\x1b[2J\xe9", "sign~2"]
        self.save(nsbtx([stripes(name, [k]) for k, name in enumerate(names)], {"p": halfwords(*range(16))}))
        output = self.ds3d("texture", "export", "in", "-o", "out").stdout
        self.assert_files("in", "out")
        self.assertNotIn(b"\x1b", output)
        stems = ["%2E.%2Fup", "%2Froot", "a%5Cb", "Sign", "sign~2", "SIGN~3", "%00", "%2E.", "%63on", "%2Do"]
        for entry, stem in enumerate(stems + ["%1B[2J%E9", "sign%7E2"]):
            self.assertEqual(read_picture(f"out/{stem}.png")[0][0], look(entry))

    def test_equal_names_in_an_archive_get_their_member_numbers(self):
        members = [nsbtx([stripes("t", [0]), stripes(own, [1])], {"p": ramp(RED)}) for own in "ab"]
        self.ds3d("texture", "export", self.save(narc([members[0], b"x", members[1]])), "-o", "out")
        self.assertEqual(sorted(os.listdir("out")), ["0-t.png", "2-t.png", "a.png", "b.png"])
        self.refused("such as 0-t or 2-t", "texture", "export", "in", "t", "-o", "out")

    def test_raw_data_at_any_offset(self):
        self.save(b"abc" + ramp(RED) + stripes("", [0, 2]).texels, "rom.nds")
        raw = ["--format", "pal16", "--size", "8x8", "--palette-offset", "3"]
        rows = self.exported("rom.nds", "rom", *raw, "--offset", "0x13")
        self.assertEqual([row[0] for row in rows[:2]], [look(RED), look(2)])
        self.refused("32 bytes of texels at offset 20 run past", "texture", "list", "rom.nds", *raw, "--offset=20")
        self.refused("powers of two", "texture", "list", "rom.nds", "--format=pal4", "--size=8x12")
        self.refused("needs its indices", "texture", "list", "rom.nds", "--format=4x4", "--size=8x8")

    def test_damage_is_named(self):
        good = all_formats()

        def with_word(at, value):
            return good[:at] + struct.pack("<I", value) + good[at + 4 :]

        for data, cause in (
            (b"", "the file is empty"),
            (b"hello", "not an NSBTX"),
            (good[:-1], "truncated: it has"),
            (with_word(24, 1 << 30), "block 0 runs past"),
            (with_word(20 + 0x14, 1 << 30), "area of texels lies outside"),
            (with_word(20 + 0x34, 0xFFF0), "dictionary of palettes"),
            (with_word(20 + 0x3C + 44, 0x0400FFFF), "texture a3i5 runs past"),
            (lz(good)[:-9], "the LZ data ends"),
            (lz(good)[:13] + b"\x80\x0f\xff", "before the first byte"),
            (narc([b"", good[:-4]]), "member 1: truncated"),
            (narc([good])[:-4], "truncated NARC"),
            (narc([narc([lz(narc([lz(narc([lz(narc([good]))]))]))])]), "wrapped more than"),
        ):
            with self.subTest(cause):
                self.assertIn(b"in: ", self.refused(cause, "texture", "export", self.save(data), "-o", "out").stderr)
                self.assertFalse(Path("out").exists())


if __name__ == "__main__":
    unittest.main()
