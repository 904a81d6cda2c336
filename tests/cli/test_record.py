"""What `ds3d record` refuses before it needs a core. tests/core has the rest."""

import os
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

from support import DS3D, RACER, CommandTest

HEADER = struct.pack("<32x8I", 0x200, 0x2000000, 0x2000000, 4, 0x204, 0x37F8000, 0x37F8000, 4).ljust(0x200, b"\0")


class RecordTest(CommandTest):
    def setUp(self):
        super().setUp()
        Path("game.nds").write_bytes(HEADER + bytes(8))

    def test_a_file_that_is_no_rom(self):
        cases = [
            (b"", "not a Nintendo DS ROM: it is empty"),
            (b"Dear diary" * 100, "not a Nintendo DS ROM: it has no header"),
            (b"PK\3\4" + bytes(1000), "not a Nintendo DS ROM, but a ZIP archive: unpack it first"),
            (b"DeSmuME SState\0\0", "not a Nintendo DS ROM, but a save state"),
            (HEADER + bytes(7), "the ROM is cut short"),
        ]
        for content, message in cases:
            Path("game.nds").write_bytes(content)
            self.refused("game.nds: " + message, "record", "game.nds", "-o", "t.gxtrace")
        self.refused("not a Nintendo DS ROM", "record", RACER, "-o", "t.gxtrace")
        self.refused(".: not a Nintendo DS ROM", "record", ".", "-o", "t.gxtrace")
        self.refused("other.nds: No such file", "record", "other.nds", "-o", "t.gxtrace")
        self.assert_files("game.nds")

    def test_a_missing_core_says_how_to_get_one(self):
        """A copy of the command has none beside it, and one in the current folder does not count."""
        os.mkdir("bin")
        Path("ds3d_libretro.so").touch()
        command = [shutil.copy(DS3D, "bin"), "record", "game.nds", "-o", "t.gxtrace"]
        result = subprocess.run(command, env={"HOME": os.getcwd()}, capture_output=True, text=True)
        if "no 3D" in result.stderr:
            self.skipTest("a core is installed on this system")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, r"(?s)no emulator core.*/\.config/retroarch/cores.*scripts/core.*--core")

    def test_a_core_that_is_none(self):
        Path("empty.c").write_text("int nothing;")
        subprocess.run(["cc", "-shared", "empty.c", "-o", "other.so"], check=True)
        for core, cause in [("none.so", "No such file"), ("empty.c", "does not load"), ("other.so", "with ds3d in it")]:
            result = self.refused(cause, "record", "game.nds", "--core", core, "-o", "t.gxtrace")
            self.assertRegex(result.stderr.decode(), f"(?s){core}.*scripts/core")
        self.assert_files("game.nds", "empty.c", "other.so")

    def test_a_script_that_is_wrong_names_its_line(self):
        cases = [
            ("1 A\n\n3 JUMP", "line 3: 'JUMP' is none of A B"),
            ("A 60", "line 1: 'A' is not a frame"),
            ("60:4 A", "line 1: '60:4' is not a frame from 0 to 9999999, nor a range such as 60-63"),
            ("99999999999999999999 A", "line 1: '99999999999999999999' is not a frame"),
            ("9-3 A", "line 1: '9-3' ends before it starts"),
            ("# nothing\r\n5\r\n", "line 2: it names no button"),
            ("5 touch 10 192", "line 1: 'touch' needs an x from 0 to 255 and a y from 0 to 191"),
            ("5-9 touch 1 1\n9 touch 2 2", "line 2: another line touches elsewhere in frame 9"),
            ("5\0 \0A\0", "line 1: it is not plain text; if it is UTF-16, save it as UTF-8"),
        ]
        for text, message in cases:
            Path("keys.txt").write_bytes(text.encode())
            self.refused("keys.txt: " + message, "record", "game.nds", "--input", "keys.txt", "-o", "t.gxtrace")

    def test_outputs_that_would_destroy_something(self):
        record = ["record", "game.nds", "--core", "none.so"]
        self.refused("nothing to do", *record)
        self.refused("would overwrite the input", *record, "-o", "./game.nds")
        self.refused("would overwrite the input", *record, "--screenshot", "game.nds")
        self.refused("two outputs would go to this one file", *record, "-o", "t", "--screenshot", "./t")
        self.assert_files("game.nds")


if __name__ == "__main__":
    unittest.main()
