"""The single header, named by $DS3D_HEADER, is all that the README's example needs."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
EXAMPLE = ROOT / "examples" / "triangle.c"


class ExampleTest(unittest.TestCase):
    def test_it_draws_its_triangle_beside_the_header_alone(self):
        self.assert_draws_the_triangle(EXAMPLE)

    def test_so_does_the_renderer_alone(self):
        self.assert_draws_the_triangle(EXAMPLE.with_name("renderer_only.c"))

    def assert_draws_the_triangle(self, source):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(os.environ["DS3D_HEADER"], Path(folder) / "ds3d.h")
            shutil.copy(source, Path(folder) / "example.c")
            compiler = subprocess.run(["cc", "example.c"], cwd=folder, capture_output=True, text=True)
            self.assertEqual((compiler.returncode, compiler.stderr), (0, ""))
            header, *lines = subprocess.check_output(["./a.out"], cwd=folder, text=True).splitlines()

        self.assertEqual((header, len(lines)), ("P3 256 192 63", 256 * 192))
        pixels = [tuple(map(int, line.split())) for line in lines]
        # The corners are (128, 24), (32, 168) and (224, 168), so the area is 192 * 144 / 2.
        self.assertAlmostEqual(sum(map(any, pixels)), 13824, delta=150)
        for channel, (x, y) in enumerate([(128, 28), (38, 166), (218, 166)]):
            for index, value in enumerate(pixels[256 * y + x]):
                self.assertAlmostEqual(value, 63 if index == channel else 0, delta=4)

    def test_the_readme_shows_it_as_it_is(self):
        code = EXAMPLE.read_text().split("\n", 1)[1]
        self.assertIn(code, (ROOT / "README.md").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
