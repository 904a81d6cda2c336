"""`ds3d texture` on ROMs: what it finds, what it moves, its patches, and what it says of a damaged one."""

import json
import random
import struct
import unittest
from pathlib import Path

from rom_samples import ARM9_ADDRESS, PARAMETERS_AT, PLAIN_START, Overlay, apply_bps, blz, bps, file_ranges, files_of
from rom_samples import huffman, packed_arm9, rom, run_length, un_run_length, unblz, unhuffman, with_field, word
from samples import Texture, halfwords, lz, mdl0, narc, narc_members, nitro, noise, nsbtx, unlz
from test_limits import caps, needs_plain_build
from texture_support import TextureTest, stripes, write_indexed

COLOURS = halfwords(*(0x0C63 * k + 1 for k in range(8)))
HEADER = b"a private header"
ZEROS = bytes(2048)


def container(name, side=8, entries=(0, 1)):
    return nsbtx([stripes(name, entries, side)], {name + "_pl": COLOURS})


def twins():
    """--separate makes it 512 bytes longer."""
    return nsbtx([stripes("a", [0, 1], 32), stripes("b", [0, 1], 32)], {"a_pl": COLOURS})


def for_dsi(image):
    """The ROM must have nothing below 0x400."""
    return with_field(with_field(image[:0x200] + bytes(0x200) + image[0x400:], 0x12, 2, 1), 0x84, 0x400)


class RomTest(TextureTest):
    def listed(self, *arguments):
        return json.loads(self.ds3d("texture", "list", "--json", *arguments).stdout)["files"][0]

    def places(self, file="in"):
        return {one["name"]: one["place"] for one in self.listed(file)["textures"]}

    def repaint(self, name, *options, entry=2, file="in", **keywords):
        """Gives the first row another entry. Returns the new file, after checking that a patch gives the same."""
        palette, indices = self.exported_indexed(file, name)
        write_indexed(palette, [[entry] * len(indices[0]), *indices[1:]])
        old = Path(file).read_bytes()
        for output in ("new", "new.bps")[: 1 + (old[:4] == b"TEST")]:
            self.ds3d("texture", "replace", file, name, "p.png", "-o", output, *options, **keywords)
        if old[:4] == b"TEST":
            self.assertEqual(apply_bps(Path("new.bps").read_bytes(), old), Path("new").read_bytes())
        self.assertEqual(Path(file).read_bytes(), old)
        return Path("new").read_bytes()


def repainted(data):
    """What RomTest.repaint makes of the first 8x8 `container` in some data."""
    old = stripes("", (0, 1)).texels
    assert old in data
    return data.replace(old, b"\x22" * 4 + old[4:], 1)


