"""`ds3d lint` on traces with one fault each, and on their nearest sound neighbours (docs/lint.md)."""

import json
import subprocess
from pathlib import Path

from scripted import END, SWAP, ScriptedTest, columns, corners, quads, vertex
from support import DS3D, FIXTURES, RACER

QUAD = "".join(corners())
POSITION, PROJECTION, PUSH, POP = "MTX_MODE position\n", "MTX_MODE projection\n", "MTX_PUSH\n", "MTX_POP 1\n"
TEXELS, COLOURS = "TEXM 0\nDATA 01\n", "PALM 0\nDATA 1F00\n"


def texture(address=0, kind="direct", palette=None, size=8):
    lines = f"TEXIMAGE_PARAM address={address} format={kind} width={size} height={size} transform=none\n"
    return lines if palette is None else lines + f"PLTT_BASE {palette // (8 if kind == 'pal4' else 16)}\n"


class LintTest(ScriptedTest):
    def findings(self, trace, *options):
        result = subprocess.run([DS3D, "lint", trace, "--json", *options], capture_output=True, timeout=60)
        found = json.loads(result.stdout)["findings"]
        self.assertEqual(result.returncode, 1 if found else 0)
        return found

    def kinds(self, text, **options):
        return [each["kind"] for each in self.findings(self.assembled(text, **options))]

    def assert_finds(self, text, kind, name, nth, amount=1, frame=0):
        """The only finding is at that frame's nth command of that name, as `inspect` has it."""
        trace = self.assembled(text)
        (found,) = self.findings(trace)
        commands = self.inspected(trace, "--frame", str(frame), "--commands")["commands"]
        offset = [each["offset"] for each in commands if each["name"] == name][nth]
        keys = ("kind", "frame", "command_name", "command", "amount")
        self.assertEqual([found[key] for key in keys], [kind, frame, name, offset, amount])
        return found

    def test_overload_starts_where_the_table_of_quads_says(self):
        for count, width in ((160, 4), (200, 4), (32, 64)):
            self.assertEqual(self.kinds(columns(count, width) + END), [])
        for count, width, row in ((220, 4, 182), (48, 64, 70), (64, 128, 14)):
            found = self.assert_finds(columns(count, width) + END, "overload", "VTX_16", 3, 192 - row)
            self.assertRegex(found["message"], f"estimate.* at row {row},")

    def test_overload_agrees_with_inspect_on_each_side_of_the_limit(self):
        verdicts = set()
        for top, bottom, counts in ((0, 192, (9, 10)), (0, 8, (40, 55, 60)), (101, 121, (24, 26, 28, 30))):
            for count in counts:
                trace = self.assembled(quads(count, 255, top, bottom) + END)
                late = len(self.inspected(trace, "--budget")["load"]["late_rows"])
                self.assertEqual([each["amount"] for each in self.findings(trace)], [late] if late else [])
                verdicts.add((bottom, late > 0))
        self.assertEqual(len(verdicts), 6)

    def test_full_ram(self):
        def strip(triangles):
            return "BEGIN_VTXS triangle_strip\n" + "".join(vertex(i % 2, i // 12) for i in range(triangles + 2))

        def spread(count):
            return "".join(quads(1, 1, i // 10, i // 10 + 1) for i in range(count))

        self.assertEqual(self.kinds(strip(2048) + END + spread(1536) + END), [])
        self.assert_finds(strip(2051) + END, "polygon-ram", "VTX_16", 2050, 3)
        self.assert_finds(spread(1538) + END, "vertex-ram", "VTX_16", 4 * 1537 - 1, 2)

    def test_stacks(self):
        self.assertEqual(self.kinds(POSITION + PUSH * 31 + "MTX_POP 31\n" + PROJECTION + PUSH + POP + END), [])
        cases = [
            (POSITION + PUSH * 33 + POP * 33, "stack-overflow", "MTX_PUSH", 31, 4, "position"),
            (POSITION + PUSH * 70 + POP * 70, "stack-overflow", "MTX_PUSH", 31, 66, "position"),
            (POSITION + PUSH + "MTX_POP 2\n" + PUSH, "stack-underflow", "MTX_POP", 0, 2, "position"),
            (POSITION + "MTX_STORE 30\nMTX_STORE 31\n", "stack-overflow", "MTX_STORE", 1, 1, "Slot 31"),
            (PROJECTION + PUSH * 2 + POP * 2, "stack-overflow", "MTX_PUSH", 1, 2, "projection"),
            ("MTX_MODE texture\nMTX_POP 0\n", "stack-underflow", "MTX_POP", 0, 1, "texture"),
        ]
        for text, kind, name, nth, amount, words in cases:
            with self.subTest(kind=kind, words=words):
                self.assertIn(words, self.assert_finds(text + END, kind, name, nth, amount)["message"])

    def test_acknowledging_empties_the_projection_stack(self):
        for write in ("WRITE32 0x04000600 0x8000", "WRITE16 0x04000600 0x8000", "WRITE8 0x04000601 0x80"):
            self.assertEqual(self.kinds(f"{PROJECTION}{PUSH}{write}\n{PUSH}{END}"), [])
        self.assertEqual(self.kinds(f"{PROJECTION}{PUSH}WRITE8 0x04000600 0x80\n{PUSH}{END}"), ["stack-overflow"])

    def test_unfinished_polygons(self):
        whole = {"triangles": (0, 3, 6), "quads": (0, 4), "triangle_strip": (0, 3, 4, 5, 6), "quad_strip": (0, 4, 6)}
        for primitive, counts in whole.items():
            for count in range(7):
                kinds = self.kinds(f"BEGIN_VTXS {primitive}\n{vertex(0, 0) * count}END_VTXS\n{END}")
                self.assertEqual(kinds, [] if count in counts else ["unfinished-polygon"], (primitive, count))
        loose = quads() + vertex(0, 0) * 2
        self.assert_finds(loose + END + quads() + END, "unfinished-polygon", "SWAP_BUFFERS", 0)
        self.assert_finds(loose + "BOX_TEST 0 0 0 1 1 1\n" + END, "unfinished-polygon", "BOX_TEST", 0)
        found = self.assert_finds(loose + quads() + END, "unfinished-polygon", "BEGIN_VTXS", 1)
        self.assertIn("2 vertices", found["message"])

    def test_texture_changes(self):
        first, other = TEXELS + COLOURS + texture(0, "pal16", 0) + quads(), texture(64, "pal16")
        self.assert_finds(first + texture(64, "pal16", 32) + QUAD + END, "texture-change", "TEXIMAGE_PARAM", 1)
        self.assert_finds(first + texture(0, "pal16", 32) + QUAD + END, "texture-change", "PLTT_BASE", 1)
        sound = {
            "no vertex follows": first + other,
            "a new list": first + other + quads(),
            "the same values": first + texture(0, "pal16", 0) + QUAD,
            "time passes": first + "MTX_SCALE 1 1 1\n" + other + QUAD,
            "no palette is in use": TEXELS + texture() + quads() + "PLTT_BASE 2\n" + QUAD,
            "the polygon is dropped": first + quads(left=300) + other + QUAD,
        }
        for reason, text in sound.items():
            self.assertEqual(self.kinds(text + END), [], reason)
        for pause, kinds in (("", ["texture-change"]), ("TICK 500\n", [])):
            self.assertEqual(self.kinds(f"{first}{pause}{other}{QUAD}{SWAP}TICK 500\nVBLK\n", clock="CLCK\n"), kinds)

    def test_unmapped_textures(self):
        found = self.assert_finds(
            TEXELS + texture(0x40100) + quads(2) + END, "unmapped-texture", "TEXIMAGE_PARAM", 0, 2
        )
        self.assertIn("0x40100 lies in texture slot 2", found["message"])
        compressed = TEXELS + COLOURS + texture(0, "4x4", 0) + quads() + END
        found = self.assert_finds(compressed, "unmapped-texture", "TEXIMAGE_PARAM", 0)
        self.assertIn("descriptors in texture slot 1", found["message"])
        sound = {
            "a blank image in a slot that has data": TEXELS + texture(0x10000) + quads() + END,
            "an image that runs on into an empty slot": TEXELS + texture(0x1F000, size=64) + quads() + END,
            "the data comes later": texture() + quads() + END + TEXELS + END,
            "textures are off": "DISP3DCNT fog_shift=0\n" + texture() + quads() + END,
            "no polygon uses it": texture() + END,
        }
        for reason, text in sound.items():
            self.assertEqual(self.kinds(text), [], reason)

    def test_unmapped_palettes(self):
        def drawn(kind, palette, uploads=""):
            return TEXELS + COLOURS + uploads + texture(0, kind, palette) + quads() + END

        found = self.assert_finds(drawn("pal4", 0x4000), "unmapped-palette", "PLTT_BASE", 0)
        self.assertIn("0x04000 is read from palette slot 1", found["message"])
        self.assertEqual(self.kinds(drawn("pal4", 0x3FF8)), [])
        self.assert_finds(drawn("pal16", 0x18000, "PALM 0x18000\nDATA 1F00\n"), "palette-range", "PLTT_BASE", 0)

        # Eight colours are left before the end, and only those that the image uses count.
        last = "PALM 0x17FF0\nDATA 1F00\n"
        self.assertEqual(self.kinds(drawn("pal16", 0x17FF0, last + "TEXM 31\nDATA 77\n")), [])
        self.assertEqual(self.kinds(drawn("pal16", 0x17FF0, last + "TEXM 31\nDATA 87\n")), ["palette-range"])
        self.assertEqual(self.kinds(drawn("pal16", 0x17FF0, last) + "TEXM 31\nDATA 87\nVBLK\n"), ["palette-range"])
        self.assertEqual(self.kinds(drawn("4x4", 0x17FF0, last + "TEXM 0x20006\nDATA 0340\n")), [])
        self.assertEqual(self.kinds(drawn("4x4", 0x17FF0, last + "TEXM 0x20006\nDATA 0380\n")), ["palette-range"])

    def test_a_fault_that_recurs_is_one_finding(self):
        faulty = ["COLOR 1,1,1\n" * n + (quads() + vertex(0, 0)) * n + quads() + END for n in (1, 3, 2)]
        text = END + faulty[0] + END + faulty[1] + faulty[2] + END
        found = self.assert_finds(text, "unfinished-polygon", "BEGIN_VTXS", 1, frame=1)
        self.assertEqual([found[key] for key in ("frames", "first_frame", "last_frame")], [3, 1, 4])
        self.assertEqual(found["worst"], {"frame": 3, "amount": 3})
        lines = self.lines("lint", "t.gxtrace", status=1)
        self.assertEqual(lines[0], f"t.gxtrace: frame 1, BEGIN_VTXS @{found['command']}: warning [unfinished-polygon]")
        self.assertEqual(
            lines[-3:],
            [
                "    In 3 frames from 1 to 4; the worst is frame 3, with 3 commands.",
                "",
                "0 errors and 1 warning in 6 frames",
            ],
        )

    def test_a_command_belongs_to_the_frame_that_shows_its_list(self):
        self.assert_finds(SWAP + POP + SWAP + "VBLK\nVBLK\n", "stack-underflow", "MTX_POP", 0, frame=1)
        (found,) = self.findings(self.assembled(POP + SWAP + "LTCH\n" + END))
        self.assertEqual((found["frame"], found["before_frame"], found["frames"]), (0, True, 1))

    def test_a_trace_that_starts_from_a_state(self):
        self.ds3d("cut", self.assembled(POSITION + (PUSH * 10 + END) * 4), "--frame", "2", "--count", "2", "-o", "cut")
        (found,) = self.findings("cut")
        second_push = self.inspected("cut", "--frame", "1")["commands"][1]["offset"]
        self.assertEqual((found["kind"], found["frame"], found["command"]), ("stack-overflow", 1, second_push))
        self.assertEqual(self.findings(FIXTURES / "recorded" / "town.gxtrace.zst"), [])

    def test_choosing_what_fails_the_run(self):
        trace = self.assembled(POP + "MTX_IDENTITY\n" + columns(48, 64) + END)
        self.assertEqual([each["severity"] for each in self.findings(trace)], ["error", "warning"])
        self.assertEqual([each["kind"] for each in self.findings(trace, "--ignore", "overload")], ["stack-underflow"])
        for options in (["--ignore=overload,stack-underflow"], ["--ignore=overload", "--ignore=stack-underflow"]):
            self.assertEqual(self.lines("lint", trace, *options), ["0 errors and 0 warnings in 1 frame; 2 ignored"])
        self.ds3d("lint", trace, "--allow-warnings", status=1)
        self.assertIn("[overload]", self.lines("lint", trace, "--allow-warnings", "--ignore=stack-underflow")[0])
        self.refused("'stack' is not a kind of finding; the kinds are overload, ", "lint", trace, "--ignore=stack")

    def test_bad_and_short_traces(self):
        whole = Path(self.assembled(POP + END + quads() + END)).read_bytes()
        result = self.ds3d("lint", "-", input=whole[:-20], status=1)
        self.assertIn(b"the last whole frame is 0", result.stderr)
        self.assertIn(b"1 error and 0 warnings in 1 frame\n", result.stdout)
        self.assertEqual(self.refused("standard input", "lint", "-", input=whole + b"JUNK\0\0\0\0").stdout, b"")
        self.refused("t.gxtrace: the trace has no frames", "lint", self.trace([]))
        self.refused("absent: No such file", "lint", "absent")
        self.assertEqual(self.lines("lint", RACER), ["0 errors and 0 warnings in 10 frames"])
