"""`ds3d inspect` and `ds3d view` on small traces, whose answers are worked out from the hardware pages."""

import base64
import json
import os
import re
import unittest
from pathlib import Path

import gxtrace
from support import FIXTURES, RACER, VBLK, CommandTest, words

MTX_MODE, MTX_PUSH, MTX_POP, MTX_IDENTITY, MTX_SCALE, MTX_TRANS = 0x10, 0x11, 0x12, 0x15, 0x1B, 0x1C
COLOR, VTX_16, POLYGON_ATTR, TEXIMAGE_PARAM, PLTT_BASE = 0x20, 0x23, 0x29, 0x2A, 0x2B
BEGIN_VTXS, SWAP_BUFFERS, VIEWPORT, BOX_TEST = 0x40, 0x50, 0x60, 0x70
SCREEN, SWAP = (VIEWPORT, 0xBFFF0000), (SWAP_BUFFERS, 0)
SOLID = 0x001F0080


def ports(*commands):
    writes = [(0x44000400 + 4 * code, value & 0xFFFFFFFF) for code, *values in commands for value in values or [0]]
    return (b"WRIT", b"".join(words(*write) for write in writes))


def vertex(x, y, z):
    x, y, z = (round(4096 * value) & 0xFFFF for value in (x, y, z))
    return (VTX_16, x | y << 16, z)


def triangle(z=0, attributes=SOLID, corners=((0, 0.5), (-0.5, -0.5), (0.5, -0.5))):
    return [(POLYGON_ATTR, attributes), (BEGIN_VTXS, 0), *(vertex(x, y, z) for x, y in corners)]


