"""States of DeSmuME, and of ds3d's core, show what the commands that they came from show."""

import gxtrace

import desmume_writer as desmume
from sample_scene import SOLID, Primitive, Scene, primitives, ribbon, words
from state_support import StateTest, changed
from support import FIXTURES


class DesmumeTest(StateTest):
    def test_each_kind_of_sorting_and_depth_plain_and_packed(self):
        for swap in range(4):
            with self.subTest(swap=swap):
                self.assert_shows(desmume.state(Scene(swap), is_packed=swap in (1, 2)), Scene(swap))

    def test_enlarged_and_wide(self):
        self.assert_shows(desmume.state(Scene()), Scene(), "--scale", "2", "--extra-columns", "43")

    def test_strips_that_only_fit_vertex_ram_as_strips(self):
        filler = [Primitive(3, SOLID, ribbon(36, -0.5, -3))] * 110
        scene = Scene(primitives=filler + primitives())
        self.assert_shows(desmume.state(scene), scene)

    def test_the_export_has_the_models_unclipped(self):
        self.assert_exports(desmume.state(Scene()), Scene(), 1 / 4096)

    def test_a_partial_list_is_never_shown_as_whole(self):
        self.assertNotIn("PARTIAL", self.told(self.saved(desmume.state(Scene()))))
        self.assert_shows(desmume.state(Scene(), swap_waits=False), Scene())
        self.assertIn("PARTIAL LIST: the game was still sending it, and had got to polygon 54", self.told("game.state"))
        self.ds3d("cut", "game.state", "-o", "cut.gxtrace")
        self.assertIn("PARTIAL LIST", self.lines("inspect", "cut.gxtrace")[0])
        self.assertIn("cut.gxtrace: PARTIAL LIST", self.told("cut.gxtrace"))

    def test_nor_is_one_that_has_not_begun(self):
        self.assertIn("NO POLYGONS", self.told(self.saved(desmume.state(Scene(primitives=[]), swap_waits=False))))
        self.assertNotIn("NO POLYGONS", self.told(self.saved(desmume.state(Scene(primitives=[])))))

    def test_damage_and_unknown_versions_are_named(self):
        parts, whole, packed = desmume.chunks(Scene()), desmume.state(Scene()), desmume.state(Scene(), is_packed=True)
        first_polygon = 12 + 39 * sum(len(each.vertices) for each in primitives())

        def with_chunk(number, data):
            return desmume.assemble(parts | {number: data})

        for state, cause in [
            (whole[:31], "cut short inside its header"),
            (changed(whole, 8, b"X"), "its header is wrong"),
            (changed(whole, 24, words(31)), "its header is wrong"),
            (changed(whole, 16, words(13)), "format version 13, and only 12"),
            (whole[:-1], f"cut short: it has {len(whole) - 1} of its {len(whole)} bytes"),
            (packed[:-1], "cut short"),
            (packed[:-1] + bytes([packed[-1] ^ 1]), "its compressed data does not unpack"),
            (changed(packed, 24, words(65 << 20)), "past the limit of 64 MiB"),
            (changed(whole, 36, words(-2)), "the chunk at byte 32 runs past its end"),
            (whole.replace(b"LCDM", b"LCDX"), "lacks the field LCDM of chunk 4"),
            (with_chunk(90, parts[90].replace(b"GLSB", b"GLSX")), "lacks the field GLSB of chunk 90"),
            (with_chunk(91, changed(parts[91], 0, words(5))), "list of polygons has version 5"),
            (with_chunk(91, changed(parts[91], 4, words(-1))), "chunk 91, is missing or cut short"),
            (with_chunk(91, changed(parts[91], first_polygon, words(5))), "polygon 0 has 5 corners"),
            (with_chunk(91, changed(parts[91], first_polygon + 4, b"\0\1")), "polygon 0 uses vertex 256"),
            (with_chunk(91, words(4, 0, 32769) + bytes(36 * 32769 + 4252)), "past the limit of 32768 polygons"),
        ]:
            with self.subTest(cause):
                self.assert_refused(state, cause)


class CoreTest(StateTest):
    def engine_state(self, scene):
        """A cut starts with the state of an engine that shows the frame before."""
        return dict(gxtrace.decode(self.ds3d("cut", self.game(scene, 3), "--frame", "2").stdout))[b"STAT"]

    def core_state(self, scene, **options):
        return desmume.assemble(desmume.core_chunks(scene, self.engine_state(scene), **options))

    def test_each_version_is_exact_even_enlarged(self):
        banks = 131072 * 2
        for options in [
            {"version": 1, "captures": words(2, 0b101) + bytes(banks * 2 * 2)},
            {"version": 2, "captures": words(3 << 16 | 1, 0b1010) + bytes(banks * 3)},
            {"version": 3},
        ]:
            self.assert_shows(self.core_state(Scene(3), **options), Scene(3))
            self.assert_shows(self.core_state(Scene(3), **options), Scene(3), "--scale", "3")

    def test_the_states_that_the_core_saved_open(self):
        for version in 1, 2, 3:
            path = FIXTURES.parent / "core" / f"version-{version}.state.zst"
            self.assertIn("state of ds3d's core", self.lines("inspect", path)[0])

    def test_the_export_is_worked_back_from_the_screen(self):
        for swap in 0, 2:
            scene = Scene(swap, primitives=primitives()[:-1])
            self.assert_exports(self.core_state(scene), scene, 0.001)

    def test_damage_and_later_versions_are_named(self):
        engine = self.engine_state(Scene())
        for parts, cause in [
            (desmume.core_chunks(Scene(), engine, version=4), "a later version of ds3d"),
            (desmume.core_chunks(Scene(), changed(engine, 4, words(99))), "a later version of ds3d"),
            (desmume.core_chunks(Scene(), engine[:-1]), "the engine refuses its 3D part"),
            (desmume.core_chunks(Scene(), engine, captures=words(0, -1)), "the chunk of ds3d's core is cut short"),
        ]:
            self.assert_refused(desmume.assemble(parts), cause)
