"""The core shows each test ROM's expected pictures, whatever its options."""

import struct
import subprocess

from core_support import FIRST_FRAME, MODES, CoreTest, at_scale, expected, middles, rom
from libretro import Console
from pictures import PICTURES
from samples import png
from support import DS3D


class PictureTest(CoreTest):
    def test_every_rom_timed_and_untimed_with_the_jit_and_the_interpreter(self):
        for name in PICTURES:
            for mode in MODES:
                with self.subTest(name, **mode), Console(rom(name), **mode) as console:
                    console.run_to(FIRST_FRAME)
                    self.assert_plays(console, name, 12)
                    self.assertEqual(console.messages, [])

    def test_desmumes_own_engine_agrees_where_it_has_the_feature(self):
        """It has no stall for a DMA, and counts RAM_COUNT only for a read of 32 bits."""
        for name in set(PICTURES) - {"stalled_dma", "cpu_writes"}:
            with self.subTest(name), Console(rom(name), ds3d_engine="desmume") as console:
                console.run_to(FIRST_FRAME)
                self.assert_plays(console, name, 4)

    def test_enlarged_and_on_threads(self):
        for name, scale, threads in [("both_screens", 3, 1), ("texture", 3, 3), ("scroll", 4, 2), ("fifo_dma", 1, 4)]:
            with self.subTest(name), Console(rom(name), ds3d_threads=threads, **at_scale(scale)) as console:
                console.run_to(FIRST_FRAME)
                for frame in range(FIRST_FRAME, 6):
                    self.assert_same(middles(console.run(), scale), expected(name, frame), frame)

    def test_unequal_scales(self):
        for name, across, down in [("both_screens", 4, 3), ("both_screens", 1, 2), ("texture", 3, 1), ("scroll", 2, 5)]:
            with self.subTest(name, down=down), Console(rom(name), ds3d_threads=2, **at_scale(across, down)) as console:
                console.run_to(FIRST_FRAME)
                for frame in range(FIRST_FRAME, 6):
                    self.assert_same(middles(console.run(), across, down), expected(name, frame), frame)
                self.assertEqual(console.size, (256 * across, 2 * 192 * down))

    def test_the_front_end_is_told_their_shape(self):
        with Console(rom("no_3d"), desmume_screens_layout="top only", **at_scale(4, 3)) as console:
            self.assertEqual(console.geometry(), ((1024, 576), 16 / 9))
            console.set(ds3d_vertical_scale=8, ds3d_filter="enable")
            console.run()
            self.assertEqual(console.size, (1024, 576), "it takes a restart")
        with Console(rom("no_3d"), ds3d_engine="desmume", **at_scale(2, 1)) as console:
            self.assertEqual(console.geometry()[0], (512, 768))

    def test_tall_screens_fit_side_by_side_with_the_widest_gap(self):
        layout = {"desmume_screens_layout": "left/right", "desmume_screens_gap": 100}
        with Console(rom("fifo_dma"), **layout, **at_scale(1, 8)) as console:
            console.run_to(FIRST_FRAME)
            screens, pitch = console.run(), 2 * 612
            self.assertEqual(console.size, (612, 1536))
            left = b"".join(screens[at : at + 512] for at in range(0, len(screens), pitch))
            self.assert_same(middles(left, 1, 8), expected("fifo_dma", FIRST_FRAME), FIRST_FRAME)

    def test_a_touch_lands_on_the_same_spot_at_unequal_scales(self):
        def touched(y, *scales):
            """DeSmuME's state has the touch screen's reading after this tag, a size and a count."""
            with Console(rom("no_3d"), **at_scale(*scales)) as console:
                console.script = lambda frame: [["touch", 200, y]]
                console.run_to(2)
                state, _ = console.save()
                return [struct.unpack_from("<H", state, state.index(tag) + 12) for tag in (b"_TPX", b"_TPY")]

        self.assertNotEqual(touched(150, 1), touched(151, 1))
        for scales in (4, 3), (1, 5):
            self.assertEqual(touched(150, *scales), touched(150, 1))

    def test_a_scale_that_is_too_large_says_so_and_runs_at_the_largest(self):
        with Console(rom("fifo_dma"), **at_scale(10)) as console:
            console.run_to(FIRST_FRAME)
            self.assert_same(middles(console.run(), 8), expected("fifo_dma", FIRST_FRAME), FIRST_FRAME)
            self.assertEqual(console.size, (2048, 3072))
            self.assertIn("the scale is above 8", console.messages[0])

    def test_frame_skip_shows_the_right_frames_and_keeps_captures(self):
        for name in ("both_screens", "texture"):
            with self.subTest(name), Console(rom(name), desmume_frameskip=2) as console:
                shown = {frame: screens for frame in range(15) if (screens := console.run())}
                self.assertEqual(list(shown), [2, 5, 8, 11, 14])
                for frame, screens in shown.items():
                    self.assert_same(screens, expected(name, frame), frame)

    def test_options_change_in_mid_game(self):
        with Console(rom("stalled_dma")) as console:
            console.run_to(FIRST_FRAME)
            for timing, threads in [("disable", 2), ("enable", 2), ("enable", 1)]:
                console.set(ds3d_timing=timing, ds3d_threads=threads)
                self.assert_plays(console, "stalled_dma", 3)

    def test_a_reset_starts_again(self):
        with Console(rom("stalled_dma")) as console:
            console.run_to(7)
            console.core.retro_reset()
            console.frame = 0
            console.run_to(FIRST_FRAME)
            self.assert_plays(console, "stalled_dma", 4)


