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
ENGINE_TARGETS = ["backends", "commands", "frames", "states", "textures", "traces"]
HEADER = ["base.h", "config.h", "fields.h", "geometry", "render", "simd", "state"]


def replay(target: str, folder: Path) -> Path:
    inputs, profile = targets.write_inputs(folder / target, targets.all_inputs(target)), folder / f"{target}.profraw"
    command = [str(targets.program(BUILD, target)), "-runs=0", str(inputs)]
    subprocess.run(command, env={**os.environ, "LLVM_PROFILE_FILE": str(profile)}, capture_output=True, check=True)
    return profile


def share(counts: dict[str, int]) -> str:
    return f"{counts['covered']:5} of {counts['count']:5} {100 * counts['covered'] / max(counts['count'], 1):6.2f}%"


def report(jobs: int) -> None:
    """Prints the figures of each part, and writes the annotated source."""
    targets.build(BUILD, OPTIONS, ENGINE_TARGETS, jobs)
    merged = BUILD / "all.profdata"
    with tempfile.TemporaryDirectory() as folder:
        profiles = [str(replay(target, Path(folder))) for target in ENGINE_TARGETS]
        subprocess.run(["llvm-profdata", "merge", "-o", str(merged), *profiles], check=True)

    def llvm_cov(verb: str, option: str, parts: list[str]) -> bytes:
        command = ["llvm-cov", verb, option, f"-instr-profile={merged}", str(targets.program(BUILD, "backends"))]
        return subprocess.check_output(command + [str(ROOT / "src" / part) for part in parts])

    print(f"{'':10}{'lines':>22}{'branches':>24}")
    for name, parts in [(part, [part]) for part in HEADER] + [("the header", HEADER)]:
        totals = json.loads(llvm_cov("export", "-summary-only", parts))["data"][0]["totals"]
        print(f"{name:10}{share(totals['lines'])}  {share(totals['branches'])}")
    (listing := WORK / "coverage.txt").write_bytes(llvm_cov("show", "-show-branches=count", HEADER))
    print(f"The annotated source is in {listing}")
