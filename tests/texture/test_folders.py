"""`ds3d texture` on many things at once: importing a folder, --with, several inputs, and --json."""

import json
import os
import shutil
import unittest
from pathlib import Path

from rom_samples import Overlay, blz, files_of, huffman, packed_arm9, rom, unblz
from samples import FORMATS, SWAP, all_formats, halfwords, lz, narc, narc_members, noise, nsbtx, triangle, unlz, upload
from support import VBLK
from test_roms import COLOURS, HEADER, ZEROS, RomTest, container, repainted, twins
from texture_support import PINK, painted, read_indexed, read_picture, stripes, write_indexed, write_picture, write_rgb


def paint_row(path, entry, row=0, colour=None):
    palette, indices = read_indexed(path)
    indices[row] = [entry] * len(indices[0])
    palette[entry] = colour or palette[entry]
    write_indexed(palette, indices, path)


class FolderTest(RomTest):
    def export_all(self, data, *options):
        self.ds3d("texture", "export", self.save(data), "-o", "dir", *options)

    def imported(self, *options):
        return json.loads(self.ds3d("texture", "import", "in", "dir", "-o", "new", "--json", *options).stdout)

    def import_refused(self, message, *options):
        self.refused(message, "texture", "import", "in", "dir", "-o", "new", *options)
        self.assertFalse(Path("new").exists())


class Importing(FolderTest):
    def test_an_unedited_folder_gives_the_identical_rom(self):
        files = {"a": lz(all_formats()), "b": huffman(narc([twins(), HEADER + all_formats(8)]))}
        old = rom(files, packed_arm9(container("t")))
        for options in ["--all-palettes"], ["--color-model=nominal"]:
            shutil.rmtree("dir", ignore_errors=True)
            self.export_all(old, *options)
            outcome = self.imported("--afresh", "--separate")
            self.assertEqual((outcome["edits"], outcome["unedited"]), ([], len(os.listdir("dir"))))
            self.assertEqual(Path("new").read_bytes(), old)

    def test_so_does_one_that_an_editor_has_saved_again(self):
        self.export_all(rom({"a": lz(all_formats())}))
        for name in FORMATS:
            save = write_rgb if name.startswith("pal") else write_picture
            save(read_picture(f"dir/{name}.png"), f"dir/{name}.png")
        self.assertEqual(self.imported()["edits"], [])
        self.assertEqual(self.changed_places(), [])

    def test_only_what_was_edited_changes(self):
        members = [lz(container(name)) for name in "abc"]
        self.export_all(rom({"x": narc(members), "y": lz(container("d")), "z": container("e")}))
        for name in "ace":
            paint_row(f"dir/{name}.png", 2)
        outcome = self.imported()
        self.assertEqual([one["texture"] for one in outcome["edits"]], ["a", "c", "e"])
        self.assertEqual((outcome["unedited"], outcome["rom"]["changed_parts"]), (2, 2))
        archive, untouched, plain = files_of(Path("new").read_bytes())
        first, middle, last = narc_members(archive)
        self.assertEqual((middle, untouched), (members[1], lz(container("d"))))
        self.assertEqual([unlz(first), unlz(last), plain], [repainted(container(name)) for name in "ace"])

    def test_several_members_grow(self):
        self.export_all(narc([twins(), b"odd", twins(), b"", b"end"]))
        for name in "0-a", "2-b":
            paint_row(f"dir/{name}.png", 2)
        self.imported("--separate")
        self.assertEqual(
            [len(one) for one in narc_members(Path("new").read_bytes())],
            [len(twins()) + 512, 3, len(twins()) + 512, 0, 3],
        )
        for name in "0-a", "0-b", "2-a", "2-b":
            self.assertEqual(self.exported("new", name), read_picture(f"dir/{name}.png"))

    def test_an_untouched_picture_does_not_undo_a_shared_edit(self):
        self.export_all(twins())
        paint_row("dir/a.png", 2)
        self.import_refused("it shares the edited bytes with b")
        self.imported("--shared")
        self.assertEqual(self.exported("new", "b"), read_picture("dir/a.png"))

    def test_two_pictures_add_colours_to_one_palette(self):
        self.export_all(nsbtx([stripes("t.1", [0, 1]), stripes("t.2", [1, 0])], {"t": COLOURS}))
        paint_row("dir/t.1.png", 5, colour=PINK)
        paint_row("dir/t.2.png", 5)
        self.import_refused("a palette entry that an earlier picture has changed")
        paint_row("dir/t.2.png", 6, colour=(0, 255, 0, 255))
        self.imported()
        for name in "t.1", "t.2":
            self.assertEqual(self.exported("new", name), read_picture(f"dir/{name}.png"))

    def test_paint_under_one_palette_and_colours_of_another(self):
        self.export_all(nsbtx([stripes("t", [0, 1])], {"t_pl": COLOURS, "shiny": COLOURS[::-1]}), "--all-palettes")
        paint_row("dir/t.png", 2)
        paint_row("dir/t+shiny.png", 1, row=1, colour=PINK)
        self.imported()
        palette, indices = self.exported_indexed("new", "t", "--palette=shiny")
        self.assertEqual((palette[1], indices), (PINK, read_indexed("dir/t.png")[1]))
        os.remove("new")
        paint_row("dir/t+shiny.png", 3)
        self.import_refused("an earlier picture has changed the same bytes")

    def test_a_picture_of_no_texture_is_not_lost(self):
        self.export_all(container("t"))
        shutil.copy("dir/t.png", "dir/copy.png")
        Path("dir/notes.txt").write_text("text")
        notes = self.ds3d("texture", "import", "in", "dir", "-o", "other").stderr.decode()
        self.assertRegex(notes, "copy.png: not edited, and left out(.|\n)*1 entry that is no .png")
        paint_row("dir/copy.png", 2)
        self.import_refused("dir/copy.png: there is no texture of that name")
        os.remove("dir/copy.png")
        self.refused("dir/t.png", "texture", "import", "in", "dir", "-o", "dir/t.png")
        write_picture([[PINK] * 4] * 4, "dir/t.png")
        self.import_refused("its size is 8x8")
        os.remove("dir/t.png")
        self.import_refused("there is no picture of a texture")


