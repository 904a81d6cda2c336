#!/usr/bin/env python3
"""Times this machine on the scenes in bench/traces, and prints its row for the table in docs/performance.md. It needs
only a C compiler, SIMDe and zstd, so that it suits a small board."""

import argparse
import platform
import re
import sys
from pathlib import Path
from statistics import geometric_mean

import builds
from builds import THIS_TREE
from programs import output_of


def device_name() -> str:
    """A board gives its name in the device tree, and a PC its processor's."""
    board, processors = Path("/proc/device-tree/model"), Path("/proc/cpuinfo")
    if board.exists():
        return board.read_text().rstrip("\0\n")
    name = re.search(r"model name\s*: (.*)", processors.read_text() if processors.exists() else "")
    return name[1] if name else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="cc", help="with any flags (default: cc)")
    parser.add_argument("--rounds", type=int, default=3, help="of two passes through each scene (default: 3)")
    options = parser.parse_args()

    print("Compiling, and then timing six scenes. A small board takes a few minutes.", file=sys.stderr)
    scenes = [
        (path, row)
        for path, row in builds.baseline_traces(builds.BENCH)
        if row["set"] == "speed" and row["trace"].startswith("bench/")
    ]
    runners = [builds.native(THIS_TREE, "best", timed, options.compiler) for timed in (True, False)]
    backend = runners[0].run(builds.inputs_of(scenes[0][0]), "mark", "0").stderr.decode().strip()
    times = [[sum(parts) for parts in builds.take_turns(runners, path, options.rounds)] for path, _ in scenes]
    timed, untimed = map(geometric_mean, zip(*times))
    yardstick = builds.read_yardstick()
    melonds = geometric_mean(float(row["melonds_us"]) * yardstick / float(row["yardstick_us"]) for _, row in scenes)
    compiler = re.sub(r" \(.*\)", "", output_of(*options.compiler.split(), "--version").splitlines()[0])

    print("| device | compiler | back end | timed, µs | untimed, µs | times melonDS |\n|---|---|---|--:|--:|--:|")
    print(f"| {device_name()} | {compiler} | `{backend}` | {timed:.0f} | {untimed:.0f} | {melonds / timed:.1f} |")


if __name__ == "__main__":
    main()
