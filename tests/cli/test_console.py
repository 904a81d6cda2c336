"""The readings from consoles in tests/console, on every back end."""

import subprocess
from pathlib import Path

from support import FIXTURES, CommandTest

CASES = FIXTURES.parent / "console"


def count_pixels(frame, left, top, width, height, colours):
    places = (4 * (256 * y + x) for y in range(top, top + height) for x in range(left, left + width))
    return sum(",".join(str(level // 2) for level in frame[at : at + 3]) in colours for at in places)


class ConsoleTest(CommandTest):
    def run_case(self, text, backend):
        counts = [line.split()[2:] for line in text.splitlines() if line.startswith("#? count ")]
        if not counts:
            self.ds3d("check", "--backend", backend, "case")
            return
        frame = self.ds3d("render", "--backend", backend, "--raw", "case").stdout[-4 * 256 * 192 :]
        for words in counts:
            self.assertEqual(count_pixels(frame, *map(int, words[:4]), words[4:-2]), int(words[-1]), words)

    def test_every_case(self):
        cases, backends = sorted(CASES.glob("*/*.txt*")), self.lines("backends")
        self.assertEqual(len(cases), 39)
        for case in cases:
            Path("text").write_bytes(subprocess.check_output(["zstd", "-dcf", case]))
            self.ds3d("assemble", "text", "-o", "case")
            for backend in backends:
                with self.subTest(case.name, backend=backend):
                    self.run_case(Path("text").read_text(), backend)
