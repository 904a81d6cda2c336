"""ROMs, packed data and patches for the tests, the fuzzers' seeds and bench/roms.py, written and read by docs/roms.md
and docs/nitro-containers.md alone."""

import struct
import zlib
from dataclasses import dataclass
from itertools import groupby

ARM9_ADDRESS, OVERLAY_ADDRESS, PLAIN_START, PARAMETERS_AT = 0x2000000, 0x2100000, 0x4000, 0x40
MARKS = struct.pack("<II", 0xDEC00621, 0x2106C0DE)


def word(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4], "little")


def run_length(data: bytes) -> bytes:
    """Literals only."""
    rows = (data[at : at + 128] for at in range(0, len(data), 128))
    return struct.pack("<I", 0x30 | len(data) << 8) + b"".join(bytes([len(row) - 1]) + row for row in rows)


def un_run_length(packed: bytes) -> bytes:
    at, out = 4, b""
    while len(out) < word(packed, 0) >> 8:
        flag = packed[at]
        stored = packed[at + 1 : at + 2 + (0 if flag & 0x80 else flag)]
        out, at = out + stored * (flag - 125 if flag & 0x80 else 1), at + 1 + len(stored)
    return out


def huffman(data: bytes) -> bytes:
    """4-bit symbols, each of which is its own code. Node n of the full tree is byte 4 + n."""
    tree = bytes([15, *(n - n // 2 - 1 | 0xC0 * (n >= 8) for n in range(1, 16)), *range(16)])
    swapped = bytearray(data.translate(bytes(16 * (n % 16) + n // 16 for n in range(256))) + bytes(-len(data) % 4))
    swapped[0::4], swapped[1::4], swapped[2::4], swapped[3::4] = (swapped[k::4] for k in (3, 2, 1, 0))
    return struct.pack("<I", 0x24 | len(data) << 8) + tree + swapped


def unhuffman(packed: bytes) -> bytes:
    start, node, symbols = 6 + 2 * packed[4], 5, []
    assert start % 4 == 0
    for bit in map(int, "".join(f"{word(packed, at):032b}" for at in range(start, len(packed), 4))):
        value, node = packed[node], (node & ~1) + 2 * (packed[node] & 0x3F) + 2 + bit
        if value & 0x80 >> bit:
            symbols.append(packed[node])
            node = 5
    if packed[0] == 0x24:
        symbols = [low | high << 4 for low, high in zip(symbols[::2], symbols[1::2])]
    return bytes(symbols[: word(packed, 0) >> 8])


def blz(data: bytes, kept: int = 0) -> bytes:
    """Copies only within runs of one byte, so the data after `kept` should start with a long one."""
    items = []
    for value, run in groupby(data[kept:][::-1]):
        count = len(list(run))
        copies = max(count - 3, 0) // 18
        items += [bytes([value])] * (count - 18 * copies) + [b"\xf0\0"] * copies
    groups = (items[at : at + 8] for at in range(0, len(items), 8))
    stream = b"".join(bytes([sum(128 >> k for k, x in enumerate(g) if len(x) == 2)]) + b"".join(g) for g in groups)
    footer = 8 + -(kept + len(stream)) % 4
    lengths = struct.pack("<II", footer << 24 | len(stream) + footer, len(data) - kept - len(stream) - footer)
    return data[:kept] + stream[::-1] + b"\xff" * (footer - 8) + lengths


def unblz(packed: bytes) -> bytes:
    """In place, as the console does it."""
    size, lengths = len(packed), word(packed, len(packed) - 8)
    memory = bytearray(packed + bytes(word(packed, size - 4)))
    source, target, start = size - (lengths >> 24), len(memory), size - (lengths & 0xFFFFFF)
    while source > start:
        flags = memory[source := source - 1]
        for bit in range(7, -1, -1):
            if source > start and flags >> bit & 1:
                value, source = memory[source - 1] << 8 | memory[source - 2], source - 2
                for _ in range((value >> 12) + 3):
                    memory[target - 1], target = memory[target + (value & 0xFFF) + 2], target - 1
            elif source > start:
                memory[target - 1], source, target = memory[source - 1], source - 1, target - 1
            assert target >= source, "the writer has overtaken the reader"
    assert target == source and size % 4 == 0
    return bytes(memory)


def crc16(data: bytes) -> int:
    crc = 0xFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xA001 * (crc & 1)
    return crc


def with_field(image: bytes, at: int, value: int, size: int = 4) -> bytes:
    """A ROM with another number at an offset, and the header's checksum to go with it."""
    image = image[:at] + value.to_bytes(size, "little") + image[at + size :]
    return image[:0x15E] + struct.pack("<H", crc16(image[:0x15E])) + image[0x160:]


def name_table(paths: list[str], first_file: int) -> bytes:
    """The files of each directory must follow each other."""
    numbers, lists, heads = {"": 0}, [b""], [[first_file, 0]]

    def directory(path: str) -> int:
        if path not in numbers:
            above, _, name = path.rpartition("/")
            parent = directory(above)
            numbers[path] = len(lists)
            lists[parent] += bytes([0x80 | len(name)]) + name.encode("latin-1") + struct.pack("<H", 0xF000 + len(lists))
            lists.append(b"")
            heads.append([0, 0xF000 + parent])
        return numbers[path]

    last = None
    for number, path in enumerate(paths, first_file):
        above, _, name = path.rpartition("/")
        if (own := directory(above)) != last:
            heads[own][0], last = number, own
        lists[own] += bytes([len(name)]) + name.encode("latin-1")
    heads[0][1], at, table = len(lists), 8 * len(lists), b""
    for head, entries in zip(heads, lists):
        table += struct.pack("<IHH", at, *head)
        at += len(entries) + 1
    return table + b"".join(entries + b"\0" for entries in lists)


def packed_arm9(body: bytes) -> bytes:
    """A program whose packed part, after its plain start and a run of zeros, is `body`."""
    packed = bytearray(blz(bytes(PLAIN_START + 2048) + body, PLAIN_START))
    packed[PARAMETERS_AT + 0x14 : PARAMETERS_AT + 0x24] = struct.pack("<I4x", ARM9_ADDRESS + len(packed)) + MARKS
    return bytes(packed)


@dataclass
class Overlay:
    stored: bytes
    is_packed: bool = False


def rom(
    files: dict[str, bytes], arm9: bytes = b"code", overlays: tuple[Overlay, ...] = (), alignment: int = 0x200
) -> bytes:
    """The overlays are the first files. A packed ARM9 gets its footer."""
    image = bytearray(0x200)

    def add(data: bytes) -> int:
        image.extend(b"\xff" * (-len(image) % alignment) + data)
        return len(image) - len(data)

    footer = struct.pack("<III", 0xDEC00621, PARAMETERS_AT, 0) if MARKS in arm9[:PLAIN_START] else b""
    struct.pack_into("<4s8x4s", image, 0, b"TEST", b"####")
    struct.pack_into("<4I", image, 0x20, add(arm9 + footer), ARM9_ADDRESS, ARM9_ADDRESS, len(arm9))
    struct.pack_into("<4I", image, 0x30, add(b"arm7"), 0x37F8000, 0x37F8000, 4)
    entries = b"".join(
        struct.pack("<II16xII", number, OVERLAY_ADDRESS, number, (1 << 24 | len(one.stored)) * one.is_packed)
        for number, one in enumerate(overlays)
    )
    contents = [one.stored for one in overlays] + list(files.values())
    for field, table in (
        (0x50, entries),
        (0x40, name_table(list(files), len(overlays))),
        (0x48, bytes(8 * len(contents))),
    ):
        struct.pack_into("<II", image, field, add(table) if table else 0, len(table))
    for number, data in enumerate(contents):
        start = add(data)
        struct.pack_into("<II", image, word(image, 0x48) + 8 * number, start, start + len(data))
    struct.pack_into("<II", image, 0x80, len(image), 0x200)
    image[0x14] = ((len(image) - 1) >> 17).bit_length()
    struct.pack_into("<H", image, 0x15E, crc16(image[:0x15E]))
    return bytes(image)


def file_ranges(image: bytes) -> list[tuple[int, ...]]:
    return list(struct.iter_unpack("<II", image[word(image, 0x48) :][: word(image, 0x4C)]))


def files_of(image: bytes) -> list[bytes]:
    """By their numbers. The header must be sound, and cover them all."""
    assert crc16(image[:0x15E]) == word(image, 0x15C) >> 16
    assert all(end <= word(image, 0x80) <= min(len(image), 0x20000 << image[0x14]) for _, end in file_ranges(image))
    return [image[start:end] for start, end in file_ranges(image)]


def bps_number(number: int) -> bytes:
    return bytes([0x80 | number]) if number < 128 else bytes([number % 128]) + bps_number(number // 128 - 1)


def bps(source: bytes, target: bytes, actions: bytes, size: int | None = None) -> bytes:
    patch = b"BPS1" + b"".join(map(bps_number, (len(source), size or len(target), 0))) + actions
    patch += struct.pack("<II", zlib.crc32(source), zlib.crc32(target))
    return patch + struct.pack("<I", zlib.crc32(patch))


def apply_bps(patch: bytes, source: bytes) -> bytes:
    at, out, cursors = 4, bytearray(), [0, 0, 0, 0]

    def number() -> int:
        nonlocal at
        byte, at = patch[at], at + 1
        return byte - 128 if byte >= 128 else byte + 128 * (number() + 1)

    sizes = number(), number(), number()
    while at < len(patch) - 12:
        length, kind = divmod(number() + 4, 4)
        if kind == 0:
            out += source[len(out) : len(out) + length]
        elif kind == 1:
            out += patch[at : (at := at + length)]
        else:
            step, is_back = divmod(number(), 2)
            cursors[kind] += length + (-step if is_back else step)
            for place in range(cursors[kind] - length, cursors[kind]):
                out.append((source if kind == 2 else out)[place])
    assert sizes == (len(source), len(out), 0)
    assert struct.unpack("<3I", patch[at:]) == (zlib.crc32(source), zlib.crc32(out), zlib.crc32(patch[:-4]))
    return bytes(out)
