"""ds3d gltf: what the file holds. CI also gives exports to the Khronos validator."""

import json
import math
import struct
from pathlib import Path

from support import CommandTest, read_png

CAMERA = """DS3D_TEXT 1
VIEWPORT 0 0 255 191
MTX_MODE projection
MTX_LOAD_4x4 0.75 0 0 0 | 0 1 0 0 | 0 0 -2 -1 | 0 0 -3 0
MTX_MODE position
MTX_TRANS 0 0 -2
"""
TRIANGLE = "BEGIN_VTXS triangles\nVTX_16 0 0 0\nVTX_16 1 0 0\nVTX_16 0 1 0\n"


def attributes(fields="front=1", alpha=31, mode="modulate"):
    return f"POLYGON_ATTR alpha={alpha} id=0 mode={mode} depth_test=less {fields}\n"


class ExportTest(CommandTest):
    def export(self, lines):
        self.ds3d("assemble", "-", "-o", "t.gxtrace", input=f"{CAMERA}{lines}SWAP_BUFFERS auto z\nVBLK".encode())
        data = self.ds3d("gltf", "t.gxtrace").stdout
        magic, version, size, json_size = struct.unpack_from("<4sIII", data)
        self.assertEqual((magic, version, size), (b"glTF", 2, len(data)))
        self.file, self.buffer = json.loads(data[20 : 20 + json_size]), data[28 + json_size :]
        return [primitive for mesh in self.file["meshes"] for primitive in mesh["primitives"]]

    def values(self, primitive, name):
        accessor = self.file["accessors"][primitive["attributes"][name]]
        view = self.file["bufferViews"][accessor["bufferView"]]
        start, form = view["byteOffset"] + accessor["byteOffset"], f"<{accessor['type'][-1]}f"
        return [struct.unpack_from(form, self.buffer, start + i * view["byteStride"]) for i in range(accessor["count"])]

    def test_a_textured_quad(self):
        (quad,) = self.export(
            "TEXM 8\nDATA 01\nPALM 0\nCOLORS 0,0,31 31,0,0\nDISP3DCNT textures=1 fog_shift=0\n"
            "TEXIMAGE_PARAM address=8 format=pal256 width=8 height=16 repeat_s=1 flip_s=1 "
            "transparent0=1 transform=none\n"
            + attributes("front=1 back=1", alpha=16)
            + "BEGIN_VTXS quads\nCOLOR 31,0,16\nVTX_16 0 0 0\nTEXCOORD 16 4\nVTX_XY 1 0\nVTX_XY 1 1\n"
            "MTX_SCALE 1 2 1\nVTX_XY 0 1\n"
        )
        corners = [(0, 0, -2), (1, 0, -2), (1, 1, -2), (0, 2, -2)]
        self.assertEqual(self.values(quad, "POSITION"), [corners[i] for i in (0, 1, 2, 0, 2, 3)])
        self.assertEqual(self.values(quad, "TEXCOORD_0")[:2], [(0, 0), (2, 0.25)])
        self.assertEqual([round(channel, 2) for channel in self.values(quad, "COLOR_0")[0]], [1, 0, 0.23])

        material = self.file["materials"][quad["material"]]
        self.assertEqual((material["alphaMode"], material["doubleSided"]), ("BLEND", True))
        self.assertAlmostEqual(material["pbrMetallicRoughness"]["baseColorFactor"][3], 16 / 31)
        self.assertEqual([(each["wrapS"], each["wrapT"]) for each in self.file["samplers"]], [(33648, 33071)])
        view = self.file["bufferViews"][self.file["images"][0]["bufferView"]]
        Path("t.png").write_bytes(self.buffer[view["byteOffset"] :][: view["byteLength"]])
        rows = read_png("t.png")
        self.assertEqual((len(rows), rows[0]), (16, [(255, 0, 0, 255)] + [(0, 0, 255, 0)] * 7))

    def decals(self, lines, flags="transparent0"):
        """With a texture whose first texel is red, and whose others are entry 0."""
        return self.export(
            "TEXM 0\nDATA 01\nPALM 0\nCOLORS 0,0,31 31,0,0\nDISP3DCNT textures=1 fog_shift=0\n"
            f"TEXIMAGE_PARAM address=0 format=pal256 width=8 height=8 {flags} transform=none\n"
            + attributes(mode="decal")
            + lines
        )

    def look(self, primitive):
        """Its alpha mode, vertex colours and first two texels."""
        material, texels = self.file["materials"][primitive["material"]], None
        if texture := material["pbrMetallicRoughness"].get("baseColorTexture"):
            image = self.file["images"][self.file["textures"][texture["index"]]["source"]]
            view = self.file["bufferViews"][image["bufferView"]]
            Path("t.png").write_bytes(self.buffer[view["byteOffset"] :][: view["byteLength"]])
            texels = read_png("t.png")[0][:2]
        return material["alphaMode"], self.values(primitive, "COLOR_0"), texels

    def test_a_decals_clear_texels_show_its_vertex_colour(self):
        white, red = [(1, 1, 1)] * 3, (255, 0, 0, 255)
        found = self.decals("COLOR 0,31,0\n" + TRIANGLE + "COLOR 31,31,0\n" + TRIANGLE)
        expected = [("OPAQUE", white, [red, under]) for under in ((0, 255, 0, 255), (255, 255, 0, 255))]
        self.assertEqual([self.look(each) for each in found], expected)

        shaded = "COLOR 0,31,0\n" + TRIANGLE.replace("VTX_16 0 1", "COLOR 0,0,31\nVTX_16 0 1")
        under, over = self.decals(shaded)
        self.assertEqual(self.look(under), ("OPAQUE", [(0, 1, 0), (0, 1, 0), (0, 0, 1)], None))
        self.assertEqual(self.look(over), ("BLEND", white, [red, (0, 0, 255, 0)]))
        self.assertEqual(self.values(under, "POSITION"), self.values(over, "POSITION"))

        (solid,) = self.decals(shaded, flags="")
        self.assertEqual(self.look(solid), ("OPAQUE", white, [red, (0, 0, 255, 255)]))

    def test_a_decal_of_many_colours_has_few_images(self):
        found = self.decals("".join(f"COLOR {red},0,0\n{TRIANGLE}" for red in range(20)))
        self.assertEqual((len(found), len(self.file["images"])), (16 + 2 * 4, 16 + 1))

    def test_the_camera_is_the_projection(self):
        self.export(attributes() + TRIANGLE)
        camera = self.file["cameras"][0]["perspective"]
        for name, value in {"yfov": math.pi / 2, "aspectRatio": 4 / 3, "znear": 1}.items():
            self.assertAlmostEqual(camera[name], value)

    def test_each_matrix_makes_a_mesh_even_if_it_is_out_of_view(self):
        self.export(attributes() + TRIANGLE + TRIANGLE + "MTX_TRANS 100 0 0\n" + TRIANGLE)
        self.assertEqual([len(self.values(mesh["primitives"][0], "POSITION")) for mesh in self.file["meshes"]], [6, 3])

    def test_the_front_is_the_side_that_the_console_draws(self):
        mirror = "MTX_MODE projection\nMTX_SCALE -1 1 1\n"
        for lines, second in [(attributes(), 1), (attributes("back=1"), 0), (mirror + attributes(), 0)]:
            self.assertEqual(self.values(self.export(lines + TRIANGLE)[0], "POSITION")[1][0], second)

    def test_points_lines_and_wireframes_but_no_shadow_volumes(self):
        point, line = TRIANGLE.replace(" 1", " 0"), TRIANGLE.replace("0 1 0", "0 0 0")
        found = self.export(
            attributes() + point + line + attributes(alpha=0) + TRIANGLE + attributes(mode="shadow") + TRIANGLE
        )
        self.assertEqual([(each["mode"], len(self.values(each, "POSITION"))) for each in found], [(0, 1), (1, 2 + 6)])

    def test_toon_colours_come_from_the_table(self):
        (toon,) = self.export("TOON_TABLE[9] 0,31,0\nCOLOR 9,0,0\n" + attributes(mode="toon") + TRIANGLE)
        self.assertEqual(self.values(toon, "COLOR_0"), [(0, 1, 0)] * 3)

    def test_refusals_leave_no_file(self):
        self.trace([(b"VBLK", b"")])
        self.refused("frame 0: it has no polygons", "gltf", "t.gxtrace", "-o", "t.glb")
        self.refused("there is no frame 1", "gltf", "t.gxtrace", "--frame", "1", "-o", "t.glb")
        self.refused("ends in .glb", "gltf", "t.gxtrace", "-o", "t.gltf")
        self.assert_files("t.gxtrace")
