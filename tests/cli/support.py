"""Runs the ds3d command, named by $DS3D, on small traces made for the purpose."""

import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import gxtrace
from gxtrace import words

DS3D = os.path.abspath(os.environ["DS3D"])
FIXTURES = Path(__file__).resolve().parent.parent / "traces"
RACER = FIXTURES / "bench" / "racer.gxtrace.zst"
PIXELS = 256 * 192
VBLK = (b"VBLK", b"")

# As CLEAR_COLOR, and as the pixel that it gives.
RED, GREEN, CLEAR_BLUE = (0x1F001F, 0x1F00003F), (0x1F03E0, 0x1F003F00), (0x007C00, 0x003F0000)


def frame(colour):
    return [(b"WRIT", words(0x44000350, colour[0])), VBLK]


def picture(colour):
    return words(colour[1]) * PIXELS


def crc(colour):
    return (b"FCRC", words(zlib.crc32(picture(colour))))


def unfilter(kind, row, above, channels):
    for i in range(len(row)):
        left, corner = (row[i - channels], above[i - channels]) if i >= channels else (0, 0)
        paeth = min((left, above[i], corner), key=lambda near: abs(left + above[i] - corner - near))
        row[i] = (row[i] + (0, left, above[i], (left + above[i]) // 2, paeth)[kind]) & 255
    return row


def chunks_of(path):
    data, at, chunks = Path(path).read_bytes(), 8, {}
    while at < len(data):
        size, tag = struct.unpack_from(">I4s", data, at)
        chunks[tag] = chunks.get(tag, b"") + data[at + 8 : at + 8 + size]
        at += 12 + size
    return chunks


def png(width, height, rows=b""):
    def chunk(tag, body):
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def read_png(path, channels=4):
    """The rows of an 8-bit RGBA or RGB file, as lists of pixels."""
    chunks = chunks_of(path)
    width, height, depth, colour_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    assert (depth, colour_type) == (8, {3: 2, 4: 6}[channels]) and b"IEND" in chunks
    filtered, stride = zlib.decompress(chunks[b"IDAT"]), 1 + channels * width
    rows, row = [], bytes(channels * width)
    for start in range(0, height * stride, stride):
        row = unfilter(filtered[start], bytearray(filtered[start + 1 : start + stride]), row, channels)
        rows.append(list(struct.iter_unpack(f"{channels}B", row)))
    return rows


class CommandTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def trace(self, records, name="t.gxtrace"):
        Path(name).write_bytes(gxtrace.encode(records))
        return name

    def ds3d(self, *arguments, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 60, **options}
        result = subprocess.run([DS3D, *arguments], **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def lines(self, *arguments, **options):
        return self.ds3d(*arguments, **options).stdout.decode().splitlines()

    def refused(self, message, *arguments, **options):
        result = self.ds3d(*arguments, status=2, **options)
        self.assertIn(message, result.stderr.decode())
        return result

    def assert_files(self, *names):
        self.assertEqual(sorted(os.listdir()), sorted(names))