class Finding(RomTest):
    def test_every_part_and_every_wrapper(self):
        files = {
            "top": container("plain"),
            "data/a.lz": lz(container("lz11"), 0x11),
            "data/b": huffman(container("huffman")),
            "data/c": run_length(narc([b"x", lz(container("nested"))])),
            "data/deep/d": HEADER + container("first") + container("second"),
            "data/deep/e": HEADER[:5] + lz(container("odd")) + b"trailer",
            "data/deep/f": HEADER + huffman(container("blind")),
            "data/deep/g": lz(HEADER + container("within")),
        }
        overlays = Overlay(b"code" + container("bare")), Overlay(blz(ZEROS + container("packed")), True)
        self.save(rom(files, packed_arm9(container("arm9")), overlays) + container("after"))
        expected = {
            "bare": "overlay 0, at 0x4",
            "packed": "overlay 1, unpacked, at 0x800",
            "plain": "top",
            "lz11": "data/a.lz, unpacked",
            "huffman": "data/b, unpacked",
            "nested": "data/c, unpacked, member 1, unpacked",
            "first": "data/deep/d, at 0x10",
            "second": f"data/deep/d, at 0x{16 + len(container('first')):X}",
            "odd": "data/deep/e, at 0x5, unpacked",
            "blind": "data/deep/f, at 0x10, unpacked",
            "within": "data/deep/g, unpacked, at 0x10",
            "arm9": "ARM9, unpacked, at 0x4800",
            "after": f"unlisted data from 0x{word(Path('in').read_bytes(), 0x80):X}",
        }
        self.assertEqual(self.places(), expected)
        look = self.exported(self.save(container("t"), "alone"), "t")
        for name in expected:
            self.assertEqual(self.exported("in", name), look)

    def test_a_container_behind_a_private_header_outside_a_rom(self):
        old = narc([container("plain", entries=[3]), HEADER + container("inside")])
        self.assertEqual(self.places(self.save(old)), {"plain": "member 0", "inside": "member 1, at 0x10"})
        self.assertEqual(self.repaint("inside"), repainted(old))
        self.assertEqual(self.places(self.save(HEADER + container("t"))), {"t": "at 0x10"})

    def test_nothing_is_skipped_in_silence(self):
        good = container("good")
        files = {"cut": good[:-4], "good": good, "lz": lz(good)[:-9], "narc": narc([b"sound", good[:40]]), "x": b"\0"}
        result = self.ds3d("texture", "list", self.save(rom(files)))
        self.assertEqual([line.split()[0] for line in result.stdout.decode().splitlines()[1:2]], ["good"])
        for note in ("skipped cut: truncated", "skipped lz: truncated: the LZ", "skipped narc, member 1: truncated"):
            self.assertIn(note, result.stderr.decode())
        self.assertIn("is in no container; 'list --skipped'", result.stderr.decode())
        self.assertIn(
            "         5  narc, member 0, from 0x0: in no container", self.lines("texture", "list", "--skipped", "in")
        )
        intact = [one["place"] for one in self.listed("in")["skipped"] if not one["damage"]]
        self.assertEqual(intact, ["lz", "narc, member 0", "ARM9", "ARM7"])

    def test_nor_is_what_lies_between_members_or_after_a_container(self):
        archive = bytearray(narc([container("t") + b"tail", b"lost", b"last"]))
        archive[36:52] = archive[44:52] + bytes(8)  # the last member takes the second's number, and leaves a gap
        skipped = [(one["place"], one["size"]) for one in self.listed(self.save(archive))["skipped"]]
        self.assertEqual(skipped, [("member 0", 4), ("member 1", 4), ("", 4)])

    def test_a_model_anywhere_settles_the_palette(self):
        textures = nsbtx([stripes("wall", [0])], {"wall_pl": COLOURS, "p2": COLOURS[::-1], "p3": COLOURS[2:]})
        far, near = (nitro(mdl0([("wall", palette)])) for palette in ("p3", "p2"))
        self.save(rom({"a/far": far, "a/other": container("t"), "b/t": textures, "c/models": narc([lz(near)])}))
        wall = self.listed("in")["textures"][1]
        self.assertEqual((wall["palettes"], wall["pairing"]), (["p2"], "from the model's materials"))
        self.assertEqual(self.listed("in", "--materials", self.save(far, "far"))["textures"][1]["palettes"], ["p3"])

    def test_names_are_distinct_and_safe(self):
        self.save(rom({"a": container("t"), "b": narc([b"", container("t")]), "\x1b[2J\xff%": container("../up")}))
        self.assertEqual(self.places(), {"0-t": "a", "1-1-t": "b, member 1", "%2E.%2Fup": "%1B[2J%FF%25"})
        self.assertRegex(self.places(self.save(rom({"folder/" * 99 + "end": container("t")})))["t"], r"^\.\.\..*/end$")

    def test_a_pipe(self):
        self.assertIn("in x", self.lines("texture", "list", "-", input=rom({"x": container("t")}))[1])


