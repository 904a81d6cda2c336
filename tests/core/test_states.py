"""Save states: rewind, run-ahead, states of DeSmuME's own engine, and states that must be refused."""

import struct
import subprocess
from pathlib import Path

from core_support import FIRST_FRAME, MODES, TIMINGS, CoreTest, at_scale, expected, middles, rom
from libretro import Console
from pictures import PICTURES

CHUNK_AT = 40


def changed(state, at, word):
    return state[:at] + struct.pack("<I", word) + state[at + 4 :]


class StateTest(CoreTest):
    def test_saving_and_loading_at_random_frames_changes_no_later_frame(self):
        for seed, name in enumerate(PICTURES):
            for mode in (MODES[seed % 4], MODES[3 - seed % 4]):
                with self.subTest(name, **mode):
                    self.assert_states_change_nothing(rom(name), 0, 24, seed, **mode)

    def test_nor_does_it_when_captures_are_enlarged(self):
        self.assert_states_change_nothing(rom("both_screens"), 0, 24, 0, **at_scale(3))

    def test_nor_at_unequal_scales(self):
        for scales in (4, 3), (1, 2):
            with self.subTest(scales):
                self.assert_states_change_nothing(rom("both_screens"), 0, 24, 0, **at_scale(*scales))

    def test_a_state_loads_at_another_scale(self):
        path = rom("both_screens")
        for saving, loading in ((2,), (1,)), ((2, 3), (1,)), ((2,), (2, 3)), ((2, 3), (2,)), ((3, 2), (2, 3)):
            with self.subTest(saving=saving, loading=loading):
                with Console(path, **at_scale(*saving)) as first, Console(path, **at_scale(*loading)) as second:
                    first.run_to(5)
                    self.assertTrue(second.load(*first.save()))
                    for frame in range(5, 8):
                        self.assert_same(middles(second.run(), *loading), expected("both_screens", frame), frame)

    def test_run_ahead_shows_each_frame_one_sooner_even_enlarged(self):
        for name, scale in [("stalled_dma", 1), ("both_screens", 1), ("both_screens", 2)]:
            with self.subTest(name, scale=scale):
                with Console(rom(name), **at_scale(scale)) as console:
                    undisturbed = [console.run() for _ in range(9)]
                with Console(rom(name), **at_scale(scale)) as console:
                    for frame in range(1, 9):
                        console.run(shown=False)
                        state = console.save()
                        self.assert_same(console.run(), undisturbed[frame], frame)
                        console.load(*state)

    def test_a_state_loads_whatever_the_timing(self):
        for saving, loading in (TIMINGS, TIMINGS[::-1]):
            with Console(rom("stalled_dma"), **saving) as first, Console(rom("stalled_dma"), **loading) as second:
                first.run_to(5)
                self.assertTrue(second.load(*first.save()))
                self.assert_plays(second, "stalled_dma", 4)

    def test_a_state_of_the_first_release_loads(self):
        """Saved after 5 frames of stalled_dma, with writes waiting. The ROM's code is in the state."""
        state = subprocess.check_output(["zstd", "-dc", Path(__file__).with_name("version-1.state.zst")])
        with Console(rom("stalled_dma")) as console:
            self.assertTrue(console.load(state, 5))
            self.assert_plays(console, "stalled_dma", 4)

    def test_so_do_those_with_enlarged_captures(self):
        """Saved after 5 frames of both_screens at scales of 2 and 3. Only the later one has shadows that load."""
        for version in 2, 3:
            state = subprocess.check_output(["zstd", "-dc", Path(__file__).with_name(f"version-{version}.state.zst")])
            with Console(rom("both_screens"), **at_scale(2, 3)) as console:
                self.assertTrue(console.load(state, 5))
                for frame in range(5, 8):
                    self.assert_same(middles(console.run(), 2, 3), expected("both_screens", frame), frame)
                self.assertEqual(console.messages, [])

    def test_damaged_shadows_are_left_out(self):
        with Console(rom("pause_screen"), **at_scale(2)) as console:
            console.run_to(6)
            state, frame = console.save()
            self.assertTrue(console.load(changed(state, CHUNK_AT + 32, 0), frame))
            self.assertIn("enlarged captures are damaged", console.messages.pop())
            self.assert_same(middles(console.run(), 2), expected("pause_screen", frame), frame)

    def test_a_state_that_cannot_load_says_why_and_leaves_the_game_running(self):
        with Console(rom("fifo_dma")) as console:
            console.run_to(3)
            state, frame = console.save()
            console.run_to(6)
            cases = [
                (b"", "not one of DeSmuME's"),
                (state[:100000], "cut short"),
                (changed(state, 20, 91400), "another DeSmuME"),
                (changed(state, 28, 1000), "another DeSmuME"),
                (changed(state, CHUNK_AT, 4), "a later version of ds3d"),
                (changed(state, CHUNK_AT + 24, 0x90001), "3D state is damaged"),
                (changed(state, CHUNK_AT + 28, 1 << 30), "3D state is damaged"),
                (changed(state, CHUNK_AT + 32 + 32 + 12, 0), "3D state is damaged"),
            ]
            for damaged, cause in cases:
                self.assertFalse(console.load(damaged, frame))
                self.assertIn(cause, console.messages.pop())
                self.assert_plays(console, "fifo_dma", 1)
        with Console(rom("fifo_dma"), ds3d_engine="desmume") as console:
            console.run_to(FIRST_FRAME)
            self.assertFalse(console.load(state, frame))
            self.assertIn("saved with the ds3d engine", console.messages.pop())
            self.assert_plays(console, "fifo_dma", 1)


class StockStateTest(CoreTest):
    """With its own engine the core saves as the stock core does. Such a state lacks the list that is about to be shown,
    so the first frame has no 3D, and if it is captured then nor has the second."""

    def assert_takes_over(self, name, frames, blank=1):
        with Console(rom(name), ds3d_engine="desmume") as stock, Console(rom(name)) as console:
            for frame in frames:
                with self.subTest(name, frame=frame):
                    stock.run_to(frame)
                    self.assertTrue(console.load(*stock.save()))
                    console.run_to(frame + blank)
                    self.assert_plays(console, name, 2)

    def test_queues_interrupts_textures_and_captures(self):
        for name in ("fifo_dma", "fifo_irq", "texture"):
            self.assert_takes_over(name, [3, 4])
        self.assert_takes_over("both_screens", [3, 4], blank=2)

    def test_at_every_word_of_a_list(self):
        """A state also lacks the newest vertices of an unfinished polygon. So a polygon may be missing from one frame,
        but only where DeSmuME's own engine goes wrong too."""
        path, whole = rom("split_list"), 0
        with Console(path, ds3d_engine="desmume") as stock, Console(path) as console:
            for frame in range(1, 104):
                stock.run_to(frame)
                state, wanted = stock.save(), expected("split_list", frame + 1)
                for each in (stock, console):
                    self.assertTrue(each.load(*state))
                    each.run()
                screens = console.run()
                if stock.run().startswith(wanted):
                    self.assert_same(screens, wanted, frame + 1)
                    whole += 1
                self.assert_plays(console, "split_list", 1)
                stock.load(*state)
        self.assertGreater(whole, 80)
