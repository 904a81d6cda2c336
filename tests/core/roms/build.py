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

# The one ROM that has a file. A card gives nothing below 0x8000, and reads in blocks.
FILES = {"village": HERE.parents[2] / "docs" / "textures" / "village.nsbtx"}
FILES_AT, BLOCK = 0x8000, 0x200


def crc16(data):
    crc = 0xFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return crc


def file_system(path):
    """The header's four words for the two tables, and what follows FILES_AT: a block for each table, and the file."""
    names = struct.pack("<IHHB", 8, 0, 1, len(path.name)) + path.name.encode() + b"\0"
    data, start = path.read_bytes(), FILES_AT + 2 * BLOCK
    places = struct.pack("<2I", start, start + len(data))
    words = [FILES_AT, len(names), FILES_AT + BLOCK, len(places)]
    return words, names.ljust(BLOCK, b"\xff") + places.ljust(BLOCK, b"\xff") + data + b"\xff" * (-len(data) % BLOCK)


def rom(arm9, file):
    """The header has only each program's offset, entry, address and size, the file tables, the sizes and its CRC."""
    programs = [HEADER_BYTES, ARM9_ADDRESS, ARM9_ADDRESS, len(arm9)]
    programs += [HEADER_BYTES + len(arm9), ARM7_ADDRESS, ARM7_ADDRESS, len(ARM7)]
    tables, files = file_system(file) if file else ([0] * 4, b"")
    body = (arm9 + ARM7).ljust(FILES_AT - HEADER_BYTES if file else 0, b"\xff") + files
    header = struct.pack("<32x12I48x2I", *programs, *tables, HEADER_BYTES + len(body), HEADER_BYTES).ljust(0x15E, b"\0")
    return (header + struct.pack("<H", crc16(header))).ljust(HEADER_BYTES, b"\0") + body


def build(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        path = folder / f"{name}.nds"
        sources = [HERE / "start.s", HERE / "console.c", HERE / f"{name}.c"]
        subprocess.run(["arm-none-eabi-gcc", *FLAGS, "-T", HERE / "rom.ld", *sources, "-o", path], check=True)
        subprocess.run(["arm-none-eabi-objcopy", "-O", "binary", path], check=True)
        path.write_bytes(rom(path.read_bytes(), FILES.get(name)))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
