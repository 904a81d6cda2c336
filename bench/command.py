#!/usr/bin/env python3
"""Times the ds3d command as its users run it, by the least CPU time of several runs: what `render --raw` adds to the
engine's time, `render` to PNG files, and with --all every subcommand on a short and a long trace."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import builds
from programs import ROOT, count_frames, gxtrace, output_of

Arguments = list[str | Path]

DS3D = ROOT / "build" / "ds3d"
QUICK_RUNS = 5  # of --time and --raw in a round: they are short, and their difference is small
MOST_TRIES = 10

# `assemble` reads what `text` writes, and `texture replace` puts back the first picture that `texture export` writes.
SUBCOMMANDS = [
    "check TRACE",
    "render TRACE -o OUT.png",
    "render TRACE --raw",
    "inspect TRACE --frame LAST",
    "inspect TRACE --frame LAST --json",
    "lint TRACE",
    "cut TRACE --frame LAST",
    "cut TRACE --count ALL",
    "text TRACE",
    "assemble TEXT",
    "restamp TRACE -o OUT.zst",
    "gltf TRACE --frame LAST -o OUT.glb",
    "view TRACE -o OUT.html",
    "texture list TRACE",
    "texture export TRACE -o OUT",
    "texture replace TRACE NAME PICTURE -o OUT.zst",
]


def run(command: Arguments) -> tuple[float, str]:
    """CPU seconds, the kernel's included, and standard error. Status 1 is a finding of `check` or `lint`."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        messages = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))}: {messages}")
    return usage.ru_utime + usage.ru_stime, messages


def peak_kilobytes(command: Arguments) -> int:
    """By GNU time, because the peak of a child of this process would be at least Python's own."""
    return int(run(["time", "--format=%M", *command])[1].split()[-1])


def command_of(revision: str) -> Path:
    source = builds.source_of(revision)
    if not (source / "build").exists():
        output_of("meson", "setup", source / "build", source, "-Dtests=disabled", "-Dbenchmarks=disabled")
    output_of("ninja", "-C", source / "build", "ds3d")
    return source / "build" / "ds3d"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(name: str, *figures: str) -> None:
    print_row(name, *figures)
    print("|---|" + "--:|" * len(figures))


class Render(NamedTuple):
    """For one frame: four times in microseconds, and the size of its file."""

    engine: float
    raw_of_plain: float
    raw: float
    png: float
    png_bytes: float


def time_engine(program: Path, trace: Path) -> tuple[float, int]:
    """Microseconds a frame, and the frames. `--time` goes by the wall clock, so a run that waited for a core would
    flatter the command. Such a run is made again."""
    for _ in range(MOST_TRIES):
        start = time.monotonic()
        seconds, report = run([program, "render", trace, "--time"])
        if time.monotonic() - start < 1.05 * seconds + 0.002:
            break
    else:
        print(f"{trace.name}: the machine is busy, so the engine's time may be too high", file=sys.stderr)
    ((milliseconds, frames),) = re.findall(r"([\d.]+) ms per frame over (\d+)", report)
    return 1e3 * float(milliseconds), int(frames)


def time_render(program: Path, trace: Path) -> Render:
    engine, raw_of_plain, raw = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        (plain := Path(folder) / builds.name_of(trace)).write_bytes(gxtrace.encode(gxtrace.read(trace)))
        for _ in range(QUICK_RUNS):
            microseconds, frames = time_engine(program, plain)
            engine.append(microseconds)
            raw_of_plain.append(run([program, "render", plain, "--raw"])[0])
            raw.append(run([program, "render", trace, "--raw"])[0])
        png = run([program, "render", trace, "-o", f"{folder}/%d.png"])[0]
        size = sum(file.stat().st_size for file in Path(folder).glob("*.png"))
    totals = 1e6 * min(raw_of_plain), 1e6 * min(raw), 1e6 * png, size
    return Render(min(engine), *(total / frames for total in totals))


def print_render_row(name: str, figures: Render) -> None:
    added = (f"{raw / figures.engine - 1:.1%}" for raw in (figures.raw_of_plain, figures.raw))
    print_row(name, f"{figures.engine:.0f}", *added, f"{figures.png:.0f}", f"{figures.png_bytes:.0f}")


