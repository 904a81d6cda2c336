"""Everything in the reference data's containers/ and raw/: it decodes as listed, and goes back in unharmed.

Run with $DS3D and $DS3D_SHARED set, as .ci/ does. It needs Pillow.
"""

import csv
import os
import unittest
import zlib
from pathlib import Path

from PIL import Image

import samples
from support import CommandTest

SHARED = Path(os.environ["DS3D_SHARED"]).resolve()
CONTAINERS, RAW = SHARED / "textures" / "containers", SHARED / "textures" / "raw"
FAULTS = SHARED / "failing" / "textures"
MODELS = ("hardware", "nominal")
WRAPPED = {f"all-formats.nsbtx.{form}": ["all-formats.nsbtx"] for form in ("lz10", "lz11", "lz77")}
WRAPPED |= {name: ["yard-split.nsbtx", "recolour.nsbtx"] for name in ("bundle.narc", "bundle.carc")}

# The packer stored equal textures once, and let the end of one serve as the start of the next.
SHARE_THEIR_FIRST_TEXELS = {
    "shared-data.nsbtx": ("monster_a", "monster_b", "bricks_a", "bricks_b"),
    "compressed.nsbtx": ("scarecrow",),
    "interface.nsbtx": ("button", "logo", "logo_cutout"),
    "pairing.nsbtx": ("walk.2",),
}


