"""Textures with several palettes, indexed pictures, and pictures without alpha."""

import os
import unittest
from pathlib import Path

from samples import Texture, chunk, halfwords, mdl0, narc, nitro, noise, nsbtx
from texture_support import CLEAR, PINK, TextureTest, look, painted, read_picture, stripes
from texture_support import write_indexed, write_picture, write_rgb

NORMAL = [0x7C00, 0x001F, 0x4210, 0x03E0, 0, 0, 0, 0]
SHINY = [0x7FFF, 0x03FF, 0x7C1F, 0x7FE0, 0, 0, 0, 0]
OTHER = [0x1234, 0x2345, 0x3456, 0x4567, 0, 0, 0, 0]
ROWS = [0, 1, 2, 3]


def sprite(entries=ROWS, normal=NORMAL, shiny=SHINY, hides_zero=False, more=()):
    one = stripes("mon", entries)
    one.hides_zero = hides_zero
    return nsbtx([one, *more], {"normal": halfwords(*normal), "shiny": halfwords(*shiny)})


def indexed(colours, entries=ROWS, path="p.png"):
    return write_indexed(list(map(look, colours)), [[entry] * 8 for entry in entries * 2], path)


def true_colour(colours, path="p.png"):
    return write_picture([[look(colours[entry])] * 8 for entry in ROWS * 2], path)


def with_entry(colours, entry, colour):
    return colours[:entry] + [colour] + colours[entry + 1 :]


class WhichPalette(TextureTest):
    def test_the_name_that_export_gave_says_which(self):
        self.save(sprite())
        os.mkdir("a+normal")
        for write in (indexed, true_colour):
            for path in ("mon+shiny.png", "a+normal/Mon+Shiny (2).PNG", "mon+shiny-edited.png"):
                self.put("mon", write(OTHER, path=path))
                self.assert_new(sprite(shiny=OTHER))
            self.put("mon+shiny.png", write(OTHER))
            self.assert_new(sprite(shiny=OTHER))
            self.put("mon", write(OTHER, path="mon.png"))
            self.assert_new(sprite(normal=OTHER))
            self.put("mon", write(OTHER, path="mon+shiny.png"), "--palette=normal")
            self.assert_new(sprite(normal=OTHER))

    def test_a_picture_exported_with_another_palette_says_so_in_its_comment(self):
        self.exported(self.save(sprite()), "mon", "--palette=shiny")
        old, new = (chunk(b"PLTE", bytes(v for c in colours for v in look(c)[:3])) for colours in (SHINY, OTHER))
        self.put("mon", self.save(Path("pictures/mon.png").read_bytes().replace(old, new), "mon.png"))
        self.assert_new(sprite(shiny=OTHER))

    def test_a_recolouring_that_could_be_of_either_is_refused(self):
        for shiny, edited in ((SHINY, OTHER), (NORMAL[:2] + SHINY[2:], NORMAL[:2] + OTHER[2:])):
            self.save(sprite(shiny=shiny))
            for write in (indexed, true_colour):
                self.assertIn(b"normal or shiny; say which", self.put("mon", write(edited), status=2).stderr)
                self.assertFalse(Path("new").exists())

    def test_two_names_for_the_same_bytes_are_told_apart(self):
        self.save(sprite(shiny=NORMAL))
        for write in (indexed, true_colour):
            self.assertIn(b"with palette normal; --separate", self.put("mon+shiny", write(OTHER), status=2).stderr)
            self.put("mon", write(OTHER, path="mon+shiny.png"), "--separate")
            self.assertEqual(self.exported("new", "mon", "--palette=normal")[0][0], look(NORMAL[0]))
            self.assertEqual(self.exported("new", "mon", "--palette=shiny")[0][0], look(OTHER[0]))

    def test_a_palette_that_other_textures_show_changes_only_on_request(self):
        frame = [stripes("mon2", [3, 2])]
        self.save(sprite(more=frame))
        for write in (indexed, true_colour):
            self.assertIn(b"with mon2; --shared", self.put("mon+shiny", write(OTHER), status=2).stderr)
            self.put("mon+shiny", write(OTHER), "--shared")
            self.assert_new(sprite(shiny=OTHER, more=frame))

    def test_a_recoloured_4x4_texture_keeps_its_blocks(self):
        one, normal = noise("mon", "4x4")
        shiny, other = noise("shiny", "4x4")[1], noise("other", "4x4")[1]
        wanted = self.exported(self.save(nsbtx([one], {"other": other})), "mon")
        before = self.exported(self.save(nsbtx([one], {"normal": normal, "shiny": shiny})), "mon")
        self.put("mon", write_picture(wanted, "mon+shiny.png"))
        self.assertEqual(self.exported("new", "mon", "--palette=normal"), before)
        self.assertEqual(self.exported("new", "mon", "--palette=shiny"), wanted)

    def test_a_guess_leaves_out_claimed_palettes_and_takes_the_most_similar_name(self):
        names = {"nmoss": "moss", "nest": "nest", "H_Roof02": "roof_pl", "big_door_a": "door_a_p", "zz": "nests"}
        palettes = {name: halfwords(*[k] * 8) for k, name in enumerate(["nest", "nests", "door_b_p", *names.values()])}
        lines = self.lines("texture", "list", self.save(nsbtx([stripes(name, ROWS) for name in names], palettes)))
        self.assertEqual({line.split()[0]: line.split()[4].rstrip(",") for line in lines[1:6]}, names)

    def test_several_models_add_up(self):
        self.save(sprite(more=[stripes("egg", [1])]))
        for name in ("mon", "egg"):
            self.save(nitro(mdl0([(name, "shiny")])), name)
        lines = self.lines("texture", "list", "in", "--materials", "mon", "--materials", "egg")
        self.assertEqual([line.split()[4:6] for line in lines[1:3]], [["shiny", "(from"]] * 2)
        self.refused("would overwrite", *"texture replace in mon p.png -o mon --materials mon --materials egg".split())

    def test_a_palette_is_found_within_its_member_of_an_archive(self):
        self.save(narc([sprite(), sprite()]))
        self.put("1-mon", indexed(OTHER, path="1-mon+shiny.png"))
        self.assert_new(narc([sprite(), sprite(shiny=OTHER)]))


