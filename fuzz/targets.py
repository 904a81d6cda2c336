"""Building the targets, their inputs, and running one for an amount of CPU time."""

import hashlib
import os
import re
import signal
import subprocess
import time
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import seeds
from seeds import ROOT

TARGETS = sorted(path.stem for path in (ROOT / "fuzz").glob("*.c"))
WORK = ROOT / "build-fuzz"

SANITIZED = [
    "-Db_sanitize=address,undefined",
    "-Db_lundef=false",
    "-Dc_args=-fno-sanitize-recover=all -gline-tables-only",
]

# In bytes. A state alone takes 7,000.
LONGEST_INPUT = {"containers": 8192, "frames": 1024, "states": 2048, "text": 8192, "textures": 256, "traces": 8192}
LONGEST_INPUT["emulator_states"] = 16384
USUAL_LONGEST_INPUT = 3072


def build(folder: Path, options: list[str], targets: list[str], jobs: int, source: Path = ROOT) -> None:
    if not (folder / "build.ninja").exists():
        unused = [f"-D{part}=disabled" for part in ("tests", "benchmarks", "viewer")]
        command = ["meson", "setup", "-Dfuzzers=true", "-Doptimization=1", *unused, *options, str(folder), str(source)]
        folder.mkdir(parents=True, exist_ok=True)  # meson's trial programs leave a profile where they run
        subprocess.run(command, cwd=folder, env={**os.environ, "CC": "clang", "CXX": "clang++"}, stdout=2, check=True)
    programs = [f"fuzz/fuzz_{target}" for target in targets]
    subprocess.run(["ninja", "-C", str(folder), f"-j{jobs}", *programs], stdout=2, check=True)


def program(build_folder: Path, target: str) -> Path:
    return build_folder / "fuzz" / f"fuzz_{target}"


def archive(target: str) -> Path:
    return ROOT / "fuzz" / "corpus" / f"{target}.zip"


def kept_inputs(target: str) -> list[bytes]:
    if not archive(target).exists():
        return []
    with zipfile.ZipFile(archive(target)) as packed:
        return [packed.read(name) for name in packed.namelist()]


def findings(target: str) -> list[Path]:
    return sorted((ROOT / "fuzz" / "findings" / target).glob("*"))


def all_inputs(target: str) -> list[bytes]:
    return (kept_inputs(target) or seeds.SEEDS[target]()) + [path.read_bytes() for path in findings(target)]


def name_of(data: bytes) -> str:
    """As libFuzzer names it."""
    return hashlib.sha1(data).hexdigest()


def write_inputs(folder: Path, inputs: Iterable[bytes]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for data in inputs:
        (folder / name_of(data)).write_bytes(data)
    return folder


def write_archive(path: Path, inputs: Iterable[bytes]) -> None:
    """The same inputs give the same bytes."""
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(partial := path.with_suffix(".partial"), "w") as packed:
        for name, data in sorted({name_of(data)[:10]: data for data in inputs}.items()):
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    partial.replace(path)


def settings(target: str) -> dict[str, int]:
    """Most scenes take milliseconds and a few take minutes, so quick inputs are preferred and the time-out is long."""
    longest = LONGEST_INPUT.get(target, USUAL_LONGEST_INPUT)
    return {"max_len": longest, "entropic_scale_per_exec_time": 1, "timeout": 600}


def flags(target: str, folder: Path) -> list[str]:
    chosen = [f"-{name}={value}" for name, value in settings(target).items()]
    if words := seeds.dictionary(target):
        (path := folder / f"{target}.dict").write_text(words)
        chosen.append(f"-dict={path}")
    return chosen + ["-print_final_stats=1", f"-artifact_prefix={folder}/{target}-"]


@dataclass
class Outcome:
    cpu_seconds: float
    runs: int
    finding: str | None  # its file, or else the exit status


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def fuzz(executable: Path, arguments: list[str], log: Path, budget: float = float("inf")) -> Outcome:
    """Runs libFuzzer until it ends, or has used `budget` seconds of CPU time."""
    with log.open("wb") as output:
        process = subprocess.Popen([str(executable), *arguments], stdout=output, stderr=output)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        if cpu_seconds(process.pid) >= budget:
            os.kill(process.pid, signal.SIGUSR1)  # asks it to stop after this input
        time.sleep(0.1)
    process.returncode = os.waitstatus_to_exitcode(ended[1])

    text = log.read_text(errors="replace")
    runs, written = re.search(r"executed_units: (\d+)", text), re.search(r"Test unit written to (.*)", text)
    stopped = process.returncode == 0 or "libFuzzer: run interrupted" in text
    finding = None if stopped else written[1] if written else f"exit status {process.returncode}"
    return Outcome(ended[2].ru_utime + ended[2].ru_stime, int(runs[1]) if runs else 0, finding)
