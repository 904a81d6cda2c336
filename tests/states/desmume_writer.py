"""Writes a scene as DeSmuME would save it, by docs/formats/desmume.md, and wraps states as RetroArch does."""

import struct
import zlib

import sample_scene as sample
from sample_scene import words

CORE_CHUNK = 0x64337364


def table(**fields):
    return b"".join(name.strip("_").encode() + words(1, len(data)) + data for name, data in fields.items())


def memory_chunk(scene):
    io = bytearray(0x2000)
    io[0x240:0x24A] = scene.vramcnt[:7] + b"\3" + scene.vramcnt[7:]
    io[0x330:0x340], io[0x360:0x380] = sample.EDGE_COLOURS, sample.FOG_TABLE
    return table(ITCM=bytes(8), WRAM=sample.main_ram(), _9REG=io, LCDM=scene.vram())


def registers_chunk(scene, swap_waits):
    return table(
        GCTL=words(sample.DISP3DCNT),
        GSCC=words(sample.CLEAR_COLOR),
        GSCD=words(sample.CLEAR_DEPTH * 512 + 511),
        GSAR=bytes([sample.ALPHA_REF]),
        GSFC=words(sample.FOG_COLOR, 0, 0, 0),
        GSFO=words(sample.FOG_OFFSET),
        GST4=sample.TOON_TABLE,
        GLSB=words(swap_waits),
        GSPF=words(scene.swap),
        GSAF=words(scene.swap),
        GMCU=words(*sample.PROJECTION) + bytes(192),
    ) + table(GCTL=words(0))


def lists_chunk(scene):
    vertices, polygons = [], []
    for each in scene.primitives:
        for polygon in each.polygons():
            indices = [len(vertices) + index for index in (polygon + polygon)[:4]]
            settings = words(each.attributes, each.texture, each.palette, sample.VIEWPORT, 0, 0)
            polygons.append(struct.pack("<I4H", len(polygon), *indices) + settings)
        for clip, colour, texcoord, _ in each.vertices:
            numbers = [c / 4096 for c in clip] + [c / 16 for c in texcoord] + [c and 2 * c + 1 for c in colour]
            vertices.append(struct.pack("<6f3B12x", *numbers))
    return words(4, len(vertices)) + b"".join(vertices) + words(len(polygons)) + b"".join(polygons) + bytes(4252)


def chunks(scene, swap_waits=True):
    return {1: bytes(20), 4: memory_chunk(scene), 90: registers_chunk(scene, swap_waits), 91: lists_chunk(scene)}


def core_chunks(scene, engine_state, version=3, captures=words(0, 5) + b"extra"):
    """`captures` is the header's last two words, and what they describe."""
    own = words(version, 0, 0, 0, 0, 0) + captures + engine_state
    return {CORE_CHUNK: own, 4: memory_chunk(scene)}


def assemble(parts, is_packed=False):
    body = b"".join(words(number, len(data)) + data for number, data in parts.items()) + words(-1)
    saved = zlib.compress(body, 1) if is_packed else body
    lengths = words(len(body), len(saved)) if is_packed else words(32 + len(body), -1)
    return b"DeSmuME SState\0\0" + words(12, 91100) + lengths + saved


def state(scene, swap_waits=True, is_packed=False):
    return assemble(chunks(scene, swap_waits), is_packed)


def in_container(data):
    blocks = {b"RPLY": b"abc", b"MEM ": data, b"END ": b""}
    return b"RASTATE\1" + b"".join(tag + words(len(b)) + b + bytes(-len(b) % 8) for tag, b in blocks.items())


def in_rzip(data, step=1 << 17):
    packed = (zlib.compress(data[at : at + step], 1) for at in range(0, len(data), step))
    return b"#RZIPv\1#" + words(step, len(data), 0) + b"".join(words(len(piece)) + piece for piece in packed)
