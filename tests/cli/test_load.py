"""The renderer's load in `inspect --budget` and `render --draw-overload` (docs/hardware/timing.md, The renderer)."""

import struct

from scripted import END, ScriptedTest, columns, quads
from support import RACER


class LoadTest(ScriptedTest):
    def test_the_table_of_quads(self):
        table = [
            (160, 4, 1920, 46, None),
            (180, 4, 2160, 42, None),
            (32, 64, 2304, 29, None),
            (200, 4, 2400, 20, None),
            (220, 4, 2640, 0, 182),
            (48, 64, 3456, 0, 70),
            (64, 128, 8704, 0, 14),
        ]
        for count, width, cycles, rdlines, first_late in table:
            with self.subTest(count=count, width=width):
                load = self.inspected(self.assembled(columns(count, width) + END), "--budget")["load"]
                self.assertEqual(load["row_cycles"], [cycles] * 192)
                self.assertEqual(load["rdlines_count"], rdlines)
                self.assertEqual([late["row"] for late in load["late_rows"]], list(range(first_late or 192, 192)))

    def test_the_costliest_polygons_come_first(self):
        trace = self.assembled(quads(9, 2, 0, 10) + quads(1, 100, 20, 60) + quads(1, 20, 100, 192) + END)
        found = self.inspected(trace, "--budget", "--polygons")
        costs = found["load"]["costliest"]

        # A row costs 8 and its width, or 4 if that is more. The row under a polygon costs 4, if there is one.
        expected = [(9, 40 * 108 + 4, 20, 60), (10, 92 * 28, 100, 191), *((i, 10 * 12 + 4, 0, 10) for i in range(8))]
        self.assertEqual([(c["polygon"], c["cycles"], c["first_row"], c["last_row"]) for c in costs], expected)
        self.assertEqual([c["command"] for c in costs], [found["polygons"][c["polygon"]]["command"] for c in costs])
        self.assertIn(
            f"  polygon 9      4324 cycles  53.9%  rows  20-60   made by VTX_16 @{costs[0]['command']}",
            self.lines("inspect", trace, "--budget"),
        )

    def test_the_chart_and_the_late_rows_as_text(self):
        lines = self.lines("inspect", self.assembled(columns(48, 64) + END), "--budget")
        bar = "#" * 31 + "|" + "#" * 19  # 2130 is 31 fiftieths of 3456
        self.assertEqual(lines[7:9], [f"    0-67     3456  {bar}", f"   68-191    3456  {bar} late"])
        self.assertIn("RDLINES_COUNT 0 of 46", lines[9])
        self.assertRegex(lines[10], "^  122 rows would be late.*: 70-191$")

    def test_an_empty_frame(self):
        lines = self.lines("inspect", self.assembled("VBLK\n"), "--budget")
        self.assertEqual(lines[-3].split(), ["0-191", "0", "|"])
        self.assertIn("RDLINES_COUNT 46 of 46", lines[-2])
        self.assertEqual(lines[-1], "  No row would be late.")

    def test_the_load_comes_with_everything_but_not_with_another_part(self):
        trace = self.assembled(quads() + END)
        self.assertIn("load", self.inspected(trace))
        self.assertNotIn("load", self.inspected(trace, "--polygons"))

    def test_late_rows_lack_the_last_polygon_only_if_that_is_asked_for(self):
        trace = self.assembled("COLOR 31,0,0\n" + columns(47, 64) + quads(1, 64, 0, 192, left=128) + END)

        def rows_with_last_polygon(*options, scale=1):
            picture = self.ds3d("render", trace, "--raw", "--scale", str(scale), *options).stdout
            rows = list(struct.iter_unpack(f"<{256 * scale}I", picture))
            self.assertTrue(all(row[30 * scale] == 0x1F00003F for row in rows))
            return [y for y, row in enumerate(rows) if row[160 * scale] == 0x1F00003F]

        self.assertEqual(rows_with_last_polygon(), list(range(192)))
        self.assertEqual(rows_with_last_polygon("--draw-overload"), list(range(70)))
        self.assertEqual(rows_with_last_polygon("--draw-overload", scale=2), list(range(140)))

        # A late pair has 4,260 cycles, of which 24 are its own: enough for 29 polygons of 72 in each row.
        self.assertEqual(self.inspected(trace)["load"]["late_rows"][-1], {"row": 191, "first_missing": 29})

    def test_a_wide_picture_has_no_overload(self):
        self.refused("does not go with", "render", RACER, "--raw", "--draw-overload", "--extra-columns", "43")
