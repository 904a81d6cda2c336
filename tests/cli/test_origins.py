"""What `inspect`, `find` and `cheat` make of the guest's records."""

import json
from pathlib import Path

import guest
from guest import CPU, LIST_AT, PALETTE, PROJECTION, RAM, SENDER, SQUARE, TEXELS, UNKNOWN, frame, in_ram, packed, words
from support import RACER, CommandTest

THE_LIST = in_ram(LIST_AT, words(*SQUARE))
ROWS = [list(TEXELS[at : at + 16]) for at in range(0, 256, 16)]


class InspectTest(CommandTest):
    def polygon(self, trace):
        return json.loads(self.ds3d("inspect", trace, "--polygon", "0", "--json").stdout)["polygons"][0]

    def origins(self, trace):
        commands = json.loads(self.ds3d("inspect", trace, "--commands", "--json").stdout)["commands"]
        return [(command["name"], *command.get("origin", {}).values()) for command in commands]

    def test_a_texture_has_its_bank_and_the_address_for_a_breakpoint(self):
        for vramcnt, wanted in [
            ([0, 0, 0, 0x83, 0, 0x83, 0], ("D", "0x06863E00", "F", "0x06890000")),
            ([0x8B, 0x83, 0x84, 0, 0x83, 0, 0], ("B", "0x06823E00", "E", "0x06880000")),
            ([0x03, 0x8B, 0, 0, 0, 0x8B, 0x83], (None, None, "G", "0x06894000")),
        ]:
            texture = self.polygon(self.trace(frame(vramcnt=bytes(vramcnt + [0, 0]))))["texture"]
            keys = ("bank", "cpu_address", "palette_bank", "palette_cpu_address")
            self.assertEqual(tuple(map(texture.get, keys)), wanted)

    def test_an_address_is_eight_times_the_field(self):
        square = [*SQUARE[:2], guest.IMAGE & ~0xFFFF | 0x3E00, *SQUARE[3:]]
        text = self.ds3d("inspect", self.trace(frame(sends=packed(CPU, RAM, square))), "--pixel", "128,96").stdout
        self.assertIn(b"0x0687F000", text)

    def test_each_command_has_its_sender_even_after_a_cut(self):
        self.ds3d("cut", self.trace(frame() + frame()), "--frame", "1", "-o", "cut.gxtrace")
        for trace in ("t.gxtrace", "cut.gxtrace"):
            origins = self.origins(trace)
            self.assertIn(("MTX_LOAD_4x4", "arm", "0x02000040"), origins)
            self.assertIn(("COLOR", "dma", "0x0200100C"), origins)
            self.assertIn(("SWAP_BUFFERS",), origins)
        self.assertIn(
            ("COLOR", "thumb", "0x02000040"), self.origins(self.trace(frame(sends=packed(CPU, SENDER + 1, SQUARE))))
        )

    def test_an_edit_that_moves_writes_does_not_give_them_another_origin(self):
        text = self.ds3d("text", self.trace(frame())).stdout.decode()
        edited = text.replace("@", "COLOR 1,2,3\n@").replace("\nCOLOR 1,2,3\n@", "\n@", 2)
        self.ds3d("assemble", "-", "-o", "e.gxtrace", input=edited.encode())
        self.assertEqual({origin for origin in self.origins("e.gxtrace") if origin[0] == "VTX_XY"}, {("VTX_XY",)})


