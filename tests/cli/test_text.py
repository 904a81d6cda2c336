"""ds3d text and ds3d assemble: nothing is lost, each line means what the hardware says, and errors name their line."""

import random
import re
import subprocess
from pathlib import Path

import gxtrace
from support import FIXTURES, PIXELS, RED, VBLK, CommandTest, frame, words

VERSION_1 = FIXTURES.parent / "editing" / "version1"
PARAMETERS = {0x10: 1, 0x11: 0, 0x16: 16, 0x1C: 3, 0x20: 1, 0x23: 2, 0x29: 1, 0x2A: 1, 0x34: 32, 0x41: 0, 0: 0, 0xEE: 0}


def writes(*pairs):
    return (b"WRIT", words(*(word for pair in pairs for word in pair)))


def fifo(*values):
    return (b"FIFO", words(*values))


def random_records(rng):
    """Packed and port commands and register writes, cut into records anywhere."""
    packed, accesses = [], []
    for _ in range(40):
        codes = rng.choices(list(PARAMETERS), k=4)
        packed += [int.from_bytes(bytes(codes), "little")]
        packed += [rng.getrandbits(32) for code in codes for _ in range(PARAMETERS[code])]
        code, width = rng.choice(list(PARAMETERS)), rng.choice([1, 2, 4])
        accesses += [0x44000400 + 4 * code] * max(1, PARAMETERS[code] - (rng.random() < 0.1))
        accesses += [width << 28 | 0x04000000 + rng.choice([0x60, rng.randrange(0x330, 0x3C0)]) // width * width]
    while packed or accesses:
        count = rng.choice([0, 1, 2, 5, 60])
        yield fifo(*packed[:count])
        yield writes(*((access, rng.getrandbits(32)) for access in accesses[: count // 2]))
        yield rng.choice([VBLK, (b"NAME", rng.randbytes(5 * count)), (b"PALM", words(count) + rng.randbytes(count))])
        del packed[:count], accesses[: count // 2]


class TextTest(CommandTest):
    def assemble(self, text):
        return self.ds3d("assemble", "-", input=text if isinstance(text, bytes) else text.encode()).stdout

    def records(self, lines):
        return list(gxtrace.decode(self.assemble("DS3D_TEXT 1\n" + lines)))

    def text(self, trace, *options):
        return self.ds3d("text", "-", *options, input=trace).stdout


class RoundTripTest(TextTest):
    def assert_survives(self, trace):
        self.assertTrue(self.assemble(self.text(trace)) == trace, "the trace has changed")

    def test_recordings_and_timed_traces(self):
        for path in [*FIXTURES.glob("recorded/*.zst"), *FIXTURES.glob("timed/0[1269]*.zst")]:
            with self.subTest(path.name):
                self.assert_survives(gxtrace.encode(gxtrace.read(path)))

    def test_random_streams_that_records_cut_anywhere(self):
        for seed in range(20):
            with self.subTest(seed):
                self.assert_survives(gxtrace.encode(random_records(random.Random(seed))))

    def test_every_coordinate(self):
        self.assert_survives(gxtrace.encode([writes(*((0x44000494, x * 0x10001) for x in range(65536)))]))

    def test_pictures_optional_records_and_an_empty_trace(self):
        noise = random.Random(1).randbytes
        pictures = [(b"PIXL", noise(4 * PIXELS)), (b"CAPT", noise(4 + 2 * PIXELS)), (b"SPAN", b"\5\1\2\3")]
        self.assert_survives(gxtrace.encode([*frame(RED), *pictures, (b'x "#', noise(7)), (b"NAME", b"")]))
        self.assert_survives(gxtrace.encode([]))

    def test_a_command_that_records_split_is_still_one_line(self):
        trace = gxtrace.encode([fifo(0x1C, 4096), VBLK, fifo(8192), fifo(12288, 0x11)])
        self.assertEqual(
            [line.split("#")[0].strip() for line in self.text(trace, "--no-labels").decode().splitlines()[1:]],
            ["FIFO", "MTX_TRANS 1 2 3;", "HOLD 2", "VBLK", "FIFO", "HOLD 1", "FIFO", "MTX_PUSH;"],
        )

    def test_version_1_stays_readable(self):
        self.assertEqual(
            self.assemble(VERSION_1.with_suffix(".txt").read_bytes()), VERSION_1.with_suffix(".gxtrace").read_bytes()
        )

    def test_a_name_that_ends_in_zst_is_compressed(self):
        self.ds3d("assemble", VERSION_1.with_suffix(".txt"), "-o", "t.gxtrace.zst")
        plain = subprocess.run(["zstd", "-dc", "t.gxtrace.zst"], stdout=subprocess.PIPE, check=True).stdout
        self.assertEqual(plain, VERSION_1.with_suffix(".gxtrace").read_bytes())


class MeaningTest(TextTest):
    def test_lines_give_the_words_of_the_hardware(self):
        for lines, *records in [
            ("VTX_16 1 -1 .5", writes((0x4400048C, 0xF0001000), (0x4400048C, 0x800))),
            ("VTX_XY 0xF000, -0x10", writes((0x44000494, 0xFFF0F000))),
            ("VTX_XY y = 0.00013 x=+0.00012", writes((0x44000494, 0x00010000))),
            ("COLOR 1, 2, 3\nCOLOR 1 2 3\nCOLOR 0x0C41", writes(*[(0x44000480, 0x0C41)] * 3)),
            ("POLYGON_ATTR id=010 alpha=16 mode=toon front=1 depth_test=equal", writes((0x440004A4, 0x0A1040A0))),
            ("TOON_TABLE[2] 31,0,0 0,0,31", writes((0x44000384, 0x7C00001F))),
            ("FIFO\nMTX_PUSH\nMTX_POP 1\nEND_VTXS\nMTX_PUSH\nCOLOR 1,0,0", fifo(0x11411211, 1, 0x20, 1)),
            ("FIFO\nROTATE_Z 90", fifo(0x1A, 0, 4096, 0, 0xFFFFF000, 0, 0, 0, 0, 4096)),
            ("FIFO\nMTX_PUSH\nCLEAR_DEPTH 1\nMTX_PUSH", fifo(0x11), writes((0x24000354, 1)), fifo(0x11)),
            ("FIFO\nCOLOR 1,0,0\nHOLD 1\nMTX_PUSH", fifo(0x20), fifo(1, 0x11)),
            ("FIFO\nCOLOR 1,0,0\nHOLD 1\nVBLK", fifo(0x20), VBLK, fifo(1)),
            ('NAME "é # \\x22"  # a comment', (b"NAME", 'é # "'.encode())),
        ]:
            with self.subTest(lines):
                self.assertEqual(self.records(lines), records)

    def test_the_manual_has_every_field_and_its_example_draws(self):
        manual = (FIXTURES.parent.parent / "docs" / "editing.md").read_text()
        fields = set(re.findall(r" ([a-z_]+)=", self.text(VERSION_1.with_suffix(".gxtrace").read_bytes()).decode()))
        self.assertEqual({name for name in fields if name not in manual}, set())
        trace = self.assemble(re.search(r"```\n(DS3D_TEXT.*?)```", manual, re.DOTALL)[1])
        middle = self.ds3d("render", "-", "--raw", input=trace).stdout[4 * (96 * 256 + 128) :][:4]
        self.assertEqual(tuple(middle), (63, 33, 0, 31))

    def test_files_as_people_save_them(self):
        clean = re.sub(r'(NAME|OPTIONAL) ".*"(\n  DATA.*)?', "", VERSION_1.with_suffix(".txt").read_text())
        for name, text in {
            "CRLF": clean.replace("\n", "\r\n"),
            "CR": clean.replace("\n", "\r"),
            "byte-order mark": "\ufeff" + clean,
            "upper case": clean.upper(),
            "lower case": clean.lower(),
            "tabs and spaces": clean.replace(" ", " \t").replace("\n", " \n"),
            "blank lines and comments": "\n# é\n" + clean.replace("\n", " # é\n\n"),
            "no last line end": clean.rstrip(),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.assemble(text), self.assemble(clean))


class PasteTest(TextTest):
    """What `ds3d inspect` prints."""

    def inspected(self, trace, *options):
        return self.ds3d("inspect", "-", *options, input=trace).stdout.decode()

    def test_a_flag_alone_is_set(self):
        for line in ("alpha=20 id=4 mode=modulate front depth_test=less", "20 4 modulate FRONT depth_test=less"):
            self.assertEqual(self.records("POLYGON_ATTR " + line), [writes((0x440004A4, 0x04140080))])

    def test_a_first_field_that_looks_like_a_word_is_still_a_field(self):
        self.assertEqual(self.records("VIEWPORT 0x00000001 2 3 4"), [writes((0x44000580, 0x04030201))])

    def test_every_command_and_register(self):
        rng = random.Random(3)
        counts = {
            code: 1 for code in (0x10, 0x12, 0x13, 0x14, *range(0x20, 0x2C), *range(0x30, 0x34), 0x40, 0x60, 0x72)
        }
        counts.update({0x11: 1, 0x15: 1, 0x16: 16, 0x17: 12, 0x18: 16, 0x19: 12, 0x1A: 9, 0x1B: 3, 0x1C: 3, 0x23: 2})
        counts.update({0x34: 32, 0x41: 1, 0x70: 3, 0x71: 2})
        addresses = [0x060, *range(0x330, 0x3C0, 4)] + [
            0x400 + 4 * code for code in counts for _ in range(counts[code])
        ]
        for bits in (lambda: 0, lambda: 1, lambda: 0xFFFFFFFF, *[lambda: rng.getrandbits(32)] * 3):
            trace = gxtrace.encode([writes(*((0x44000000 + at, bits()) for at in addresses + [0x540])), VBLK])
            printed = self.inspected(trace, "--commands", "--registers")
            lines = re.findall(r"^(?:  @| {12}).*", printed, re.M)
            again = self.inspected(
                self.assemble("\n".join(["DS3D_TEXT 1", *lines, "VBLK"])), "--commands", "--registers"
            )
            self.assertEqual(re.sub(r"@\S+ *", "", again), re.sub(r"@\S+ *", "", printed))

    def test_a_polygons_lines(self):
        lines = "@- TEXIMAGE_PARAM 0x00000000  no texture\n@12 PLTT_BASE 0x00000020  palette address 0x00200"
        self.assertEqual(self.records(lines), [writes((0x440004A8, 0), (0x440004AC, 0x20))])


class ErrorTest(TextTest):
    def refuse(self, text, message):
        Path("t.txt").write_bytes(text)
        Path("old.gxtrace").write_text("kept")
        self.refused("t.txt: " + message, "assemble", "t.txt", "-o", "old.gxtrace")
        self.assertEqual(Path("old.gxtrace").read_text(), "kept")
        self.assert_files("t.txt", "old.gxtrace")

    def test_errors_name_the_line_and_the_cause(self):
        for line, cause in [
            ("VTX_17 0 0 0", "expected the name of a command, a register or a record, but found 'VTX_17'"),
            ("VTX_16 0 0", "VTX_16 lacks a value for z"),
            ("VTX_16 0 0 0 1", "'1' is one value too many"),
            ("VTX_16 8 0 0", "x is '8', but must be a number from -8 to 7.9998"),
            ("VTX_16 99999999999999999999999 0 0", "x is '99999999999999999999999', but must be"),
            ("VTX_16 \u22121 0 0", "x is '\\xE2\\x88\\x921', but must be"),
            ("VTX_16 1e-1 0 0", "x is '1e-1'"),
            ("VTX_XY 0,5", "a comma joins two numbers"),
            ("VTX_XY x=1 x=2", "x is given twice"),
            ("COLOR 255,0,0", "red is '255', but must be a whole number from 0 to 31"),
            ("MTX_STORE 1.5", "slot is '1.5', but must be a whole number"),
            ("MTX_MODE model", "mode is 'model', but must be one of: projection, position, position_vector, texture"),
            ("VIEWPORT left=0", "VIEWPORT has no field 'left'; it has: x1, y1, x2, y2"),
            ("POLYGON_ATTR id=0 mode=toon depth_test=less", "POLYGON_ATTR lacks a value for alpha"),
            ("TEXIMAGE_PARAM address=4", "address must be a multiple of 8"),
            ("COLOR 0,0,0 extra=1", "extra may have only the bits that no field has"),
            ("COLOR 0x0000001F color=1,0,0", "the fields make 0x00000001, not 0x0000001F"),
            ("VTX_XY x=1 (0x0800) y=0", "x has the bits 0x1000, but '(0x0800)' follows it"),
            ("PLTT_BASE 0x00000020 palette address 0x300", "the palette address does not follow from the word"),
            ("DISP3DCNT fog fog=0", "fog is given twice"),
            ("EDGE_COLOR 0,0,0", "EDGE_COLOR needs an entry's number in [ ], or all 8 entries"),
            ("MTX_PUSH; MTX_POP 1", "expected the end of the line"),
            ("WRITE32 0x04000352 0", "address 0x04000352 is not a multiple"),
            ("DATA 00", "the line must follow a record that has data"),
            ("HOLD 1", "HOLD must end a FIFO or WRIT record"),
            ('NAME "open', "the string lacks its closing quotation mark"),
            ("TICK 5", "TICK record in an untimed trace"),
            ("TEXM 0x7FFFF\nDATA 0011", "TEXM record runs past the end"),
            ("STAT\nDATA 0011", "STAT record holds a state that is damaged"),
            ("#" * 70000, "the line is longer than 65536 bytes"),
        ]:
            with self.subTest(line[:40]):
                self.refuse(f"DS3D_TEXT 1\r\nVBLK\r\n{line}\r\nVBLK\r\n".encode(), "line 3: " + cause)

    def test_a_register_may_not_come_between_a_command_and_its_hold(self):
        self.refuse(b"DS3D_TEXT 1\nFIFO\nCOLOR 1,0,0\nCLEAR_DEPTH 1\nHOLD 1\n", "line 5: HOLD must follow its command")

    def test_other_kinds_of_file(self):
        self.refuse(b"", "line 1: not a trace's text")
        self.refuse(b"VBLK\n", "line 1: not a trace's text")
        self.refuse(b"DS3D_TEXT 2\n", "line 1: version 2 is unknown")
        self.refuse("DS3D_TEXT 1\n".encode("utf-16"), "line 1: there is a zero byte: the file is binary, or is UTF-16")

    def test_a_damaged_trace_leaves_no_text(self):
        Path("t.gxtrace").write_bytes(gxtrace.encode(frame(RED))[:-3])
        self.refused("truncated", "text", "t.gxtrace", "-o", "t.txt")
        self.refused("overwrite the input", "text", "t.gxtrace", "-o", "t.gxtrace")
        self.assert_files("t.gxtrace")
