#!/usr/bin/env python3
"""Encodes the reference pictures, and prints quality and CPU time beside ptexconv's from encoder-baseline.csv.

Each picture gets as many palette bytes as ptexconv used for it. ptexconv's times are rescaled to this machine by the
yardstick. The exit status is 1 if a target of quality is missed; those of speed are only printed.
"""

import argparse
import csv
import importlib
import resource
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from builds import read_yardstick
from programs import ROOT, output_of

BASELINE_YARDSTICK_US = 1690
LEAD_DB = {"4x4-default": 1.5, "4x4-256": 1.5}  # under the hardware model; elsewhere it only has to be ahead
METRICS = ("psnr_rgb", "psnr_weighted")
Row = dict[str, str]


@dataclass
class Outcome:
    figures: dict[str, float]
    seconds: float
    palette_bytes: int


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def encode(options: argparse.Namespace, row: Row, model: str) -> Outcome:
    scorer = importlib.import_module("texture_score")
    picture = options.shared / "textures" / "pictures" / f"{row['picture']}.png"
    format_name = row["setting"].split("-")[0]
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["--format", format_name, "--palette-limit", str(int(row["palette_bytes"]) // 2)]
        arguments += ["--color-model", model] + (["--effort", options.effort] if options.effort else [])
        start = children_seconds()
        output_of(options.ds3d, "texture", "encode", picture, "-o", f"{folder}/t", *arguments)
        seconds = children_seconds() - start
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    source = scorer.np.array(scorer.Image.open(picture).convert("RGBA"))
    shape = (scorer.FORMATS[format_name], int(row["width"]), int(row["height"]))
    pieces = [files.get(f"t_{piece}.bin", b"") for piece in ("tex", "pal", "idx")]
    decoded = scorer.decode(*shape, *pieces, source[..., 3].min() < 128, model)
    return Outcome(scorer.score(source, decoded), seconds, len(pieces[1]))


def baseline_of(row: Row, metric: str, model: str) -> float:
    return float(row[metric if model == "hardware" else f"{metric}_{model}"])


def print_line(label: str, rows: list[Row], outcomes: list[Outcome], model: str, scale: float) -> list[float]:
    """Returns the lead in each metric."""
    ours = [mean(outcome.figures[metric] for outcome in outcomes) for metric in METRICS]
    leads = [db - mean(baseline_of(row, metric, model) for row in rows) for db, metric in zip(ours, METRICS)]
    seconds = sum(outcome.seconds for outcome in outcomes)
    theirs = scale * sum(float(row["user_seconds"]) for row in rows)
    quality = "".join(f"{db:8.2f} ({lead:+.2f})" for db, lead in zip(ours, leads))
    size = sum(outcome.palette_bytes for outcome in outcomes)
    print(f"{label:18}{model:9}{quality}{size:9}{seconds:9.2f}{theirs / seconds:8.1f}x", flush=True)
    return leads


def run_setting(options: argparse.Namespace, rows: list[Row], model: str, scale: float) -> list[str]:
    """Returns what it missed."""
    setting, misses = rows[0]["setting"], []
    outcomes = [encode(options, row, model) for row in rows]
    for row, outcome in zip(rows, outcomes):
        if options.each:
            print_line(f"  {row['picture']}", [row], [outcome], model, scale)
        if outcome.figures["alpha_flips"] or outcome.palette_bytes > int(row["palette_bytes"]):
            misses.append(f"{setting}, {row['picture']}: alpha flips or too long a palette")
    wanted = LEAD_DB.get(setting, 0) if model == "hardware" else 0
    if min(print_line(setting, rows, outcomes, model, scale)) < wanted:
        misses.append(f"{setting}, {model}: not {wanted} dB ahead")
    return misses


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="the reference data")
    parser.add_argument("--ds3d", type=Path, default=ROOT / "build" / "ds3d", help="the command to measure")
    parser.add_argument("--settings", nargs="+", help="only these, such as 4x4-256")
    parser.add_argument("--models", nargs="+", default=["hardware", "nominal"], help="to aim at and to score by")
    parser.add_argument("--effort", help="instead of the default")
    parser.add_argument("--each", action="store_true", help="also print a line for each picture")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    baseline = options.shared / "textures" / "encoder-baseline.csv"
    if not baseline.exists():
        sys.exit(f"{baseline} is absent")
    sys.dont_write_bytecode = True
    sys.path.append(str(options.shared / "tools"))
    rows = list(csv.DictReader(baseline.read_text().splitlines()))
    yardstick = read_yardstick(readings=5)
    print(f"The yardstick reads {yardstick:.0f} µs. In brackets: the lead over ptexconv.")
    print(f"{'setting':18}{'model':9}{'RGB dB':>16}{'weighted dB':>16}{'palette':>9}{'CPU s':>9}{'as fast':>9}")
    misses = []
    for setting in options.settings or dict.fromkeys(row["setting"] for row in rows):
        for model in options.models:
            chosen = [row for row in rows if row["setting"] == setting]
            misses += run_setting(options, chosen, model, yardstick / BASELINE_YARDSTICK_US)
    for miss in misses:
        print(f"missed: {miss}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
