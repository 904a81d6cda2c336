#!/usr/bin/env python3
"""Counts instructions per frame under QEMU: the simde back end as NEON, against sse4.1. For an x86-64 machine with
gcc-aarch64-linux-gnu and qemu-user."""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

from programs import FIXTURES, ROOT, count_frames, gxtrace, output_of

TARGETS = {"x86_64": ("gcc", "sse4.1"), "aarch64": ("aarch64-linux-gnu-gcc", "simde")}
EXPECTATIONS = (b"READ", b"SIGS", b"PIXL", b"FCRC", b"CAPT", b"SPAN")


def count(folder: Path, target: str, records: list[gxtrace.Record]) -> int:
    command = [f"qemu-{target}", "-plugin", f"{folder}/count.so", f"{folder}/{target}/runner", TARGETS[target][1], "-"]
    return int(subprocess.run(command, input=gxtrace.encode(records), capture_output=True, check=True).stderr)


def per_frame(folder: Path, target: str, trace: Path) -> float:
    """Starting up and reading are taken off, by a run in which every record is one to skip."""
    inputs = [(tag, body) for tag, body in gxtrace.read(trace) if tag not in EXPECTATIONS]
    skipped = [(tag.lower(), body) for tag, body in inputs]
    return (count(folder, target, inputs) - count(folder, target, skipped)) / count_frames(trace)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("traces", type=Path, nargs="*", help="by default, the project's own scenes")
    traces = parser.parse_args().traces or sorted(FIXTURES.glob("*.zst"))

    with tempfile.TemporaryDirectory() as name:
        folder, ratios = Path(name), []
        output_of("gcc", "-O2", "-shared", "-fPIC", ROOT / "bench" / "qemu_count.c", "-o", folder / "count.so")
        for target, (compiler, _) in TARGETS.items():
            output_of(ROOT / "scripts" / "build-portable", folder / target, compiler, "-static")
        print("| trace | `sse4.1` | NEON | ratio |\n|---|--:|--:|--:|")
        for trace in traces:
            sse, neon = (per_frame(folder, target, trace) for target in TARGETS)
            ratios.append(neon / sse)
            print(f"| {trace.name.split('.')[0]} | {sse:,.0f} | {neon:,.0f} | {ratios[-1]:.2f} |", flush=True)
        print(f"| **geometric mean** | | | {geometric_mean(ratios):.2f} |")


if __name__ == "__main__":
    main()
