"""Containers, wrappers and pictures for the texture tests, the fuzzers' seeds and the manual, made from scratch."""

import random
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass

FORMATS = {"a3i5": 1, "pal4": 2, "pal16": 3, "pal256": 4, "4x4": 5, "a5i3": 6, "direct": 7}
BITS = {"a3i5": 8, "pal4": 2, "pal16": 4, "pal256": 8, "4x4": 2, "a5i3": 8, "direct": 16}
COLOURS = {"a3i5": 32, "pal4": 4, "pal16": 16, "pal256": 256, "4x4": 64, "a5i3": 8, "direct": 0}


@dataclass
class Texture:
    name: str
    format: str
    width: int
    height: int
    texels: bytes
    indices: bytes = b""
    hides_zero: bool = False
    drawn: tuple[int, int] | None = None

    def param(self, address: int) -> int:
        sides = (self.width.bit_length() - 4) << 20 | (self.height.bit_length() - 4) << 23
        return address // 8 | sides | FORMATS[self.format] << 26 | self.hides_zero << 29


def halfwords(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)


def noise(name: str, format_name: str, side: int = 16, seed: int = 0) -> tuple[Texture, bytes]:
    """A texture of random bytes, unused bits included, and its palette."""
    source = random.Random(f"{name} {seed}")
    blocks = side * side // 16 if format_name == "4x4" else 0
    indices = halfwords(*(source.randrange(31) | source.randrange(4) << 14 for _ in range(blocks)))
    texels = source.randbytes(side * side * BITS[format_name] // 8)
    return Texture(name, format_name, side, side, texels, indices), source.randbytes(2 * COLOURS[format_name])


def dictionary(names: list[str], entries: list[bytes], entry_size: int) -> bytes:
    """Its search tree is left empty, since nothing here looks a name up through it."""
    count = len(names)
    head = struct.pack("<BBHHH", 0, count, 16 + count * (20 + entry_size), 8, 12 + 4 * count) + bytes(4 * count + 4)
    padded = b"".join(name.encode("latin-1").ljust(16, b"\0") for name in names)
    return head + halfwords(entry_size, 4 + count * entry_size) + b"".join(entries) + padded


def place(area: bytearray, known: dict[bytes, int], data: bytes, key: bytes) -> int:
    """Equal data is stored once, as in games."""
    if key not in known:
        known[key] = len(area)
        area += data + bytes(-len(data) % 8)
    return known[key]


def tex0(textures: list[Texture], palettes: dict[str, bytes]) -> bytes:
    plain, codes, indices, colours = bytearray(), bytearray(), bytearray(), bytearray()
    places: dict[bytes, int] = {}
    texture_entries, palette_entries = [], []
    for one in textures:
        at = place(codes if one.indices else plain, places, one.texels, b"T" + one.texels + one.indices)
        indices[at // 2 : at // 2 + len(one.indices)] = one.indices
        width, height = one.drawn or (one.width, one.height)
        texture_entries.append(struct.pack("<II", one.param(at), width | height << 11))
    for palette in palettes.values():
        palette_entries.append(halfwords(place(colours, places, palette, b"P" + palette) // 8, len(palette) <= 8))
    names = dictionary([one.name for one in textures], texture_entries, 8)
    parts = [names, dictionary(list(palettes), palette_entries, 4), plain, codes, indices, colours]
    at_part = [0x3C + sum(map(len, parts[:count])) for count in range(7)]
    header = struct.pack("<4sI4xHH4xI", b"TEX0", at_part[6], len(plain) // 8, 0x3C, at_part[2])
    header += struct.pack("<4xHH4xII", len(codes) // 8, 0x3C, at_part[3], at_part[4])
    return header + struct.pack("<4xH2xH2xI", len(colours) // 8, at_part[1], at_part[5]) + b"".join(parts)


def mdl0(materials: list[tuple[str, str]]) -> bytes:
    """One model with nothing but its materials' pairs of texture and palette."""
    columns = [list(dict.fromkeys(column)) for column in zip(*materials)]
    sizes = [16 + 24 * len(names) for names in columns]
    lists, dictionaries = b"", b""
    for side, names in enumerate(columns):
        entries = []
        for name in names:
            users = bytes(number for number, pair in enumerate(materials) if pair[side] == name)
            entries.append(halfwords(4 + sum(sizes) + len(lists), len(users)))
            lists += users
        dictionaries += dictionary(names, entries, 4)
    model = struct.pack("<8xI", 12) + halfwords(4, 4 + sizes[0]) + dictionaries + lists + bytes(-len(lists) % 4)
    return b"MDL0" + struct.pack("<I", 48 + len(model)) + dictionary(["model"], [struct.pack("<I", 48)], 4) + model


def nitro(*blocks: bytes) -> bytes:
    starts = [16 + 4 * len(blocks) + sum(map(len, blocks[:count])) for count in range(len(blocks) + 1)]
    tag, version = (b"BMD0", 2) if blocks[0].startswith(b"MDL0") else (b"BTX0", 1)
    header = struct.pack(f"<4sHHIHH{len(blocks)}I", tag, 0xFEFF, version, starts[-1], 16, len(blocks), *starts[:-1])
    return header + b"".join(blocks)


def nsbtx(textures: list[Texture], palettes: dict[str, bytes]) -> bytes:
    return nitro(tex0(textures, palettes))


def all_formats(side: int = 16) -> bytes:
    made = [noise(name, name, side) for name in FORMATS]
    return nsbtx([one for one, _ in made], {f"{one.name}_pl": palette for one, palette in made if palette})


def narc(members: list[bytes]) -> bytes:
    table, area = b"", b""
    for member in members:
        table += struct.pack("<II", len(area), len(area) + len(member))
        area += member + b"\xff" * (-len(member) % 4)
    blocks = [(b"BTAF", struct.pack("<I", len(members)) + table), (b"BTNF", halfwords(4, 0, 0, 1)), (b"GMIF", area)]
    body = b"".join(tag + struct.pack("<I", 8 + len(data)) + data for tag, data in blocks)
    return b"NARC" + struct.pack("<HHIHH", 0xFFFE, 0x100, 16 + len(body), 16, 3) + body


def narc_members(data: bytes) -> list[bytes]:
    area = data.index(b"GMIF")
    assert struct.unpack_from("<I", data, 8)[0] == len(data) == area + struct.unpack_from("<I", data, area + 4)[0]
    places = list(struct.iter_unpack("<II", data[28 : 28 + 8 * struct.unpack_from("<H", data, 24)[0]]))
    assert all(start % 4 == 0 for start, _ in places)
    return [data[area + 8 + start : area + 8 + end] for start, end in places]


def lz(data: bytes, form: int = 0x10) -> bytes:
    """Literals only."""
    groups = b"".join(b"\0" + data[at : at + 8] for at in range(0, len(data), 8))
    return struct.pack("<I", form | len(data) << 8) + groups


def unlz(packed: bytes) -> bytes:
    packed = packed.removeprefix(b"LZ77")
    size, at, out = int.from_bytes(packed[1:4], "little"), 4, bytearray()
    while len(out) < size:
        flags, at = packed[at], at + 1
        for bit in range(7, -1, -1):
            if len(out) < size and flags >> bit & 1:
                long_forms = {0: (3, 17), 1: (4, 273)}
                count, least = long_forms.get(packed[at] >> 4, (2, 1)) if packed[0] == 0x11 else (2, 3)
                digits, at = int.from_bytes(packed[at : at + count], "big"), at + count
                assert digits & 0xFFF, "a distance of 1 fails in video memory"
                for _ in range((digits >> 12 & 0xFFFF) + least):
                    out.append(out[-1 - (digits & 0xFFF)])
            elif len(out) < size:
                out.append(packed[at])
                at += 1
    return bytes(out)


def chunk(tag: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))


def png(
    rows: list[list[tuple[int, ...]]], kind: int = 6, depth: int = 8, extra: bytes = b"", interlaced: bool = False
) -> bytes:
    """`kind` is PNG's colour type, and the depth 8 or 16. Picture libraries cannot write all of these."""
    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    data = b"".join(
        b"\0" + bytes(value for pixel in row[x::across] for value in pixel for _ in range(depth // 8))
        for x, y, across, down in (adam7 if interlaced else [(0, 0, 1, 1)])
        for row in rows[y::down]
    )
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, kind, 0, 0, interlaced))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")


def palette_files(colours: list[int], widen: Callable[[int], int]) -> dict[str, bytes]:
    """The same RGB555 colours in each kind of palette file, by its usual name. `widen` takes 5 bits to 8."""
    count, looks = len(colours), [[widen(colour >> low & 31) for low in (0, 5, 10)] for colour in colours]
    lines = "".join(f"{red} {green} {blue}\n" for red, green, blue in looks)
    swatches = [struct.pack(">H3H2x", 0, *(257 * level for level in look)) for look in looks]
    named = b"".join(swatch + struct.pack(">I", 2) + "x\0".encode("utf-16-be") for swatch in swatches)
    block = struct.pack("<4sIIIII", b"TTLP", 24 + 2 * count, 3, 0, 0x200 - 2 * count, 16) + halfwords(*colours)
    riff = b"PAL data" + struct.pack("<IHH", 4 + 4 * count, 0x300, count) + b"".join(bytes([*x, 0]) for x in looks)
    return {
        "p.bin": halfwords(*colours),
        "p.gpl": ("GIMP Palette\nName: été\nColumns: 4\n#\n" + lines.replace("\n", "\tUntitled 7\n")).encode(),
        "p.pal": f"JASC-PAL\n0100\n{count}\n{lines}".replace("\n", "\r\n").encode(),
        "p.act": b"".join(map(bytes, looks)).ljust(768, b"\0") + struct.pack(">Hh", count, -1),
        "p.aco": struct.pack(">HH", 1, count) + b"".join(swatches) + struct.pack(">HH", 2, count) + named,
        "p.nclr": b"RLCN" + struct.pack("<HHIHH", 0xFEFF, 0x100, 34 + len(block), 16, 2) + block + b"PMCP" + bytes(14),
        "riff.pal": b"RIFF" + struct.pack("<I", len(riff)) + riff,
    }


Record = tuple[bytes, bytes]
SWAP = (b"WRIT", struct.pack("<II", 0x44000540, 0))


def triangle(one: Texture, address: int = 0, palette: int = 0) -> Record:
    """A trace's register writes that draw a textured triangle over the middle of the screen."""
    writes = [(0x060, 1), (0x580, 0xBFFF0000), (0x4A4, 0x1F00C0), (0x4A8, one.param(address)), (0x4AC, palette)]
    writes += [
        (0x480, 0x7FFF),
        (0x500, 0),
        (0x490, 0x3C0 | 0x3C0 << 10),
        (0x490, 0x40 | 0x3C0 << 10),
        (0x490, 0x40 << 10),
    ]
    return (b"WRIT", b"".join(struct.pack("<II", 0x44000000 | register, value) for register, value in writes))


def upload(tag: bytes, at: int, data: bytes) -> Record:
    return (tag, struct.pack("<I", at) + data)
