#!/usr/bin/env python3
"""Times the slowest frames that a guest can cause: slowest.py DS3D [OPTION...], with options for `ds3d render`.

Polygon RAM bounds a frame at 2,048 polygons. Strips of two quads let each of them cover the whole screen within vertex
RAM, with new attributes for every pair. Each has a texture of its own that no cache can hold, perspective, varying
colours and highlight shading, and lies nearer than the one before. Every finishing pass is on."""

import random
import resource
import struct
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import gxtrace  # noqa: E402

STRIPS, ONE = 1024, 4096
BOTH_SIDES_FOGGED, TOON, SHADOW, WRITES_DEPTH, DEPTH_EQUAL = 0x80C0, 0x20, 0x30, 0x800, 0x4000

# POLYGON_ATTR by the strip's number.
KINDS: dict[str, Callable[[int], int]] = {
    "opaque": lambda n: TOON | 31 << 16 | n % 64 << 24,
    "translucent": lambda n: TOON | 15 << 16 | n % 64 << 24 if n else 31 << 16,
    "depth-equal": lambda n: TOON | DEPTH_EQUAL | WRITES_DEPTH | 15 << 16 | n % 64 << 24 if n else 31 << 16,
    "shadows": lambda n: SHADOW | 15 << 16 | (n % 63 + 1 if n > 1 else 0) << 24 if n else 31 << 16,
}


def pair(low: int, high: int) -> int:
    return low & 0xFFFF | (high & 0xFFFF) << 16


def strip(number: int, attributes: int, nearer: int) -> list[int]:
    """The projection makes w = 1 + z / 2. From left to right w doubles, and the second quad folds back."""
    words = [0x4029, BOTH_SIDES_FOGGED | attributes, 3]
    for corner in range(6):
        right, top = corner // 2 == 1, corner % 2
        z = (2 * ONE if right else ONE // 2) - 2 * nearer
        w = ONE + z // 2
        texture = 5 << 26 | 0x3F << 20 | 3 << 16 | (2 * number + corner // 4) * 3
        place = [pair(w if right else -w, w if top else -w), pair(z, 0)]
        words += [0x2322202A, texture, 0x1234 * (corner + 1) & 0x7FFF, pair(right * 16000, top * 16000), *place]
    return words


def trace(kind: str) -> bytes:
    def record(tag: bytes, words: list[int]) -> gxtrace.Record:
        return tag, struct.pack(f"<{len(words)}I", *words)

    projection = [ONE, 0, 0, 0, 0, ONE, 0, 0, 0, 0, ONE // 4, ONE // 2, 0, 0, 0, ONE]
    words = [0x161060, 0xBFFF0000, 0, *projection]
    for n in range(STRIPS):
        behind = kind == "depth-equal" or (kind == "shadows" and n < 2)  # a mask marks where it fails the depth test
        words += strip(n, KINDS[kind](n), 0 if behind else n)
    noise = random.Random(1)
    uploads = [(tag, bytes(4) + noise.randbytes(size)) for tag, size in ((b"TEXM", 1 << 19), (b"PALM", 1 << 17))]
    registers = record(b"WRIT", [0x24000060, 0xBF, 0x44000350, 0x1F0000, 0x24000354, 0x7FFF])
    return gxtrace.encode([*uploads, registers, record(b"FIFO", words + [0x50, 3]), (b"VBLK", b"")])


def cpu_seconds(command: list[str], data: bytes) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=data, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in KINDS:
        print(
            f"{name:12}{cpu_seconds([sys.argv[1], 'render', '-', '--raw', *sys.argv[2:]], trace(name)):7.2f} s of CPU"
        )
