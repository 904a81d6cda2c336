"""Real programs, from the reference data in $DS3D_SHARED. One test needs Debian's package libretro-desmume."""

import json
import os
import subprocess
from collections import Counter, deque
from pathlib import Path

import gxtrace
from core_support import MODES, CoreTest, at_scale, is_sharp, machine_of
from libretro import Console
from support import CommandTest, png, read_png

SHARED = Path(os.environ["DS3D_SHARED"]).resolve()
NAMES = ["bitbox", "clown3d", "space-adventure"]


def rom(name):
    return SHARED / "roms" / f"{name}.nds"


def script(name):
    return Path(__file__).resolve().parent / "inputs" / f"{name}.txt"


def halves(screens):
    return screens[: len(screens) // 2], screens[len(screens) // 2 :]


class RecordTest(CommandTest):
    def test_each_gives_a_trace_that_passes_in_every_mode(self):
        for name in NAMES:
            for mode in ([], ["--untimed"], ["--interpreter"], ["--untimed", "--interpreter"]):
                with self.subTest(name, mode=mode):
                    record = ["record", rom(name), "--input", script(name), "--from", "700", "--count", "60", *mode]
                    self.ds3d(*record, "-o", "t.gxtrace")
                    result = self.ds3d("check", "t.gxtrace")
                    self.assertEqual(result.stdout + result.stderr, b"60 passed, 0 failed\n")
                    if not mode:
                        self.assertTrue(self.ds3d(*record, "-o", "-").stdout == Path("t.gxtrace").read_bytes())

    def test_a_touch_starts_the_game(self):
        """Only in play is there a green energy bar."""
        for touch, plays in [("128 140", True), ("128 20", False)]:
            record = ["record", rom("space-adventure"), "--input", "-", "--from", "700", "--screenshot", "s.png"]
            self.ds3d(*record, input=f"330-337 touch {touch}".encode())
            self.assertEqual(read_png("s.png")[12][50] == (0, 255, 0, 255), plays)


class HackingTest(CommandTest):
    def test_each_texture_of_space_adventure_is_found_in_ram_and_in_the_rom(self):
        """The twelve of the reference trace, which has no RAM and so gets that of a recording. Three are BMP files."""
        game, found = rom("space-adventure"), {}
        self.ds3d("record", game, "--input", script("space-adventure"), "--from", "700", "-o", "t.gxtrace")
        ram = [record for record in gxtrace.read("t.gxtrace") if record[0] == b"mram"]
        first, *rest = gxtrace.read(SHARED / "traces" / "homebrew" / "space-adventure.gxtrace.zst")
        self.trace([first, *ram, *rest])
        for frame in (0, 1, 60, 121):
            for one in json.loads(self.ds3d("find", "t.gxtrace", game, "--frame", str(frame), "--json").stdout)["data"]:
                if one["kind"] == "texture":
                    found[one["name"]] = (one["ram"]["form"], one["rom"]["form"])
        self.assertEqual(Counter(found.values()), {("whole", "whole"): 9, ("bmp", "bmp"): 3})

    def test_a_texture_of_a_frame_is_repainted_and_shows_in_the_patched_game(self):
        game, play = rom("space-adventure"), ["--input", script("space-adventure"), "--from", "700"]
        self.ds3d("record", game, *play, "-o", "t.gxtrace", "--screenshot", "before.png")
        frame = json.loads(self.ds3d("inspect", "t.gxtrace", "--polygons", "--json").stdout)
        name = Counter(polygon["texture"]["name"] for polygon in frame["polygons"]).most_common(1)[0][0]
        self.ds3d("texture", "export", game, "--with", "t.gxtrace", "-o", "pictures")
        self.ds3d("texture", "import", game, "pictures", "--with", "t.gxtrace", "-o", "same.nds")
        self.assertTrue(Path("same.nds").read_bytes() == game.read_bytes())

        Path(f"pictures/{name}.png").write_bytes(png(128, 128, (b"\0" + b"\xff\0\xff\xff" * 128) * 128))
        self.ds3d("texture", "import", game, "pictures", "--with", "t.gxtrace", "-o", "pink.bps")
        self.ds3d("patch", game, "pink.bps", "-o", "pink.nds")
        self.ds3d("record", "pink.nds", *play, "--screenshot", "after.png")
        before, after = (
            sum(min(red, blue) > green + 60 for row in read_png(path) for red, green, blue, _ in row)
            for path in ("before.png", "after.png")
        )
        self.assertGreater(after, before + 5000)


class ScreenTest(CoreTest):
    def test_each_looks_as_in_desmumes_own_compositor(self):
        for name in NAMES:
            with self.subTest(name):
                self.assertGreater(self.assert_composes_as_desmume(rom(name), 1000, script=script(name)), 50)

    def test_at_4x_both_screens_are_sharp_in_every_frame_and_the_guest_cannot_tell(self):
        """The engines change screens in every frame. So each picture stands for two, the second time from a capture,
        which shows where the console's picture stays and then changes. Bands of one colour need show no detail."""
        for name in ("bitbox", "space-adventure"):
            path, keys, sharp, held = rom(name), script(name), 0, 0
            with Console(path, script=keys, **at_scale(4)) as console, Console(path, script=keys) as native:
                recent = [deque(maxlen=3), deque(maxlen=3)]
                for frame in range(1000):
                    for last, large, small in zip(recent, halves(console.run()), halves(native.run())):
                        if any(small[at : at + 512] != small[at : at + 2] * 256 for at in range(0, len(small), 512)):
                            self.assertTrue(is_sharp(large, 4), (name, frame))
                            sharp += 1
                        last.append((large, small))
                        if len(last) == 3 and last[0][1] == last[1][1] != small:
                            self.assertTrue(last[0][0] == last[1][0], (name, frame))
                            held += 1
                self.assertTrue(sharp > 1000 and held > 500, (name, sharp, held))
                self.assertTrue(machine_of(console) == machine_of(native), name)


class StateTest(CoreTest):
    def test_saving_and_loading_at_random_frames_changes_no_later_frame(self):
        for seed, (name, mode) in enumerate((name, mode) for name in NAMES for mode in MODES):
            with self.subTest(name, **mode):
                self.assert_states_change_nothing(rom(name), 480, 120, seed, script=script(name), **mode)

    def test_nor_does_a_load_before_every_frame_with_the_jit(self):
        """A load empties the JIT's cache, and this game shows when its code takes a few cycles more."""
        path, keys = rom("space-adventure"), script("space-adventure")
        with Console(path, script=keys) as undisturbed, Console(path, script=keys) as console:
            undisturbed.run_to(495)
            console.run_to(495)
            for frame in range(495, 530):
                self.assertTrue(console.load(*console.save()))
                self.assert_same(console.run(), undisturbed.run(), frame)

    def test_nor_does_it_when_enlarged_and_wide(self):
        options = {"ds3d_widescreen": "16:9", **at_scale(2)}
        for name in ("bitbox", "space-adventure"):
            with self.subTest(name):
                self.assert_states_change_nothing(rom(name), 500, 60, 1, script=script(name), **options)

    def test_states_of_debians_own_core_go_on_as_if_ds3d_had_run_all_along(self):
        """From the fourth frame on. Until then the screens show a list that the state lacks, or DeSmuME's vertices."""
        (stock_core,) = Path("/usr/lib").glob("*/libretro/desmume_libretro.so")
        for name in NAMES:
            with self.subTest(name), Console(rom(name), script=script(name)) as console:
                # This game takes its random numbers from the clock, which the stock core cannot fix.
                saver = {"ds3d_engine": "desmume"} if name == "space-adventure" else {"core": stock_core}
                with Console(rom(name), script=script(name), **saver) as stock:
                    stock.run_to(700)
                    states = [stock.save()]
                if name == "bitbox":  # it takes no input, so the reference data's state is of the same run
                    stored = SHARED / "states" / "desmume" / "bitbox.state.zst"
                    states.append((subprocess.check_output(["zstd", "-dc", stored]), 701))
                console.run_to(704)
                undisturbed = [console.run() for _ in range(20)]
                for state in states:
                    self.assertTrue(console.load(*state))
                    console.run_to(704)
                    for wanted in undisturbed:
                        self.assert_same(console.run(), wanted, console.frame - 1)
