#!/usr/bin/env python3
"""Times the ds3d command as its users run it, by the least CPU time of several runs: what `render --raw` adds to the
engine's time, `render` to PNG files, and with --all every subcommand on a short and a long trace."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean

import builds
from programs import FIXTURES, ROOT, count_frames, gxtrace, output_of

Arguments = list[str | Path]

SUBCOMMANDS = [
    "check TRACE",
    "render TRACE -o OUT.png",
    "render TRACE --raw",
    "inspect TRACE --frame LAST",
    "inspect TRACE --frame LAST --json",
    "lint TRACE",
    "cut TRACE --from LAST -o OUT.gxtrace",
    "text TRACE -o OUT.txt",
    "assemble OUT.txt -o OUT.gxtrace",
    "restamp TRACE -o OUT.gxtrace.zst",
    "gltf TRACE --frame LAST -o OUT.glb",
    "view TRACE -o OUT.html",
    "texture list TRACE",
    "texture export TRACE -o OUT",
]


def run(command: Arguments) -> tuple[float, int, str]:
    """CPU seconds, peak kilobytes and standard error. Status 1 is a finding of `check` or `lint`."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        messages = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))}: {messages}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss, messages


def command_of(revision: str) -> Path:
    source = builds.source_of(revision)
    if not (source / "build").exists():
        output_of("meson", "setup", source / "build", source, "-Dtests=disabled", "-Dbenchmarks=disabled")
    output_of("ninja", "-C", source / "build", "ds3d")
    return source / "build" / "ds3d"


def render_figures(program: Path, trace: Path, folder: Path) -> list[float]:
    """Microseconds a frame: the engine's own, with --raw, and to PNG files. Then those files' mean size."""
    frames, render = count_frames(trace), [program, "render", trace]
    engine = 1e3 * float(re.findall(r"([\d.]+) ms per frame", run([*render, "--time"])[2])[0])
    raw, png = run([*render, "--raw"])[0], run([*render, "-o", folder / "%d.png"])[0]
    size = sum(file.stat().st_size for file in folder.iterdir()) / frames
    for file in folder.iterdir():
        file.unlink()
    return [engine, 1e6 * raw / frames, 1e6 * png / frames, size]


def print_render(programs: dict[str, Path], traces: list[Path], rounds: int, folder: Path) -> None:
    print(
        "| build | trace | engine, µs | `--raw`, µs | to PNG, µs | bytes of PNG | `--raw` adds |\n|---|---|"
        + "--:|" * 5
    )
    rows: dict[str, dict[str, list[float]]] = {name: {} for name in programs}
    for trace in traces:
        runs = [[render_figures(program, trace, folder) for program in programs.values()] for _ in range(rounds)]
        for name, own in zip(programs, zip(*runs)):
            rows[name][builds.name_of(trace)] = [min(readings) for readings in zip(*own)]
    for name, table in rows.items():
        table["**geometric mean**"] = [geometric_mean(column) for column in zip(*table.values())]
        for trace_name, row in table.items():
            print(f"| {name} | {trace_name} |", *(f"{figure:.0f} |" for figure in row), f"{row[1] / row[0] - 1:.0%} |")


def print_subcommands(program: Path, rounds: int, folder: Path) -> None:
    """The long trace is the short one a hundred times over."""
    short, long = FIXTURES / "racer.gxtrace.zst", folder / "long.gxtrace.zst"
    long.write_bytes(gxtrace.compress(gxtrace.encode(list(gxtrace.read(short)) * 100)))
    print(
        f"\n| | {count_frames(short)} frames, ms | MB | {count_frames(long)} frames, ms | MB |\n|---|--:|--:|--:|--:|"
    )
    for template in SUBCOMMANDS:
        cells = []
        for trace in (short, long):
            words = template.replace("LAST", str(count_frames(trace) - 1)).split()
            out = str(folder / f"out-{builds.name_of(trace)}")
            command: Arguments = [program, *(trace if word == "TRACE" else word.replace("OUT", out) for word in words)]
            seconds, kilobytes, _ = min(run(command) for _ in range(rounds))
            shutil.rmtree(out, ignore_errors=True)
            cells.append(f"{1e3 * seconds:.0f} | {kilobytes / 1024:.0f}")
        print(f"| `{re.sub(r' (TRACE|OUT.txt)| -o OUT.*(?<!png)$', '', template)}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    builds.add_trace_options(parser)
    parser.add_argument("--against", metavar="REVISION", help="take turns with this revision's command")
    parser.add_argument("--all", action="store_true", help="time every subcommand too")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    programs = {builds.THIS_TREE: ROOT / "build" / "ds3d"}
    if options.against:
        programs[options.against] = command_of(options.against)
    with tempfile.TemporaryDirectory() as folder:
        print_render(programs, builds.chosen_traces(options), options.rounds, Path(folder))
        if options.all:
            print_subcommands(programs[builds.THIS_TREE], options.rounds, Path(folder))


if __name__ == "__main__":
    main()
