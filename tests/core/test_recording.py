"""`ds3d record`, with the core."""

import json
import os
import pty
import shutil
import signal
import struct
import subprocess
import zlib
from pathlib import Path

from core_support import rgb555, rom, screens_of
from libretro import CORE, Console
from pictures import PICTURES
from support import DS3D, PIXELS, CommandTest


def retroarch_state(state):
    """As RetroArch saves by default: in its container, compressed in chunks."""
    whole = b"RASTATE\1MEM " + struct.pack("<I", len(state)) + state + b"END " + bytes(4)
    chunks = [zlib.compress(whole[at : at + (1 << 17)], 1) for at in range(0, len(whole), 1 << 17)]
    return (
        b"#RZIPv\1#" + struct.pack("<IQ", 1 << 17, len(whole)) + b"".join(struct.pack("<I", len(c)) + c for c in chunks)
    )


class RecordTest(CommandTest):
    def assert_frames(self, trace, name, lists):
        """The trace replays to the core's pictures, and those are the ROM's expected ones."""
        self.assertEqual(
            self.ds3d("check", trace).stdout + self.ds3d("check", trace).stderr, b"%d passed, 0 failed\n" % len(lists)
        )
        raw = self.ds3d("render", "--raw", trace).stdout
        pixels = [rgb555(*pixel[:3], 1) for pixel in struct.iter_unpack("4B", raw)]
        for at, n in enumerate(lists):
            self.assertTrue(pixels[at * PIXELS : (at + 1) * PIXELS] == sum(PICTURES[name](n), []), f"frame {at}")

    def test_the_frames_asked_for_in_every_mode(self):
        for name in ("stalled_dma", "fifo_irq", "texture"):
            for mode in ([], ["--untimed"], ["--interpreter"], ["--untimed", "--interpreter"]):
                with self.subTest(name, mode=mode):
                    self.ds3d("record", rom(name), "--from", "20", "--count", "2", "-o", "t.gxtrace", *mode)
                    self.assert_frames("t.gxtrace", name, [19, 20])
                    self.assertEqual(Path("t.gxtrace").read_bytes()[8:12] == b"CLCK", "--untimed" not in mode)

    def test_a_rom_may_have_any_name(self):
        for name in ("p.nds", "./game", ".nds"):
            shutil.copy(rom("fifo_dma"), name)
            self.ds3d("record", name, "--from", "20", "-o", "t.gxtrace")
            self.assert_frames("t.gxtrace", "fifo_dma", [19])

    def test_a_single_frame_has_its_commands(self):
        self.ds3d("record", rom("fifo_dma"), "--from", "30", "-o", "t.gxtrace")
        frame = json.loads(self.ds3d("inspect", "t.gxtrace", "--frame", "0", "--commands", "--json").stdout)
        self.assertEqual(sum(command["name"] == "VTX_XY" for command in frame["commands"]), 4 * 192)

    def test_the_same_arguments_give_the_same_bytes_wherever_they_go(self):
        record = ["record", rom("both_screens"), "--from", "3", "--count", "5"]
        self.ds3d(*record, "-o", "t.gxtrace", "--screenshot", "s.png")
        self.ds3d(*record, "-o", "t.gxtrace.zst", "--option", "ds3d_threads=2")
        trace = Path("t.gxtrace").read_bytes()
        self.assertEqual(self.lines("check", "t.gxtrace"), ["5 passed, 0 failed"])
        for name in ("-", "/dev/stdout"):
            self.assertTrue(self.ds3d(*record, "-o", name).stdout == trace)
        self.refused("two outputs", *record, "-o", "-", "--screenshot", "/dev/stdout")
        self.assertTrue(subprocess.check_output(["zstd", "-dc", "t.gxtrace.zst"]) == trace)
        self.assertTrue(self.ds3d(*record, "--screenshot", "-").stdout == Path("s.png").read_bytes())
        self.assertTrue(screens_of("s.png") == PICTURES["both_screens"](6))

    def test_drawing_overload_leaves_out_the_crcs_and_spares_a_light_scene(self):
        record = ["record", rom("both_screens"), "--from", "3", "--count", "5", "-o", "t.gxtrace"]
        self.ds3d(*record, "--screenshot", "s.png", "--option", "ds3d_draw_overload=enable")
        self.assertTrue(screens_of("s.png") == PICTURES["both_screens"](6))
        self.assertFalse([line for line in self.lines("text", "t.gxtrace") if line.startswith("FCRC")])

    def test_it_writes_nothing_but_its_outputs(self):
        for folder in ("games", "tmp", "home"):
            os.mkdir(folder)
        shutil.copy(rom("scroll"), "games/a game.nds")
        places = {"TMPDIR": os.path.abspath("tmp"), "HOME": os.path.abspath("home")}
        result = self.ds3d("record", "games/a game.nds", "--from", "2", "-o", "t.gxtrace", env=places)
        self.assertEqual(result.stdout + result.stderr, b"")
        left = sorted(map(str, Path().rglob("*")))
        self.assertEqual(left, ["games", "games/a game.nds", "home", "t.gxtrace", "tmp"])

    def test_it_finds_the_core_that_retroarch_has(self):
        cores = Path(".config/retroarch/cores")
        cores.mkdir(parents=True)
        os.symlink(CORE, cores / CORE.name)
        command = [shutil.copy(DS3D, "."), "record", rom("fifo_dma"), "--from", "2", "-o", "t.gxtrace"]
        subprocess.run(command, env={"HOME": os.getcwd()}, check=True)
        self.assert_frames("t.gxtrace", "fifo_dma", [1])

    def test_a_script_presses_its_buttons_in_its_frames_however_it_is_saved(self):
        scripts = [
            "3-4 A\n4-6 left start\n5 A\n",
            "\ufeff# From Notepad\r\n\r\n4-6\tLEFT + Start  # both\r\n3-5 a",
            '"3-5";"A";\r4-6,left,START\r4-4 touch (0, 191)',
        ]
        a, start, left = 1, 8, 32
        for script in scripts:
            for frame, keys in {2: 0, 3: a, 5: a | start | left, 6: start | left, 7: 0}.items():
                record = ["record", rom("no_3d"), "--from", str(frame), "--input", "-", "--screenshot", "s.png"]
                self.ds3d(*record, input=script.encode())
                self.assertEqual(screens_of("s.png")[300][100], keys, (script, frame))

    def test_it_starts_from_a_state_in_any_wrapping(self):
        with Console(rom("stalled_dma")) as console:
            console.run_to(9)
            state, _ = console.save()
        for content in (state, retroarch_state(state), subprocess.check_output(["zstd"], input=state)):
            Path("s.state").write_bytes(content)
            self.ds3d("record", rom("stalled_dma"), "--state", "s.state", "--count", "2", "-o", "t.gxtrace")
            self.assert_frames("t.gxtrace", "stalled_dma", [8, 9])

        os.remove("t.gxtrace")
        unknown_chunk = state.replace(struct.pack("<I", 90), struct.pack("<I", 99))
        cases = [
            (b"no", "s.state: the state does not load: it is not one of DeSmuME's"),
            (retroarch_state(state)[:5000], "s.state: RetroArch's compressed data is damaged or cut short"),
            (unknown_chunk, "s.state: the state does not load: it is damaged"),
        ]
        for content, cause in cases:
            Path("s.state").write_bytes(content)
            record = ["record", rom("stalled_dma"), "--state", "s.state", "-o", "t.gxtrace"]
            self.refused(cause, *record, env={"TMPDIR": os.getcwd()})
            self.assert_files("s.state")

    def test_a_program_that_draws_no_3d(self):
        record = ["record", rom("no_3d"), "--from", "5", "--count", "10", "-o", "t.gxtrace", "--screenshot", "s.png"]
        result = self.refused("no_3d.nds: the program draws no 3D in frames 5 to 14", *record)
        self.assertIn(b"try a later --from, or --input", result.stderr)
        self.refused("draws no 3D in frame 0\n", "record", rom("fifo_dma"), "-o", "t.gxtrace")
        self.assert_files()

    def test_options_are_checked(self):
        cases = [
            ("colour=red", "the core has no such option"),
            ("ds3d_threads=5", "the values of ds3d_threads are 1|2|"),
            ("desmume_screens_layout=left/right", "only for playing in a window"),
            ("ds3d_engine=desmume", "only the ds3d engine records"),
        ]
        for option, message in cases:
            self.refused(message, "record", rom("fifo_dma"), "--option", option, "-o", "t.gxtrace")
        self.assert_files()

    def test_it_shows_progress_and_an_interrupt_or_a_crash_leaves_nothing(self):
        command = [DS3D, "record", rom("scroll"), "--count", "1000000", "-o", "t.gxtrace.zst", "--screenshot", "s.png"]
        for sent, status in [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGSEGV, 2)]:
            terminal, its_end = pty.openpty()
            with subprocess.Popen(command, stderr=its_end, env={"TMPDIR": os.getcwd()}) as process:
                shown = os.read(terminal, 100)
                process.send_signal(sent)
            self.assertRegex(shown, rb"\d+%  frame \d+ of 1000000, recording")
            self.assertEqual(process.returncode, status)
            if sent == signal.SIGSEGV:
                self.assertIn(b"scroll.nds: the emulator has crashed", os.read(terminal, 10000))
            self.assert_files()
            os.close(terminal)
            os.close(its_end)