class Indices(TextureTest):
    def test_a_palette_edit_changes_only_entries(self):
        self.save(sprite())
        swapped = [SHINY[1], SHINY[0]] + SHINY[2:]
        for edited in (with_entry(SHINY, 2, SHINY[1]), with_entry(SHINY, 6, 0x03FF), swapped):
            self.put("mon", indexed(edited))
            self.assert_new(sprite(shiny=edited))

    def test_painting_changes_only_texels(self):
        twins = with_entry(NORMAL, 2, NORMAL[1])
        self.save(sprite(normal=twins))
        for entries in ([0, 2, 2, 3], [5, 1, 2, 3], [3, 3, 3, 3]):
            self.put("mon", indexed(twins, entries))
            self.assert_new(sprite(entries, normal=twins))

    def test_both_at_once(self):
        self.save(sprite())
        edited = with_entry(with_entry(SHINY, 7, 0x1111), 0, 0x2222)
        self.put("mon+shiny", indexed(edited, [0, 7, 2, 3]))
        self.assert_new(sprite([0, 7, 2, 3], shiny=edited))

    def test_a_reordered_palette_goes_by_colour(self):
        self.save(sprite())
        for order in ([3, 2, 1, 0], [0, 1, 3, 2], [1, 2, 3, 0]):
            entries = [order.index(entry) for entry in ROWS]
            self.put("mon", indexed([SHINY[entry] for entry in order], entries))
            self.assert_new(sprite())
            self.put("mon+shiny", indexed([OTHER[entry] for entry in order], entries))
            self.assertEqual(self.exported("new", "mon", "--palette=shiny"), read_picture("p.png"))
            if order[0]:
                self.assert_new(sprite(shiny=OTHER))

    def test_a_palette_that_an_editor_cut_short_or_padded_is_no_edit(self):
        normal = NORMAL[:4] + [1, 2, 3, 4]
        self.save(sprite(normal=normal))
        for colours in (NORMAL[:4], NORMAL[:4] + [0] * 252):
            self.put("mon", indexed(colours))
            self.assert_new(sprite(normal=normal))

    def test_an_index_past_the_room_goes_by_colour(self):
        self.save(sprite())
        self.put("mon", indexed(NORMAL + [0x1111], [0, 1, 2, 8]))
        self.assert_new(sprite(normal=with_entry(NORMAL, 3, 0x1111)))

    def test_an_entry_of_a_format_with_alpha_is_edited_through_any_of_its_copies(self):
        one = Texture("t", "a5i3", 8, 8, bytes([0xF9, 0x81, 0xFA, 0x01] * 16))
        palette, indices = self.exported_indexed(self.save(nsbtx([one], {"t": halfwords(*NORMAL)})), "t")
        palette[0xF9] = look(0x4210)
        self.put("t", write_indexed(palette, indices))
        self.assert_new(nsbtx([one], {"t": halfwords(*with_entry(NORMAL, 1, 0x4210))}))

    def test_encoding_keeps_the_order_and_the_twins(self):
        colours = [0x7FFF, 0x7C00, 0x7C00, 0x4210]
        indexed(colours)
        for name, first in (("pal4", "00005555aaaaffff"), ("pal16", "0000000011111111"), ("a5i3", "f8" * 8 + "f9")):
            for options in ([], ["--fixed-palette", self.save(halfwords(*colours), "fixed.bin")]):
                self.ds3d("texture", "encode", "p.png", "--format", name, "-o", "t", *options)
                self.assertEqual(Path("t_pal.bin").read_bytes()[:8], halfwords(*colours))
                self.assertTrue(Path("t_tex.bin").read_bytes().hex().startswith(first), name)

    def test_encoding_moves_a_transparent_entry_to_the_front(self):
        write_indexed([PINK, CLEAR], [[0, 1] * 4] * 8)
        self.ds3d("texture", "encode", "p.png", "--format=pal4", "-o", "t", "--preview", "shown.png")
        self.assertEqual(read_picture("shown.png"), [[PINK, CLEAR] * 4] * 8)

    def test_alphas_past_the_palette_are_left_out_and_an_index_past_it_is_refused(self):
        self.save(sprite(hides_zero=True))
        palette = chunk(b"PLTE", bytes(value for colour in NORMAL[:4] for value in look(colour)[:3]))
        rows = [[(entry,)] * 8 for entry in ROWS * 2]
        write_picture(rows, kind=3, extra=palette + chunk(b"tRNS", b"\0" + b"\xff" * 255))
        self.assertIn(b"entry 0 transparent", self.ds3d("texture", "encode", "p.png", "--format=pal4", "-ot").stdout)
        write_picture(painted(rows, {(5, 2): (4,)}), kind=3, extra=palette)
        self.assertIn(b"p.png: damaged PNG: pixel 5,2 has index 4", self.put("mon", "p.png", status=2).stderr)

    def test_new_transparency_moves_entry_zero_in_every_palette(self):
        rows = painted(self.exported(self.save(sprite()), "mon"), {(3, 3): CLEAR})
        shiny = painted(self.exported("in", "mon", "--palette=shiny"), {(3, 3): CLEAR})
        self.replace("mon", rows)
        self.assertEqual(
            [self.exported("new", "mon", f"--palette={name}") for name in ("normal", "shiny")], [rows, shiny]
        )