class WithATrace(FolderTest):
    def draw(self, *made):
        """Returns their hashes. Each is drawn in a frame of its own."""
        records = []
        for one, palette in made:
            uploads = [
                upload(b"TEXM", 0, one.texels),
                upload(b"TEXM", 0x20000, one.indices),
                upload(b"PALM", 0, palette),
            ]
            records += [*uploads, triangle(one), SWAP, VBLK]
        return self.names(self.trace(records, "trace"))

    def found(self):
        return self.listed("in", "--with", "trace")["drawn"]

    def test_every_format_in_a_packed_overlay(self):
        made = [noise(name, name) for name in FORMATS]
        plain = ZEROS + b"".join(palette + b"gap!" + one.texels + one.indices for one, palette in made)
        names = self.draw(*made)
        self.export_all(old := rom({}, overlays=(Overlay(blz(plain), True),)), "--with", "trace")
        self.assertEqual(sorted(os.listdir("dir")), sorted(name + ".png" for name in names))
        self.assertEqual((self.imported("--with", "trace")["edits"], Path("new").read_bytes()), ([], old))
        for name in names:
            rows = read_picture(f"dir/{name}.png")
            self.assertEqual(rows, self.exported("trace", name))
            write_picture(rows[4:] + rows[:4], f"dir/{name}.png")
        self.assertEqual(len(self.imported("--with", "trace")["edits"]), 7)
        new = unblz(files_of(Path("new").read_bytes())[0])
        self.assertEqual((len(new), new[:2048], new.count(b"gap!")), (len(plain), ZEROS, 7))
        texels = made[3][0].texels
        self.assertEqual(new[plain.index(texels) :][:256], texels[64:] + texels[:64])

    def test_each_outcome_is_told(self):
        once, twice, missing, inside = (noise(name, "pal16") for name in "abcd")
        names = self.draw(once, twice, missing, inside, (stripes("", [0]), COLOURS))
        files = {"x": once[1] + once[0].texels, "y": lz(twice[0].texels), "z": b"hi" + twice[0].texels + ZEROS}
        self.save(old := rom({**files, "c": nsbtx([inside[0]], {"p": inside[1]})}))
        drawn = self.found()
        self.assertEqual([one["found"] for one in drawn], ["raw", "raw", "nowhere", "container", "too often"])
        self.assertEqual(drawn[0]["places"], [{"place": "x", "offset": 32, "rom_offset": old.index(once[0].texels)}])
        self.assertEqual(drawn[1]["places"][0], {"place": "y, unpacked", "offset": 0, "rom_offset": None})
        notes = self.ds3d("texture", "list", "in", "--with", "trace").stderr.decode()
        for number, note in (1, "is in 2 places: y"), (2, "was not found"), (3, "is in a container: texture d"):
            self.assertIn(f"{names[number]} {note}", notes)
        self.assertIn("found 3 of the 5", notes)
        self.exported("trace", names[3])
        self.assertIn(b"d: 0 of", self.put(names[3], f"pictures/{names[3]}.png", "--with=trace").stdout)
        self.assertIn(b"was not found", self.put(names[2], f"pictures/{names[3]}.png", "--with=trace", status=2).stderr)
        self.assertIn(b"give --with", self.put(names[0], f"pictures/{names[3]}.png", status=2).stderr)

    def test_an_untouched_picture_of_a_faded_texture_is_no_edit(self):
        one, palette = noise("t", "pal16")
        self.draw((one, palette[::-1]))
        self.export_all(nsbtx([one], {"p": palette}))
        self.ds3d("texture", "export", "trace", "-o", "dir")
        self.assertEqual((self.imported("--with=trace")["edits"], self.changed_places()), ([], []))

    def test_copies_change_together_or_not_at_all(self):
        one, palette = noise("t", "pal16")
        (name,) = self.draw((one, palette))
        self.export_all(rom({"x": one.texels + palette, "y": one.texels}), "--with=trace")
        paint_row(f"dir/{name}.png", 2)
        self.import_refused("its texels are in 2 places", "--with=trace")
        self.imported("--with=trace", "--all-copies")
        texels = b"\x22" * 8 + one.texels[8:]
        self.assertEqual(files_of(Path("new").read_bytes()), [texels + palette, texels])

    def test_the_palette_beside_the_texels_is_the_one_to_change(self):
        one, palette = noise("t", "pal16")
        (name,) = self.draw((one, palette))
        red = self.save(halfwords(0x1F | palette[1] << 8 & 0x8000), "red")
        command = ["texture", "replace-palette", "in", name, red, "--with=trace", "-o", "new"]
        self.save(rom({"x": palette, "y": one.texels + palette}))
        self.ds3d(*command)
        self.assertEqual(
            files_of(Path("new").read_bytes()), [palette, one.texels + Path(red).read_bytes() + palette[2:]]
        )
        self.save(rom({"x": palette, "y": one.texels, "z": palette}))
        self.refused("it is not known where", *command)
        write_picture(painted(self.exported("in", name, "--with=trace"), {(0, 0): PINK}))
        self.assertIn(b"0 of the palette", self.put(name, "p.png", "--with=trace", "--afresh").stdout)

    def test_a_shared_palette_is_guarded(self):
        (first, palette), (second, _) = noise("a", "pal16"), noise("b", "pal16")
        names = self.draw((first, palette), (second, palette))
        self.export_all(first.texels + second.texels + palette, "--with=trace")
        paint_row(f"dir/{names[0]}.png", 2, colour=PINK)
        self.import_refused(f"it shares the edited bytes with {names[1]}; --shared", "--with=trace")