class FindTest(CommandTest):
    def found(self, records, *options):
        data = json.loads(self.ds3d("find", self.trace(records), "--json", *options).stdout)["data"]
        return {
            one["kind"]: (one["ram"]["form"], [(at["address"], at["size"]) for at in one["ram"]["places"]])
            for one in data
        }

    def test_one_several_or_none(self):
        records = frame(THE_LIST, in_ram(RAM + 0x3001, TEXELS), in_ram(RAM + 0x3FFF00, TEXELS), in_ram(RAM, PALETTE))
        wanted = {
            "texture": ("whole", [("0x02003001", 256), ("0x023FFF00", 256)]),
            "palette": ("whole", [("0x02000000", 32)]),
            "list": ("whole", [("0x02001000", 40)]),
            "matrix": (None, []),
        }
        for options in ([], ["--pixel", "128,96"], ["--polygon", "0"]):
            self.assertEqual(self.found(records, *options), wanted)
        text = self.lines("find", "t.gxtrace")
        for line in ("  RAM  2 candidates", "  RAM  none", "  RAM  0x02001000, where the DMA reads it"):
            self.assertIn(line, text)

    def test_many_candidates_are_counted_and_a_few_shown(self):
        self.trace(frame(in_ram(RAM, words(*PROJECTION) * 100)))
        self.assertIn("  RAM  100 candidates, of which the first are", self.lines("find", "t.gxtrace"))

    def test_it_names_what_rewrites_a_place(self):
        self.trace(frame(THE_LIST, guest.rewritten(LIST_AT + 12, 0x02000123)))
        self.assertIn(b"rewritten by the Thumb instruction at 0x02000122", self.ds3d("find", "t.gxtrace").stdout)

    def test_a_list_that_the_processor_sends_or_that_has_no_origin(self):
        self.assertEqual(
            self.found(frame(THE_LIST, sends=packed(CPU, SENDER, SQUARE)))["list"][1], [("0x02001000", 40)]
        )
        self.assertEqual(self.found(frame(THE_LIST, sends=packed(UNKNOWN, 0, SQUARE)))["list"][1], [("0x0200100C", 28)])

    def test_the_start_of_a_texture_counts_only_if_there_is_no_more(self):
        start = in_ram(RAM + 0x100, TEXELS[:100] + b"\xff")
        self.assertEqual(self.found(frame(start))["texture"], ("start", [("0x02000100", 100)]))
        self.assertEqual(self.found(frame(start, in_ram(RAM, TEXELS)))["texture"], ("whole", [("0x02000000", 256)]))

    def test_a_bitmap_that_the_game_converts(self):
        for bits, top_first, width, height in [(4, False, 16, 16), (8, False, 10, 9), (4, True, 12, 16)]:
            picture = guest.bitmap([row[:width] for row in ROWS[:height]], bits, top_first)
            found = self.found(frame(in_ram(RAM + 3, b"BBM" + picture)))["texture"]
            self.assertEqual(found, ("bmp", [("0x02000006", len(picture))]))
        for rows in (ROWS[::-1], ROWS[:8], ROWS[:-1] + [ROWS[0]]):
            self.assertEqual(self.found(frame(in_ram(RAM, guest.bitmap(rows, 4))))["texture"], (None, []))

    def test_what_it_cannot_do_is_named(self):
        Path("game.nds").write_bytes(bytes(512))
        self.refused("'ds3d record' makes a trace from a ROM", "find", "game.nds", RACER)
        self.refused("it has no main RAM", "find", RACER)
        self.refused("no polygon drew 0,0", "find", self.trace(frame(THE_LIST)), "--pixel", "0,0")
        self.refused("there is no polygon 1", "find", "t.gxtrace", "--polygon", "1")
        self.refused("does not go with --polygon", "find", "t.gxtrace", "--polygon", "0", "--pixel", "1,1")
        self.assertEqual(self.refused("t.gxtrace: ", "find", "t.gxtrace", "t.gxtrace").stdout, b"")


