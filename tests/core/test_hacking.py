"""From a game to a patch or a cheat code, on village.nds: docs/rom-hacking.md is followed as it stands."""

import json
import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

from core_support import rom, screens_of
from support import DS3D, CommandTest, read_png

DOCS = Path(__file__).resolve().parents[2] / "docs"
GAME = rom("village")
MODES = ([], ["--untimed"], ["--interpreter"], ["--untimed", "--interpreter"])
TOWER, BOX = (24, 21, 17), (3, 4, 14)


def without_addresses(text):
    """They depend on the compiler."""
    return re.sub(r"@\d+ *|0x0200\w{4}|^[05]200\w{4}", "ADDRESS", text, flags=re.M)


def colour(screens, x, y):
    return tuple(screens[y][x] >> shift & 31 for shift in (0, 5, 10))


def in_program(address, layout):
    data = GAME.read_bytes()
    return struct.unpack_from(layout, data, struct.unpack_from("<I", data, 0x20)[0] + int(address, 16) - 0x02000000)[0]


class TutorialTest(CommandTest):
    def follow(self, page):
        environment = {**os.environ, "PATH": f"{Path(DS3D).parent}:{os.environ['PATH']}"}
        steps = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page.read_text(), re.M)
        self.assertGreater(len(steps), 10)
        for command, shown in steps:
            result = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
            self.assertEqual(result.returncode, 0, result.stderr)
            pattern = ".*".join(map(re.escape, without_addresses(shown).split("...\n")))
            self.assertRegex(without_addresses(result.stderr + result.stdout), re.compile(rf"\A{pattern}\Z", re.S))

    def test_the_three_jobs_show_in_the_emulator(self):
        shutil.copy(GAME, ".")
        shutil.copy(DOCS / "textures" / "sign-english.png", ".")
        self.follow(DOCS / "rom-hacking.md")
        self.assertEqual(Path("village.nds").read_bytes(), GAME.read_bytes())
        before, after = screens_of("before.png"), screens_of("after.png")

        # The tower's foot has moved a third of the way to the middle.
        self.assertEqual([colour(before, x, 110) == TOWER for x in (196, 173)], [True, False])
        self.assertEqual([colour(after, x, 105) == TOWER for x in (196, 173)], [False, True])

        # The meadow's two greens show through the box, by half.
        self.assertEqual({colour(before, x, 160) for x in range(20, 236)}, {BOX})
        self.assertEqual({colour(after, x, 160) for x in range(20, 236)}, {(6, 13, 11), (8, 15, 12)})

        # The running game differs from the edited frame only on the sign, which now has the picture's yellow.
        self.ds3d("render", "both.gxtrace", "-o", "edited.png")
        edited = screens_of("edited.png")
        changed = [(x, y) for y in range(192) for x in range(256) if edited[y][x] != after[y][x]]
        self.assertTrue(all(50 <= x < 140 and 76 <= y < 118 for x, y in changed))
        painted = {value for row in screens_of("sign-english.png") for value in row} - set(sum(edited, []))
        self.assertGreater(sum(after[y][x] in painted and colour(after, x, y)[2] < 12 for x, y in changed), 50)
        for name in ("before.png", "after.png"):
            self.assertTrue(screens_of(DOCS / "rom-hacking" / name) == screens_of(name)[:192])


