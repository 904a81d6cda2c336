#!/usr/bin/env python3
"""Reads the public names from include/. As a program, it prints the functions that a shared library must export."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
HEADERS = "\n".join(path.read_text(encoding="utf-8") for path in sorted((ROOT / "include").glob("*.h")))
CODE = re.sub(r"/\*.*?\*/|#include [^\n]*", "", HEADERS, flags=re.DOTALL)

# Functions, types, constants and macros, without the include guards.
NAMES = set(re.findall(r"\b(?:ds3d|DS3D)_\w+", CODE)) - set(re.findall(r"#ifndef (\w+_H)\b", CODE))

# The functions that are not inline. One counts whether or not its declaration has DS3D_API.
EXPORTED = sorted(set(re.findall(r"^(?!static)\w[\w *]*\b(ds3d_\w+)\(", CODE, re.MULTILINE)))

if __name__ == "__main__":
    print("\n".join(EXPORTED))
