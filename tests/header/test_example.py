"""Each example, copied out of the checkout, needs only the headers that users get.

$DS3D_HEADERS lists those to copy beside it. For installed ones, $CFLAGS names their folder instead.
"""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
EXAMPLES = ROOT / "examples"
RED, GREEN, BLUE = (63, 0, 0), (0, 63, 0), (0, 0, 63)


class ExampleTest(unittest.TestCase):
    def run_example(self, source, *flags):
        """Returns its picture's pixels, and the lines of its standard error."""
        with tempfile.TemporaryDirectory() as folder:
            for path in [source, *filter(None, os.environ.get("DS3D_HEADERS", "").split(os.pathsep))]:
                shutil.copy(path, folder)
            command = ["cc", *shlex.split(os.environ.get("CFLAGS", "")), *flags, source.name]
            compiler = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            self.assertEqual((compiler.returncode, compiler.stderr), (0, ""))
            result = subprocess.run(["./a.out"], cwd=folder, capture_output=True, text=True, check=True)
        header, *lines = result.stdout.splitlines()
        self.assertEqual((header, len(lines)), ("P3 256 192 63", 256 * 192))
        return [tuple(map(int, line.split())) for line in lines], result.stderr.splitlines()

    def run_strictly(self, source):
        """With warnings, and with one back end, which compiles much sooner."""
        warnings = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion"]
        return self.run_example(source, *warnings, "-DDS3D_NO_SIMDE", "-DDS3D_NO_X86")

    def assert_is_the_triangle(self, pixels):
        # The corners are (128, 24), (32, 168) and (224, 168), so the area is 192 * 144 / 2.
        self.assertAlmostEqual(sum(map(any, pixels)), 13824, delta=150)
        for channel, (x, y) in enumerate([(128, 28), (38, 166), (218, 166)]):
            for index, value in enumerate(pixels[256 * y + x]):
                self.assertAlmostEqual(value, 63 if index == channel else 0, delta=4)

    def test_triangle(self):
        self.assert_is_the_triangle(self.run_example(EXAMPLES / "triangle.c")[0])

    def test_renderer_only(self):
        self.assert_is_the_triangle(self.run_strictly(EXAMPLES / "renderer_only.c")[0])

    def test_host(self):
        pixels, summary = self.run_strictly(EXAMPLES / "host.c")

        # Frame 6 shows the list that was sent after frame 4: a panel of 128 x 96, 4 * 8 pixels right of the centre.
        panel_row = [GREEN] * 96 + ([RED] * 4 + [BLUE] * 4) * 16 + [GREEN] * 32
        for y in range(192):
            self.assertEqual(pixels[256 * y : 256 * (y + 1)], panel_row if 48 <= y < 144 else [GREEN] * 256, y)
        # Every second list stalls. The others have 2,560 words and a few more, which is 23 bursts of 112.
        totals = "6 lists, 69 DMA bursts, 3 stalls, 6 FIFO interrupts"
        self.assertRegex(summary[0], "^saved in a stall: 3 lists")
        self.assertEqual(summary[1:], [f"played on: {totals}", f"loaded and played again: {totals}"])

    def test_the_last_release_s_triangle(self):
        self.assert_is_the_triangle(self.run_strictly(ROOT / "tests/compatibility/last_release/triangle.c")[0])

    def test_no_example_lacks_a_test(self):
        for source in EXAMPLES.glob("*.c"):
            self.assertTrue(hasattr(self, f"test_{source.stem}"), source.name)

    def test_the_readme_shows_the_triangle_as_it_is(self):
        code = (EXAMPLES / "triangle.c").read_text().split("\n", 1)[1]
        self.assertIn(code, (ROOT / "README.md").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
