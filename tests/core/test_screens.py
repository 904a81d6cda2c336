"""The core's use of the compositor: against DeSmuME's own, with enlarged captures, and in widescreen."""

import struct
from array import array

from core_support import FIRST_FRAME, RGB565, ROMS, CoreTest, at_scale, expected, is_sharp, machine_of, middles, rom
from libretro import FOR_NETPLAY, Console
from pictures import CLEAR, WEDGE, mixed

CAPTURING = ["motion_blur", "pause_screen", "draw_over"]
WIDE = {"ds3d_widescreen": "16:9"}


def columns_of(screens, width, first, end):
    return b"".join(screens[at + 2 * first : at + 2 * end] for at in range(0, len(screens), 2 * width))


def wedge_of(screens, scale):
    row = 2 * 256 * scale * scale
    return screens[WEDGE * row : 192 * row]


class NativeTest(CoreTest):
    def test_every_rom_looks_as_in_desmumes_own_compositor(self):
        paths = sorted(ROMS.glob("*.nds"))
        self.assertIn(rom("motion_blur"), paths)
        for path in paths:
            with self.subTest(path.stem):
                self.assert_composes_as_desmume(path, 20)

    def test_so_do_random_layers_windows_and_effects(self):
        self.assertGreater(self.assert_composes_as_desmume(rom("layers"), 600), 500)


class CaptureTest(CoreTest):
    def test_it_is_right_and_sharp_and_the_guest_cannot_tell(self):
        for name in CAPTURING:
            with self.subTest(name), Console(rom(name), **at_scale(4)) as console, Console(rom(name)) as native:
                console.run_to(FIRST_FRAME)
                for frame in range(FIRST_FRAME, 10):
                    self.assert_same(middles(console.run(), 4), expected(name, frame), frame)
                    self.assertTrue(is_sharp(wedge_of(console.screens, 4), 4), frame)
                native.run_to(console.frame)
                self.assertTrue(machine_of(console) == machine_of(native))

    def test_what_the_guest_writes_is_its_own_and_the_rest_stays(self):
        with Console(rom("draw_over"), **at_scale(4)) as console:
            captured = wedge_of([console.run() for _ in range(2)][1], 4)
            console.run_to(6)
            wedge = wedge_of(console.run(), 4)
            self.assertTrue(is_sharp(columns_of(captured, 1024, 0, 512), 4, 128))
            self.assertFalse(is_sharp(columns_of(wedge, 1024, 0, 512), 4, 128))
            self.assertTrue(columns_of(wedge, 1024, 512, 1024) == columns_of(captured, 1024, 512, 1024))

    def test_it_survives_states_and_a_change_of_options_but_not_a_state_for_netplay(self):
        for name in CAPTURING:
            with self.subTest(name):
                self.assert_states_change_nothing(rom(name), 0, 16, 0, **at_scale(2), **WIDE)
        with Console(rom("pause_screen"), **at_scale(2)) as console:
            console.run_to(6)
            console.set(ds3d_threads=2)
            self.assertTrue(is_sharp(console.run(), 2))
            self.assertTrue(console.load(*console.save(FOR_NETPLAY)))
            self.assertFalse(is_sharp(console.run(), 2))
            self.assert_same(middles(console.screens, 2), expected("pause_screen", 7), 7)


class WideTest(CoreTest):
    def test_each_shape_has_the_picture_in_the_middle_and_sides_on_both_screens(self):
        for shape, extra in ("16:10", 26), ("16:9", 43), ("21:9", 96):
            width = 256 + 2 * extra
            with self.subTest(shape), Console(rom("both_screens"), ds3d_widescreen=shape, **at_scale(3)) as console:
                self.assertEqual(console.geometry()[0], (3 * width, 3 * 384))
                console.run_to(FIRST_FRAME)
                for frame in range(FIRST_FRAME, 6):
                    centre = columns_of(console.run(), 3 * width, 3 * extra, 3 * (extra + 256))
                    self.assert_same(middles(centre, 3), expected("both_screens", frame), frame)
                    for first in 0, 3 * (extra + 256):
                        side = columns_of(console.screens, 3 * width, first, first + 3 * extra)
                        self.assertEqual(set(array("H", side)), {RGB565[CLEAR]})

    def test_a_pause_screen_is_dimmed_to_its_sides(self):
        with Console(rom("pause_screen"), **WIDE) as console:
            console.run_to(6)
            side = columns_of(console.run(), 342, 0, 43)[: 2 * 43 * WEDGE]
            self.assertEqual(set(array("H", side)), {RGB565[CLEAR - mixed(CLEAR, 8, 0, 0)]})

    def test_a_flash_covers_the_sides_and_a_bar_does_not_even_with_run_ahead(self):
        """A layer's first frame as the other kind still goes by the frame before."""
        with Console(rom("flash"), **WIDE) as console:
            console.run_to(FIRST_FRAME)
            for frame in range(FIRST_FRAME + 1, 20):
                console.run(shown=False)
                state = console.save()
                side = set(array("H", columns_of(console.run(), 342, 0, 43)[: 2 * 43 * WEDGE]))
                console.load(*state)
                if (frame - 1) % 4:
                    self.assertEqual(side, {0xFFFF if (frame - 1) & 4 else RGB565[CLEAR]}, frame)

    def test_a_touch_lands_on_the_same_spot_and_none_in_the_sides(self):
        def touched(x, columns, **options):
            """DeSmuME's state has the touch screen's reading after this tag, a size and a count."""
            with Console(rom("no_3d"), **options) as console:
                console.script, console.columns = lambda frame: [["touch", x, 100]], columns
                console.run_to(2)
                state, _ = console.save()
                return [struct.unpack_from("<H", state, state.index(tag) + 12)[0] for tag in (b"_TPX", b"_TPY")]

        for x in 0, 200, 255:
            self.assertEqual(touched(x, 342, **WIDE, **at_scale(2)), touched(x, 256))
        for x in -1, 256:
            self.assertEqual(touched(x, 342, **WIDE, **at_scale(2)), [0, 0])

    def test_every_layout_has_its_screens_in_place(self):
        with Console(rom("both_screens"), **WIDE) as console:
            console.run_to(3)
            state, both = console.save(), console.run()
            upper, lower = both[: len(both) // 2], both[len(both) // 2 :]
            for layout, wanted in ("bottom/top", lower + upper), ("top only", upper), ("bottom only", lower):
                console.set(desmume_screens_layout=layout)
                console.load(*state)
                self.assertTrue(console.run() == wanted, layout)