def table(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def container_rows():
    rows = table(CONTAINERS / "textures.csv")
    return rows + [row | {"file": name} for name, inner in WRAPPED.items() for row in rows if row["file"] in inner]


def pixels(path):
    return [pixel if pixel[3] else (0, 0, 0, 0) for pixel in Image.open(path).convert("RGBA").getdata()]


def crc(path):
    return f"{zlib.crc32(bytes(value for pixel in pixels(path) for value in pixel)):08x}"


def content_hash(path):
    """ds3d_hash_texture, as docs/embedding.md defines it, of a PNG. Invisible texels count with their colours."""
    picture = Image.open(path).convert("RGBA")
    texels = [r >> 2 | g >> 2 << 8 | b >> 2 << 16 | a >> 3 << 24 for r, g, b, a in picture.getdata()]
    words, value = [*picture.size, *texels, 0, 0], 0
    for low, high in zip(words[::2], words[1::2]):
        value = (value ^ (low | high << 32)) * 0x9E3779B97F4A7C15 % 2**64
        value ^= value >> 32
    return f"{value:016x}"


def draw_letter(source, target):
    """An L in a colour of its own, within the first 4x4 block. Returns which pixels lie away from it."""
    picture = Image.open(source).convert("RGBA")
    for place in ((1, 0), (1, 1), (1, 2), (2, 2)):
        picture.putpixel(place, (255, 12, 255, 255))
    picture.save(target)
    return [x >= 4 or y >= 4 for y in range(picture.height) for x in range(picture.width)]


def raw_options(row):
    options = ["--format", row["format"], "--size", f"{row['width']}x{row['height']}"]
    return options + ["--transparent"] * int(row["color0_transparent"]) + ["--lz"] * bool(row["wrapper"])


class Reference(CommandTest):
    def export(self, file, name, *options):
        self.ds3d("texture", "export", file, name, "-o", "out", *options)
        return f"out/{name}.png"

    def assert_same_away(self, away, before, after):
        self.assertEqual(*([pixel for pixel, far in zip(picture, away) if far] for picture in (before, after)))

    def test_containers_decode_and_go_back_in(self):
        for row in container_rows():
            file, name = CONTAINERS / row["file"], row["texture"]
            palette = ["--palette", row["palette"]] * bool(row["palette"])
            for model in MODELS:
                with self.subTest(file=file.name, texture=name, palette=palette, model=model):
                    picture = self.export(file, name, "--color-model", model, *palette)
                    self.assertEqual(crc(picture), row[f"crc_{model}"])
                    self.ds3d("texture", "replace", file, name, picture, "-o", "new")
                    self.assertEqual(Path("new").read_bytes(), file.read_bytes())

    def test_palettes_are_paired_and_measured_as_listed(self):
        rows = container_rows()
        for file in {row["file"] for row in rows}:
            listing = [line.replace(",", " ").split() for line in self.lines("texture", "list", CONTAINERS / file)]
            for row in rows:
                if row["file"] == file and row["palette"]:
                    line = next(line for line in listing if line[0] == row["texture"])
                    self.assertEqual(line[1:3], [row["format"], f"{row['width']}x{row['height']}"])
                    self.assertIn(row["palette"], line[4:])
                    self.assertEqual("guess)" in " ".join(line), row["texture"] in ("monster", "sixteen_char_tex"))
            for row in table(CONTAINERS / "palettes.csv"):
                if row["file"] == file:
                    self.assertIn([row["palette"], row["room"]], listing)

    def test_models_without_textures(self):
        for name in ("cube.nsbmd", "yard-split.nsbmd"):
            self.assertIn(b"no textures", self.ds3d("texture", "list", CONTAINERS / name).stderr)

    def test_a_letter_changes_nothing_else(self):
        for row in container_rows():
            file, name = CONTAINERS / row["file"], row["texture"]
            with self.subTest(file=file.name, texture=name):
                shared = name in SHARE_THEIR_FIRST_TEXELS.get(file.name, ())
                options = ["--materials", CONTAINERS / "yard-split.nsbmd"] * (file.name == "yard-split.nsbtx")
                before = pixels(self.export(file, name))
                away = draw_letter(f"out/{name}.png", "edited.png")
                if shared:
                    self.refused("shares", "texture", "replace", file, name, "edited.png", "-o", "new")
                self.ds3d("texture", "replace", file, name, "edited.png", "-o", "new", *["--separate"] * shared)
                self.assert_same_away(away, before, pixels(self.export("new", name, *options)))
                self.assert_others_unchanged(file, name, options)
                if file.name not in WRAPPED and not shared:
                    self.assert_only_its_bytes(row, file.read_bytes(), Path("new").read_bytes())

    def assert_others_unchanged(self, file, name, options):
        if not Path(file.name).exists():
            self.ds3d("texture", "export", file, "-o", file.name)
        self.ds3d("texture", "export", "new", "-o", "all", *options)
        for other in Path(file.name).iterdir():
            if other.stem != name:
                self.assertEqual(crc(other), crc(Path("all") / other.name), other)

    def assert_only_its_bytes(self, row, old, new):
        rows = [other for other in table(CONTAINERS / "textures.csv") if other["file"] == row["file"]]
        names = {other["palette"] for other in rows if other["texture"] == row["texture"]}
        count = int(row["width"]) * int(row["height"])
        spans = [(row["texels_at"], count * samples.BITS[row["format"]] // 8)]
        spans += [(row["index_at"], count // 8)] * bool(row["index_at"])
        for palette in table(CONTAINERS / "palettes.csv"):
            if palette["file"] == row["file"] and palette["palette"] in names:
                spans.append((palette["at"], 2 * int(palette["room"])))
        self.assertEqual(len(old), len(new))
        for at in (at for at in range(len(old)) if old[at] != new[at]):
            self.assertTrue(any(0 <= at - int(start) < size for start, size in spans), at)

    def test_raw_files(self):
        for row in table(RAW / "textures.csv"):
            file, name, options = RAW / row["texels"], row["name"], raw_options(row)
            for model in MODELS:
                with self.subTest(name=name, model=model):
                    picture = self.export(file, name, "--color-model", model, *options)
                    self.assertEqual(crc(picture), row[f"crc_{model}"])
                    self.ds3d("texture", "replace", file, name, picture, "-o", "new_tex.bin", *options)
                    for column, piece in (("texels", "tex"), ("palette", "pal"), ("index", "idx")):
                        if row[column]:
                            self.assertEqual(Path(f"new_{piece}.bin").read_bytes(), (RAW / row[column]).read_bytes())
                    away = draw_letter(picture, "edited.png")
                    self.ds3d("texture", "replace", file, name, "edited.png", "-o", "new_tex.bin", *options)
                    after = self.export("new_tex.bin", "new", "--color-model", model, *options)
                    self.assert_same_away(away, pixels(picture), pixels(after))

    def test_real_traces(self):
        count = 0
        for trace in sorted((SHARED / "traces" / "homebrew").glob("*.zst")):
            self.ds3d("texture", "export", trace, "-o", trace.name)
            for picture in sorted(Path(trace.name).iterdir())[:2]:
                self.assertEqual(content_hash(picture), picture.stem)
                self.ds3d("texture", "replace", trace, picture.stem, picture, "-o", "new.zst")
                self.assertEqual(Path("new.zst").read_bytes(), trace.read_bytes())
                count += 1
        self.assertGreater(count, 0)


class Faults(CommandTest):
    """Each folder of failing/textures gives the result that its README.txt calls right."""

    def changes(self, folder, picture="new.png", *options):
        """The halfwords that `replace` changes, by their places from the container's end."""
        old = FAULTS / folder / "in.nsbtx"
        self.ds3d("texture", "replace", old, "mon", FAULTS / folder / picture, "-o", "new", *options)
        before, after = (memoryview(path.read_bytes()).cast("H") for path in (old, Path("new")))
        return {at - len(after): after[at] for at in range(len(after)) if before[at] != after[at]}

    def test_replacing(self):
        self.assertEqual(sorted(self.changes("named-palette", "mon+shiny.png")), [-8, -7, -6, -5])
        self.assertEqual(self.changes("palette-edit", "new.png", "--palette", "shiny"), {-6: 0x03FF})
        self.assertEqual(self.changes("twin-index"), dict.fromkeys(range(-32, -16, 2), 0x2200))
        self.assertEqual(self.changes("spare-entry"), {-6: 0x03FF})
        self.assertEqual(self.changes("lost-alpha"), {})

    def test_encoding(self):
        self.ds3d("texture", "encode", FAULTS / "encode-order/pic.png", "--format=pal4", "-o", "out")
        self.assertEqual(Path("out_pal.bin").read_bytes(), samples.halfwords(0x7FFF, 0x7C00, 0x001F, 0x4210))
        options = ["--format=pal256", "--fixed-palette", FAULTS / "palette-file/four.gpl", "-o", "out"]
        self.assertIn("none in colour", self.lines("texture", "encode", FAULTS / "palette-file/pic.png", *options)[-1])
        self.assertEqual(Path("out_pal.bin").read_bytes(), samples.halfwords(0x7C00, 0x001F, 0x4210, 0x03E0))

    def test_pairing(self):
        self.assertRegex(self.lines("texture", "list", FAULTS / "guess/in.nsbtx")[1], r"^nmoss .* 4  moss \(a guess")
        models = [f"--materials={FAULTS}/materials/{name}.nsbmd" for name in ("wall", "roof")]
        lines = self.lines("texture", "list", FAULTS / "materials/in.nsbtx", *models)
        self.assertEqual([line.split()[4:6] for line in lines[1:3]], [["p2", "(from"], ["p3", "(from"]])

    def test_roms_and_private_headers(self):
        for file, names in ("rom/game.nds", ["sign", "roof"]), ("hidden-member/in.narc", ["plain", "inside"]):
            self.assertEqual([line.split()[0] for line in self.lines("texture", "list", FAULTS / file)[1:3]], names)


class RealRoms(CommandTest):
    def test_space_adventure(self):
        game, trace = SHARED / "roms/space-adventure.nds", SHARED / "traces/homebrew/space-adventure.gxtrace.zst"
        self.assertGreaterEqual(len(self.lines("texture", "export", game, "--with", trace, "-o", "dir")), 9)
        self.ds3d("texture", "import", game, "dir", "--with", trace, "-o", "same.nds")
        self.assertEqual(Path("same.nds").read_bytes(), game.read_bytes())

        with Image.open(path := "dir/a2c8b9c79b34c86c.png") as old:
            texels, flipped = old.tobytes(), old.transpose(Image.FLIP_TOP_BOTTOM)
        flipped.save(path)
        self.ds3d("texture", "import", game, "dir", "--with", trace, "-o", "p.bps")
        self.ds3d("patch", game, "p.bps", "-o", "new.nds")
        self.assertEqual(Path("new.nds").read_bytes(), game.read_bytes().replace(texels, flipped.tobytes()))

    def test_a_trimmed_rom_and_one_without_textures(self):
        for name in "bitbox", "clown3d":
            self.assertIn(b"it has no textures", self.ds3d("texture", "list", SHARED / f"roms/{name}.nds").stderr)


if __name__ == "__main__":
    unittest.main()
