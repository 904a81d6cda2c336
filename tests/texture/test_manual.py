"""The commands in docs/textures.md print what it shows."""

import re
import shutil
import unittest
from pathlib import Path

from texture_support import TextureTest, read_picture

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Manual(TextureTest):
    def test_the_walk_through(self):
        shutil.copytree(DOCS / "textures", ".", dirs_exist_ok=True)
        examples = re.findall(r"```console\n\$ ds3d (.*?)\n(.*?)```", (DOCS / "textures.md").read_text(), re.S)
        self.assertEqual(len(examples), 4)
        for command, output in examples:
            self.assertEqual(self.lines(*command.split()), output.splitlines())
        self.assertEqual(self.exported("village.nsbtx", "sign"), read_picture("sign.png"))


if __name__ == "__main__":
    unittest.main()
