"""States of melonDS show what the commands that they came from show."""

import melonds_writer as melonds
from sample_scene import SOLID, Primitive, Scene, card, primitives, vertex, words
from state_support import StateTest, changed, differing

_, FILLING_BANK, _, POLYGONS, _ = melonds.NEW


def with_engine_word(at, value):
    parts = melonds.sections(Scene(), bank=0)
    parts[b"GP3D"] = changed(parts[b"GP3D"], at, words(value))
    return melonds.assemble(parts)


class PictureTest(StateTest):
    def test_each_version_with_each_kind_of_sorting_and_depth(self):
        for swap in range(4):
            for major, minor in (9, 0), (12, 1), (13, 0), (14, 0):
                with self.subTest(major=major, swap=swap):
                    state = melonds.state(Scene(swap), major, minor, bank=(major + swap) % 2)
                    self.assert_shows(state, Scene(swap))

    def test_those_kinds_give_four_pictures(self):
        self.assertEqual(len({self.drawn(self.game(Scene(swap))) for swap in range(4)}), 4)

    def test_an_enlarged_picture_has_vertices_between_the_pixels(self):
        true = self.drawn(self.game(Scene()), "--scale", "4")
        coarse = differing(self.drawn("game.gxtrace", "--scale", "4", "--whole-pixels"), true)
        for major in 9, 12:
            fine = self.drawn(self.saved(melonds.state(Scene(), major)), "--scale", "4")
            self.assertLess(differing(fine, true), coarse / 4)

    def test_polygons_past_the_end_of_the_list_are_left_out(self):
        older = Scene(primitives=[Primitive(1, SOLID, card(x / 64 - 1, 0, -2, (9, 9, 9))) for x in range(90)])
        for major in 9, 12:
            self.assert_shows(melonds.state(Scene(), major, older=older), Scene())

    def test_an_empty_list(self):
        for major in 9, 12:
            self.assert_shows(melonds.state(Scene(primitives=[]), major), Scene(primitives=[]))

    def test_version_9_with_full_ram_and_vertices_that_coincide(self):
        dots = Primitive(2, SOLID, [vertex(0, 0, -2)] * 1000)
        quads = Primitive(1, SOLID, [v for n in range(1050) for v in card(n % 32 / 16 - 1.5, 0, -4, (n % 31, 9, 9))])
        scene = Scene(primitives=[dots, quads])
        self.assert_shows(melonds.state(scene, 9), scene)
        self.assertIn("its length, 2048,", self.told("game.state"))

    def test_the_export_has_the_models_as_the_game_placed_them(self):
        scene = Scene(primitives=primitives()[:-1])
        for major in 9, 12:
            self.assert_exports(melonds.state(scene, major), scene, 1 / 4096)

    def test_a_polygon_of_five_corners_is_exported_whole(self):
        _, triangles = self.exported(self.saved(melonds.state(Scene(primitives=primitives()[-1:]))))
        area = sum((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]) for a, b, c in triangles) / 2
        self.assertAlmostEqual(area, 1 / 4 - 1 / 72, delta=0.001)  # a rhombus, less its tip past x = 4 / 3

    def test_an_export_says_if_the_projection_is_a_guess(self):
        parts = melonds.sections(Scene())
        for at, phrase in (2815, b"the game's last projection"), (2879, b"a usual projection"):
            engine = changed(changed(parts[b"GP3D"], at, parts[b"GP3D"][2559:2623]), 2559, bytes(64))
            self.assertIn(phrase, self.ds3d("gltf", self.saved(melonds.assemble(parts | {b"GP3D": engine}))).stderr)


class MessageTest(StateTest):
    def test_what_is_lacking_or_doubtful_is_said(self):
        phrases = {"not the commands", "left over", "of no release", "VCOUNT", "DSi", "textures are missing"}
        parts = melonds.sections(Scene())
        for state, wanted in [
            (melonds.state(Scene()), set()),
            (melonds.state(Scene(), 9, 0), {"left over"}),
            (melonds.state(Scene(), 11, 0), {"of no release"}),
            (with_engine_word(1572613 + 203, 1), {"VCOUNT"}),
            (melonds.assemble(parts | {b"NDSG": changed(parts[b"NDSG"], 0, b"\1")}), {"DSi"}),
            (melonds.state(Scene(vramcnt=bytes(9))), {"textures are missing"}),
        ]:
            told = self.told(self.saved(state))
            self.assertEqual({phrase for phrase in phrases if phrase in told}, wanted | {"not the commands"})

    def test_damage_and_unknown_versions_are_named(self):
        parts, whole = melonds.sections(Scene()), melonds.state(Scene())
        for state, cause in [
            (whole[:10], "cut short inside its header"),
            (whole[:-1], f"cut short: it has {len(whole) - 1} of its {len(whole)} bytes"),
            (melonds.assemble(parts, 8, 0), "version 8.0, and only 9 (melonDS 0.9.5) to 14"),
            (melonds.assemble(parts, 15, 2), "version 15.2"),
            (melonds.assemble(parts, 9, 0), "its GP3D section has 1572848 bytes"),
            (melonds.assemble(parts | {b"GPUG": bytes(9)}), "its GPUG section has 9 bytes"),
            (melonds.assemble(parts | {b"NDSG": bytes(9)}), "its NDSG section has 9 bytes"),
            (whole.replace(b"GP3D", b"GP4D"), "it has no GP3D section"),
            (changed(whole, 20, words(15)), "the section at byte 16 has a wrong length"),
            (changed(whole, 20, words(-1)), "the section at byte 16 has a wrong length"),
            (with_engine_word(FILLING_BANK, 2), "the bank of polygon RAM is 2"),
            (with_engine_word(melonds.SHOWN_COUNT, 2049), "the number of polygons on screen is 2049"),
            (with_engine_word(melonds.SHOWN_COUNT + 4, 4096), "an index of the drawing order is 4096"),
            (with_engine_word(melonds.SHOWN_COUNT + 4, 0), "an index of the drawing order is 0"),
            (with_engine_word(POLYGONS + 40, 11), "number of corners is 11"),
            (with_engine_word(POLYGONS, 12288), "index into vertex RAM is 12288"),
        ]:
            with self.subTest(cause):
                self.assert_refused(state, cause)
