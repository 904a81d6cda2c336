#!/usr/bin/env python3
"""Plants bugs in a copy of the engine, one at a time, and reports how long a target takes to find each.

Each run starts from the seeds alone. The copy is compiled once, with every bug behind a switch."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import seeds
import targets
from seeds import ROOT
from targets import WORK


class Bug(NamedTuple):
    name: str
    target: str
    file: str
    right: str
    wrong: str  # PLANTED is true while this bug is switched on


BUGS = [
    Bug(
        "Missing bound: the matrix stack's index",
        "commands",
        "geometry/matrices.h",
        "position_slots[level & 31]",
        "position_slots[PLANTED ? level : level & 31]",
    ),
    Bug(
        "Missing bound: polygon RAM takes a 2,049th polygon",
        "commands",
        "geometry/polygons.h",
        "ram->filling.polygon_count == DS3D_MAX_POLYGONS",
        "ram->filling.polygon_count == DS3D_MAX_POLYGONS + PLANTED",
    ),
    Bug(
        "Fast path: a burst into the FIFO forgets a push or pop",
        "commands",
        "fifo/bursts.h",
        "if (ds3di_is_push_or_pop(step.code))",
        "if (ds3di_is_push_or_pop(step.code) && !PLANTED)",
    ),
    Bug(
        "Left out of the state: the 1-dot depth",
        "backends",
        "state/sections.h",
        "ds3di_move_word(stream, &gx->one_dot_depth, 0x7FFF);",
        "if (!PLANTED) ds3di_move_word(stream, &gx->one_dot_depth, 0x7FFF);",
    ),
    Bug(
        "Unchecked in a state: a polygon's vertices",
        "states",
        "state/sections.h",
        "first + count > vertex_count",
        "(first + count > vertex_count && !PLANTED)",
    ),
    Bug(
        "Rounding in a vector kernel: modulation",
        "backends",
        "simd/operations.inc.h",
        "VSPLAT(0x07FF03FF)",
        "VSPLAT(PLANTED ? 0x07FF0380 : 0x07FF03FF)",
    ),
    Bug(
        "Stale cache: a change to 4x4 descriptors goes unseen",
        "backends",
        "render/texture/cache.h",
        "changed |= ds3di_refresh_descriptors(vram, param, since);",
        "changed |= ds3di_refresh_descriptors(vram, param, since) && !PLANTED;",
    ),
    Bug(
        "Bands: edge marking lacks the row above a band",
        "backends",
        "render/bands.h",
        "ds3di_max(row - ds3di_marking_reach(renderer), 0)",
        "ds3di_max(row - (PLANTED ? 0 : ds3di_marking_reach(renderer)), 0)",
    ),
    Bug(
        "Vector texel fetch: 4x4 blocks in slot 1 are not zero",
        "textures",
        "render/vector/texels.inc.h",
        "== 1 ? no_codes",
        "== 1 && !PLANTED ? no_codes",
    ),
    Bug(
        "Off by one: a host's polygon may end past its vertices",
        "frames",
        "base/frame.h",
        "first + count <= frame->vertex_count",
        "first + count <= frame->vertex_count + PLANTED",
    ),
]

SWITCH = """#include <stdlib.h>
static int planted;
__attribute__((constructor)) static void plant(void) { planted = atoi(getenv("DS3D_PLANTED")); }
"""


def planted_sources() -> dict[str, str]:
    texts = {"src/engine/ds3d.c": SWITCH + (ROOT / "src" / "engine" / "ds3d.c").read_text()}
    for number, bug in enumerate(BUGS, 1):
        name = f"src/engine/{bug.file}"
        text = texts.get(name) or (ROOT / name).read_text()
        if text.count(bug.right) != 1:
            sys.exit(f"{name} has changed: it must have `{bug.right}` exactly once")
        texts[name] = text.replace(bug.right, bug.wrong.replace("PLANTED", f"(planted == {number})"))
    return texts


def build_copy(jobs: int) -> Path:
    """Only files that differ are written, so that a second run compiles little."""
    copy, changed = WORK / "planted", planted_sources()
    shutil.copytree(ROOT, copy, ignore=lambda at, names: ignored(Path(at), names, changed), dirs_exist_ok=True)
    for name, text in changed.items():
        if not (copy / name).exists() or (copy / name).read_text() != text:
            (copy / name).write_text(text)
    targets.build(copy / "build", targets.SANITIZED, sorted({bug.target for bug in BUGS}), jobs, copy)
    return copy / "build"


def ignored(folder: Path, names: list[str], changed: dict[str, str]) -> list[str]:
    paths = {name: str((folder / name).relative_to(ROOT)) for name in names}
    return [name for name, path in paths.items() if path in changed or re.match(r"build|\.git$", path)]


def hunt(build: Path, number: int, minutes: float) -> bool:
    """A failure counts only if the same input passes with the bug switched off."""
    bug = BUGS[number - 1]
    program = targets.program(build, bug.target)
    os.environ["DS3D_PLANTED"] = str(number)
    with tempfile.TemporaryDirectory() as folder:
        corpus = targets.write_inputs(Path(folder), seeds.SEEDS[bug.target]())
        arguments = [*targets.flags(bug.target, build), "-seed=1", str(corpus)]
        outcome = targets.fuzz(program, arguments, build / f"bug-{number}.log", 60 * minutes)

    os.environ["DS3D_PLANTED"] = "0"
    if not outcome.finding:
        verdict = "NOT FOUND"
    elif subprocess.run([program, outcome.finding], capture_output=True).returncode != 0:
        verdict = f"ANOTHER FAULT: {outcome.finding}"
    else:
        verdict = ""
    print(
        f"| {bug.name} | `{bug.target}` | {outcome.runs:,} | {outcome.cpu_seconds:.1f} | {verdict}".strip(), flush=True
    )
    return not verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", type=int, metavar="N", help=f"1 to {len(BUGS)} (default: all)")
    parser.add_argument("--minutes", type=float, default=5, help="CPU time after which a bug counts as missed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="for the build")
    options = parser.parse_args()
    if any(not 1 <= number <= len(BUGS) for number in options.numbers):
        parser.error(f"the bugs are numbered 1 to {len(BUGS)}")

    build = build_copy(options.jobs)
    print("| bug | target | runs | CPU-seconds |\n|---|---|--:|--:|")
    return int(not all([hunt(build, number, options.minutes) for number in options.numbers or range(1, len(BUGS) + 1)]))


if __name__ == "__main__":
    sys.exit(main())
