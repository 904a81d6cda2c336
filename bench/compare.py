#!/usr/bin/env python3
"""Builds and runs the whole-frame benchmarks on the speed set, and prints them beside the other DS renderers.

The peers' times come from peer-baseline.csv, rescaled to this machine by yardstick.c. Mesa's llvmpipe is run here, if
the build found OSMesa, and with --wasm so is ds3d under node. The synthetic scenes are in bench/traces. The recordings
of real programs are not in the repository, and are left out unless --shared has them.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

import builds
import chart
from programs import ROOT, output_of

PEERS = {"melonDS": "melonds_us", "NooDS": "noods_us", "DeSmuME": "desmume_us"}
SCALES = (2, 3, 4)
FIGURES = ("real_time", "geometry_us", "rendering_us", "worst_us", "wall_us", "picture_error")
Figures = dict[str, float]


@dataclass
class Trace:
    name: str
    path: Path
    in_speed_set: bool
    baseline: dict[str, str]
    peers: dict[str, float] = field(default_factory=dict)  # microseconds a frame on this machine
    runs: dict[str, Figures] = field(default_factory=dict)  # by "BACKEND/VARIANT", or "llvmpipe"

    def ds3d(self, backend: str, figure: str = "real_time", threads: int = 1) -> float:
        return self.runs[f"{backend}/threads:{threads}"][figure]

    def timed(self, backend: str, figure: str = "real_time") -> float:
        return self.runs[f"{backend}/timed"][figure]


Column = tuple[str, str, Callable[[Trace], float]]  # heading, number format, value


def read_traces(shared: Path, only: str) -> list[Trace]:
    """The baseline's traces that match `only`, whether or not their files are here."""
    rows = [(path, row) for path, row in builds.baseline_traces(shared) if re.search(only, row["trace"])]
    return [Trace(builds.name_of(path), path, row["set"] == "speed", row) for path, row in rows]


def start_benchmarks(options: argparse.Namespace, traces: list[Trace], pattern: str) -> subprocess.Popen[str]:
    """The passes are interleaved, so that a busy moment cannot spoil all of one trace's."""
    command = [
        options.build / "bench" / "ds3d-bench",
        f"--benchmark_filter={pattern}",
        f"--benchmark_repetitions={options.passes}",
        "--benchmark_enable_random_interleaving=true",
        "--benchmark_format=json",
        "--passes=1",
        *(["--report-dirty"] if options.report_dirty else []),
        *(trace.path for trace in traces),
    ]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def collect(process: subprocess.Popen[str], traces: list[Trace], suffix: str = "") -> None:
    output = process.communicate()[0]
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "ds3d-bench")
    by_name = {trace.name: trace for trace in traces}
    for run in json.loads(output)["benchmarks"]:
        if run["run_type"] == "iteration":
            _, name, variant = run["name"].split("/iterations:")[0].split("/", 2)
            least = by_name[name].runs.setdefault(variant + suffix, {})
            for figure in filter(run.__contains__, FIGURES):
                least[figure] = min(run[figure], least.get(figure, run[figure]))


def measure(options: argparse.Namespace, traces: list[Trace], backends: list[str]) -> None:
    variants = [f"{backends[0]}/threads:1"] + [f"{backend}/timed" for backend in backends]
    variants += [f"{backends[0]}/threads:2"] if options.threads else []
    variants += [f"{backends[0]}/scale:{scale}" for scale in SCALES] if options.scales else []
    variants += [] if options.no_llvmpipe else ["llvmpipe"]
    collect(start_benchmarks(options, traces, f"^frames/[^/]+/({'|'.join(variants)})/"), traces)
    if options.threads:
        pair = [start_benchmarks(options, traces, f"^frames/[^/]+/{variants[0]}/") for _ in range(2)]
        for number, process in enumerate(pair):
            collect(process, traces, f"/process:{number}")
    if options.wasm:
        runner = builds.webassembly(builds.THIS_TREE, timed=True)
        for trace in traces:
            parts = builds.take_turns([runner], trace.path, options.passes)[0]
            trace.runs["WebAssembly/timed"] = {"real_time": sum(parts)}


