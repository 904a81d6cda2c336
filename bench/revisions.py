#!/usr/bin/env python3
"""Times whole frames of this tree against another revision, or WebAssembly against native code. The two builds take
turns, so that the ratio holds on a noisy machine."""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import geometric_mean

import builds
from builds import THIS_TREE, Runner


def print_ratios(title: str, ours: Runner, theirs: Runner, traces: list[Path], rounds: int) -> None:
    def print_row(name: str, figures: list[float]) -> None:
        print(
            f"| {name} | {figures[0]:.0f} | {figures[1]:.0f} |",
            *(f"{ratio:.3f} |" for ratio in figures[2:]),
            flush=True,
        )

    print(f"\n{title}\n\n| trace | µs | against | ratio | geometry | rendering |\n|---|--:|--:|--:|--:|--:|")
    rows = []
    for trace in traces:
        one, other = builds.take_turns([ours, theirs], trace, rounds)
        rows.append([sum(one), sum(other), sum(one) / sum(other), one[0] / other[0], one[1] / other[1]])
        print_row(builds.name_of(trace), rows[-1])
    print_row("**geometric mean**", [geometric_mean(column) for column in zip(*rows)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    builds.add_trace_options(parser)
    parser.add_argument("--against", metavar="REVISION", help="compare with this, on each of --backends")
    parser.add_argument("--engine", metavar="REVISION", default=THIS_TREE, help="in place of this tree")
    parser.add_argument("--backends", default="avx2,sse4.1", help="names with commas between; `wasm` is one")
    parser.add_argument("--wasm", action="store_true", help="compare WebAssembly under node with native sse4.1")
    parser.add_argument("--timed", action="store_true", help="with cycle timing, DMA bursts and stalls")
    parser.add_argument("--scale", type=int, default=1, help="of both builds (default: 1)")
    parser.add_argument("--filter", action="store_true", help="compare filtered textures with plain ones, at --scale")
    parser.add_argument("--rounds", type=int, default=4, help="of two passes through each trace (default: 4)")
    options = parser.parse_args()
    if not (options.against or options.wasm or options.filter):
        parser.error("give --against, --wasm or --filter")

    def runner(revision: str, backend: str) -> Runner:
        if backend == "wasm":
            return replace(builds.webassembly(revision, options.timed), scale=options.scale)
        return replace(builds.native(revision, backend, options.timed), scale=options.scale)

    traces, kind = builds.chosen_traces(options), f"{'timed' if options.timed else 'untimed'}, {options.scale}×"
    for backend in options.backends.split(",") if options.against else []:
        title = f"`{backend}`, {kind}: {options.engine} against {options.against}"
        print_ratios(title, runner(options.engine, backend), runner(options.against, backend), traces, options.rounds)
    for backend in options.backends.split(",") if options.filter else []:
        title, plain = f"`{backend}`, {kind}: filtered against plain", runner(options.engine, backend)
        print_ratios(title, replace(plain, flags=builds.FILTER_TEXTURES), plain, traces, options.rounds)
    if options.wasm:
        title = f"WebAssembly against `sse4.1`, {kind}: {options.engine}"
        print_ratios(title, runner(options.engine, "wasm"), runner(options.engine, "sse4.1"), traces, options.rounds)


if __name__ == "__main__":
    main()
