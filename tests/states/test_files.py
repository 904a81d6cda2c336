"""A state opens in any wrapping and in every command, and its trace has the console's memory."""

import json
from pathlib import Path

import gxtrace

import desmume_writer as desmume
import melonds_writer as melonds
from desmume_writer import in_container, in_rzip
from sample_scene import VRAMCNT, Scene, main_ram, words
from state_support import StateTest, changed

STATES = {"melonDS": melonds.state(Scene(2)), "DeSmuME": desmume.state(Scene(2))}


def memory_of(records, wanted, size):
    memory = bytearray(size)
    for body in (body for tag, body in records if tag == wanted):
        at = int.from_bytes(body[:4], "little")
        memory[at : at + len(body) - 4] = body[4:]
    return memory


class WrappingTest(StateTest):
    def test_each_wrapping_from_a_file_and_a_pipe(self):
        for state in STATES.values():
            buffer = state + b"the rest of a core's buffer"
            both = in_rzip(in_container(buffer))
            for wrapped in buffer, in_container(buffer), in_rzip(buffer), both, gxtrace.compress(both):
                self.assert_shows(wrapped, Scene(2))
            piped = self.ds3d("render", "-", "--raw", input=gxtrace.compress(state))
            self.assertTrue(piped.stdout == self.drawn("game.gxtrace"))

    def test_damage_to_a_wrapping_is_named(self):
        state = STATES["melonDS"]
        for wrapped, cause in [
            (gxtrace.compress(state)[:-9], "the compressed data ends early"),
            (in_rzip(state)[:-9], "RetroArch's compressed data is damaged or cut short"),
            (changed(in_rzip(state), 6, b"\2"), "RetroArch's compressed data has version 2"),
            (changed(in_rzip(state), 16, b"\1"), "past the limit of 64 MiB"),
            (in_container(state)[:999], "RetroArch's container is cut short"),
            (changed(in_container(state), 7, b"\7"), "RetroArch's container has version 7"),
            (in_rzip(b"a saved game"), "it holds no save state of melonDS or DeSmuME"),
            (gxtrace.compress(state + bytes(64 << 20)), "past the limit of 64 MiB"),
        ]:
            with self.subTest(cause):
                self.assert_refused(wrapped, cause)


class TraceTest(StateTest):
    def test_it_has_main_ram_and_the_banks_mapping(self):
        for state in STATES.values():
            records = self.records(self.saved(state))
            self.assertEqual(dict(records)[b"vmap"], VRAMCNT)
            self.assertTrue(memory_of(records, b"mram", 4 << 20) == main_ram())

    def test_each_bank_goes_where_it_is_mapped_and_overlaps_are_merged(self):
        scene = Scene(vramcnt=bytes([0x9F, 0x03, 0x9B, 0x87, 0x9B, 0x8B, 0x93, 0x83, 0x83]))
        sizes = [0x20000] * 4 + [0x10000, 0x4000, 0x4000, 0x8000, 0x4000]
        scene.vram = lambda: b"".join(bytes([1 << bank % 8]) * size for bank, size in enumerate(sizes))
        records = self.records(self.saved(melonds.state(scene)))
        self.assertEqual(list(memory_of(records, b"TEXM", 0x80000)[::0x20000]), [0, 0, 0, 0x05])
        self.assertEqual(list(memory_of(records, b"PALM", 0x20000)[::0x4000]), [16, 48, 16, 16, 64, 0, 0, 0])

    def test_every_command_takes_a_state_and_says_what_it_lacks(self):
        for emulator, state in STATES.items():
            path = self.saved(state)
            for status, *command in [(0, "text"), (0, "lint"), (0, "inspect"), (2, "check"), (0, "gltf"), (0, "cut")]:
                with self.subTest(emulator, command=command):
                    told = self.ds3d(*command, path, status=status).stderr.decode()
                    self.assertEqual(told.count(f"ds3d: game.state: a {emulator} state has"), 1)

    def test_a_cut_and_the_text_form_lose_nothing(self):
        for state in STATES.values():
            self.ds3d("cut", self.saved(state), "-o", "cut.gxtrace")
            self.ds3d("assemble", "-", "-o", "text.gxtrace", input=self.ds3d("text", "game.state").stdout)
            for path in "cut.gxtrace", "text.gxtrace":
                self.assertTrue(self.drawn(path) == self.drawn("game.state"))
                self.assertEqual(self.exported(path), self.exported("game.state"))

    def test_the_textures_are_those_of_the_game(self):
        wanted = self.lines("texture", "list", self.game(Scene(2)))
        self.assertIn("pal256", wanted[1])
        for state in STATES.values():
            for wrapped in state, in_rzip(state):
                self.assertEqual(self.lines("texture", "list", self.saved(wrapped)), wanted)

    def test_a_pixels_history_is_that_of_the_game(self):
        def history(path):
            return json.loads(self.ds3d("inspect", path, "--pixel", "140,110", "--json").stdout)["pixel"]

        for state in STATES.values():
            self.assertEqual(history(self.saved(state)), history(self.game(Scene(2))))

    def test_a_note_cannot_flood_or_steer_the_terminal(self):
        told = self.told(self.trace([(b"note", b"\x1b[2J" + b"x" * 999 + b"\nline" * 99)] * 2 + [(b"VBLK", b"")]))
        self.assertRegex(told, r"\A(ds3d: t.gxtrace: [ -~]{1,256}\n){8}\Z")

    def test_any_words_as_a_mesh_are_safe(self):
        records = [(tag, body) for tag, body in self.records(self.saved(STATES["melonDS"])) if tag != b"mesh"]
        plain_triangle = words(0x40, 0, 0x25, 0, 0x25, 1, 0x25, 1 << 16)
        foreign_triangle = words(0x10, 1, 0x16, *[0] * 15, 4096, 0x40, 0, *[0x25, 54] * 3)  # the last polygon is 53
        for mesh in b"", b"abc", plain_triangle, foreign_triangle, Path(__file__).read_bytes():
            path = self.trace([(b"mesh", mesh), *records])
            self.refused("its polygons come from a saved state", "gltf", path)
