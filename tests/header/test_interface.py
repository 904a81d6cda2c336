"""The headers agree with their index in docs/interface.md, and with the version that the build files give."""

import re
import unittest

from public_names import CODE, EXPORTED, HEADERS, NAMES, ROOT

INDEXED = set(re.findall(r"`((?:ds3d|DS3D)_\w+)[`(]", (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")))
ENUM_MEMBERS = set(re.findall(r"DS3D_\w+", " ".join(re.findall(r"typedef enum \w+ \{(.*?)\}", CODE, re.DOTALL))))


def macro(name):
    return re.search(rf'#define {name} "?([\d.]+)', CODE)[1]


class InterfaceTest(unittest.TestCase):
    def test_the_index_has_every_function_type_and_macro(self):
        self.assertLessEqual({"ds3d_write", "ds3d_bus_run", "ds3d_g3_vertex", "ds3d_frame", "DS3D_WIDTH"}, NAMES)
        self.assertEqual(NAMES - ENUM_MEMBERS - INDEXED, set())

    def test_the_index_has_nothing_that_the_headers_lack(self):
        self.assertEqual(INDEXED - set(re.findall(r"\w+", HEADERS)), set())

    def test_every_function_that_is_not_inline_has_the_export_macro(self):
        self.assertIn("ds3d_record_start", EXPORTED)
        self.assertEqual(sorted(re.findall(r"^DS3D_API [\w *]*\b(ds3d_\w+)\(", CODE, re.MULTILINE)), EXPORTED)

    def test_every_public_enum_has_a_name(self):
        self.assertEqual(re.findall(r"\benum \{\s*(DS3D_\w+)", CODE), [])

    def test_there_is_one_version(self):
        version = macro("DS3D_VERSION")
        self.assertEqual(".".join(macro(f"DS3D_VERSION_{part}") for part in ("MAJOR", "MINOR", "PATCH")), version)
        self.assertIn(f"version: '{version}'", (ROOT / "meson.build").read_text())
        self.assertIn(f"project(ds3d VERSION {version} ", (ROOT / "CMakeLists.txt").read_text())


if __name__ == "__main__":
    unittest.main()
