"""Builds portable/frames.c with the engine of this tree or of any revision, for this or another processor, and finds
the traces to give it."""

import argparse
import csv
import hashlib
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory, TemporaryFile

from programs import ROOT, gxtrace, output_of

BENCH = ROOT / "bench"
WORK = ROOT / "build-bench"
THIS_TREE = "this tree"
FILTER_TEXTURES = 32  # as in ds3d.h


def source_of(revision: str) -> Path:
    if revision == THIS_TREE:
        return ROOT
    folder = WORK / output_of("git", "-C", ROOT, "rev-parse", "--verify", f"{revision}^{{commit}}").strip()
    if not folder.exists():
        (partial := folder.with_suffix(".partial")).mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", folder.name])
        subprocess.run(["tar", "-x", "-C", partial], input=archive, check=True)
        partial.rename(folder)
    return folder


def build(revision: str, compiler: list[str]) -> Path:
    """The program is kept, under a hash of its sources and its command."""
    root = source_of(revision)
    sources = [BENCH / "portable" / "frames.c", root / "bench" / "feed.c", *root.glob("src/**/ds3d.c")]
    sources += sorted([*root.glob("src/trace/*.c"), *root.glob("src/gx/*.c")])
    headers = sorted([*root.glob("include/*.h"), *root.glob("src/**/*.h")])
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources + headers) + " ".join(compiler).encode())
    program = WORK / f"frames-{digest.hexdigest()[:16]}"
    if not program.exists():
        WORK.mkdir(exist_ok=True)
        folders = [f"-I{root / folder}" for folder in ("include", "src", "bench")]
        # SIMDe is among this machine's headers, so those come after a cross compiler's own.
        output_of(*compiler, "-O2", *folders, "-idirafter", "/usr/include", *sources, "-o", program)
    return program


def read_yardstick(readings: int = 3) -> float:
    """The least reading, in microseconds."""
    with TemporaryDirectory() as folder:
        program = Path(folder) / "yardstick"
        output_of("gcc", "-O2", "-fno-tree-vectorize", BENCH / "yardstick.c", "-o", program)
        return min(float(output_of(program)) for _ in range(readings))


def add_trace_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("traces", type=Path, nargs="*", help="by default the speed set, as far as it is here")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="the reference data, if any")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the traces that match")


def baseline_traces(shared: Path) -> list[tuple[Path, dict[str, str]]]:
    """Each row of the peers' times, with where its trace would be."""
    folders = {"bench": BENCH / "traces", "homebrew": shared / "traces" / "homebrew"}
    with open(BENCH / "peer-baseline.csv", newline="") as file:
        rows = [(*row["trace"].split("/"), row) for row in csv.DictReader(file)]
    return [(folders[group] / f"{name}.gxtrace.zst", row) for group, name, row in rows]


def name_of(trace: Path) -> str:
    return trace.name.split(".")[0]


def chosen_traces(options: argparse.Namespace) -> list[Path]:
    speed_set = [path for path, row in baseline_traces(options.shared) if row["set"] == "speed" and path.exists()]
    if traces := [path for path in options.traces or speed_set if re.search(options.only, name_of(path))]:
        return traces
    raise SystemExit(f"--only {options.only} leaves no trace")


def inputs_of(trace: Path) -> bytes:
    """Uncompressed, and without its expectations."""
    expectations = (b"READ", b"SIGS", b"PIXL", b"FCRC", b"CAPT", b"SPAN")
    return gxtrace.encode((tag, body) for tag, body in gxtrace.read(trace) if tag not in expectations)


@dataclass(frozen=True)
class Runner:
    """One build on one back end, with one kind of host and one kind of picture."""

    command: tuple[str | Path, ...]
    backend: str
    timed: bool = False
    scale: int = 1
    flags: int = 0

    def run(self, inputs: bytes, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [*self.command, self.backend, "timed" if self.timed else "untimed"]
        command += [str(self.scale), str(self.flags), *arguments]
        with TemporaryFile() as file:  # under node, reading a pipe fails whenever it is empty
            file.write(inputs)
            file.seek(0)
            return subprocess.run(command, stdin=file, capture_output=True, check=True)


def native(revision: str, backend: str, timed: bool = False, compiler: str = "cc") -> Runner:
    return Runner((build(revision, compiler.split()),), backend, timed)


def webassembly(revision: str, timed: bool = False) -> Runner:
    """Without --no-liftoff, node would run the first frames with its baseline compiler."""
    program = build(revision, ["clang", "--target=wasm32-wasi", "-msimd128", "-mbulk-memory", "-ftls-model=local-exec"])
    node = ("node", "--no-warnings", "--no-liftoff", ROOT / "tests" / "portability" / "wasi.mjs", program)
    return Runner(node, "simde", timed)


def take_turns(runners: list[Runner], trace: Path, rounds: int) -> list[tuple[float, float]]:
    """For each runner, the microseconds of geometry and of rendering: the mean of each frame's least time."""
    inputs = inputs_of(trace)
    times: list[list[list[float]]] = [[] for _ in runners]
    for _ in range(rounds):
        for runner, own in zip(runners, times):
            own.append([float(word) for word in runner.run(inputs, "time", "2").stdout.split()])
    least = [[1e6 * min(readings) for readings in zip(*own)] for own in times]
    return [(fmean(own[0::2]), fmean(own[1::2])) for own in least]