class LostAlpha(TextureTest):
    def test_indices_keep_it(self):
        self.save(sprite(hides_zero=True))
        self.put("mon", indexed(NORMAL))
        self.assert_new(sprite(hides_zero=True))
        self.put("mon", indexed(NORMAL, [1, 0, 2, 3]))
        self.assert_new(sprite([1, 0, 2, 3], hides_zero=True))

    def test_a_key_colour_keeps_it(self):
        self.save(sprite(hides_zero=True))
        rows = [[look(NORMAL[entry])] * 8 for entry in ROWS * 2]
        expected = painted(self.exported("in", "mon"), {(0, 0): PINK, (1, 1): CLEAR})
        self.put("mon", write_rgb(painted(rows, {(0, 0): PINK, (1, 1): look(NORMAL[0])})))
        self.assertEqual(self.exported("new", "mon"), expected)

    def test_an_unedited_picture_keeps_it_in_every_format(self):
        for name in ("a3i5", "a5i3", "4x4", "direct"):
            one, palette = noise("t", name)
            self.exported(self.save(nsbtx([one], {"t": palette})), "t")
            self.put("t", write_rgb(read_picture("pictures/t.png", hide=False)))
            self.assertEqual(self.changed_places(), [], name)

    def test_it_does_not_hide_which_palette_is_in_doubt(self):
        rows, shiny = [0, 0, 0, 1], with_entry(NORMAL, 7, 1)
        self.save(sprite(rows, shiny=shiny, hides_zero=True))
        self.put("mon", indexed(NORMAL, rows))
        self.assertEqual(self.changed_places(), [])
        self.save(sprite(shiny=NORMAL[:3] + SHINY[3:], hides_zero=True))
        self.assertIn(b"say which", self.put("mon", indexed(with_entry(NORMAL, 3, 0x1111)), status=2).stderr)

    def test_where_it_is_open_the_picture_is_refused(self):
        outlined = with_entry(NORMAL, 3, NORMAL[0])
        for normal, edits in (
            (NORMAL, {(x, y): look(0x7FFF) for x in range(8) for y in (0, 4)}),
            (outlined, {(0, 0): PINK}),
        ):
            self.save(sprite(normal=normal, hides_zero=True))
            rows = painted([[look(normal[entry])] * 8 for entry in ROWS * 2], edits)
            self.assertIn(b"saved without alpha", self.put("mon", write_rgb(rows), status=2).stderr)
            self.put("mon", "p.png", "--opaque")
            self.assertEqual(self.exported("new", "mon"), rows)