def combine(how: Callable[[Iterable[float]], float], tables: list[list[Render]]) -> list[Render]:
    """Makes one figure of those that have the same place in each table."""
    return [Render(*map(how, zip(*rows))) for rows in zip(*tables)]


def print_render(traces: list[Path], rounds: int, against: str | None) -> None:
    programs = [DS3D, command_of(against)] if against else [DS3D]
    print_heading("trace", "engine, µs", "`--raw` adds, plain", "compressed", "to PNG, µs", "bytes of PNG")
    least = []
    for trace in traces:
        least.append(combine(min, [[time_render(program, trace) for program in programs] for _ in range(rounds)]))
        print_render_row(builds.name_of(trace), least[-1][0])
    own, *others = combine(geometric_mean, least)
    print_render_row("**geometric mean**", own)
    for other in others:
        print_render_row(f"the same of {against}", other)
        print_row(f"whole time or size, times {against}'s", *(f"{new / old:.3f}" for new, old in zip(own, other)))


def write_repeated(trace: Path, times: int, path: Path) -> None:
    """Streams the records to the compressor, so that only one copy of them is ever held."""
    records = gxtrace.encode(gxtrace.read(trace))[len(gxtrace.HEADER) :]
    with subprocess.Popen(["zstd", "-q", "-o", path], stdin=subprocess.PIPE) as zstd:
        assert zstd.stdin
        zstd.stdin.writelines([gxtrace.HEADER, *[records] * times])


def prepare_operands(trace: Path, times: int, folder: Path) -> dict[str, str | Path]:
    """What the capitals in SUBCOMMANDS stand for, with a trace that is played `times` over."""
    repeated, text, frames = folder / "trace.gxtrace.zst", folder / "trace.txt", times * count_frames(trace)
    write_repeated(trace, times, repeated)
    run([DS3D, "text", repeated, "-o", text])
    run([DS3D, "texture", "export", repeated, "-o", folder / "pictures"])
    picture = min(folder.glob("pictures/*.png"), default=None)
    texture: dict[str, str | Path] = {"NAME": picture.stem, "PICTURE": picture} if picture else {}
    return {"TRACE": repeated, "TEXT": text, "ALL": str(frames), "LAST": str(frames - 1), **texture}


def time_subcommand(template: str, operands: dict[str, str | Path], rounds: int) -> str:
    """Two cells: the least CPU milliseconds, and the peak MiB."""
    if "PICTURE" in template and "PICTURE" not in operands:
        return " | "
    with tempfile.TemporaryDirectory() as folder:
        words = template.replace("OUT", "{}").split()
        commands: list[Arguments] = [
            [DS3D, *(operands.get(word, word.format(f"{folder}/{number}")) for word in words)]
            for number in range(rounds + 1)
        ]
        kilobytes = peak_kilobytes(commands.pop())
        return f"{1e3 * min(run(command)[0] for command in commands):.0f} | {kilobytes / 1024:.0f}"


def print_subcommands(trace: Path, times: int, rounds: int) -> None:
    frames = count_frames(trace)
    print()
    print_heading(builds.name_of(trace), f"{frames} frames, ms", "MiB", f"{times * frames} frames, ms", "MiB")
    with tempfile.TemporaryDirectory() as short, tempfile.TemporaryDirectory() as long:
        both = prepare_operands(trace, 1, Path(short)), prepare_operands(trace, times, Path(long))
        for template in SUBCOMMANDS:
            print_row(f"`{template}`", *(time_subcommand(template, operands, rounds) for operands in both))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    builds.add_trace_options(parser)
    parser.add_argument("--against", metavar="REVISION", help="take turns with this revision's command")
    parser.add_argument("--all", action="store_true", help="time every subcommand too, on the first trace")
    parser.add_argument("--times", type=int, default=10, help="the long trace is that one so many times over")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    traces = builds.chosen_traces(options)
    print_render(traces, options.rounds, options.against)
    if options.all:
        print_subcommands(traces[0], options.times, options.rounds)


if __name__ == "__main__":
    main()
