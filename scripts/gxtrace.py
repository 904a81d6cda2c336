"""Whole .gxtrace files as lists of records (docs/trace-format.md), for scripts and tests. It validates nothing."""

import struct
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

HEADER = b"GXTR" + struct.pack("<I", 1)
Record = tuple[bytes, bytes]


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def encode(records: Iterable[Record]) -> bytes:
    return HEADER + b"".join(tag + struct.pack("<I", len(body)) + body + bytes(-len(body) % 4) for tag, body in records)


def decode(data: bytes) -> Iterator[Record]:
    at = len(HEADER)
    while at < len(data):
        tag, size = struct.unpack_from("<4sI", data, at)
        yield tag, data[at + 8 : at + 8 + size]
        at += 8 + size + -size % 4


def compress(data: bytes, level: int = 3) -> bytes:
    command = ["zstd", "-c", f"-{level}", f"--stream-size={len(data)}"]
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def read(path: Path) -> Iterator[Record]:
    """The records of a plain or compressed file."""
    return decode(subprocess.run(["zstd", "-dcf", "--", path], stdout=subprocess.PIPE, check=True).stdout)
