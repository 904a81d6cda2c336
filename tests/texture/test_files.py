"""The texture commands lose no work, keep their outputs apart, and read traces of any length."""

import os
import resource
import unittest
from pathlib import Path

import gxtrace
from samples import Texture, all_formats, halfwords
from samples import SWAP, triangle, upload
from support import VBLK
from test_limits import needs_plain_build
from texture_support import PINK, TextureTest, painted, read_picture, stripes, write_picture

GREYS = halfwords(*(0x421 * 4 * k for k in range(8)))


class Outputs(TextureTest):
    def setUp(self):
        super().setUp()
        write_picture(painted(self.exported(self.save(all_formats()), "direct"), {(0, 0): PINK}))

    def test_a_repainted_picture_is_not_exported_over(self):
        exported, repainted = Path("pictures/direct.png"), Path("p.png").read_bytes()
        fresh = exported.read_bytes()
        for edited in (repainted, repainted[:-12] + fresh[-28:]):  # an editor may carry the seal over
            exported.write_bytes(edited)
            self.refused("direct.png: not written", "texture", "export", "in", "-o", "pictures")
            self.assertEqual((exported.read_bytes(), len(os.listdir("pictures"))), (edited, 7))
        self.ds3d("texture", "export", "in", "-o", "pictures", "--overwrite")
        self.assertEqual(exported.read_bytes(), fresh)

    def test_an_untouched_export_is(self):
        self.put("direct", "p.png")
        self.assertEqual(self.exported("new", "direct"), read_picture("p.png"))

    def test_two_outputs_cannot_have_one_name(self):
        self.save(bytes(256), "tex")
        self.save(GREYS, "pal")
        raw = "replace tex t p.png --format=pal256 --size=16x16 --palette-file=pal -o n.bin --palette-output ./n.bin"
        for command in (
            raw,
            "replace in direct p.png -o x --preview x",
            "encode p.png --format=pal4 -ot --preview t_pal.bin",
        ):
            self.refused("two outputs would go to this one file", "texture", *command.split())
        self.refused("two outputs", *"texture replace in direct p.png -o - --preview /dev/stdout".split())
        self.assert_files("in", "p.png", "pal", "pictures", "tex")

    def test_a_failure_leaves_no_preview(self):
        self.trace([upload(b"PALM", 0, GREYS), triangle(stripes("", [0], 16)), SWAP, VBLK], "trace")
        write_picture([[PINK] * 16] * 16)
        for command in (
            "replace in direct p.png",
            f"replace trace {self.names('trace')[0]} p.png",
            "encode p.png --format=4x4",
        ):
            self.refused("No such file", "texture", *command.split(), "-o", "missing/x", "--preview", "preview.png")
            self.assert_files("in", "p.png", "pictures", "trace")

    def test_standard_output_is_appended_to_and_gets_the_data_alone(self):
        self.put("direct", "p.png", "--preview", "shown.png")
        for command, file in (
            ("replace in direct p.png -o /dev/stdout", "new"),
            ("replace in direct p.png -o /dev/fd/1", "new"),
            ("replace in direct p.png -o other --preview -", "shown.png"),
        ):
            with open(self.save(b"earlier\n", "log"), "ab") as log:
                self.assertIn(b"error: none", self.ds3d("texture", *command.split(), stdout=log).stderr)
            self.assertEqual(Path("log").read_bytes(), b"earlier\n" + Path(file).read_bytes())
        self.ds3d(*"texture encode p.png --format=direct -ot --preview shown.png".split())
        piped = self.ds3d(*"texture encode p.png --format=direct -ot --preview /dev/stdout".split())
        self.assertEqual(piped.stdout, Path("shown.png").read_bytes())


def frame(entries, address=0x40):
    one = stripes("", entries)
    return [upload(b"TEXM", address, one.texels), triangle(one, address, 2), SWAP, VBLK]


class Traces(TextureTest):
    def setUp(self):
        super().setUp()
        self.records = [upload(b"PALM", 32, GREYS), *frame([1, 2]), *frame([3, 4], 0x12340)]
        self.trace(self.records, "in")
        self.name = self.names()[0]
        write_picture(self.exported("in", self.name)[::-1])

    def test_the_list_has_addresses(self):
        self.assertIn("frame 1, at 0x12340 with palette 0x00020", self.lines("texture", "list", "in")[2])

    def test_compression_follows_the_name_and_has_a_checksum(self):
        self.ds3d("texture", "replace", "in", self.name, "p.png", "-o", "new.zst")
        packed = Path("new.zst").read_bytes()
        self.assertEqual((packed[:4], packed[4] & 4), (b"\x28\xb5\x2f\xfd", 4))
        self.ds3d("texture", "replace", "new.zst", self.names("new.zst")[0], "p.png", "-o", "new")
        self.assert_new(gxtrace.encode(gxtrace.read(Path("new.zst"))))

    def test_a_pipe(self):
        self.put(self.name, "p.png")
        for file in ("-", "/dev/stdin"):
            data = gxtrace.compress(Path("in").read_bytes())
            self.assertIn(self.name, self.ds3d("texture", "list", file, input=data).stdout.decode())
            self.assert_new(self.ds3d("texture", "replace", file, self.name, "p.png", "-o-", input=data).stdout)

    def test_one_that_is_cut_short_gives_its_whole_frames(self):
        self.save(Path("in").read_bytes()[:-11])
        self.assertEqual(self.names(), [self.name])
        self.assertEqual(self.put(self.name, "p.png").stderr.count(b"in: offset"), 1)
        self.assertEqual(self.exported("new", self.names("new")[0]), read_picture("p.png"))
        self.assertEqual([tag for tag, _ in gxtrace.read(Path("new"))].count(b"VBLK"), 1)

    def test_a_name_that_it_lacks(self):
        for name in ("sign", "0123456789abcdef"):
            self.refused(f"it has no texture '{name}'", "texture", "export", "in", name, "-o", "out")
            self.refused(f"it has no texture '{name}'", "texture", "replace", "in", name, "p.png", "-o", "out")
            self.assertFalse(Path("out").exists())

    @needs_plain_build
    def test_one_past_the_limit_for_containers_takes_little_memory(self):
        def limit_memory():
            resource.setrlimit(resource.RLIMIT_DATA, (64 << 20, 64 << 20))

        video = [upload(b"TEXM", 0x40000, bytes(0x40000)), triangle(Texture("", "direct", 8, 8, b""), 0x40000)]
        body = gxtrace.compress(gxtrace.encode((video + frame([1, 2])) * 64)[len(gxtrace.HEADER) :])
        self.save(gxtrace.compress(gxtrace.encode(self.records)) + body * 70)
        for command in (
            ["list", "in"],
            ["export", "in", "-o", "out"],
            ["replace", "in", self.name, "p.png", "-o", "new.zst"],
        ):
            self.ds3d("texture", *command, preexec_fn=limit_memory)
        self.assertEqual(len(os.listdir("out")), 3)
        self.assertNotIn(self.name, self.names("new.zst"))


if __name__ == "__main__":
    unittest.main()
