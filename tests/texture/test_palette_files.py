"""Palettes in files of their own: --fixed-palette, --palette-file, export-palette and replace-palette."""

import unittest
from pathlib import Path

import gxtrace
from samples import halfwords, narc, nsbtx, palette_files
from samples import SWAP, triangle, upload
from support import VBLK
from texture_support import TextureTest, level, look, stripes, write_indexed, write_picture

COLOURS = [0x7C00, 0x001F, 0x4210, 0x03E0, 0x7FFF, 0, 0x0421, 0x3DEF]
GREYS = halfwords(*(0x421 * 4 * k for k in range(8)))


def sprite(shiny):
    return nsbtx([stripes("mon", [0, 7])], {"normal": GREYS, "shiny": shiny})


class Reading(TextureTest):
    def setUp(self):
        super().setUp()
        write_picture([[look(colour) for colour in COLOURS]] * 8)

    def encode(self, data, name, **keywords):
        options = ["--format=pal256", "-ot", "--fixed-palette", self.save(data, name)]
        return self.ds3d("texture", "encode", "p.png", *options, **keywords)

    def assert_read(self, data, name):
        self.assertIn(b"none in colour", self.encode(data, name).stdout)
        self.assertEqual(Path("t_pal.bin").read_bytes(), halfwords(*COLOURS))

    def test_every_kind_under_any_name_and_from_any_tool(self):
        for widen in (level, lambda c: 8 * c, lambda c: round(255 * c / 31)):
            for name, data in palette_files(COLOURS, widen).items():
                with self.subTest(name):
                    self.assert_read(data, name.upper())
                    self.assert_read(data, "palette")

    def test_text_as_people_save_it(self):
        for name in ("p.gpl", "p.pal"):
            text = palette_files(COLOURS, level)[name].decode().replace("\r", "")
            for variant in (text.replace("\n", "\r"), text.rstrip(), text.replace("\n", " \n\n  "), "\n" + text):
                self.assert_read(variant.encode(), name)
            for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
                self.assert_read(("\ufeff" + text).encode(encoding), name)

    def test_what_is_no_palette_is_refused(self):
        files = palette_files(COLOURS, level)
        for data, name, cause in (
            (b"", "x", "it has no colours"),
            (b"0000ff\nff0000\n", "x.hex", "not a raw palette"),
            (b"ASEF\0\1\0\0", "x.ase", "not a raw palette"),
            (b"GIMP Palette\n1 2 3\n1 2 256\n", "x", "line 3: a colour is three"),
            (b"GIMP Palette\r\n\r\n0.5 0.5 0.5\r\n", "x", "line 3: a colour is three"),
            (b"JASC-PAL\n0100\n2\n1 2 3\n", "x", "it says that it has 2 colours, and has 1"),
            (files["p.act"][:700], "x.act", "a Photoshop colour table has 768 or 772 bytes"),
            (files["p.aco"][:30], "x.aco", "truncated"),
            (b"\0\1\0\1\0\2" + bytes(8), "x", "swatch 0 is not in RGB"),
            (files["p.nclr"][:45], "x", "damaged"),
            (files["riff.pal"][:-1], "x", "a RIFF file, but"),
        ):
            self.assertIn(f"{name}: {cause}", self.encode(data, name, status=2).stderr.decode())

    def test_raw_texels_take_them_too_and_give_them_back_in_their_kind(self):
        self.save(stripes("", range(8)).texels)
        edited = COLOURS[::-1][:3] + COLOURS[3:]
        write_indexed(list(map(look, edited)), [[y] * 8 for y in range(8)], "edited.png")
        for name, data in palette_files(COLOURS, level).items():
            raw = ["--format=pal16", "--size=8x8", "--palette-file"]
            rows = self.exported("in", "in", *raw, self.save(data, name))
            self.assertEqual([row[0] for row in rows], list(map(look, COLOURS)))
            self.put("in", "edited.png", *raw, name, "--palette-output", "new-" + name)
            self.assertEqual(
                [row[0] for row in self.exported("in", "in", *raw, "new-" + name)], list(map(look, edited))
            )
            if name not in ("p.gpl", "p.aco"):  # which lose their names
                self.assertEqual(Path("new-" + name).read_bytes(), palette_files(edited, level)[name])