class SeveralInputs(RomTest):
    def setUp(self):
        super().setUp()
        os.mkdir("sub")
        self.inputs = [self.save(container("t"), "a"), self.save(rom({"x": container("t", 16)}), "sub/a")]

    def test_a_bad_one_does_not_stop_the_list(self):
        lines = self.lines("texture", "list", "missing", *self.inputs, status=2)
        self.assertEqual([line for line in lines if line.endswith(":")], ["missing:", "a:", "sub/a:"])
        files = json.loads(self.ds3d("texture", "list", "--json", b"\xff", *self.inputs, status=2).stdout)["files"]
        self.assertEqual([(one["path"], one["ok"]) for one in files], [("%FF", False), ("a", True), ("sub/a", True)])

    def test_each_gets_a_folder(self):
        files = json.loads(self.ds3d("texture", "export", "--json", *self.inputs, "-o", "out").stdout)["files"]
        paths = [one["pictures"][0]["picture"] for one in files]
        self.assertEqual(
            [(path, len(read_picture(path))) for path in paths], [("out/a/t.png", 8), ("out/a~2/t.png", 16)]
        )
        self.refused("only with one FILE", "texture", "export", *self.inputs, "t", "-o", "out")

    def test_the_name_of_a_texture_wins_over_that_of_a_file(self):
        self.save(b"text", "t")
        self.ds3d("texture", "export", "a", "t", "-o", "out")
        self.assertEqual(os.listdir("out"), ["t.png"])

    def test_every_subcommand_has_json(self):
        write_picture(painted(self.exported("a", "t"), {(0, 0): PINK}))

        def run(command):
            return json.loads(self.ds3d("texture", *command.split(), "--json").stdout)

        self.assertEqual(run("replace a t p.png -o new")["edits"][0]["edited_texels"], 1)
        self.assertEqual(run("export-palette new t -o p.gpl"), {"output": "p.gpl", "colors": 8})
        self.assertEqual(run("replace-palette a t p.gpl -o new")["edits"][0]["palette_bytes"], 2)
        self.assertEqual(run("encode p.png --format=direct -o x")["outputs"], [{"path": "x_tex.bin", "size": 128}])


if __name__ == "__main__":
    unittest.main()
