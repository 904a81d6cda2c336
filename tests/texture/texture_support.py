"""What the tests of `ds3d texture` share."""

import struct
import zlib
from pathlib import Path

import samples
from support import CommandTest, chunks_of, read_png

CLEAR = (0, 0, 0, 0)
PINK = (255, 12, 255, 255)  # the console can show it: 31, 1, 31


def level(value):
    """How the console shows a 5-bit channel."""
    return round(255 * (2 * value + (value > 0)) / 63)


def look(colour):
    return (level(colour & 31), level(colour >> 5 & 31), level(colour >> 10 & 31), 255)


def read_indexed(path):
    """The palette, and the rows of indices. libpng filters no such row."""
    chunks = chunks_of(path)
    width, height, depth, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    assert kind == 3
    alphas = chunks.get(b"tRNS", b"").ljust(256, b"\xff")
    palette = [(*colour, alpha) for colour, alpha in zip(struct.iter_unpack("3B", chunks[b"PLTE"]), alphas)]
    data, stride = zlib.decompress(chunks[b"IDAT"]), 1 + width * depth // 8
    assert not any(data[::stride])
    places = [(1 + x * depth // 8, 8 - depth - x * depth % 8) for x in range(width)]
    return palette, [[data[y * stride + at] >> low & (1 << depth) - 1 for at, low in places] for y in range(height)]


def read_picture(path, hide=True):
    """Rows of RGBA pixels. Invisible ones are set to CLEAR if `hide` says so."""
    if chunks_of(path)[b"IHDR"][9] == 3:
        palette, indices = read_indexed(path)
        rows = [[palette[index] for index in row] for row in indices]
    else:
        rows = read_png(path)
    return [[pixel if pixel[3] or not hide else CLEAR for pixel in row] for row in rows]


def write_picture(rows, path="p.png", **options):
    Path(path).write_bytes(samples.png(rows, **options))
    return path


def write_indexed(palette, indices, path="p.png", alpha=True):
    extra = samples.chunk(b"PLTE", bytes(value for entry in palette for value in entry[:3]))
    if alpha and any(entry[3] < 255 for entry in palette):
        extra += samples.chunk(b"tRNS", bytes(entry[3] for entry in palette))
    return write_picture([[(index,) for index in row] for row in indices], path, kind=3, extra=extra)


def write_rgb(rows, path="p.png"):
    return write_picture([[pixel[:3] for pixel in row] for row in rows], path, kind=2)


def painted(rows, pixels):
    return [[pixels.get((x, y), pixel) for x, pixel in enumerate(row)] for y, row in enumerate(rows)]


def stripes(name, entries, side=8):
    """A 16-colour texture whose rows show these entries in turn."""
    texels = b"".join(bytes([17 * entries[y % len(entries)]]) * (side // 2) for y in range(side))
    return samples.Texture(name, "pal16", side, side, texels)


class TextureTest(CommandTest):
    def save(self, data, name="in"):
        Path(name).write_bytes(data)
        return name

    def exported(self, file, name, *options):
        self.ds3d("texture", "export", file, name, "-o", "pictures", *options)
        return read_picture(f"pictures/{name}.png")

    def exported_indexed(self, file, name, *options):
        self.exported(file, name, *options)
        return read_indexed(f"pictures/{name}.png")

    def names(self, file="in"):
        return [line.split()[0] for line in self.lines("texture", "list", file)[1:]]

    def put(self, name, picture, *options, **keywords):
        """Replaces a texture of "in" with a picture's file."""
        return self.ds3d("texture", "replace", "in", name, picture, "-o", "new", *options, **keywords)

    def assert_new(self, data):
        self.assertEqual(Path("new").read_bytes().hex(" ", 2), data.hex(" ", 2))

    def replace(self, name, rows, *options, file="in", **keywords):
        return self.ds3d("texture", "replace", file, name, write_picture(rows), "-o", "new", *options, **keywords)

    def replace_refused(self, message, name, rows, *options):
        self.assertIn(message, self.replace(name, rows, *options, status=2).stderr.decode())
        self.assertFalse(Path("new").exists())

    def changed_places(self):
        old, new = Path("in").read_bytes(), Path("new").read_bytes()
        self.assertEqual(len(old), len(new))
        return [at for at in range(len(old)) if old[at] != new[at]]
