#!/usr/bin/env python3
"""build.py FOLDER: compiles each test ROM here to FOLDER/NAME.nds, with gcc-arm-none-eabi alone."""

import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAMES = sorted(path.stem for path in HERE.glob("*.c") if path.stem != "console")
FLAGS = "-mcpu=arm946e-s -marm -O2 -std=c11 -Wall -Wextra -Werror -ffreestanding -nostdlib".split()
HEADER_BYTES, ARM9_ADDRESS, ARM7_ADDRESS = 0x200, 0x02000000, 0x037F8000

# It halts for ever, with no interrupt to wake it: "swi 6", and a branch back.
ARM7 = struct.pack("<2I", 0xEF060000, 0xEAFFFFFD)


def rom(arm9):
    """The header has only each program's offset, entry, address and size."""
    programs = [HEADER_BYTES, ARM9_ADDRESS, ARM9_ADDRESS, len(arm9)]
    programs += [HEADER_BYTES + len(arm9), ARM7_ADDRESS, ARM7_ADDRESS, len(ARM7)]
    return struct.pack("<32x8I", *programs).ljust(HEADER_BYTES, b"\0") + arm9 + ARM7


def build(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        path = folder / f"{name}.nds"
        sources = [HERE / "start.s", HERE / "console.c", HERE / f"{name}.c"]
        subprocess.run(["arm-none-eabi-gcc", *FLAGS, "-T", HERE / "rom.ld", *sources, "-o", path], check=True)
        subprocess.run(["arm-none-eabi-objcopy", "-O", "binary", path], check=True)
        path.write_bytes(rom(path.read_bytes()))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
