"""The first inputs of the fuzz targets `containers`, `lz`, `palettes` and `trace_textures`."""

import gxtrace
from samples import SWAP, triangle, upload
from samples import FORMATS, Texture, all_formats, lz, mdl0, narc, nitro, noise, nsbtx, palette_files, tex0


def containers() -> list[bytes]:
    one, palette = noise("a", "pal16", 8)
    twins = [one, Texture("A", "pal16", 8, 8, one.texels), Texture("a.1", "pal4", 8, 8, bytes(16))]
    model, block = mdl0([("a", "p"), ("a", "q")]), tex0(twins, {"p": palette, "q": palette, "a": palette[:8]})
    plain = [all_formats(8), nitro(model, block)]
    plain += [nsbtx([made[0]], {"p": made[1]}) for made in (noise("t", name, 8) for name in FORMATS)]
    archive = narc([nitro(model), lz(nitro(block), 0x11), b"text", nitro(block)])
    return plain + [archive, lz(archive), lz(plain[1], 0x11), b"LZ77" + lz(plain[2])]


def packed() -> list[bytes]:
    """Each length of copy, in each form."""
    lz10 = b"\x10\x28\0\0\x30ab\xf0\x01\x00\x03"
    lz11 = b"\x11\x00\x02\0\x38ab\x20\x01\x01\x00\x01\x10\x10\x00\x01"
    return [lz10 + bytes(32), b"LZ77" + lz10 + bytes(32), lz11, lz(all_formats(8)), bytes(600)]


def palettes() -> list[bytes]:
    """Each kind, with a last byte for the file's name."""
    files = palette_files([0x7C00, 0x001F, 0x4210, 0x03E0], lambda value: 8 * value + 4)
    texts = [b"\xff\xfe" + files["p.pal"].decode().encode("utf-16-le"), b"\xef\xbb\xbf" + files["p.gpl"]]
    return [data + bytes([number]) for number, data in enumerate([*files.values(), *texts])]


def traces() -> list[bytes]:
    """Each format, uploaded twice or never, beside a texture that shares some of its bytes."""
    made = []
    for one, palette in (noise("t", name, 8) for name in FORMATS):
        uploads = [upload(b"TEXM", 0, one.texels), upload(b"TEXM", 0x20000, one.indices), upload(b"PALM", 0, palette)]
        frame = [triangle(one), triangle(Texture("", "pal4", 8, 8, b""), 8, 1), SWAP, (b"VBLK", b"")]
        made += [gxtrace.encode((uploads + frame) * 2), gxtrace.encode(frame)]
    return made