class Replacing(RomTest):
    def test_a_plain_file_changes_in_its_texels_alone(self):
        old = rom({"a": narc([b"x", container("t")]), "b": b"other"})
        self.save(old)
        self.assertEqual(self.repaint("t"), repainted(old))
        self.assertLess(Path("new.bps").stat().st_size, 40)

    def test_packed_files_keep_their_packing_and_their_place(self):
        tag = {lz: 0x10, run_length: 0x30, huffman: 0x24}
        for pack, unpack in (lz, unlz), (run_length, un_run_length), (huffman, unhuffman):
            for before in b"", HEADER:
                old = rom({"a": before + pack(container("t")), "b": b"other"})
                self.save(old)
                new = self.repaint("t")
                stored = files_of(new)[0].removeprefix(before)
                self.assertEqual((stored[0], unpack(stored)), (tag[pack], repainted(container("t"))))
                self.assertEqual((file_ranges(new), new[:0x200]), (file_ranges(old), old[:0x200]))

    def test_huffman_with_all_256_symbols(self):
        """A tree as wide as this overflows the 6-bit offsets if it is laid out by levels. The input has a chain."""
        data = container("t") + random.Random(1).randbytes(20000)
        symbols = sorted(set(data))
        self.assertEqual(len(symbols), 256)
        tree = bytes([255]) + b"".join(bytes([0x80, symbol]) for symbol in symbols[:254]) + bytes([0xC0, 254, 255])
        bits = "".join("1" * byte + "0" * (byte < 255) for byte in data)
        words = [int(bits[at : at + 32].ljust(32, "0"), 2) for at in range(0, len(bits), 32)]
        self.save(struct.pack(f"<I512s{len(words)}I", 0x28 | len(data) << 8, tree, *words))
        new = self.repaint("t")
        self.assertEqual((new[0], unhuffman(new)), (0x28, repainted(data)))
        self.assertLess(len(new), len(data) + 520)

    def test_a_packed_overlay(self):
        plain = ZEROS + container("t") + random.Random(1).randbytes(300)
        self.save(rom({"a": b"other"}, overlays=(Overlay(blz(plain), True),)))
        new = self.repaint("t")
        stored, other = files_of(new)
        self.assertEqual((unblz(stored), other), (repainted(plain), b"other"))
        self.assertEqual(word(new, word(new, 0x50) + 0x1C), 1 << 24 | len(stored))

    def test_a_packed_arm9(self):
        old = rom({"a": b"other"}, packed_arm9(container("t")))
        self.save(old)
        new = self.repaint("t")
        stored, footer = new[0x200:][: word(new, 0x2C)], new[0x200 + word(new, 0x2C) :][:12]
        self.assertEqual(unblz(stored)[PLAIN_START:], ZEROS + repainted(container("t")))
        self.assertEqual(word(stored, PARAMETERS_AT + 0x14), ARM9_ADDRESS + len(stored))
        self.assertEqual((footer, files_of(new)), (struct.pack("<III", 0xDEC00621, PARAMETERS_AT, 0), [b"other"]))
        self.assertEqual(self.places("new"), self.places())

    def test_an_arm9_that_outgrows_its_room_is_refused(self):
        self.save(rom({}, packed_arm9(container("t", 128, [0])), alignment=4))
        palette, _ = self.exported_indexed("in", "t")
        source = random.Random(1)
        write_indexed(palette, [source.choices(range(8), k=128) for _ in range(128)])
        self.assertIn(b"ARM9: it packs to", self.put("t", "p.png", status=2).stderr)
        self.assertFalse(Path("new").exists())

    def test_a_file_grows_into_its_padding(self):
        old = rom({"a": twins(), "b": b"other"}, alignment=0x1000)
        self.save(old)
        new = self.repaint("a", "--separate")
        (start, end), other = file_ranges(old)
        self.assertEqual((file_ranges(new), len(new)), ([(start, end + 512), other], len(old)))

    def test_one_that_cannot_moves_to_the_end_and_nothing_else_does(self):
        filler = random.Random(1).randbytes(0x1E800)
        old = rom({"a": narc([filler[:3001], twins(), filler[3001:4000]]), "b": filler}) + b"appended"
        self.save(old)
        new = self.repaint("a", "--separate")
        (start, end), other = file_ranges(new)
        self.assertEqual((start, other, len(new) % 0x400), (len(old) + -len(old) % 0x200, file_ranges(old)[1], 0))
        self.assertEqual((new[other[0] : len(old)], word(new, 0x80)), (filler + b"appended", end))
        self.assertEqual(narc_members(files_of(new)[0])[::2], [filler[:3001], filler[3001:4000]])
        self.assertEqual(self.exported("new", "b"), self.exported("in", "b"))
        self.assertEqual(list(self.places("new")), ["a", "b"], "the old copy is gone")
        self.assertLess(Path("new.bps").stat().st_size, 400, "the patch does not carry what only moved")

    def test_the_capacity_and_the_signature_follow(self):
        old = rom({"a": twins(), "b": b"x" * 0x1F000})
        signature = b"ac" + bytes(range(0x86))
        self.save(old + signature)
        new = self.repaint("a", "--separate")
        self.assertEqual((old[0x14], new[0x14], new[word(new, 0x80) :][:0x88]), (0, 1, signature))

    def test_a_dsi_area_after_the_used_size_is_kept(self):
        old = for_dsi(rom({"a": twins() + bytes(200), "b": b"other"}, alignment=0x400))
        old = with_field(with_field(old, 0x1C0, len(old)), 0x1CC, 0x400) + b"\xff" * 0x400
        self.save(old := with_field(old, 0x210, len(old)))
        new = self.repaint("a", "--separate")
        start, end = file_ranges(new)[0]
        self.assertEqual((start >= len(old), word(new, 0x210)), (True, end))

    def test_a_header_too_short_for_the_dsi_fields_has_none(self):
        self.save(old := with_field(rom({"a": twins(), "b": b"other"}, alignment=4), 0x12, 2, 1))
        self.assertEqual(self.repaint("a", "--separate")[0x200:0x214], old[0x200:0x214])

    def test_a_file_that_shares_its_bytes_moves_away(self):
        old = rom({"a": container("t"), "b": b""})
        for k in range(2):
            old = with_field(old, word(old, 0x48) + 8 + 4 * k, file_ranges(old)[0][k])
        self.save(old)
        self.assertEqual(files_of(self.repaint("1-t")), [container("t"), repainted(container("t"))])

    def test_what_cannot_grow_is_refused(self):
        dsi = with_field(for_dsi(rom({"a": twins(), "b": b"x" * 0x7F000}, alignment=0x400)), 0x90, 1, 2)
        for old, message in (
            (rom({"a": HEADER + twins()}), "a: what lies at 0x10 has grown"),
            (rom({}, overlays=(Overlay(twins()),)), "overlay 0: it has grown"),
            (dsi, "DSi title has no room"),
        ):
            self.exported(self.save(old), "a")
            self.assertIn(message.encode(), self.put("a", "pictures/a.png", "--separate", status=2).stderr)
            self.assertFalse(Path("new").exists())

    def test_a_palette(self):
        self.save(rom({"a": lz(container("t"))}))
        self.ds3d("texture", "replace-palette", "in", "t_pl", self.save(halfwords(0x1F), "red"), "-o", "new")
        self.assertEqual(unlz(files_of(Path("new").read_bytes())[0]), container("t")[:-16] + b"\x1f\0" + COLOURS[2:])

    def test_the_original_is_never_the_output(self):
        self.exported(self.save(rom({"a": container("t")})), "t")
        self.refused("in", "texture", "replace", "in", "t", "pictures/t.png", "-o", "./in")
        self.save(container("t"), "alone")
        self.refused("only the edit of a ROM", "texture", "replace", "alone", "t", "pictures/t.png", "-o", "x.bps")