class Inspect(CommandTest):
    def inspect(self, records, *options):
        return json.loads(self.ds3d("inspect", self.trace(records), "--json", *options).stdout)

    def text(self, records, *options):
        return self.ds3d("inspect", self.trace(records), *options).stdout.decode()

    def test_a_polygon_has_its_vertices_before_and_after(self):
        # The example of geometry.md, Storing.
        corners = [(6000, 1000, 2000, 0x001F), (-1000, 3000, 0, 0x03E0), (0, -2500, -1000, 0x7C00)]
        sent = [each for *xyz, rgb in corners for each in [(COLOR, rgb), vertex(*(value / 4096 for value in xyz))]]
        found = self.inspect([ports(SCREEN, (POLYGON_ATTR, SOLID), (BEGIN_VTXS, 0), *sent, SWAP), VBLK])
        (polygon,) = found["polygons"]
        self.assertEqual(
            [(each["x"], each["y"], each["depth"]) for each in polygon["screen_vertices"]],
            [(256, 59, 11369984), (96, 25, 8388096), (128, 154, 6340096), (256, 98, 10534400)],
        )
        self.assertEqual(polygon["vertices"][1]["position"], [-1000 / 4096, 3000 / 4096, 0])
        self.assertEqual(polygon["vertices"][1]["clip"], [-1000 / 4096, 3000 / 4096, 0, 1])
        self.assertEqual([each["color"] for each in polygon["vertices"]], [[31, 0, 0], [0, 31, 0], [0, 0, 31]])
        self.assertEqual([each["color_command"] for each in polygon["vertices"]], [40, 64, 88])
        self.assertEqual((polygon["command"], polygon["attributes"]["command"]), (96, 24))
        self.assertEqual(found["budget"]["polygons"], {"used": 1, "limit": 2048})
        self.assertEqual(found["budget"]["vertices"], {"used": 4, "limit": 6144})

    def test_texture_and_palette_addresses_are_in_bytes(self):
        for texture_format, name, palette in [(2, "pal4", 0x90), (3, "pal16", 0x120), (7, "direct", None)]:
            param = 0x1234 | 1 << 16 | 2 << 20 | 4 << 23 | texture_format << 26
            records = [ports(SCREEN, (TEXIMAGE_PARAM, param), (PLTT_BASE, 0x12), *triangle(), SWAP), VBLK]
            texture = self.inspect(records)["polygons"][0]["texture"]
            wanted = {"address": 0x91A0, "width": 32, "height": 128, "format": name, "palette_address": palette}
            self.assertEqual({key: texture[key] for key in wanted}, wanted)
            self.assertEqual((texture["repeat_s"], texture["repeat_t"]), (True, False))
            self.assertIn(
                f"address=0x091A0 format={name} width=32 height=128 repeat_s", self.text(records, "--polygon=0")
            )

    def test_packed_commands_are_named_by_their_code_bytes(self):
        records = [(b"FIFO", words(0x1C001510, 2, 0x1800, 0xFFFFF000)), (b"FIFO", words(1, 0x50, 0)), VBLK]
        commands = self.inspect(records)["commands"]
        self.assertEqual(
            [(each["offset"], each["name"]) for each in commands],
            [(16, "MTX_MODE"), (17, "MTX_IDENTITY"), (19, "MTX_TRANS"), (44, "SWAP_BUFFERS")],
        )
        self.assertEqual(commands[2]["parameters"], ["0x00001800", "0xFFFFF000", "0x00000001"])
        self.assertEqual(commands[2]["fields"], {"x": 1.5, "y": -1, "z": 1 / 4096})
        self.assertIn("x=1.5 (0x00001800) y=-1 (0xFFFFF000) z=0.0002 (0x00000001)", self.text(records, "--commands"))

    def test_commands_that_wait_behind_a_swap_belong_to_the_next_frame(self):
        records = [ports(SCREEN, SWAP, *triangle(), SWAP), VBLK, VBLK, VBLK]
        frames = [self.inspect(records, "--frame", str(number)) for number in range(3)]
        self.assertEqual([len(frame["commands"]) for frame in frames], [2, 6, 6])
        self.assertEqual([frame["list_frame"] for frame in frames], [0, 1, 1])
        self.assertEqual([each["name"] for each in frames[1]["earlier_commands"]], ["VIEWPORT"])
        self.assertIn("No swap", self.text(records, "--frame", "2", "--budget"))

    def test_a_matrix_names_its_commands_through_the_stack_and_earlier_frames(self):
        camera = ports(SCREEN, (MTX_MODE, 2), (MTX_IDENTITY,), (MTX_TRANS, 1024, 0, 0), (MTX_PUSH,), SWAP)
        scene = ports((MTX_TRANS, 0, 0, 9), (MTX_POP, 1), (MTX_SCALE, 2048, 2048, 2048), *triangle(), SWAP)
        found = self.inspect([camera, VBLK, ports(SWAP), VBLK, scene, VBLK], "--frame", "2")
        names = {each["offset"]: each["name"] for each in found["earlier_commands"] + found["commands"]}
        position = found["polygons"][0]["matrices"]["position"]
        self.assertEqual([names[offset] for offset in position["commands"]], ["MTX_IDENTITY", "MTX_TRANS", "MTX_SCALE"])
        self.assertEqual(position["commands"][:2], [32, 40])
        self.assertEqual(position["values"][::5] + position["values"][12:13], [0.5, 0.5, 0.5, 1, 0.25])

    def test_each_reason_for_dropping_a_polygon(self):
        backwards, aside = ((0, 0.5), (0.5, -0.5), (-0.5, -0.5)), ((3, 0.5), (2, -0.5), (4, -0.5))
        past_far = triangle()[:-1] + [vertex(0.5, -0.5, 2)]
        dropping = [*triangle(corners=backwards), *triangle(corners=aside), *past_far, *triangle(corners=[(0, 0)] * 3)]
        records = [(b"WRIT", words(0x24000610, 0)), ports(SCREEN, *dropping, *triangle() * 2049, SWAP), VBLK]
        found = self.inspect(records, "--dropped")
        reasons = ["facing", "outside", "far_plane", "one_dot", "ram_full"]
        self.assertEqual([each["reason"] for each in found["dropped"]], reasons)
        self.assertEqual(found["budget"]["polygons"]["used"], 2048)
        self.assertEqual(re.findall(r"^Dropped polygon.*: (\w+) \(", self.text(records, "--dropped"), re.M), reasons)

    def test_a_pixels_history(self):
        glass = 0x050F0080
        layers = [*triangle(0.5), *triangle(0), *triangle(0.75), *triangle(-0.25, glass), *triangle(-0.5, glass)]
        records = [ports(SCREEN, *layers, SWAP), VBLK]
        pixel = self.inspect(records, "--pixel", "128,96")["pixel"]
        outcomes = ["opaque", "opaque", "failed_depth", "translucent", "failed_id"]
        self.assertEqual([(hit["polygon"], hit["outcome"]) for hit in pixel["hits"]], list(enumerate(outcomes)))
        self.assertEqual((pixel["hits"][2]["stored_depth"], pixel["polygon"]), (16383 * 512, 3))
        self.assertRegex(
            self.text(records, "--pixel", "128, 96"), r"polygon 2 +failed the depth test(?s:.*)Polygon 3: "
        )
        self.assertIn("from the rear plane", self.text(records, "--pixel", "0,0"))

    def test_a_depth_that_is_not_less_says_why_it_passed(self):
        backwards, both, equal = ((0, 0.5), (0.5, -0.5), (-0.5, -0.5)), SOLID | 0x40, SOLID | 0x4000
        layers = [*triangle(0, both, backwards), *triangle(0), *triangle(0), *triangle(0, equal), *triangle(0.5, equal)]
        records = [ports(SCREEN, *layers, SWAP), VBLK]
        hits = self.inspect(records, "--pixel", "128,96")["pixel"]["hits"]
        self.assertEqual([hit["passed_by"] for hit in hits], ["less", "front_over_back", None, "equal_test", None])
        self.assertRegex(
            self.text(records, "--pixel", "128,96"),
            r"polygon 0 .*\n  polygon 1 .*\n +an equal depth passes here, since a front-facing .*\n"
            r"  polygon 2 .*\n  polygon 3 .*\n +it has depth_test=equal, which passes a depth within 0x1FF\n",
        )

    def test_a_texture_has_the_name_that_the_texture_command_takes(self):
        sent = [each for at in (0, 16) for each in [(TEXIMAGE_PARAM, 7 << 26 | at), *triangle()]]
        records = [
            (b"TEXM", words(0, 0x801F)),
            ports(SCREEN, *sent, *triangle(2), (TEXIMAGE_PARAM, 0), *triangle(), SWAP),
            VBLK,
        ]
        found = self.inspect(records)
        *names, none = [polygon["texture"]["name"] for polygon in found["polygons"]]
        self.assertEqual((len(set(names)), none, found["dropped"][0]["texture"]["name"]), (2, None, names[1]))
        self.assertEqual(re.findall(r"^  texture +([0-9a-f]{16})$", self.text(records), re.M), [*names, names[1]])
        self.ds3d("texture", "export", "t.gxtrace", "-o", "out")
        self.assertEqual(sorted(path.stem for path in Path("out").glob("*.png")), sorted(names))

    def test_a_late_frame_names_commands_of_the_first(self):
        camera = ports(SCREEN, (MTX_MODE, 2), (MTX_IDENTITY,), (MTX_TRANS, 1024, 0, 0), (COLOR, 31), SWAP)
        scene = ports((MTX_PUSH,), (MTX_SCALE, 2048, 2048, 2048), *triangle(), (MTX_POP, 1), SWAP)
        found = self.inspect([camera, VBLK, *[scene, VBLK] * 30, *[VBLK] * 30], "--frame", "60")
        (polygon,) = found["polygons"]
        self.assertEqual((found["list_frame"], polygon["vertices"][0]["color_command"]), (30, 64))
        self.assertEqual(polygon["matrices"]["position"]["commands"][:2], [32, 40])

    def test_a_pixel_has_the_texels_that_its_row_saw(self):
        textured = ports(SCREEN, (TEXIMAGE_PARAM, 7 << 26), (COLOR, 0x7FFF), *triangle(), SWAP)
        red, green = ((b"TEXM", words(0, 0x8000 | color)) for color in (0x001F, 0x03E0))
        setup = [(b"WRIT", words(0x24000060, 1)), textured, (b"LTCH", b"")]
        records = [*setup, red, (b"DRAW", words(100)), green, (b"DRAW", words(192))]
        for place, color in [("128,99", [63, 0, 0, 31]), ("128,100", [0, 63, 0, 31])]:
            pixel = self.inspect(records, "--pixel", place)["pixel"]
            self.assertEqual((pixel["color"], pixel["hits"][0]["color"]), (color, color))

    def test_cycles_follow_the_timing_page(self):
        # More commands than the queue holds; after a swap the engine is occupied for 392 cycles.
        work = ports(*[(MTX_PUSH,), (MTX_POP, 1)] * 200, (BOX_TEST, 0, 0, 0), SWAP)
        for number, cycles in enumerate([200 * (17 + 36) + 257, 392 + 200 * (17 + 36) + 257]):
            found = self.inspect([work, VBLK, work, VBLK], "--frame", str(number), "--budget")
            self.assertEqual(found["budget"]["cycles"], {"used": cycles, "limit": 560190})

    def test_a_register_names_the_write_that_the_frame_latched(self):
        writes = [(b"WRIT", words(0x44000350, color)) for color in (0x1F001F, 0x1F03E0)]
        records = [writes[0], (b"LTCH", b""), writes[1], (b"DRAW", words(192))]
        clear = self.inspect(records, "--registers")["registers"]["CLEAR_COLOR"]
        self.assertEqual((clear["command"], clear["color"], clear["alpha"]), (16, [31, 0, 0], 31))

    def test_a_frame_that_has_begun_keeps_its_list_and_registers_through_a_blank(self):
        red, green = ((b"WRIT", words(0x44000350, color)) for color in (0x1F001F, 0x1F03E0))
        one, two = (ports(SCREEN, *triangle(z) * count, SWAP) for z, count in [(0.25, 1), (0.5, 2)])
        blank, end = (b"LTCH", b""), (b"DRAW", words(192))
        records = [red, one, blank, (b"DRAW", words(10)), green, two, blank, two, end, end]
        for frame, color, z, count in [("0", [31, 0, 0], 0.25, 1), ("1", [0, 31, 0], 0.5, 2)]:
            found = self.inspect(records, "--frame", frame)
            polygon = found["polygons"][0]
            self.assertEqual((found["registers"]["CLEAR_COLOR"]["color"], len(found["polygons"])), (color, count))
            self.assertEqual(polygon["vertices"][0]["position"][2], z)
            self.assertEqual(polygon["screen_vertices"][0]["depth"], (0x3FFF + int(0x4000 * z)) * 0x200)

    def test_a_recording_is_explained_once_its_own_commands_have_run(self):
        town = FIXTURES / "recorded" / "town.gxtrace.zst"
        first, later = (json.loads(self.ds3d("inspect", town, "--json", "--frame", n).stdout) for n in "01")
        self.assertTrue(first["polygons"])
        self.assertTrue(all(polygon["screen_vertices"] for polygon in first["polygons"]))
        self.assertTrue(later["polygons"])
        self.assertTrue(all(polygon["command"] for polygon in later["polygons"]))
        self.assertIn("Polygon 0", self.ds3d("inspect", town).stdout.decode())

    def test_names_stay_text(self):
        records = [(b"NAME", 'é"\x1b[2J'.encode() + b"\xff"), VBLK]
        self.assertEqual(self.inspect(records)["name"], 'é"?[2J?')
        self.assertTrue(self.text(records).startswith('Frame 0: é"?[2J?\n'))

    def test_bad_requests_are_refused_with_nothing_printed(self):
        trace = self.trace([ports(SCREEN, *triangle(), SWAP), VBLK])
        Path("short").write_bytes(Path(trace).read_bytes()[:40])
        for message, *arguments in [
            ("there is no frame 1; the last is 0", trace, "--frame", "1"),
            ("there is no polygon 1; frame 0 has 1", trace, "--polygon", "1"),
            ("not a column and a row", trace, "--pixel", "12"),
            ("from 0 to 255", trace, "--pixel", "256,0"),
            ("from 0 to 191", trace, "--pixel", "0,192"),
            ("short: offset 8: truncated", "short"),
        ]:
            self.assertEqual(self.refused(message, "inspect", *arguments).stdout, b"")

    def test_an_endless_list_is_refused_and_later_frames_are_not(self):
        trace = self.trace([(b"FIFO", bytes(4 << 20)), ports(SWAP), VBLK, ports(SWAP), VBLK])
        self.refused("frame 0: more than 1,048,576 commands without a swap", "inspect", trace)
        self.ds3d("inspect", trace, "--frame", "1")


