#!/usr/bin/env python3
"""Writes tests/traces from the full synthetic traces: no PIXL records, and the bench scenes cut short."""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path

import gxtrace

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "traces"
MOST_FRAMES = {"features": None, "bench": 10}


def shorten(records: Iterable[gxtrace.Record], most_frames: int | None) -> Iterator[gxtrace.Record]:
    frames = 0
    for tag, body in records:
        if frames == most_frames and tag not in (b"PIXL", b"FCRC"):
            return
        frames += tag == b"VBLK"
        if tag != b"PIXL":
            yield tag, body


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", type=Path, help="the folder that holds features/ and bench/")
    source = parser.parse_args().traces
    for group, most_frames in MOST_FRAMES.items():
        (FIXTURES / group).mkdir(parents=True, exist_ok=True)
        for path in sorted((source / group).glob("*.gxtrace.zst")):
            data = gxtrace.encode(shorten(gxtrace.read(path), most_frames))
            (FIXTURES / group / path.name).write_bytes(gxtrace.compress(data, 19))


if __name__ == "__main__":
    main()
