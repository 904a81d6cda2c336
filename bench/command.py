#!/usr/bin/env python3
"""Times the ds3d command as its users run it, by the least CPU time of several runs: what `render --raw` adds to the
engine's time, `render` to PNG files, and with --all every subcommand on a short and a long trace."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import builds
from programs import ROOT, count_frames, gxtrace, output_of

Arguments = list[str | Path]

DS3D = ROOT / "build" / "ds3d"
QUICK_RUNS = 5  # of --time and --raw in a round: they are short, and their difference is small

# `assemble` reads what `text` wrote.
SUBCOMMANDS = [
    "check TRACE",
    "render TRACE -o OUT.png",
    "render TRACE --raw",
    "inspect TRACE --frame LAST",
    "inspect TRACE --frame LAST --json",
    "lint TRACE",
    "cut TRACE --frame LAST -o OUT.gxtrace",
    "text TRACE -o OUT.txt",
    "assemble OUT.txt -o OUT.gxtrace",
    "restamp TRACE -o OUT.gxtrace.zst",
    "gltf TRACE --frame LAST -o OUT.glb",
    "view TRACE -o OUT.html",
    "texture list TRACE",
    "texture export TRACE -o OUT",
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
    """For one frame: three times in microseconds, and the size of its file."""

    engine: float
    raw: float
    png: float
    png_bytes: float


def time_render(program: Path, trace: Path) -> Render:
    render: Arguments = [program, "render", trace]
    engine, raw = [], []
    for _ in range(QUICK_RUNS):
        ((milliseconds, count),) = re.findall(r"([\d.]+) ms per frame over (\d+)", run([*render, "--time"])[1])
        engine.append(1e3 * float(milliseconds))
        raw.append(1e6 * run([*render, "--raw"])[0])
    with tempfile.TemporaryDirectory() as folder:
        png = 1e6 * run([*render, "-o", f"{folder}/%d.png"])[0]
        size = sum(file.stat().st_size for file in Path(folder).iterdir())
    return Render(min(engine), min(raw) / int(count), png / int(count), size / int(count))


def print_render_row(name: str, own: Render, other: Render | None = None) -> None:
    cells = [f"{own.engine:.0f}", f"{own.raw:.0f}", f"{own.raw / own.engine - 1:.1%}"]
    cells += [f"{own.png:.0f}", f"{own.png_bytes:.0f}"]
    if other:
        cells += [f"{other.raw / other.engine - 1:.1%}", f"{own.raw / other.raw:.2f}"]
        cells += [f"{own.png / other.png:.3f}", f"{own.png_bytes / other.png_bytes:.2f}"]
    print_row(name, *cells)


def combine(how: Callable[[Iterable[float]], float], tables: list[list[Render]]) -> list[Render]:
    """Makes one figure of those that have the same place in each table."""
    return [Render(*map(how, zip(*rows))) for rows in zip(*tables)]


def print_render(traces: list[Path], rounds: int, against: str | None) -> None:
    programs, headings = [DS3D], ["engine, µs", "`--raw`, µs", "it adds", "to PNG, µs", "bytes of PNG"]
    if against:
        programs.append(command_of(against))
        headings += [f"{against} adds", *(f"{what}, times {against}" for what in ("`--raw`", "to PNG", "bytes"))]
    print_heading("trace", *headings)
    least = []
    for trace in traces:
        least.append(combine(min, [[time_render(program, trace) for program in programs] for _ in range(rounds)]))
        print_render_row(builds.name_of(trace), *least[-1])
    print_render_row("**geometric mean**", *combine(geometric_mean, least))


def write_repeated(trace: Path, times: int, path: Path) -> None:
    """Streams the records to the compressor, so that only one copy of them is ever held."""
    records = gxtrace.encode(gxtrace.read(trace))[len(gxtrace.HEADER) :]
    with subprocess.Popen(["zstd", "-q", "-o", path], stdin=subprocess.PIPE) as zstd:
        assert zstd.stdin
        zstd.stdin.writelines([gxtrace.HEADER, *[records] * times])


def time_subcommands(trace: Path, times: int, rounds: int) -> Iterator[tuple[float, int]]:
    """The least CPU seconds of each of SUBCOMMANDS, and its peak kilobytes, on a trace that is played `times` over."""
    with tempfile.TemporaryDirectory() as folder:
        out, repeated = Path(folder) / "out", Path(folder) / "trace.gxtrace.zst"
        write_repeated(trace, times, repeated)
        names = {"TRACE": str(repeated), "LAST": str(times * count_frames(trace) - 1)}
        for template in SUBCOMMANDS:
            command: Arguments = [DS3D, *(names.get(word, word.replace("OUT", str(out))) for word in template.split())]
            kilobytes, seconds = peak_kilobytes(command), []
            for _ in range(rounds):
                shutil.rmtree(out, ignore_errors=True)
                seconds.append(run(command)[0])
            yield min(seconds), kilobytes


def print_subcommands(trace: Path, times: int, rounds: int) -> None:
    frames = count_frames(trace)
    print()
    print_heading(builds.name_of(trace), f"{frames} frames, ms", "MiB", f"{times * frames} frames, ms", "MiB")
    for template, *both in zip(SUBCOMMANDS, time_subcommands(trace, 1, rounds), time_subcommands(trace, times, rounds)):
        print_row(f"`{template}`", *(f"{1e3 * seconds:.0f} | {kilobytes / 1024:.0f}" for seconds, kilobytes in both))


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