class Damage(RomTest):
    def test_each_cause_is_named(self):
        good = rom({"data/a": container("t"), "data/b": b"other"}, overlays=(Overlay(b"code"),))
        names, table, overlays = (word(good, field) for field in (0x40, 0x48, 0x50))
        for damaged, message in (
            (good[:100], "ends within its header"),
            (b"X" + good[1:], "its header has the checksum"),
            (good[:-1], "data/b ends at offset"),
            (with_field(good, 0x2C, 1 << 31), "ARM9 ends at offset"),
            (with_field(good, 0x48, len(good)), "the table of files ends at offset"),
            (with_field(good, 0x4C, 1 << 30), "the limit is 61440"),
            (with_field(good, table + 12, 0), "file 1 ends before it starts"),
            (with_field(good, 0x44, 25), "directory 1 does not fit"),
            (with_field(good, names + 21, 0xF000, 2), "named twice"),
            (with_field(good, names + 12, 2, 2), "names file 3, which is not in the table"),
            (with_field(good, overlays + 0x18, 9), "overlay 0 is in file 9"),
        ):
            with self.subTest(message):
                stderr = self.refused(message, "texture", "list", self.save(damaged, "game.nds")).stderr
                self.assertTrue(stderr.startswith(b"ds3d: game.nds: "))

    def test_a_damaged_overlay_does_not_hide_the_rest(self):
        self.save(rom({"a": container("t")}, overlays=(Overlay(b"no footer", True),)))
        self.assertIn(b"skipped overlay 0: damaged BLZ data", self.ds3d("texture", "list", "in").stderr)
        self.assertEqual(self.places(), {"t": "a"})

    @needs_plain_build
    def test_a_rom_that_unpacks_past_the_limit(self):
        longest = b"\x1f\xff\xf0\x00"
        bomb = b"\x11\xff\xff\xff\x7fa" + longest * 7 + (b"\xff" + longest * 8) * 31
        self.save(rom({str(number): bomb for number in range(5000)}, alignment=4))
        self.refused("unpacks to more than the limit", "texture", "list", "in", **caps(96, 10))

    @needs_plain_build
    def test_what_is_unpacked_is_not_held(self):
        one, palette = noise("t", "pal256", 8)
        head = nsbtx([Texture("t", "pal256", 8, 8, one.texels)], {"p": palette})
        head += bytes(-len(head) % 128)
        size = len(head) + 130 * 32000
        packed = struct.pack("<I", 0x30 | size << 8) + run_length(head)[4:] + b"\xff\0" * 32000
        self.save(rom({str(number): packed for number in range(40)}))
        self.assertEqual(len(self.lines("texture", "export", "in", "-o", "out", **caps(64, 10))), 40)
        self.assertIn("0 of 40 pictures", self.lines("texture", "import", "in", "out", "-o", "new", **caps(64, 10))[0])


