"""What the benchmark scripts share."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "traces" / "bench"

sys.path.append(str(ROOT / "scripts"))
import gxtrace as gxtrace  # noqa: E402 (it is found through the line above)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def count_frames(trace: Path) -> int:
    return sum(tag == b"VBLK" or (tag, body) == (b"DRAW", bytes([192, 0, 0, 0])) for tag, body in gxtrace.read(trace))
