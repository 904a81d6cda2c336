"""The command, named by $DS3D, draws enlarged and wide frames with the checksums in enlarged.txt."""

import os
import subprocess
import unittest
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent


def ds3d(*arguments):
    return subprocess.check_output([os.environ["DS3D"], *arguments])


class EnlargedTest(unittest.TestCase):
    def test_every_back_end_gives_the_stored_checksums(self):
        cases = [line.split() for line in (HERE / "enlarged.txt").read_text().splitlines() if line[0] != "#"]
        backends = ds3d("backends").decode().split()
        self.assertTrue(cases and backends)
        for stored, trace, *options in cases:
            for backend in backends:
                with self.subTest(trace=trace, options=options, backend=backend):
                    pixels = ds3d("render", "--raw", "--backend", backend, HERE / f"{trace}.gxtrace.zst", *options)
                    self.assertEqual(f"{zlib.crc32(pixels):08X}", stored)


if __name__ == "__main__":
    unittest.main()
