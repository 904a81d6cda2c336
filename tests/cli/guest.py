"""Traces with the guest's records (docs/trace-format.md), for the tests of `find` and `cheat` and for fuzzing."""

import functools
import random
import struct

import gxtrace
from gxtrace import words

RAM = 0x02000000
UNKNOWN, CPU, DMA = range(3)
MTX_LOAD_4X4, COLOR, VTX_XY, POLYGON_ATTR, TEXIMAGE_PARAM, BEGIN_VTXS = 0x16, 0x20, 0x25, 0x29, 0x2A, 0x40


def origin(sender, address, values):
    check = functools.reduce(lambda check, value: (31 * check + value) % 2**32, values, 0)
    return (b"orig", words(address, len(values) | sender << 24, check))


def by_port(instruction, code, *values):
    writes = [word for value in values for word in (0x44000400 + 4 * code, value)]
    return [origin(CPU, instruction, values), (b"WRIT", words(*writes))]


def packed(sender, address, values):
    return [origin(sender, address, values), (b"FIFO", words(*values))]


def in_ram(address, data):
    return (b"mram", words(address - RAM) + data)


def rewritten(address, instruction):
    return (b"wrot", words(address - RAM, instruction))


def bitmap(rows, bits, top_first=False):
    """A BMP file of rows of palette entries."""

    def pack(row):
        data = bytes(row) if bits == 8 else bytes(a << 4 | b for a, b in zip(row[::2], row[1::2]))
        return data + bytes(-len(data) % 4)

    body, start = b"".join(map(pack, rows if top_first else rows[::-1])), 54 + (4 << bits)
    height = -len(rows) if top_first else len(rows)
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", start + len(body), start, 40, len(rows[0]), height, 1, bits)
    return header.ljust(start, b"\0") + body


TEXELS = bytes(random.Random(1).choices(range(16), k=16 * 16))
PALETTE = random.Random(2).randbytes(32)
PROJECTION = [0x0F01, 0, 0, 0, 0, 0x0F02, 0, 0, 0, 0, 0x1000, 0, 0, 0, 0, 0x1000]

# A square in the middle of the screen, with a 16x16 texture of 256 colours at 0x3E00.
IMAGE = 0x3E00 // 8 | 1 << 20 | 1 << 23 | 4 << 26
CORNERS = [0x0800F800, 0xF800F800, 0xF8000800, 0x08000800]
SQUARE = [POLYGON_ATTR | TEXIMAGE_PARAM << 8 | COLOR << 16 | BEGIN_VTXS << 24, 0x051F00C0, IMAGE, 0x1234, 1]
SQUARE += [VTX_XY * 0x01010101, *CORNERS]
LIST_AT, SENDER = 0x02001000, 0x02000040


def frame(*memory, sends=None, vramcnt=bytes([0, 0, 0, 0x83, 0, 0x83, 0, 0, 0])):
    """Bank D is texture slot 0. An instruction sends the projection, and a DMA the square."""
    return [
        (b"WRIT", words(0x24000060, 1, 0x24000354, 0x7FFF, 0x44000580, 0xBFFF0000)),
        *by_port(SENDER, MTX_LOAD_4X4, *PROJECTION),
        *(sends or packed(DMA, LIST_AT, SQUARE)),
        (b"WRIT", words(0x44000540, 0)),
        (b"TEXM", words(0x3E00) + TEXELS),
        (b"PALM", words(0) + PALETTE),
        (b"vmap", vramcnt),
        *memory,
        (b"VBLK", b""),
    ]


def seeds():
    stored = [in_ram(LIST_AT, words(*SQUARE)), in_ram(RAM + 0x2000, words(*PROJECTION) + PALETTE)]
    picture = in_ram(RAM + 0x3000, bitmap([list(TEXELS[at : at + 16]) for at in range(0, 256, 16)], 4))
    constant = in_ram(SENDER - 4, words(0xE59F0000, 0, PROJECTION[0]))
    frames = [
        frame(*stored, in_ram(RAM + 0x3000, TEXELS), rewritten(LIST_AT + 4, SENDER)),
        frame(*stored, picture, sends=packed(CPU, SENDER + 1, SQUARE)),
        frame(constant, in_ram(RAM + 0x3000, TEXELS[:99]), sends=packed(UNKNOWN, 0, SQUARE)),
    ]
    return map(gxtrace.encode, frames)