@unittest.skipUnless(os.environ.get("DS3D_HAS_PAGE"), "this build has no WebAssembly toolchain")
class View(CommandTest):
    """What the page does is tested in a browser, by tests/viewer."""

    def records_in_page(self, trace):
        self.ds3d("view", trace, "-o", "page.html")
        packed = re.search(r'<script id="trace" type="text/plain">(.*?)<', Path("page.html").read_text())[1]
        Path("packed").write_bytes(base64.b64decode(packed, validate=True))
        self.assertTrue(Path("packed").read_bytes()[4] & 4, "it has a checksum")
        return list(gxtrace.read("packed"))

    def test_the_page_holds_the_trace_byte_for_byte(self):
        self.assertTrue(self.records_in_page(RACER) == list(gxtrace.read(RACER)))

    def test_but_for_the_games_main_ram(self):
        sizes, name = (9, 300001), (b"NAME", b"mram and more")
        trace = self.trace([record for size in sizes for record in ((b"mram", b"\1" * size), name, VBLK)])
        wanted = [record for size in sizes for record in ((b"zero", bytes(size)), name, VBLK)]
        self.assertTrue(self.records_in_page(trace) == wanted)

    def test_with_no_trace_it_is_the_same_page_without_one(self):
        self.ds3d("view", RACER, "-o", "page.html")
        without = re.sub(rb'<script id="trace[^<]*</script>\n', b"", Path("page.html").read_bytes())
        self.assertTrue(self.ds3d("view", "-o", "-").stdout == without)

    def test_bad_input_leaves_no_page(self):
        trace = self.trace([VBLK])
        Path("short").write_bytes(RACER.read_bytes()[:5000])
        self.refused("truncated", "view", "short", "-o", "page.html")
        self.refused("has no frames", "view", self.trace([], "empty"), "-o", "page.html")
        self.refused("-o FILE.html", "view", trace)
        self.refused(trace, "view", trace, "-o", trace)
        self.assertEqual(list(gxtrace.read(trace)), [VBLK])
        self.assert_files(trace, "short", "empty")


@unittest.skipIf(os.environ.get("DS3D_HAS_PAGE"), "this build has the page")
class ViewWithoutToolchain(CommandTest):
    def test_it_says_what_is_missing(self):
        self.refused("built without the WebAssembly toolchain", "view", RACER, "-o", "page.html")
        self.assert_files()