def measure_with_yardstick(options: argparse.Namespace, traces: list[Trace], backends: list[str]) -> float:
    before = builds.read_yardstick()
    measure(options, traces, backends)
    yardstick = min(before, builds.read_yardstick())
    for trace in traces:
        scale = yardstick / float(trace.baseline["yardstick_us"])
        trace.peers = {peer: float(trace.baseline[column]) * scale for peer, column in PEERS.items()}
        trace.peers["DeSmuME 4×"] = float(trace.baseline["desmume_4x_us"]) * scale
    return yardstick


def print_table(title: str, traces: list[Trace], columns: list[Column]) -> None:
    """As Markdown: the speed set, its geometric mean, then the worst cases."""

    def row(name: str, group: list[Trace]) -> list[str]:
        return [name] + [form.format(geometric_mean(map(value, group))) for _, form, value in columns]

    speed_set = [trace for trace in traces if trace.in_speed_set]
    rows = [["trace"] + [heading for heading, _, _ in columns]]
    rows += [row(trace.name, [trace]) for trace in speed_set]
    rows += [row(f"**geometric mean of {len(speed_set)}**", speed_set)] if speed_set else []
    rows += [row(f"{trace.name} (worst case)", [trace]) for trace in traces if not trace.in_speed_set]
    widths = [max(map(len, cells)) for cells in zip(*rows)]
    rows.insert(1, ["-" * widths[0]] + ["-" * (width - 1) + ":" for width in widths[1:]])
    print(f"\n{title}\n")
    for name, *cells in rows:
        print("|", " | ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]), "|")


def peer_column(peer: str) -> Column:
    return peer, "{:.0f}", lambda trace: trace.peers[peer]


def time_column(heading: str, backend: str, figure: str, threads: int = 1) -> Column:
    return heading, "{:.0f}", lambda trace: trace.ds3d(backend, figure, threads)


def timed_column(heading: str, backend: str, figure: str = "real_time") -> Column:
    return heading, "{:.0f}", lambda trace: trace.timed(backend, figure)


def ratio_column(heading: str, peer: str, backend: str) -> Column:
    return heading, "{:.2f}", lambda trace: trace.peers[peer] / trace.timed(backend)


def print_frames(traces: list[Trace], backends: list[str]) -> None:
    """With cycle timing, which melonDS's times include too."""
    best = backends[0]
    parts = {"ds3d": "real_time", "geometry": "geometry_us", "rendering": "rendering_us", "worst frame": "worst_us"}
    times = [peer_column(peer) for peer in PEERS] + [timed_column(name, best, part) for name, part in parts.items()]
    times.append(time_column("untimed", best, "real_time"))
    print_table(f"Microseconds a frame on one thread; ds3d on `{best}`, with cycle timing:", traces, times)
    ratios = [ratio_column(f"`{backend}` / melonDS", "melonDS", backend) for backend in backends]
    ratios += [ratio_column(f"`{best}` / {peer}", peer, best) for peer in PEERS if peer != "melonDS"]
    print_table("Times as fast, with cycle timing:", traces, ratios)


def llvmpipe_time(trace: Trace) -> float:
    return trace.runs["llvmpipe"]["real_time"]


def print_llvmpipe(traces: list[Trace], best: str) -> None:
    columns: list[Column] = [
        ("llvmpipe", "{:.0f}", llvmpipe_time),
        time_column("ds3d", best, "rendering_us"),
        ("times as fast", "{:.2f}", lambda trace: llvmpipe_time(trace) / trace.ds3d(best, "rendering_us")),
        ("llvmpipe's error", "{:.1f}", lambda trace: max(0.01, trace.runs["llvmpipe"]["picture_error"])),
    ]
    title = "Rendering alone, in microseconds. llvmpipe's picture is only approximate: its error is the mean difference"
    print_table(title + "\nof a colour channel in the last frame, out of 255.", traces, columns)


def print_threads(traces: list[Trace], best: str) -> None:
    def speed(trace: Trace, variant: str, figure: str) -> float:
        return trace.ds3d(best, figure) / trace.runs[f"{best}/{variant}"][figure]

    columns: list[Column] = [
        time_column("one thread", best, "rendering_us"),
        time_column("two threads", best, "rendering_us", 2),
        ("times as fast", "{:.2f}", lambda trace: speed(trace, "threads:2", "rendering_us")),
        (
            "two processes",
            "{:.2f}",
            lambda trace: sum(speed(trace, f"threads:1/process:{n}", "wall_us") for n in range(2)),
        ),
    ]
    print_table(
        "Rendering alone, in microseconds, and what two independent processes reach on whole frames:", traces, columns
    )


def print_scales(traces: list[Trace], best: str) -> None:
    def at(scale: int) -> Callable[[Trace], float]:
        return lambda trace: trace.runs[f"{best}/scale:{scale}"]["real_time"]

    columns = [time_column("1×", best, "real_time")] + [(f"{scale}×", "{:.0f}", at(scale)) for scale in SCALES]
    columns += [
        ("melonDS at 1× / 3×", "{:.2f}", lambda trace: trace.peers["melonDS"] / at(3)(trace)),
        ("DeSmuME at 4× / 4×", "{:.2f}", lambda trace: trace.peers["DeSmuME 4×"] / at(4)(trace)),
    ]
    print_table(f"Microseconds a frame on `{best}` at each scale, and times as fast:", traces, columns)


def draw_chart(path: Path, traces: list[Trace], backends: list[str]) -> None:
    def bar(label: str, time: Callable[[Trace], float], ours: bool) -> chart.Bar:
        return chart.Bar(label, geometric_mean(trace.peers["melonDS"] / time(trace) for trace in traces), ours)

    bars = [bar(f"ds3d {backend}", timed_column("", backend)[2], True) for backend in backends]
    bars += [bar(peer, peer_column(peer)[2], False) for peer in PEERS]
    note = f"Whole frames with cycle timing, one thread, geometric mean of {len(traces)} traces."
    if "llvmpipe" in traces[0].runs:
        bars.append(bar("Mesa llvmpipe *", llvmpipe_time, False))
        note += " * Approximate rendering alone."
    path.write_text(chart.draw("Speed, as a multiple of melonDS's software renderer", bars, note), encoding="utf-8")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a meson build folder")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="the reference data, if any")
    parser.add_argument("--backends", help="names with commas between, the main one first (default: all)")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the traces that match")
    parser.add_argument("--passes", type=int, default=5, help="through each trace (default: 5)")
    parser.add_argument("--threads", action="store_true", help="also two threads, and two processes")
    parser.add_argument("--scales", action="store_true", help="also scales 2 to 4, on the default back end")
    parser.add_argument("--wasm", action="store_true", help="also WebAssembly, built by clang and run by node")
    parser.add_argument("--report-dirty", action="store_true", help="tell the renderer of texture uploads")
    parser.add_argument("--no-llvmpipe", action="store_true", help="leave out llvmpipe")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the chart")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    wanted = read_traces(options.shared, options.only)
    traces = [trace for trace in wanted if trace.path.exists()]
    if absent := [trace.name for trace in wanted if trace not in traces]:
        print(f"Left out, since they are not in {options.shared}: {', '.join(absent)}.")
    speed_set = [trace for trace in traces if trace.in_speed_set]
    if not (speed_set if options.chart else traces):
        sys.exit(f"compare.py: --only {options.only} leaves no trace")
    subprocess.run(["ninja", "-C", options.build, "ds3d", "bench/ds3d-bench"], stdout=sys.stderr, check=True)
    usable = output_of(options.build.resolve() / "ds3d", "backends").split()
    backends = options.backends.split(",") if options.backends else usable
    if not set(backends) <= set(usable):
        sys.exit(f"compare.py: the back ends here are {', '.join(usable)}")
    if options.scales and backends[0] != usable[0]:
        sys.exit(f"compare.py: --scales needs {usable[0]} as the first back end")

    yardstick = measure_with_yardstick(options, traces, backends)
    print(f"The yardstick reads {yardstick:.0f} µs. Each frame counts with its least time in {options.passes} passes.")
    backends += ["WebAssembly"] if options.wasm else []
    print_frames(traces, backends)
    if "llvmpipe" in traces[0].runs:
        print_llvmpipe(traces, backends[0])
    elif not options.no_llvmpipe:
        print("\nllvmpipe was skipped: the build found no OSMesa.")
    if options.threads:
        print_threads(traces, backends[0])
    if options.scales:
        print_scales(traces, backends[0])
    if options.chart:
        draw_chart(options.chart, speed_set, backends)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"compare.py: {error}")