class Alone(TextureTest):
    def test_a_palette_goes_out_and_in_through_every_kind(self):
        self.save(sprite(halfwords(*COLOURS)), "source")
        self.save(sprite(bytes(16)))
        for ending in ("bin", "gpl", "pal", "act", "aco", "NCLR"):
            for model in ("hardware", "nominal"):
                name = f"{model}.{ending}"
                self.ds3d("texture", "export-palette", "source", "shiny", "-o", name, "--color-model", model)
                self.ds3d("texture", "replace-palette", "in", "shiny", name, "-o", "new")
                self.assert_new(sprite(halfwords(*COLOURS)))
        for ending in ("bin", "pal", "act"):
            self.assertEqual(Path("hardware." + ending).read_bytes(), palette_files(COLOURS, level)["p." + ending])

    def test_an_edited_file_is_not_overwritten(self):
        command = ["texture", "export-palette", self.save(sprite(bytes(16))), "mon", "-o", "p.bin"]
        self.ds3d(*command)
        self.ds3d(*command)
        self.save(b"mine", "p.bin")
        self.refused("--overwrite", *command)
        self.assertEqual(Path("p.bin").read_bytes(), b"mine")
        self.ds3d(*command, "--overwrite")
        self.assertEqual(Path("p.bin").read_bytes(), GREYS)

    def test_only_padding_may_run_past_the_room(self):
        command = ["texture", "replace-palette", self.save(sprite(bytes(16))), "shiny", "p.bin", "-o", "new"]
        self.save(halfwords(*COLOURS, 0, 1), "p.bin")
        self.refused("room for 8 colours, and the file has 10", *command)
        self.save(halfwords(*COLOURS, 0, 0), "p.bin")
        self.ds3d(*command)
        self.assert_new(sprite(halfwords(*COLOURS)))

    def test_a_second_name_is_shared(self):
        command = [
            "texture",
            "replace-palette",
            self.save(sprite(GREYS)),
            "shiny",
            self.save(b"\1\0", "p"),
            "-o",
            "new",
        ]
        self.refused("palette normal; --separate", *command)
        self.ds3d(*command, "--separate")
        self.assert_new(sprite(b"\1\0" + GREYS[2:]))

    def test_names_in_an_archive_and_a_file_of_palettes_alone(self):
        self.save(narc([sprite(bytes(16)), sprite(bytes(16)), nsbtx([], {"spare": GREYS})]))
        self.save(halfwords(*COLOURS), "p")
        self.refused("as TEXTURE+shiny", "texture", "replace-palette", "in", "shiny", "p", "-o", "new")
        self.ds3d("texture", "replace-palette", "in", "1-mon+shiny", "p", "-o", "half")
        self.ds3d("texture", "replace-palette", "half", "spare", "p", "-o", "new")
        self.assert_new(
            narc([sprite(bytes(16)), sprite(halfwords(*COLOURS)), nsbtx([], {"spare": halfwords(*COLOURS)})])
        )

    def test_in_a_trace_every_upload_changes(self):
        def records(colours):
            one = stripes("", [1, 7])
            return [upload(b"TEXM", 0, one.texels)] + [upload(b"PALM", 0, colours), triangle(one), SWAP, VBLK] * 2

        self.trace(records(GREYS), "in")
        (name,) = self.names()
        self.assertEqual(self.ds3d("texture", "export-palette", "in", name, "-o", "-").stdout, GREYS)
        self.ds3d("texture", "replace-palette", "in", name, self.save(halfwords(*COLOURS), "p"), "-o", "new")
        self.assert_new(gxtrace.encode(records(halfwords(*COLOURS))))


if __name__ == "__main__":
    unittest.main()
