"""A replay waits through a stall, so that no command loses a write (docs/trace-format.md, Stalls)."""

import json
import struct

import gxtrace
from support import FIXTURES, GREEN, PIXELS, RED, VBLK, CommandTest, picture, words

SET_UP = "VIEWPORT 0 0 255 191\nPOLYGON_ATTR alpha=31 id=0 mode=modulate front=1 back=1 depth_test=less\n"
SWAP = "SWAP_BUFFERS auto z\n"
FULL_QUEUE = [(b"FIFO", words(0x50, 0) + bytes(4 * 324))]


def triangles(count):
    """Each in a cell of its own."""
    lines = ["COLOR 31,0,0", "BEGIN_VTXS triangles"]
    for x, y in ((n % 25 * 0.07 - 0.9, n // 25 * 0.07 - 0.9) for n in range(count)):
        lines += [f"VTX_16 {x + right:.3f} {y + up:.3f} 0" for right, up in ((0, 0), (0.05, 0), (0, 0.05))]
    return "\n".join(lines) + "\n"


class StallTest(CommandTest):
    def assembled(self, text, name="t.gxtrace"):
        self.ds3d("assemble", "-", "-o", name, input=f"DS3D_TEXT 1\n{text}".encode())
        return name

    def inspected(self, trace, number):
        return json.loads(self.ds3d("inspect", trace, "--frame", str(number), "--json").stdout)

    def assert_shows(self, trace, counts):
        """In every command, each frame has that many triangles, and inspect finds each command's line."""
        plain = self.assembled(SET_UP + "".join(f"{triangles(count)}{SWAP}VBLK\n" for count in counts), "plain")
        expected = self.ds3d("render", plain, "--raw").stdout
        self.assertTrue(self.ds3d("render", trace, "--raw").stdout == expected)
        labels = {line.split()[0]: line.split()[1].rstrip(";") for line in self.lines("text", trace) if line[0] == "@"}
        for number, count in enumerate(counts):
            found = self.inspected(trace, number)
            self.assertEqual(found["budget"]["polygons"]["used"], count)
            names = [each["name"] for each in found["commands"]]
            self.assertEqual([labels[f"@{each['offset']}"] for each in found["commands"]], names)
            self.assertEqual(len({each["offset"] for each in found["commands"]}), len(names))

            cut = self.ds3d("cut", trace, "--frame", str(number), "--count", str(len(counts) - number)).stdout
            self.assertTrue(self.ds3d("render", "-", "--raw", input=cut).stdout == expected[4 * PIXELS * number :])
            glb = self.ds3d("gltf", trace, "--frame", str(number)).stdout
            document = json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])
            self.assertEqual(document["accessors"][0]["count"], 3 * count)

    def test_a_long_list_in_a_timed_trace(self):
        for kind in ("FIFO", "WRIT"):
            lists = "".join(f"{kind}\n{triangles(count)}{SWAP}TICK 10000\nVBLK\n" for count in (200, 600))
            self.assert_shows(self.assembled(f"CLCK\n{SET_UP}{lists}"), [200, 600])

    def test_lists_that_are_sent_behind_swaps(self):
        counts = [3, 200, 150, 90, 250]
        for clock, tick in (("", ""), ("CLCK\n", "TICK 10000\n")):
            for kind in ("FIFO", "WRIT"):
                lists = "".join(f"{kind}\n{triangles(count)}{SWAP}" for count in counts)
                self.assert_shows(self.assembled(clock + SET_UP + lists + f"{tick}VBLK\n" * len(counts)), counts)

    def test_an_insertion_into_a_cut_of_a_timed_trace(self):
        self.ds3d("cut", FIXTURES / "timed" / "10-racer.gxtrace.zst", "--frame", "2", "-o", "cut")
        before = self.inspected("cut", 0)
        first = f"@{before['commands'][0]['offset']} "
        flat = "MTX_MODE projection\nMTX_IDENTITY\nMTX_MODE position_vector\nMTX_IDENTITY\n"
        lines = self.lines("text", "cut")[1:]
        at = next(i for i, line in enumerate(lines) if line.startswith(first))
        lines.insert(at, f"{flat}{SET_UP}{triangles(200)}TICK 10000")
        after = self.inspected(self.assembled("\n".join(lines)), 0)
        self.assertEqual(
            sum(each["number"] < 200 and each["vertices"][0]["color"] == [31, 0, 0] for each in after["polygons"]), 200
        )
        self.assertEqual(len(after["commands"]), len(before["commands"]) + 608)

    def test_registers_and_power_keep_their_place_behind_a_write_that_waits(self):
        red, green = ((b"WRIT", words(0x44000350, colour[0])) for colour in (RED, GREEN))
        stalled = [(b"SIGS", words(4)), (b"READ", words(0x44000600, 256 << 16, 0x1FF << 16))]
        self.trace(
            FULL_QUEUE
            + [red, (b"FIFO", words(0)), green, (b"POWR", words(8)), red, (b"POWR", words(12))]
            + stalled
            + [(b"LTCH", b""), VBLK]
        )
        self.assertTrue(self.ds3d("render", "t.gxtrace", "--raw").stdout == picture(GREEN))
        self.assertEqual(self.lines("check", "t.gxtrace"), ["1 passed, 0 failed"])

        self.trace(FULL_QUEUE + [red, (b"FIFO", words(0)), green, VBLK, VBLK])
        self.assertTrue(self.ds3d("render", "t.gxtrace", "--raw").stdout == picture(RED) + picture(GREEN))
        places = [self.inspected("t.gxtrace", number)["registers"]["CLEAR_COLOR"]["command"] for number in (0, 1)]
        self.assertEqual(places, [len(gxtrace.encode(FULL_QUEUE)) + gap for gap in (8, 8 + 16 + 12)])

    def test_a_state_drops_the_writes_that_wait(self):
        red, green = ((b"WRIT", words(0x44000350, colour[0])) for colour in (RED, GREEN))
        cut = self.ds3d("cut", self.trace([red] + 2 * [(b"FIFO", words(0x50, 0)), VBLK]), "--frame", "1").stdout
        self.trace(FULL_QUEUE + [(b"FIFO", words(0)), green, next(gxtrace.decode(cut)), VBLK, VBLK])
        self.assertTrue(self.ds3d("render", "t.gxtrace", "--raw").stdout == 2 * picture(RED))

    def test_the_limit(self):
        self.ds3d("render", self.trace(FULL_QUEUE + [(b"FIFO", bytes(4 << 20)), VBLK]), "--raw")
        self.trace(FULL_QUEUE + [(b"FIFO", bytes(4 << 20)), (b"FIFO", bytes(4)), VBLK])
        message = f"t.gxtrace: offset {len(gxtrace.encode(FULL_QUEUE)) + 8 + (4 << 20)}: the writes that wait"
        for command in (["check"], ["inspect"], *([name, "-o", "out"] for name in ("render", "cut", "gltf"))):
            self.assertIn(b"past the limit of 1,048,576", self.refused(message, *command, "t.gxtrace").stderr)
        self.assert_files("t.gxtrace")