class Patches(TextureTest):
    ALL_KINDS = bytes.fromhex("42 50 53 31 88 8A 80 84 81 78 8B 84 86 8C 86 8D 1C B6 DC 68 11 3A D8 3E 76 F2 66 C3")

    def test_all_four_actions(self):
        self.assertIn("applies", self.lines("patch", self.save(b"ABCDEFGH"), self.save(self.ALL_KINDS, "p.bps"))[0])
        self.assert_files("in", "p.bps")
        self.ds3d("patch", "in", "p.bps", "-o", "new")
        self.assert_new(b"ABxxxxGHCD")
        self.refused("has this patch already", "patch", "new", "p.bps")
        self.refused("in", "patch", "in", "p.bps", "-o", "in")

    def test_each_fault_is_named(self):
        self.save(b"ABCD")
        for patch, message in (
            (b"PATCH", "not a BPS patch"),
            (self.ALL_KINDS[:-1], "its own checksum is wrong"),
            (self.ALL_KINDS, "it is for a ROM of 8 bytes with CRC-32 68DCB61C"),
            (bps(b"ABCD", b"ABCDE", b"\x90"), "the action at offset 7"),
            (bps(b"ABCD", b"A", b"\x82\x83"), "the action at offset 7"),
            (bps(b"ABCD", b"A", b"\x83\x80"), "the action at offset 7"),
            (bps(b"ABCD", b"AB", b"\x85A"), "the action at offset 7"),
            (bps(b"ABCD", b"X", b"\x80"), "the result does not have"),
            (bps(b"ABCD", b"", b"", 1 << 40), "larger than the limit"),
        ):
            self.refused(message, "patch", "in", self.save(patch, "p.bps"), "-o", "new")
            self.assert_files("in", "p.bps")


if __name__ == "__main__":
    unittest.main()