class RawPalettes(TextureTest):
    RAW = ["--format=pal16", "--size=8x8", "--palette-file=pal"]

    def test_entries_that_the_texture_never_used_stay(self):
        colours = halfwords(*range(1, 17))
        self.save(stripes("", [0, 9]).texels + colours)
        self.save(colours, "pal")
        write_picture(painted(self.exported("in", "in", *self.RAW), {(0, 0): PINK}))
        self.assertIn(b"--shared", self.put("in", "p.png", *self.RAW, "--palette-output=new.pal").stderr)
        self.assertEqual(Path("new.pal").read_bytes(), colours)
        self.put("in", "p.png", *self.RAW[:2], "--palette-offset=32")
        self.assertEqual(Path("new").read_bytes()[32:], colours)

    def test_an_edit_of_the_palette_needs_an_output(self):
        self.save(stripes("", ROWS).texels)
        self.save(halfwords(*NORMAL), "pal")
        edited = with_entry(with_entry(NORMAL, 1, NORMAL[2]), 6, 9)
        self.assertIn(b"give --palette-output", self.put("in", indexed(edited), *self.RAW, status=2).stderr)
        self.put("in", "p.png", *self.RAW, "--palette-output=new.pal")
        self.assertEqual((self.changed_places(), Path("new.pal").read_bytes()), ([], halfwords(*edited)))


if __name__ == "__main__":
    unittest.main()
