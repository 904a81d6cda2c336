"""Writes a scene as melonDS would save it, by docs/formats/melonds.md and docs/hardware/geometry.md."""

import struct

import sample_scene as sample
from sample_scene import Vertex, words

# The size of GP3D, and where it has the bank being filled, the vertices and the polygons; the size of a vertex.
OLD, NEW = (1466288, 7337, 7361, 695489, 56), (1572848, 7369, 7393, 793825, 64)
SHOWN_COUNT = 1564417


def put(section, at, data):
    section[at : at + len(data)] = data


def crossing(outside, inside):
    """With the right plane. The scene's clipped polygon has one colour, and no texture."""
    m = outside.clip[3] - outside.clip[0]
    divisor = m - (inside.clip[3] - inside.clip[0])
    _, y, z, w = (o + int((i - o) * m / divisor) for o, i in zip(outside.clip, inside.clip))
    return Vertex((w, y, z, w), outside.colour, outside.texcoord)


def clipped(corners):
    left = []
    for this, following in zip(corners, corners[1:] + corners[:1]):
        is_out, next_is_out = (each.clip[0] > each.clip[3] for each in (this, following))
        left += [] if is_out else [this]
        if is_out != next_is_out:
            left.append(crossing(this, following) if is_out else crossing(following, this))
    return left


def on_screen(vertex, fraction_bits=0):
    x, y, _, w = vertex.clip
    return ((w + x) * 256 << fraction_bits) // (2 * w), ((w - y) * 192 << fraction_bits) // (2 * w)


def vertex_record(vertex):
    fine, wide = [4096 * c + 4095 for c in vertex.colour], [c and 16 * c + 15 for c in vertex.colour]
    return words(
        *vertex.clip, *fine, sample.pair(*vertex.texcoord), 0, *on_screen(vertex), *wide, *on_screen(vertex, 4)
    )


def polygon_record(primitive, corners, indices, has_w_depth):
    def ten(values):
        return words(*values).ljust(40, b"\xee")

    ws, points = [each.clip[3] for each in corners], [on_screen(each) for each in corners]
    bits = -(-max(ws).bit_length() // 4) * 4
    depths = ws if has_w_depth else [32767 * (each.clip[2] + w) // (2 * w) * 512 for each, w in zip(corners, ws)]
    top, bottom = (pick(range(len(points)), key=lambda i: points[i][::-1]) for pick in (min, max))
    (ax, ay), (bx, by), (cx, cy) = points[:3]
    is_front, is_translucent = (bx - ax) * (cy - ay) <= (by - ay) * (cx - ax), primitive.attributes >> 16 & 31 != 31
    key = is_translucent << 16 | points[bottom][1] << 8 | points[top][1]
    record = ten(indices) + words(len(corners)) + ten(depths) + ten(w << 16 >> bits for w in ws)
    record += words(has_w_depth, primitive.attributes, primitive.texture, primitive.palette, is_front, is_translucent)
    return record + words(
        0, 0, 0, top, bottom, points[top][1], points[bottom][1], points[top][0], points[bottom][0], key
    )


def stored(scene):
    """Vertex RAM, and each polygon's primitive and indices into that. Strips share their vertices."""
    vertices, polygons = [], []
    for primitive in scene.primitives:
        places = {}
        for polygon in primitive.polygons():
            corners = clipped([primitive.vertices[i] for i in polygon])
            names = polygon if len(corners) == len(polygon) else [("clipped", i) for i in range(len(corners))]
            for name, corner in zip(names, corners):
                if name not in places:
                    places[name] = len(vertices)
                    vertices.append(corner)
            polygons.append((primitive, [places[name] for name in names]))
    return vertices, polygons


def fill_bank(section, scene, bank, is_old):
    """Returns the polygons' sort keys."""
    _, _, vertices_at, polygons_at, vertex_size = OLD if is_old else NEW
    vertices, polygons = stored(scene)
    put(section, vertices_at + 6144 * bank * vertex_size, b"".join(vertex_record(v)[:vertex_size] for v in vertices))
    keys = []
    for number, (primitive, indices) in enumerate(polygons):
        saved = [(6144 * bank + index) // (64 if is_old else 1) for index in indices]
        record = polygon_record(primitive, [vertices[i] for i in indices], saved, scene.swap >> 1)
        put(section, polygons_at + (2048 * bank + number) * 188, record)
        keys.append(int.from_bytes(record[184:], "little"))
    return [min(key, 0x10000) for key in keys] if scene.swap & 1 else keys


def engine_section(scene, is_old, bank, older):
    """`older` is a scene that the same bank held before, or None."""
    size, filling_at, *_ = OLD if is_old else NEW
    section = bytearray(size)
    fog = words(sample.FOG_COLOR, sample.FOG_OFFSET * 512, sample.DISP3DCNT >> 8 & 15)
    fog += sample.FOG_TABLE[:1] + sample.FOG_TABLE + sample.FOG_TABLE[-1:]
    latched = words(sample.DISP3DCNT) + bytes([sample.ALPHA_REF]) + sample.TOON_TABLE + sample.EDGE_COLOURS + fog
    put(section, 2262, latched + words(sample.CLEAR_COLOR, sample.CLEAR_DEPTH))
    put(section, 2559, words(*sample.PROJECTION))
    put(section, 7051, words(0, 191, 255, 0, 256, 192))
    put(section, filling_at, words(1 - bank, 0, 0, 0, 0, scene.swap))
    if older:
        fill_bank(section, older, bank, is_old)
    keys = fill_bank(section, scene, bank, is_old)
    if not is_old:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        put(section, SHOWN_COUNT, words(len(keys), *(2048 * bank + number for number in order)))
    return section


def sections(scene, major=12, bank=1, older=None):
    video = bytes(4668 if major >= 14 else 4112) + scene.vram() + scene.vramcnt + bytes(357)
    engine = engine_section(scene, major == 9, bank, older)
    return {b"NDSG": bytes(4) + sample.main_ram(), b"DMA0": bytes(40), b"GPUG": video, b"GP3D": engine}


def assemble(parts, major=12, minor=1):
    body = b"".join(tag + words(16 + len(payload), 0, 0) + payload for tag, payload in parts.items())
    return b"MELN" + struct.pack("<HHII", major, minor, 16 + len(body), 0) + body


def state(scene, major=12, minor=1, **options):
    return assemble(sections(scene, major, **options), major, minor)
