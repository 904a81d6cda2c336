"""One scene, which the tests send as a game would and also write into states. Both must give the same picture."""

import struct
from dataclasses import dataclass, field
from typing import NamedTuple

ONE = 4096
# A perspective with the near plane at 1 and the far one at 5: x' = 1.5 x, y' = 2 y, z' = -1.5 z - 2.5, w = -z.
PROJECTION = [6144, 0, 0, 0, 0, 8192, 0, 0, 0, 0, -6144, -ONE, 0, 0, -10240, 0]
VIEWPORT = 0xBFFF0000
SOLID, GLASS, FOGGED, TOON = 0x1F00C0, 0x0F00C0, 0x8000, 0x20
PALETTED = 4 << 26 | 3 << 16 | 0x20100 // 8  # 8 x 8 texels of 256 colours, repeating, in slot 1
PALETTE = 0x14200 // 16  # in slot 5

TEXELS = bytes(range(1, 65))
COLOURS = struct.pack("<65H", *(n * 1237 & 0x7FFF for n in range(65)))
# Bank C is texture slot 1, and G is palette slot 5. A and E are the CPU's, H and I are the 2D engine's.
VRAMCNT = bytes([0x80, 0, 0x8B, 0, 0x80, 0, 0x9B, 0x81, 0x82])
RAM_MARKS = {0: b"first", 0x123456: b"middle", 0x3FFFFC: b"last"}

# Textures, alpha test, blending, edge marking and fog.
DISP3DCNT, ALPHA_REF, CLEAR_COLOR, CLEAR_DEPTH, FOG_COLOR, FOG_OFFSET = 0x04AD, 3, 0x3F1F2108, 0x7F00, 0x1F7C10, 0x3000
EDGE_COLOURS = struct.pack("<8H", *range(0x3E0, 0x3E8))
TOON_TABLE = struct.pack("<32H", *range(0x7C00, 0x7C20))
FOG_TABLE = bytes(range(0, 128, 4))


class Vertex(NamedTuple):
    clip: tuple
    colour: tuple
    texcoord: tuple
    eye: tuple = ()


def vertex(x, y, z, colour=(31, 31, 31), texcoord=(0, 0)):
    eye = tuple(round(value * 16) * ONE // 16 for value in (x, y, z))
    clip = tuple(sum(a * b for a, b in zip((*eye, ONE), PROJECTION[c::4])) >> 12 for c in range(4))
    return Vertex(clip, colour, texcoord, eye)


@dataclass
class Primitive:
    """What lies between one BEGIN_VTXS and the next."""

    kind: int
    attributes: int
    vertices: list
    texture: int = 0
    palette: int = 0

    def polygons(self):
        """Indices into `vertices`, by geometry.md, Polygon assembly."""
        count = len(self.vertices)
        if self.kind < 2:
            return [list(range(k, k + 3 + self.kind)) for k in range(0, count, 3 + self.kind)]
        if self.kind == 2:
            return [[k + k % 2, k + 1 - k % 2, k + 2] for k in range(count - 2)]
        return [[k, k + 1, k + 3, k + 2] for k in range(0, count - 2, 2)]


def ribbon(count, y, z):
    """The vertices of a strip that recedes from left to right."""
    return [
        vertex(k // 2 / 8 - 1, y - k % 2 / 4, z - k // 2 / 16, (31, k % 32, 16), (k // 2 * 40, k % 2 * -100))
        for k in range(count)
    ]


def card(x, y, z, colour):
    return [vertex(x + dx, y + dy, z, colour) for dx, dy in ((0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5))]


def primitives():
    """The second pane of glass lies higher, so only manual sorting draws it last. The card at the right is clipped to
    five corners, and the first triangle faces away."""
    clipped = [vertex(*xy, -2, (0, 20, 31)) for xy in ((1, -0.75), (1.5, -0.5), (1, -0.25), (0.5, -0.5))]
    return [
        Primitive(0, SOLID | TOON | 9 << 24, [vertex(*xy, -3, (20, 0, 0)) for xy in ((-1.5, -1), (-1, 0), (0, -1))]),
        Primitive(3, SOLID | FOGGED | 1 << 24, ribbon(36, 0.875, -2), PALETTED, PALETTE),
        Primitive(2, SOLID | 17 << 24, ribbon(35, 0.5, -2.25)),
        Primitive(1, GLASS | 2 << 24, card(-0.25, -0.5, -1.5, (31, 0, 0))),
        Primitive(1, GLASS | 3 << 24, card(0, -0.25, -1.5, (0, 31, 0))),
        Primitive(1, SOLID | 26 << 24, clipped),
    ]


@dataclass
class Scene:
    swap: int = 0  # bit 0: manual sorting; bit 1: W depth
    vramcnt: bytes = VRAMCNT
    primitives: list = field(default_factory=primitives)

    def vram(self):
        """Banks that the 3D engine does not have are full of what would show."""
        banks = bytearray(b"\xff" * 0xA4000)
        banks[0x40000:0x60000] = (bytes(0x100) + TEXELS).ljust(0x20000, b"\0")
        banks[0x94000:0x98000] = (bytes(0x200) + COLOURS).ljust(0x4000, b"\0")
        banks[0x20000:0x40000] = banks[0x60000:0x80000] = bytes(0x20000)
        return banks


def main_ram():
    ram = bytearray(4 << 20)
    for at, mark in RAM_MARKS.items():
        ram[at : at + len(mark)] = mark
    return ram


def words(*values):
    return struct.pack(f"<{len(values)}I", *(value & 0xFFFFFFFF for value in values))


def pair(low, high):
    return low & 0xFFFF | high << 16


def register_writes():
    tables = {0x330: EDGE_COLOURS, 0x360: FOG_TABLE, 0x380: TOON_TABLE}
    values = {0x60: DISP3DCNT, 0x340: ALPHA_REF, 0x350: CLEAR_COLOR, 0x354: CLEAR_DEPTH}
    values |= {0x358: FOG_COLOR, 0x35C: FOG_OFFSET}
    for start, table in tables.items():
        values |= {start + 4 * i: value for i, (value,) in enumerate(struct.iter_unpack("<I", table))}
    return b"".join(words(0x44000000 + address, value) for address, value in values.items())


def commands(scene):
    sent = words(0x60, VIEWPORT, 0x16, *PROJECTION)
    for each in scene.primitives:
        sent += words(0x29, each.attributes, 0x2A, each.texture, 0x2B, each.palette, 0x40, each.kind)
        for _, (red, green, blue), texcoord, (x, y, z) in each.vertices:
            sent += words(0x20, red | green << 5 | blue << 10, 0x22, pair(*texcoord), 0x23, pair(x, y), z & 0xFFFF)
    return sent + words(0x50, scene.swap)


def records(scene, frames=1):
    """The trace of a game that draws the scene."""
    start = [(b"FIFO", words(0x50, scene.swap)), (b"LTCH", b""), (b"WRIT", register_writes())]
    start += [(b"TEXM", words(0x20100) + TEXELS), (b"PALM", words(0x14200) + COLOURS)]
    return start + [(b"FIFO", commands(scene)), (b"VBLK", b"")] * frames
