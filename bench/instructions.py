#!/usr/bin/env python3
"""Counts the engine's instructions per frame with callgrind, and fails if one has risen by more than 5%.

The baseline holds for one compiler. With another, or without a back end that it names, the status is 77: skipped.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from programs import FIXTURES, ROOT, count_frames, output_of

BASELINE = ROOT / "bench" / "instructions.json"
ALLOWED_RISE = 0.05
CASES = [(scene, backend) for scene in ("racer", "town", "particles", "sprites") for backend in ("avx2", "sse4.1")]
CASES += [("characters", "simde"), ("characters", "scalar")]


def count(ds3d: Path, scene: str, backend: str) -> int:
    trace = FIXTURES / f"{scene}.gxtrace.zst"
    with tempfile.NamedTemporaryFile("r") as profile:
        valgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={profile.name}"]
        engine_only = ["--toggle-collect=trace_player_apply", "--toggle-collect=trace_player_render"]
        render = [str(ds3d), "render", "--raw", "--backend", backend, str(trace)]
        subprocess.run(valgrind + engine_only + render, stdout=subprocess.DEVNULL, check=True)
        total = int(re.findall(r"^summary: (\d+)", profile.read(), re.MULTILINE)[0])
    if total == 0:
        sys.exit("instructions.py: callgrind saw no call of the trace player")
    return total // count_frames(trace)


def compiler_of(build: Path) -> str:
    """As it signed the engine, such as "GCC 12.2.0"."""
    comment = output_of("readelf", "--string-dump=.comment", build / "src" / "engine" / "libds3d_engine.a")
    return " ".join(re.findall(r"(GCC|clang).*? (\d+\.\d+\.\d+)(?:\s|$|-)", comment)[0])


def skip(reason: str) -> None:
    print(reason)
    sys.exit(77)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a meson build folder")
    parser.add_argument("--refresh", action="store_true", help=f"write the counts to {BASELINE.name} instead")
    options = parser.parse_args()

    output_of("ninja", "-C", options.build, "ds3d")
    ds3d, compiler = options.build.resolve() / "ds3d", compiler_of(options.build)
    if missing := {backend for _, backend in CASES} - set(output_of(ds3d, "backends").split()):
        skip(f"this machine lacks {', '.join(sorted(missing))}")
    if options.refresh:
        counts = {f"{scene}/{backend}": count(ds3d, scene, backend) for scene, backend in CASES}
        BASELINE.write_text(json.dumps({"compiler": compiler, "per_frame": counts}, indent=2) + "\n")
        return

    baseline = json.loads(BASELINE.read_text())
    if baseline["compiler"] != compiler:
        skip(f"the baseline is for {baseline['compiler']}, and this is {compiler}")
    changes = []
    for scene, backend in CASES:
        now = count(ds3d, scene, backend)
        changes.append(now / baseline["per_frame"][f"{scene}/{backend}"] - 1)
        print(f"{scene:12}{backend:8}{now:12,} {changes[-1]:+7.1%}")
    if max(changes) > ALLOWED_RISE:
        sys.exit(f"A rise of more than {ALLOWED_RISE:.0%}. If it is worth it, run bench/instructions.py --refresh.")


if __name__ == "__main__":
    main()