class RecordingTest(CoreTest):
    def check(self, path):
        return subprocess.run([DS3D, "check", path], capture_output=True, text=True, check=True).stdout

    def test_the_option_records_the_next_frames_and_overwrites_nothing(self):
        with Console(rom("both_screens"), ds3d_record=10, desmume_frameskip=1) as console:
            console.run_to(15)
            self.assertEqual(list(console.folder.glob("*.gxtrace")), [], "it was left on from last time")
            for number in (1, 2):
                console.set(ds3d_record=10)
                console.run_to(console.frame + 12)
                path = console.folder / f"both_screens-00{number}.gxtrace"
                self.assertEqual(console.messages[-1], f"recorded 10 frames to {path}")
                self.assertEqual(self.check(path), "10 passed, 0 failed\n")

    def test_a_recording_holds_a_load_and_ends_with_the_game(self):
        with Console(rom("stalled_dma")) as console:
            console.run_to(4)
            state = console.save()
            console.set(ds3d_record=600)
            console.run_to(9)
            console.load(*state)
            console.run_to(7)
            console.core.retro_unload_game()
            self.assertEqual(self.check(console.folder / "stalled_dma-001.gxtrace"), "8 passed, 0 failed\n")


class EnlargingTest(CoreTest):
    def test_filtering_is_switched_in_mid_game_and_only_when_enlarged(self):
        with Console(rom("texture"), ds3d_filter="enable", ds3d_outline=3) as console:
            console.run_to(FIRST_FRAME)
            self.assert_plays(console, "texture", 2)
        with Console(rom("texture"), **at_scale(4)) as console:
            console.run_to(5)
            state, shown = console.save(), []
            for setting in ("disable", "enable", "disable"):
                console.set(ds3d_filter=setting)
                console.load(*state)
                shown.append(console.run())
            self.assertTrue(shown[0] != shown[1] and shown[0] == shown[2])

    def test_an_outline_is_as_thick_as_asked(self):
        with Console(rom("outline"), **at_scale(4)) as console:
            console.run_to(FIRST_FRAME)
            for setting, thickness in ("native", 4), (1, 1), (6, 6):
                console.set(ds3d_outline=setting)
                row = struct.unpack_from("<1024H", console.run(), 2 * 1024 * 4 * 96)
                self.assertEqual(row.count(0xF800), 2 * thickness)


class PackTest(CoreTest):
    def test_a_pack_made_from_a_recording_shows(self):
        with Console(rom("texture"), **at_scale(2)) as console:
            console.run_to(5)
            state = console.save()
            console.set(ds3d_record=1, ds3d_texture_pack="enable")
            console.run()
            pack = console.folder / "ds3d" / "texture"
            self.assertIn(f"{pack}: No such file or directory", console.messages)

            pack.mkdir(parents=True)
            subprocess.run([DS3D, "texture", "export", console.folder / "texture-001.gxtrace", "-o", pack], check=True)
            (picture,) = pack.glob("*.png")
            picture.write_bytes(png([[(0, 255, 0, 255)]]))
            for setting in ("disable", "enable"):
                console.set(ds3d_texture_pack=setting)
                console.load(*state)
                (middle,) = struct.unpack_from("<H", console.run(), 2 * (192 * 512 + 256))
                self.assertEqual(middle == 0x07E0, setting == "enable")