class CheatTest(CommandTest):
    def cheat(self, records, old, new, *options, status=0):
        text = self.ds3d("text", self.trace(records)).stdout.decode()
        self.assertIn(old, text)
        self.ds3d("assemble", "-", "-o", "e.gxtrace", input=text.replace(old, new, 1).encode())
        result = self.ds3d("cheat", "t.gxtrace", "e.gxtrace", *options, status=status)
        return result.stderr.decode() if status else result.stdout.decode().split()

    def widen(self, *memory, options=(), status=0):
        return self.cheat(frame(*memory), "MTX_LOAD_4x4 0.9377", "MTX_LOAD_4x4 0.5", *options, status=status)

    def code(self, address, old, new):
        return [f"{word:08X}" for word in (0x50000000 | address, old, address, new, 0xD2000000, 0)]

    def test_a_word_that_a_dma_reads(self):
        records = frame(THE_LIST, in_ram(RAM, words(*SQUARE)))
        self.assertEqual(self.cheat(records, "alpha=31", "alpha=16"), self.code(LIST_AT + 4, 0x051F00C0, 0x051000C0))

    def test_it_says_what_else_will_change(self):
        text = self.ds3d("text", self.trace(frame(THE_LIST, sends=2 * packed(guest.DMA, LIST_AT, SQUARE)))).stdout
        self.ds3d("assemble", "-", "-o", "e.gxtrace", input=text.replace(b"alpha=31", b"alpha=9", 1))
        self.assertIn(b"1 more in this frame will change with it", self.ds3d("cheat", "t.gxtrace", "e.gxtrace").stderr)
        twice = text.replace(b"alpha=31", b"alpha=9", 1).replace(b"alpha=31", b"alpha=8")
        self.ds3d("assemble", "-", "-o", "e.gxtrace", input=twice)
        self.refused("two values to what is one word", "cheat", "t.gxtrace", "e.gxtrace")

    def test_a_matrix_that_the_processor_copies(self):
        self.assertEqual(self.widen(in_ram(RAM + 0x2000, words(*PROJECTION))), self.code(RAM + 0x2000, 0xF01, 0x800))

    def test_a_constant_in_arm_or_thumb_code(self):
        arm, thumb = words(0xE59F0004, 0, 0, 0xF01), words(0x48020000, 0, 0, 0xF01)
        self.assertEqual(self.widen(in_ram(SENDER - 4, arm)), self.code(SENDER + 8, 0xF01, 0x800))
        records = frame(
            in_ram(SENDER - 4, thumb.replace(words(0xF01), words(0x4321))),
            sends=guest.by_port(SENDER + 1, guest.COLOR, 0x4321),
        )
        self.assertEqual(self.cheat(records, "COLOR 1,25,16", "COLOR 0,0,0"), self.code(SENDER + 8, 0x4321, 0))

    def test_several_copies_need_a_choice(self):
        copies = [in_ram(RAM + at, words(*PROJECTION)) for at in (0x2000, 0x3000)]
        self.assertIn("a copy stays at 0x02002000, 0x02003000: try one with --at", self.widen(*copies, status=2))
        self.assertEqual(self.widen(*copies, options=["--at", "0x02003000"]), self.code(RAM + 0x3000, 0xF01, 0x800))
        self.assertIn("not the address of a word", self.widen(*copies, options=["--at", "3000"], status=2))

    def test_a_computed_value_names_the_instruction(self):
        self.assertIn(
            "anew in each frame, so no code can hold it; the instruction at 0x02000040", self.widen(THE_LIST, status=2)
        )
        message = self.cheat(frame(THE_LIST, guest.rewritten(LIST_AT + 4, RAM + 8)), "alpha=31", "alpha=1", status=2)
        self.assertIn("the instruction at 0x02000008 writes it to 0x02001004", message)

    def test_other_edits_are_refused_and_write_nothing(self):
        Path("code.txt").write_text("kept")
        for old, new, message in [
            ("SWAP_BUFFERS", "END_VTXS\nSWAP_BUFFERS", "a code can only change values"),
            ("CLEAR_DEPTH 0x7FFF", "CLEAR_DEPTH 0x7FFE", "a code cannot reach a register"),
            ("TEXM 0x00003E00", "TEXM 0x00003E08", "changes a texture"),
            ("VBLK", "VBLK", "changes none"),
        ]:
            self.assertIn(message, self.cheat(frame(THE_LIST), old, new, "-o", "code.txt", status=2))
        self.assertEqual(Path("code.txt").read_text(), "kept")
        self.refused("record the frame with 'ds3d record'", "cheat", RACER, RACER)
