"""The six jobs of docs/editing.md, done as that page says, and judged by what they do to the picture."""

import re
import struct
from pathlib import Path

from support import CommandTest

BOX, BODY, BEAK, SKY = "30,180", "128,105", "120,50", "2,2"


class JobTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.ds3d("demo", "toon", "--count", "3", "-o", "game.gxtrace")
        self.ds3d("cut", "game.gxtrace", "--frame", "2", "-o", "frame.gxtrace")
        self.text = self.lines("text", "frame.gxtrace")
        self.before = self.pixels("frame.gxtrace")

    def pixels(self, trace):
        values = struct.iter_unpack("3Bx", self.ds3d("render", trace, "--raw").stdout)
        return {(at % 256, at // 256): color for at, color in enumerate(values)}

    def find(self, pixel, pattern):
        return re.search(pattern, self.ds3d("inspect", "frame.gxtrace", "--pixel", pixel).stdout.decode())[1]

    def line_of(self, label):
        (number,) = [number for number, line in enumerate(self.text) if line.split()[0] == label]
        return number

    def edited(self):
        Path("frame.txt").write_text("\n".join(self.text))
        self.ds3d("assemble", "frame.txt", "-o", "edited.gxtrace")
        return self.pixels("edited.gxtrace")

    def changed(self, after):
        return [at for at, color in after.items() if color != self.before[at]]

    @staticmethod
    def bounds(pixels, color):
        places = [at for at, found in pixels.items() if found == color]
        return [extreme(at[axis] for at in places) for axis in (0, 1) for extreme in (min, max)]

    def test_find_the_polygon_under_a_pixel_and_its_texture(self):
        self.assertEqual(self.find(BOX, r"drawn last by polygon (\d+)"), self.find(BOX, r"Polygon (\d+)"))
        self.assertEqual(self.find(BOX, r"TEXIMAGE_PARAM.* address=(\w+)"), "0x01000")
        self.assertEqual(self.find(BOX, r"palette address (\w+)"), "0x00200")

    def test_make_the_dialogue_box_translucent(self):
        number = self.line_of(self.find(BOX, r"(@\d+) +POLYGON_ATTR"))
        self.text[number] = self.text[number].replace("alpha=31", "alpha=20")
        after = self.edited()
        self.assertTrue(all(16 <= x <= 240 and 148 <= y <= 188 for x, y in self.changed(after)))
        box, behind = self.before[30, 180], self.before[8, 180]
        self.assertEqual(after[30, 180], tuple((21 * box[i] + 11 * behind[i]) // 32 for i in range(3)))

    def test_recolour_one_vertex(self):
        number = self.line_of(self.find(SKY, r"(@\d+) +vertex 1"))
        self.text.insert(number, "COLOR 31,0,0")
        after = self.edited()
        self.assertEqual(after[0, 0], (63, 0, 0))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(after[255, 0], self.before[255, 0])), 1)
        self.assertEqual(after[0, 191][0], self.before[0, 191][0])

    def test_widen_the_field_of_view(self):
        matrix = self.text[self.line_of(self.find(BODY, r"projection matrix from \w+ (@\d+)"))]
        x, y = (float(matrix.replace("|", "").split()[2 + at]) for at in (0, 5))
        self.text = [line.replace(f"{x} 0 0 0 | 0 {y} ", f"{x / 2} 0 0 0 | 0 {y / 2} ") for line in self.text]
        scarf = self.before[128, 66]
        for old, new, middle in zip(
            self.bounds(self.before, scarf), self.bounds(self.edited(), scarf), (128, 128, 96, 96)
        ):
            self.assertAlmostEqual(new - middle, (old - middle) / 2, delta=2)

    def test_turn_the_camera(self):
        number = self.line_of(self.find(BODY, r"position matrix from \w+ (@\d+)"))
        self.text.insert(number + 1, "ROTATE_Y 180")
        after, beak = self.edited(), self.before[120, 49]
        self.assertGreater(beak[0], 4 * beak[2])
        self.assertNotIn(beak, [color for (_, y), color in after.items() if y < 90])
        self.assertEqual(after[30, 180], self.before[30, 180])

    def test_scale_one_object(self):
        number = self.line_of(self.find(BEAK, r"position matrix from .*(@\d+)\n"))
        self.text.insert(number + 1, "MTX_SCALE 2 2 2")
        after, beak = self.edited(), self.before[120, 49]
        old, new = (
            self.bounds({at: color for at, color in each.items() if at[1] < 90}, beak) for each in (self.before, after)
        )
        self.assertAlmostEqual((new[1] - new[0]) / (old[1] - old[0]), 2, delta=0.3)
        self.assertTrue(all(95 < x < 145 and 35 < y < 70 for x, y in self.changed(after)))
