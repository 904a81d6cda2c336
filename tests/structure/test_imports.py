"""scripts/check_imports.py finds each kind of fault in a small tree, and none in a sound one."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "check_imports.py"
SOUND = {
    "include/ds3d.h": ["../src/engine/engine.h"],
    "src/engine/engine.h": ["../../include/ds3d.h"],
    "src/io/input.h": ["ds3d.h"],
    "src/io/input.c": ["input.h", "output.h"],
    "src/io/output.h": [],
    "src/cli/main.h": ["io/input.h"],
    "examples/host.h": ["ds3d.h"],
    "bench/main.c": ["io/input.h"],
}


def check(changes):
    with tempfile.TemporaryDirectory() as folder:
        for name, includes in (SOUND | changes).items():
            path = Path(folder) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(f'#include "{included}"\n' for included in includes))
        return subprocess.run([SCRIPT, folder], capture_output=True, text=True)


class Imports(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_fault_is_named(self):
        for changes, message in [
            ({"src/io/output.h": ["input.h"]}, "a cycle: src/io/"),
            ({"src/io/clock.c": ["cli/main.h"]}, "a cycle: src/"),
            ({"bench/main.c": ["cli/main.h"]}, "bench/main.c must not include src/cli/main.h"),
            ({"examples/host.h": ["io/input.h"]}, "examples/host.h must not include src/io/input.h"),
            ({"src/cli/main.h": ["../../examples/host.h"]}, "src/cli/main.h must not include examples/host.h"),
            ({"src/io/clock.c": ["engine/engine.h"]}, "src/io/clock.c must not include src/engine/engine.h"),
            ({"src/engine/log.h": ["../io/output.h"]}, "src/engine/log.h must not include src/io/output.h"),
        ]:
            with self.subTest(message):
                result = check(changes)
                self.assertEqual(result.returncode, 1)
                self.assertIn(message, result.stderr)


if __name__ == "__main__":
    unittest.main()
