"""ds3d texture replace, in containers, raw data and traces."""

import itertools
import os
import unittest
from pathlib import Path

import gxtrace
from samples import FORMATS, Texture, all_formats, halfwords, lz, narc, narc_members, noise, nsbtx, unlz
from samples import SWAP, triangle, upload
from support import VBLK, words
from texture_support import CLEAR, PINK, TextureTest, look, painted, read_picture, stripes
from texture_support import write_picture

GREYS = halfwords(*(0x421 * 4 * k for k in range(8)))
LETTER = dict.fromkeys([(1, 0), (1, 1), (1, 2), (2, 2)], PINK)


class Containers(TextureTest):
    def test_unedited_pictures_give_the_identical_file(self):
        for data in (all_formats(), lz(narc([lz(all_formats(), 0x11)]))):
            self.save(data)
            for name, model in itertools.product(FORMATS, ("hardware", "nominal")):
                self.replace(name, self.exported("in", name, "--color-model", model))
                self.assertEqual(self.changed_places(), [], name)

    def test_a_letter_leaves_the_other_texels_and_textures(self):
        self.save(all_formats())
        before = {name: self.exported("in", name) for name in FORMATS}
        block = dict.fromkeys(itertools.product(range(4), repeat=2))
        for name in FORMATS:
            self.replace(name, painted(before[name], LETTER), "--dither", "--preview", "preview.png")
            after = {other: self.exported("new", other) for other in FORMATS}
            self.assertEqual(after[name], read_picture("preview.png"))
            self.assertNotEqual(after[name], before[name])
            near = block if name == "4x4" else LETTER
            self.assertEqual(painted(after[name], near), painted(before[name], near), name)
            self.assertEqual(after | {name: None}, before | {name: None})

    def test_the_palette_changes_only_when_need_be(self):
        self.save(nsbtx([stripes("t", [1, 2])], {"t": GREYS, "next": bytes(16)}))
        rows = self.exported("in", "t")
        self.replace("t", painted(rows, {(0, 0): look(0x421 * 20)}))
        self.assertEqual(len(self.changed_places()), 1)
        self.replace("t", painted(rows, LETTER))
        self.assertEqual(self.exported("new", "t"), painted(rows, LETTER))
        self.assertEqual(len(self.changed_places()), 4 + 2)
        self.replace("t", painted(rows, LETTER), "--keep-palette")
        self.assertIn(GREYS, Path("new").read_bytes())

    def test_a_recoloured_entry_leaves_the_texels(self):
        one = stripes("t", [1, 2])
        self.save(nsbtx([one], {"t": GREYS}))
        rows = [[PINK] * 8 if y % 2 else row for y, row in enumerate(self.exported("in", "t"))]
        self.replace("t", rows)
        self.assertEqual(Path("new").read_bytes(), nsbtx([one], {"t": GREYS[:4] + halfwords(0x7C3F) + GREYS[6:]}))

    def test_a_short_palette_is_never_overrun(self):
        rainbow = [[look(1031 * (8 * y + x) % 32768) for x in range(8)] for y in range(8)]
        for one in (stripes("t", [1]), Texture("t", "4x4", 8, 8, bytes(16), bytes(8))):
            self.save(nsbtx([one], {"t": GREYS, "next": b"untouchable too!"}))
            for options in ([], ["--afresh"]):
                self.replace("t", rainbow, *options)
                self.assertTrue(Path("new").read_bytes().endswith(b"untouchable too!"))
                self.assertRegex(self.lines("texture", "list", "new")[1], r" [78]  t \(the texture's name\)")

    def test_shared_texels_change_only_on_request(self):
        for format_name in ("pal16", "4x4"):
            one, palette = noise("a", format_name)
            twin, last = Texture(**vars(one) | {"name": "b"}), noise("c", format_name)[0]
            self.save(nsbtx([one, twin, last], {"a": palette, "b": palette, "c": palette[::-1]}))
            before = {name: self.exported("in", name) for name in "abc"}
            flat = [[PINK] * 16] * 16
            self.replace_refused("shares the edited bytes with b", "a", flat)
            self.assertIn(b"share its bytes: b", self.replace("a", flat, "--shared").stderr)
            self.assertEqual(self.exported("new", "b"), flat)
            self.replace("a", flat, "--separate")
            self.assertEqual({name: self.exported("new", name) for name in "abc"}, before | {"a": flat})
            os.remove("new")

    def test_a_shared_palette_keeps_what_others_show(self):
        self.save(nsbtx([stripes("w.1", [0, 1]), stripes("w.2", range(7))], {"w": GREYS}))
        other, rows = self.exported("in", "w.2"), [[PINK] * 8, [look(0x03E0)] * 8] * 4
        self.assertIn(b"the palette is shared", self.replace("w.1", rows).stderr)
        self.assertEqual(self.exported("new", "w.2"), other)
        self.assertIn(b"share its bytes: w.2", self.replace("w.1", rows, "--shared").stderr)
        self.assertEqual(self.exported("new", "w.1"), rows)

    def test_a_palette_with_a_second_name_stays(self):
        self.save(nsbtx([stripes("t", [1, 2])], {"t": GREYS, "elsewhere": GREYS}))
        self.replace("t", painted(self.exported("in", "t"), LETTER))
        self.assertTrue(Path("new").read_bytes().endswith(GREYS))

    def test_the_palette_of_the_picture_is_recognised(self):
        self.save(nsbtx([stripes("t", [1, 2])], {"t": GREYS, "other": GREYS[::-1]}))
        rows = self.exported("in", "t", "--palette", "other")
        self.assertIn(b"with palette other", self.replace("t", rows).stdout)
        self.assertEqual(self.changed_places(), [])

    def test_new_transparency_moves_entry_zero(self):
        self.save(nsbtx([stripes("t", [0, 1]), stripes("full", range(8))], {"t": GREYS, "full": GREYS[::-1]}))
        self.replace_refused("no entry to spare", "full", painted(self.exported("in", "full"), {(3, 3): CLEAR}))
        rows = painted(self.exported("in", "t"), {(3, 3): CLEAR})
        self.replace("t", rows)
        self.assertEqual(self.exported("new", "t"), rows)

    def test_sizes(self):
        one = stripes("t", [1, 2], 16)
        one.drawn = (16, 10)
        self.save(nsbtx([one], {"t": GREYS}))
        rows = painted(self.exported("in", "t"), LETTER)
        self.replace_refused("its size is 16x16, and the picture's is 16x9", "t", rows[:9])
        self.replace("t", rows[:10])
        self.assertEqual(self.exported("new", "t"), rows)

    def test_wrappers_are_repacked_in_their_form(self):
        plain = nsbtx([stripes("t", [1, 2], 64)], {"t": GREYS})
        rows = painted(self.exported(self.save(plain), "t"), LETTER)
        self.replace("t", rows)
        edited = Path("new").read_bytes()
        for packed in (lz(plain), lz(plain, 0x11), b"LZ77" + lz(plain)):
            self.save(lz(narc([b"first", packed, b"", b"last!"])))
            self.replace("t", rows)
            first, middle, *rest = narc_members(unlz(Path("new").read_bytes()))
            self.assertEqual((first, middle[:4], unlz(middle), rest), (b"first", packed[:4], edited, [b"", b"last!"]))
            self.assertLess(len(middle), len(plain) // 4)

    def test_the_original_is_never_the_output(self):
        rows = self.exported(self.save(all_formats()), "pal4")
        os.symlink("in", "new")
        self.assertIn(b"would overwrite the input", self.replace("pal4", painted(rows, LETTER), status=2).stderr)
        self.assertEqual(Path("in").read_bytes(), all_formats())


class RawData(TextureTest):
    def test_a_palette_amid_other_data_reaches_only_as_far_as_is_known(self):
        self.save(b"head" + stripes("", [0, 1]).texels + GREYS)
        raw = ["--format", "pal16", "--size", "8x8", "--offset", "4", "--palette-offset", "36"]
        rows = painted(self.exported("in", "in", *raw), LETTER)
        self.replace("in", rows, *raw)
        self.assertTrue(all(4 <= at < 36 for at in self.changed_places()))
        self.replace("in", rows, *raw, "--palette-colors", "8")
        self.assertEqual(self.exported("new", "new", *raw), rows)

    def test_separate_files_are_written_side_by_side(self):
        for piece, data in (("tex", bytes(16)), ("idx", bytes(8)), ("pal", GREYS)):
            self.save(lz(data), f"a_{piece}.bin")
        raw = ["--format", "4x4", "--size", "8x8", "--lz"]
        rows = painted(self.exported("a_tex.bin", "a", *raw), LETTER)
        self.assertIn(b"--index-output", self.replace("a", rows, *raw, file="a_tex.bin", status=2).stderr)
        self.ds3d("texture", "replace", "a_tex.bin", "a", "p.png", "-o", "b_tex.bin", "--shared", *raw)
        self.assertEqual(self.exported("b_tex.bin", "b", *raw), rows)


class Traces(TextureTest):
    def test_every_upload_is_replaced_and_the_frames_show_it(self):
        one = stripes("", [1, 7])
        records = [upload(b"TEXM", 64, one.texels), upload(b"PALM", 32, GREYS), triangle(one, 64, 2), SWAP, VBLK]
        records += [upload(b"TEXM", 512, one.texels), triangle(one, 512, 2), SWAP, VBLK]
        self.save(gxtrace.compress(gxtrace.encode(records)))
        (name,) = self.names()
        self.assertRegex(name, "^[0-9a-f]{16}$")
        self.ds3d("texture", "replace", "in", name, write_picture(self.exported("in", name)), "-o", "same.zst")
        self.assertEqual(Path("same.zst").read_bytes(), Path("in").read_bytes())
        self.replace(name, painted(self.exported("in", name), {(0, 0): PINK}))
        changed = [new[0] for old, new in zip(records, gxtrace.read(Path("new")), strict=True) if old != new]
        self.assertEqual(changed, [b"TEXM", b"PALM", b"TEXM"])
        for frame in "01":
            self.ds3d("render", "new", "--frame", frame, "-o", "frame.png")
            self.assertEqual(read_picture("frame.png")[96][128], PINK)

    def test_textures_of_a_mid_frame_change_are_found(self):
        records = [upload(b"PALM", 0, GREYS), upload(b"TEXM", 0, stripes("", [1]).texels), triangle(stripes("", [0]))]
        records += [SWAP, (b"LTCH", b""), (b"DRAW", words(90)), upload(b"TEXM", 0, stripes("", [2]).texels)]
        self.trace(records + [(b"DRAW", words(192))], "in")
        self.assertEqual([self.exported("in", name)[0][0] for name in self.names()], [look(0x1084), look(0x2108)])

    def test_memory_that_was_never_uploaded_gets_an_upload(self):
        one = Texture("", "4x4", 8, 8, b"")
        self.trace([(b"CLCK", b""), triangle(one, 0x40000), SWAP, (b"TICK", words(9999)), VBLK], "in")
        rows = [[(251, 8, 251, 255)] * 8] * 8  # one pair is all its room, which means a mixing mode and even levels
        self.replace(self.names()[0], rows)
        self.assertEqual(self.exported("new", self.names("new")[0]), rows)

    def test_texels_drawn_with_two_palettes_are_shared(self):
        one = stripes("", [1, 2])
        records = [upload(b"TEXM", 0, one.texels), upload(b"PALM", 0, GREYS + GREYS[::-1])]
        self.trace(records + [triangle(one, 0, 0), triangle(one, 0, 1), SWAP, VBLK], "in")
        first, second = self.names()
        rows = self.exported("in", first)
        self.replace_refused(f"shares the edited bytes with {second}", first, painted(rows, LETTER))
        self.replace_refused("every colour opaque", first, painted(rows, {(0, 0): CLEAR}))


if __name__ == "__main__":
    unittest.main()
