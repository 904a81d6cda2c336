"""What the tests of states ask of the command."""

import json
import struct
from pathlib import Path

import gxtrace
import sample_scene
from support import CommandTest


def differing(first, second):
    """How many pixels differ between two raw pictures of one size."""
    return sum(a != b for a, b in zip(memoryview(first).cast("I"), memoryview(second).cast("I"), strict=True))


def changed(data, at, new):
    return data[:at] + new + data[at + len(new) :]


class StateTest(CommandTest):
    def saved(self, data, name="game.state"):
        Path(name).write_bytes(data)
        return name

    def drawn(self, path, *options):
        return self.ds3d("render", path, "--raw", *options).stdout

    def told(self, path):
        return self.ds3d("render", path, "--raw").stderr.decode()

    def game(self, scene, frames=1):
        return self.trace(sample_scene.records(scene, frames), "game.gxtrace")

    def assert_shows(self, state, scene, *options):
        self.assertEqual(differing(self.drawn(self.saved(state), *options), self.drawn(self.game(scene), *options)), 0)

    def assert_refused(self, state, cause):
        result = self.refused(cause, "render", self.saved(state), "-o", "out.png")
        self.assertRegex(result.stderr, rb"\Ads3d: game.state: [ -~]+\n\Z")
        self.assertFalse(Path("out.png").exists())

    def records(self, path):
        return list(gxtrace.decode(self.ds3d("cut", path).stdout))

    def exported(self, path):
        """The cameras of the glTF export, and the corners of each triangle."""
        data = self.ds3d("gltf", path).stdout
        (size,) = struct.unpack_from("<I", data, 12)
        file, buffer, points = json.loads(data[20 : 20 + size]), data[28 + size :], []
        for primitive in (primitive for mesh in file["meshes"] for primitive in mesh["primitives"]):
            accessor = file["accessors"][primitive["attributes"]["POSITION"]]
            view = file["bufferViews"][accessor["bufferView"]]
            offsets = range(view["byteOffset"], view["byteOffset"] + view["byteLength"], view["byteStride"])
            points += [struct.unpack_from("<3f", buffer, at) for at in offsets]
        return file.get("cameras"), list(zip(points[::3], points[1::3], points[2::3]))

    def assert_exports(self, state, scene, tolerance):
        """The same triangles as the game's own commands give, in the same order and winding, and the same view."""
        (camera,), triangles = self.exported(self.saved(state))
        (true_camera,), true_triangles = self.exported(self.game(scene))
        for name in "yfov", "aspectRatio":
            self.assertAlmostEqual(camera["perspective"][name], true_camera["perspective"][name])
        numbers, true_numbers = (sum(sum(each, ()), ()) for each in (triangles, true_triangles))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(numbers, true_numbers, strict=True)), tolerance)