class OriginTest(CommandTest):
    def commands(self, *options):
        self.ds3d("record", GAME, "--from", "30", "-o", "t.gxtrace", *options)
        return json.loads(self.ds3d("inspect", "t.gxtrace", "--commands", "--json").stdout)["commands"]

    def test_an_origin_is_a_store_or_has_the_word_in_every_mode(self):
        origins = []
        for mode in MODES:
            commands = self.commands(*mode)
            origins.append([command["origin"] for command in commands])
            stores = {origin["address"] for origin in origins[-1] if origin["sender"] == "arm"}
            self.assertEqual({in_program(address, "<I") >> 20 & 0xC5 for address in stores}, {0x40})
            box = next(command for command in commands if command["parameters"] == ["0x051F0080"])
            self.assertEqual((box["origin"]["sender"], in_program(box["origin"]["address"], "<I")), ("dma", 0x051F0080))
        self.assertEqual(origins, origins[:1] * len(MODES))

    def test_writes_that_wait_in_a_stall_keep_their_origins(self):
        for name in ("stalled_dma", "fifo_dma", "fifo_irq"):
            for mode in MODES:
                with self.subTest(name, mode=mode):
                    self.ds3d("record", rom(name), "--from", "20", "--count", "3", "-o", "t.gxtrace", *mode)
                    frame = json.loads(self.ds3d("inspect", "t.gxtrace", "--frame", "2", "--commands", "--json").stdout)
                    senders = {one["origin"]["sender"] for one in frame["commands"] if one["name"] == "VTX_XY"}
                    self.assertEqual(senders, {"arm" if name == "fifo_irq" else "dma"})

    def test_a_recording_can_leave_the_game_out(self):
        self.assertFalse([one for one in self.commands("--option", "ds3d_record_memory=disable") if "origin" in one])
        self.assertNotIn(GAME.read_bytes()[0x200:0x240], Path("t.gxtrace").read_bytes())
        self.commands()
        self.assertIn(GAME.read_bytes()[0x200:0x240], Path("t.gxtrace").read_bytes())


class CheatTest(CommandTest):
    def edit(self, old, new):
        self.ds3d("record", GAME, "--from", "30", "-o", "t.gxtrace")
        text = re.sub(old, new, self.ds3d("text", "t.gxtrace").stdout.decode())
        self.ds3d("assemble", "-", "-o", "e.gxtrace", input=text.encode())
        return ["cheat", "t.gxtrace", "e.gxtrace", "-o", "code.txt"]

    def screen(self, *options):
        self.ds3d("record", GAME, "--from", "30", "--cheat", "code.txt", "--screenshot", "s.png", *options)
        return read_png("s.png")

    def test_a_constant_and_a_moved_vertex_in_every_mode(self):
        for old, new in [("COLOR 24,21,17", "COLOR 31,0,31"), ("VTX_XY -0.9 -0.5498", "VTX_XY -0.9 0")]:
            self.ds3d(*self.edit(old, new))
            self.ds3d("render", "e.gxtrace", "-o", "edited.png")
            for mode in MODES:
                self.screen(*mode)
                self.assertTrue(screens_of("s.png")[:192] == screens_of("edited.png"), (new, mode))

    def test_what_the_game_makes_anew_names_a_store(self):
        for old, new in [(r"MTX_MULT_3x3 \S+", "MTX_MULT_3x3 2"), ("COLOR 27,6,5", "COLOR 0,0,0")]:
            message = self.refused("anew in each frame", *self.edit(old, new)).stderr.decode()
            self.assertEqual(in_program(re.search(r"instruction at (\w+)", message)[1], "<I") >> 20 & 0x05, 0)
            self.assertFalse(Path("code.txt").exists())

    def test_a_code_as_people_keep_it(self):
        self.ds3d(*self.edit("COLOR 24,21,17", "COLOR 31,0,31"))
        code, wanted = Path("code.txt").read_text(), self.screen()
        for text in (
            "\ufeff[Pink tower]\r\n" + code.lower().replace("\n", " ; note\r\n"),
            "+".join(code.split()),
            "# from a page\r" + code.replace(" ", "\xa0").replace("\n", "\r"),
            code.replace(" ", ""),
        ):
            Path("code.txt").write_text(text, newline="")
            self.assertTrue(self.screen() == wanted, text)

    def test_a_bad_code_is_named(self):
        for data, message in [
            (b"Pink tower\n", "code.txt: line 1: a code is pairs"),
            (b"02000000 00000001\n02000004\n", "code.txt: line 2: the code ends in half a line"),
            (b"", "there is no code"),
            ("02000000 00000001".encode("utf-16"), "UTF-16"),
            (b"02000000 00000001\n" * 1025, "more than 1024 lines"),
        ]:
            Path("code.txt").write_bytes(data)
            self.refused(message, "record", GAME, "--cheat", "code.txt", "--screenshot", "s.png")
            self.assert_files("code.txt")
