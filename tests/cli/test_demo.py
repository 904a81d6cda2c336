"""ds3d demo: the scenes are regression tests of the engine and of ds3d_g3.h, and show what their comments say."""

import json
import zlib

import gxtrace
from support import FIXTURES, CommandTest, read_png

GALLERY = FIXTURES.parent.parent / "docs" / "gallery"

# The CRC-32 of each scene's whole trace, which holds every frame's own. It changes only when the scene is changed.
SCENES = {"points": 0xDBF5DD3B, "cube": 0xAE5BB8B3, "toon": 0x30D09ED9, "bone": 0x1083E392}


class DemoTest(CommandTest):
    def inspect(self, scene, frame=0, *options):
        self.ds3d("demo", scene, "--frame", str(frame), "-o", "t.gxtrace")
        return json.loads(self.ds3d("inspect", "t.gxtrace", "--json", *options).stdout)

    def test_it_lists_the_scenes(self):
        self.assertEqual([line.split()[0] for line in self.lines("demo")], list(SCENES))

    def test_every_frame_is_as_it_was(self):
        for scene, crc in SCENES.items():
            with self.subTest(scene):
                trace = self.ds3d("demo", scene, "-o", "-").stdout
                self.assertEqual(sum(tag == b"FCRC" for tag, _ in gxtrace.decode(trace)), 120)
                self.assertEqual(zlib.crc32(trace), crc)

    def test_every_back_end_draws_them_alike(self):
        for scene in SCENES:
            self.ds3d("demo", scene, "--frame", "58", "--count", "4", "-o", scene)
        for backend in self.lines("backends"):
            self.assertEqual(self.lines("check", "--backend", backend, *SCENES)[-1], "16 passed, 0 failed")

    def test_the_gallery_shows_the_scenes_as_they_are(self):
        for scene in SCENES:
            self.ds3d("demo", scene, "-o", "t.png")
            self.assertTrue(read_png("t.png") == read_png(GALLERY / f"{scene}.png"), scene)

    def test_there_are_216_points(self):
        opaque = [each for each in self.inspect("points")["polygons"] if not each["translucent"]]
        self.assertEqual([len({(v["x"], v["y"]) for v in each["screen_vertices"]}) for each in opaque], [1] * 216)

    def test_the_cube_swaps_its_flipped_texture(self):
        for frame, address in [(59, 0), (60, 0x400)]:
            textures = [each["texture"] for each in self.inspect("cube", frame)["polygons"]]
            self.assertEqual({each["address"] for each in textures if each["flip_s"]}, {address})

    def test_the_figure_goes_from_perspective_to_orthographic(self):
        for frame, divides in [(0, -1), (30, -0.5), (60, 0)]:
            toon = [each for each in self.inspect("toon", frame)["polygons"] if each["attributes"]["mode"] == "toon"]
            self.assertEqual({each["matrices"]["projection"]["values"][11] for each in toon}, {divides})

    def test_the_lantern_casts_a_shadow(self):
        hits = self.inspect("bone", 0, "--pixel", "155,141")["pixel"]["hits"]
        self.assertEqual([hit["outcome"] for hit in hits][-2:], ["masked", "translucent"])

    def test_bad_usage(self):
        self.refused("teapot: no such scene", "demo", "teapot", "-o", "t.png")
        self.refused("nothing to do without -o", "demo", "cube")
        self.refused("which scene?", "demo", "-o", "t.png")
        self.refused("from 0 to 119", "demo", "cube", "--frame", "120", "-o", "t.png")
        self.assert_files()
