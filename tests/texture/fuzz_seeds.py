"""The seeds of the fuzz targets `containers`, `lz`, `packing`, `palettes`, `patches`, `roms` and `trace_textures`."""

import struct

import gxtrace
from rom_samples import ARM9_ADDRESS, MARKS, Overlay, blz, bps, huffman, rom, run_length
from samples import SWAP, triangle, upload
from samples import FORMATS, Texture, all_formats, lz, mdl0, narc, nitro, noise, nsbtx, palette_files, tex0


def containers() -> list[bytes]:
    one, palette = noise("a", "pal16", 8)
    twins = [one, Texture("A", "pal16", 8, 8, one.texels), Texture("a.1", "pal4", 8, 8, bytes(16))]
    model, block = mdl0([("a", "p"), ("a", "q")]), tex0(twins, {"p": palette, "q": palette, "a": palette[:8]})
    plain = [all_formats(8), nitro(model, block)]
    plain += [nsbtx([made[0]], {"p": made[1]}) for made in (noise("t", name, 8) for name in FORMATS)]
    archive = narc([nitro(model), lz(nitro(block), 0x11), b"text", nitro(block)])
    hidden = [b"head" + plain[2] + lz(plain[3]), b"head" + huffman(plain[4]), run_length(narc([b"odd" + plain[5]]))]
    return plain + hidden + [archive, lz(archive), lz(plain[1], 0x11), b"LZ77" + lz(plain[2])]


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


def other_packings() -> list[bytes]:
    data = bytes(64) + all_formats(8)[:100]
    return [huffman(data), run_length(data), b"\x30\x20\0\0\xff\x07", blz(bytes(200) + data), bytes(range(256)) * 2]


def roms() -> list[bytes]:
    """Each ends with the bytes that choose the edits."""
    one, palette = noise("t", "pal16", 8)
    model, textures = nitro(mdl0([("t", "p")])), nsbtx([one, one], {"p": palette})
    files = {"a": textures, "d/b": narc([lz(textures), model]), "d/e/c": b"head" + huffman(textures), "d/e/f": b"raw!"}
    overlays = (Overlay(blz(bytes(200) + textures), True), Overlay(b"code" + run_length(textures)))
    short_arm9 = bytearray(blz(bytes(400) + textures, 0x100))
    short_arm9[0x14:0x24] = struct.pack("<I4x", ARM9_ADDRESS + len(short_arm9)) + MARKS
    made = [rom(files, alignment=4), rom({"a": lz(textures)}, overlays=overlays, alignment=16)]
    made += [rom({"a": textures}, bytes(short_arm9), alignment=64) + b"ac" + bytes(0x86), rom({}, one.texels + palette)]
    return [image + bytes(range(k, k + 4)) for image in made for k in range(3)]


def patches() -> list[bytes]:
    """For the source that the target has, with each kind of action."""
    return [bps(b"ABCDEFGH", b"ABxxxxGHCD", bytes.fromhex("84 81 78 8B 84 86 8C 86 8D")), bytes(range(200)) * 2]
