"""What the kept corpus and the past findings reach of the header, by llvm-cov."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import targets
from seeds import ROOT
from targets import WORK

BUILD = WORK / "coverage"
OPTIONS = ["-Dc_args=-fprofile-instr-generate -fcoverage-mapping", "-Dc_link_args=-fprofile-instr-generate"]

# The other targets' inputs reach nothing that these do not.
ENGINE_TARGETS = ["backends", "bus", "commands", "frames", "states", "textures", "traces"]
ENGINE = ROOT / "src" / "engine"
PARTS = sorted(folder.name for folder in ENGINE.iterdir() if folder.is_dir())


def replay(target: str, folder: Path) -> Path:
    inputs, profile = targets.write_inputs(folder / target, targets.all_inputs(target)), folder / f"{target}.profraw"
    command = [str(targets.program(BUILD, target)), "-runs=0", str(inputs)]
    subprocess.run(command, env={**os.environ, "LLVM_PROFILE_FILE": str(profile)}, capture_output=True, check=True)
    return profile


def share(summaries: list[dict[str, dict[str, int]]], kind: str) -> str:
    covered, count = (sum(summary[kind][figure] for summary in summaries) for figure in ("covered", "count"))
    return f"{covered:5} of {count:5} {100 * covered / count:6.2f}%"


def report(jobs: int) -> None:
    """Prints the figures of each part, and writes the annotated source."""
    targets.build(BUILD, OPTIONS, ENGINE_TARGETS, jobs)
    merged = BUILD / "all.profdata"
    with tempfile.TemporaryDirectory() as folder:
        profiles = [str(replay(target, Path(folder))) for target in ENGINE_TARGETS]
        subprocess.run(["llvm-profdata", "merge", "-o", str(merged), *profiles], check=True)

    def llvm_cov(*arguments: str) -> bytes:
        program = str(targets.program(BUILD, "backends"))
        return subprocess.check_output(["llvm-cov", *arguments, f"-instr-profile={merged}", program])

    files = json.loads(llvm_cov("export", "-summary-only"))["data"][0]["files"]
    summaries = {Path(file["filename"]).resolve(): file["summary"] for file in files}
    print(f"{'':10}{'lines':>22}{'branches':>24}")
    for name, parts in [(part, [part]) for part in PARTS] + [("the header", PARTS)]:
        chosen = [summaries[path] for part in parts for path in summaries if path.is_relative_to(ENGINE / part)]
        print(f"{name:10}{share(chosen, 'lines')}  {share(chosen, 'branches')}")
    (listing := WORK / "coverage.txt").write_bytes(llvm_cov("show", "-show-branches=count"))
    print(f"The annotated source is in {listing}")
