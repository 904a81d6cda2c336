#!/usr/bin/env python3
"""Models the cycles of a frame on a Cortex-A55 and a Cortex-A76, from the blocks that QEMU executes and llvm-mca's
tables. No ARM device takes part: docs/benchmarks.md has the method and its limits."""

import argparse
import os
import re
import subprocess
from array import array
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import builds
from builds import THIS_TREE, WORK, Runner
from programs import count_frames, output_of

COMPILERS = {"gcc": ["aarch64-linux-gnu-gcc"], "clang": ["clang-19", "--target=aarch64-linux-gnu"]}
WINDOWS, WINDOW_LENGTH, DRAIN_CYCLES = 40, 1000, 12
PLUGIN = WORK / "arm_blocks.so"

# The stages of the rows, by the names of their functions in any revision. What matches none is `list`.
ROW_STAGES = {
    "cross": "cross_",
    "set up": "set_up_",
    "fetch": "fetch_texels",
    "shade": "shade_|texels",
    "write": "write_",
    "finish": "finish_row|antialias|mark_edges|output_|list_edges|clear_row|rear_bitmap",
}
STAGES = ["geometry", "plan", "list", "cross", "set up", "shade", "fetch", "write", "finish"]

Block = int  # its address * 65536 + its number of instructions


@dataclass
class Execution:
    """What the marked frames of one trace executed."""

    counts: list[Counter[Block]] = field(default_factory=list)  # in geometry, in the plan, and in the rows
    windows: list[list[Block]] = field(default_factory=list)  # evenly spaced stretches of blocks
    frames: int = 0


def length_of(block: Block) -> int:
    return block & 0xFFFF


