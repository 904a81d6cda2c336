#!/usr/bin/env python3
"""Fuzzes the targets, minimises and keeps their corpus, and reports its coverage (docs/fuzzing.md)."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import coverage
import seeds
import targets
from targets import WORK, Outcome

STEPS = ["fuzz", "keep", "coverage"]


def tell(target: str, log: Path, outcome: Outcome) -> bool:
    verdict = f"FINDING: {outcome.finding} (see {log})" if outcome.finding else "no finding"
    print(f"{target}: {outcome.runs:,} runs in {outcome.cpu_seconds / 60:.1f} CPU-minutes, {verdict}", flush=True)
    return not outcome.finding


def fuzz(target: str, build: Path, minutes: float) -> bool:
    """New inputs gather in the work folder, so that the next run goes on from them."""
    corpus = targets.write_inputs(WORK / "corpus" / target, targets.all_inputs(target))
    log, arguments = WORK / f"{target}.log", [*targets.flags(target, WORK), str(corpus)]
    return tell(target, log, targets.fuzz(targets.program(build, target), arguments, log, 60 * minutes))


def keep(target: str, build: Path) -> bool:
    """Keeps the shortest inputs that reach every edge between them. Counting passes would keep ten times as many."""
    corpus = targets.write_inputs(WORK / "corpus" / target, targets.all_inputs(target) + seeds.SEEDS[target]())
    log = WORK / f"{target}-merge.log"
    with tempfile.TemporaryDirectory() as kept:
        arguments = [*targets.flags(target, WORK), "-merge=1", "-use_counters=0", kept, str(corpus)]
        outcome = targets.fuzz(targets.program(build, target), arguments, log)
        inputs = [path.read_bytes() for path in Path(kept).iterdir()]
    if outcome.finding or "Test unit written" in log.read_text(errors="replace"):
        print(f"{target}: an input fails, so the corpus stays as it was (see {log})", flush=True)
        return False
    targets.write_archive(targets.archive(target), inputs)
    print(f"{target}: kept {len(inputs)} inputs in {targets.archive(target).stat().st_size:,} bytes", flush=True)
    return True


def replay(target: str, build: Path, runs: int) -> bool:
    """With nothing left over from an earlier run, and nothing that goes by the clock, so that it is repeatable."""
    log = build / f"{target}.log"
    with tempfile.TemporaryDirectory() as folder:
        inputs = set(targets.all_inputs(target))
        fixed = ["-seed=1", f"-runs={len(inputs) + runs}", "-reload=0", "-entropic_scale_per_exec_time=0", "-max_len=0"]
        arguments = [*targets.flags(target, build), *fixed, str(targets.write_inputs(Path(folder), inputs))]
        outcome = targets.fuzz(targets.program(build, target), arguments, log)
    if outcome.finding:
        print(log.read_text(errors="replace")[-6000:])
    return tell(target, log, outcome)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help="default: " + " ".join(targets.TARGETS))
    parser.add_argument("--minutes", type=float, default=10, help="CPU time for each target (default: 10)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="targets at once (default: one a core)")
    parser.add_argument("--only", choices=STEPS, action="append", help="take only this step; may be repeated")
    parser.add_argument("--replay", type=int, metavar="N", help="instead, replay the corpus, then try N seeded inputs")
    parser.add_argument("--build", type=Path, help="a sanitized build to use as it is, in place of making one")
    arguments = parser.parse_args()
    for unknown in set(arguments.targets) - set(targets.TARGETS):
        parser.error(f"there is no target {unknown}")
    return arguments


def main() -> int:
    options = parse_arguments()
    chosen, steps = options.targets or targets.TARGETS, options.only or STEPS
    build = (options.build or WORK / "sanitized").resolve()

    def each(step: Callable[[str], bool]) -> bool:
        with ThreadPoolExecutor(options.jobs) as pool:
            return all(list(pool.map(step, chosen)))

    if not options.build and steps != ["coverage"]:
        targets.build(build, targets.SANITIZED, chosen, options.jobs)
    if options.replay is not None:
        return int(not each(lambda target: replay(target, build, options.replay)))
    if "fuzz" in steps and not each(lambda target: fuzz(target, build, options.minutes)):
        return 1
    if "keep" in steps and not each(lambda target: keep(target, build)):
        return 1
    if "coverage" in steps:
        coverage.report(options.jobs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