def cut_windows(blocks: "array[int]", instructions: int) -> list[list[Block]]:
    windows: list[list[Block]] = [[] for _ in range(WINDOWS)]
    spacing, done = instructions // WINDOWS + 1, 0
    for block in blocks:
        if 0 <= done % spacing - spacing // 2 < WINDOW_LENGTH:
            windows[done // spacing].append(block)
        done += block & 0xFFFF
    return [window for window in windows if window]


def execute(program: Path, scalar: Runner, trace: Path) -> Execution:
    total, inputs = count_frames(trace), builds.inputs_of(trace)
    frames = [str(frame) for frame in sorted({total * sixths // 6 for sixths in (1, 3, 5)})]
    qemu = replace(scalar, command=("qemu-aarch64", "-cpu", "cortex-a76", "-plugin", PLUGIN, program), backend="simde")
    result = qemu.run(inputs, "mark", *frames)
    if not result.stdout or result.stdout != scalar.run(inputs, "mark", *frames).stdout:
        raise SystemExit(f"{trace}: NEON's pictures are not the scalar back end's")

    blocks, start = array("Q", result.stderr), 0
    execution = Execution([Counter() for _ in range(3)], frames=len(frames))
    for mark in range(4 * len(frames)):
        end = blocks.index(0, start)
        if mark % 4:
            execution.counts[mark % 4 - 1].update(blocks[start:end])
        start = end + 1
    instructions = sum(length_of(block) * count for part in execution.counts for block, count in part.items())
    execution.windows = cut_windows(blocks, instructions)
    return execution


class Code:
    """A program's instructions, in the form that llvm-mca is given."""

    def __init__(self, program: Path) -> None:
        self.lines: dict[int, str] = {}
        self.functions: dict[int, str] = {}
        function = ""
        for line in output_of("llvm-objdump-19", "-d", "--no-show-raw-insn", program).splitlines():
            if heading := re.fullmatch(r"[0-9a-f]+ <(.+)>:", line):
                function = heading[1]
            elif parts := re.fullmatch(r" *([0-9a-f]+):\s+(.*?)( *//.*)?", line):
                self.lines[int(parts[1], 16)] = parts[2]
                self.functions[int(parts[1], 16)] = function

    def text(self, block: Block) -> str:
        """llvm-mca charges 100 cycles for a call, and knows no addresses."""
        text = "".join(self.lines[(block >> 16) + 4 * k] + "\n" for k in range(length_of(block)))
        text = re.sub(r"(?m)^(bl|blr|ret|svc)\b.*", "b .", text)
        return re.sub(r"0x[0-9a-f]+ <.*>", ".", re.sub(r"(?m)^adrp\s+(\w+),.*", r"mov \1, #1", text))


def cycles_of(texts: list[str], processor: str, iterations: int) -> list[int]:
    regions = "".join(f"# LLVM-MCA-BEGIN\n{text}# LLVM-MCA-END\n" for text in texts)
    command = ["llvm-mca-19", "-mtriple=aarch64", f"-mcpu={processor}", f"-iterations={iterations}"]
    command += ["-instruction-info=false", "-resource-pressure=false"]
    report = subprocess.run(command, input=regions, capture_output=True, text=True, check=True).stdout
    return [int(cycles) for cycles in re.findall(r"Total Cycles: +(\d+)", report)]


def stage_of(part: int, function: str) -> str:
    if part < 2:
        return STAGES[part]
    return next((stage for stage, names in ROW_STAGES.items() if re.search(names, function)), "list")


class Model:
    def __init__(self, revision: str, options: argparse.Namespace, traces: list[Path]) -> None:
        program = builds.build(revision, [*COMPILERS[options.compiler], "-static"])
        scalar = builds.native(revision, "scalar", options.timed, "cc -DDS3D_NO_SIMDE -DDS3D_NO_X86")
        with ProcessPoolExecutor() as pool:
            self.executions = list(pool.map(partial(execute, program, replace(scalar, scale=options.scale)), traces))
        self.code = Code(program)

        # An in-order core's block costs what one more turn of it does.
        blocks = list({block for one in self.executions for part in one.counts for block in part})
        texts = [self.code.text(block) for block in blocks]
        turns = zip(blocks, cycles_of(texts, "cortex-a55", 6), cycles_of(texts, "cortex-a55", 2), strict=True)
        self.a55 = {block: (six - two) / 4 for block, six, two in turns}

    def a55_by_stage(self, one: Execution) -> dict[str, float]:
        cycles = dict.fromkeys(STAGES, 0.0)
        for part, counts in enumerate(one.counts):
            for block, count in counts.items():
                cycles[stage_of(part, self.code.functions[block >> 16])] += count * self.a55[block] / one.frames
        return cycles

    def figures(self, one: Execution) -> list[float]:
        """Millions a frame: instructions, the A55's cycles, the A76's, and the A55's in each stage."""
        instructions = sum(length_of(block) * n for part in one.counts for block, n in part.items()) / one.frames
        windows = cycles_of(["".join(map(self.code.text, window)) for window in one.windows], "neoverse-n1", 1)
        sampled = sum(length_of(block) for window in one.windows for block in window)
        a76 = instructions * sum(cycles - DRAIN_CYCLES for cycles in windows) / sampled
        stages = self.a55_by_stage(one).values()
        return [figure / 1e6 for figure in (instructions, sum(stages), a76, *stages)]

    def print_profile(self, count: int, functions: str) -> None:
        """Each trace weighs the same, as in a geometric mean."""
        shares: dict[Block, float] = {}
        for one in self.executions:
            whole = sum(self.a55_by_stage(one).values()) * one.frames * len(self.executions)
            for block, times in sum(one.counts, Counter[Block]()).items():
                shares[block] = shares.get(block, 0) + 100 * times * self.a55[block] / whole
        by_function: dict[str, float] = {}
        for block, share in shares.items():
            name = self.code.functions[block >> 16]
            by_function[name] = by_function.get(name, 0) + share
        print("\nShares of the A55's modelled cycles:\n")
        for name in sorted(by_function, key=by_function.__getitem__, reverse=True)[:25]:
            print(f"{by_function[name]:6.2f}% {name}")
        chosen = [block for block in shares if re.search(functions, self.code.functions[block >> 16])]
        for block in sorted(chosen, key=shares.__getitem__, reverse=True)[:count]:
            place = f"{self.code.functions[block >> 16]} at {block >> 16:x}"
            print(f"\n{shares[block]:.2f}%: {place}, {length_of(block)} instructions, {self.a55[block]:.0f} cycles")
            print(self.code.text(block), end="")


def print_table(title: str, model: Model, traces: list[Path]) -> list[float]:
    """The last row shares the geometric mean of the A55's cycles out by each stage's mean share."""
    rows = {builds.name_of(trace): model.figures(one) for trace, one in zip(traces, model.executions)}
    means = [geometric_mean(row[k] for row in rows.values()) for k in range(3)]
    means += [means[1] * sum(row[3 + k] / row[1] for row in rows.values()) / len(rows) for k in range(len(STAGES))]
    print(f"\n{title}\n\n| trace | instructions | A55 | A76 | {' | '.join(STAGES)} |\n|---|{'--:|' * len(means)}")
    for name, row in (rows | {"**geometric mean**": means}).items():
        print(f"| {name} |", *(f"{figure:.2f} |" for figure in row))
    return means


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    builds.add_trace_options(parser)
    parser.add_argument("--against", metavar="REVISION", help="model this too, and give the ratios")
    parser.add_argument("--compiler", choices=COMPILERS, default="gcc")
    parser.add_argument("--timed", action="store_true", help="with cycle timing, DMA bursts and stalls")
    parser.add_argument("--scale", type=int, default=1, help="(default: 1)")
    parser.add_argument("--profile", type=int, metavar="N", help="list the costliest functions, and N blocks")
    parser.add_argument("--functions", default="", metavar="REGEX", help="take those blocks from these functions")
    options = parser.parse_args()
    traces = builds.chosen_traces(options)

    os.makedirs(WORK, exist_ok=True)
    output_of("cc", "-O2", "-shared", "-fPIC", builds.BENCH / "portable" / "arm_blocks.c", "-o", PLUGIN)
    means = []
    for revision in [options.against, THIS_TREE] if options.against else [THIS_TREE]:
        model = Model(revision, options, traces)
        title = f"Modelled millions a frame, and the A55's by stage: {revision}, built by {options.compiler}"
        means.append(print_table(title, model, traces))
    if options.against:
        print(
            f"\nShare of {options.against}'s: A55 {means[1][1] / means[0][1]:.3f}, A76 {means[1][2] / means[0][2]:.3f}"
        )
    if options.profile is not None:
        model.print_profile(options.profile, options.functions)


if __name__ == "__main__":
    main()
