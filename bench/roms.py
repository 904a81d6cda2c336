#!/usr/bin/env python3
"""Generates a large ROM, and prints the time and memory that the commands take on it.

Its files are a mix of what games have: textures, models and archives, plain and packed, and data in no container. The
exit status is 1 if `list` or `find` lacks a texture. The targets of speed and memory are only printed.
"""

import argparse
import importlib
import json
import random
import struct
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from programs import ROOT

# Imported by name, since the tests are not type-checked.
sys.path += [str(ROOT / "tests" / "texture"), str(ROOT / "scripts")]
gxtrace = importlib.import_module("gxtrace")
samples, rom_samples = importlib.import_module("samples"), importlib.import_module("rom_samples")

MIB = 1 << 20
TRACE = ROOT / "tests" / "traces" / "bench" / "town.gxtrace.zst"
TARGET_SECONDS, TARGET_MIB, TARGET_FIND_SECONDS = 3, 128, 10
FORMATS = ("pal16", "pal256", "a3i5", "pal16", "4x4", "pal4")


def textures(source: random.Random, number: int, size: int) -> tuple[bytes, int]:
    """A model with about `size` bytes of 64x64 textures, and how many. Names recur from file to file."""
    made: list[object] = []
    palettes, pairs, total = {}, [], 0
    while total < size and len(made) < 200:
        name, format_name = f"t{(number * 7 + len(made)) % 5000}", FORMATS[(number + len(made)) % len(FORMATS)]
        texels = source.randbytes(512 * samples.BITS[format_name])
        indices = struct.pack("<256H", *source.choices(range(0x4000, 0x401F), k=256)) * (format_name == "4x4")
        made.append(samples.Texture(name, format_name, 64, 64, texels, indices))
        palettes[f"p{len(made)}"] = source.randbytes(2 * samples.COLOURS[format_name])
        pairs.append((name, f"p{len(made)}"))
        total += len(texels + indices + palettes[f"p{len(made)}"]) + 110
    return samples.nitro(samples.mdl0(pairs), samples.tex0(made, palettes)), len(made)


def lz_noise(source: random.Random, size: int) -> bytes:
    """About `size` bytes of LZ10 data that is half copies, in no regular order, and unpacks to 3.5 times as much."""
    body, plain_size = [(b"\0" + source.randbytes(8)) * 32], 256
    for _ in range(256):
        flags = source.randrange(256)
        lengths = [source.randint(3, 18) if flags << k & 128 else 1 for k in range(8)]
        items = (bytes([length - 3 << 4] * (length > 1) + [source.randrange(1, 256)]) for length in lengths)
        body.append(bytes([flags]) + b"".join(items))
        plain_size += sum(lengths)
    repeats = max(size // sum(map(len, body)), 1)
    return struct.pack("<I", 0x10 | repeats * plain_size << 8) + b"".join(body) * repeats


def make_rom(path: Path, megabytes: int = 256, file_count: int = 10000, planted: Sequence[bytes] = ()) -> int:
    """Writes the ROM, and returns how many textures it has. Each planted string is in a packed file of its own."""
    source, count = random.Random(1), 0
    files = {f"planted/{number}.lz": samples.lz(b"head" + data) for number, data in enumerate(planted)}
    left = megabytes * MIB - sum(map(len, files.values())) - 32 * file_count
    packed_noise = lz_noise(source, left // file_count)
    for number in range(len(files), file_count):
        size, kind = max(left // (file_count - number) - 0x200, 64), number % 20
        if kind < 6:
            data = source.randbytes(size) if kind < 5 else source.randbytes(16) + bytes(size - 16)
        elif kind < 10:
            data = packed_noise
        else:
            made = [textures(source, number + k, size // 4) for k in range(4)] if kind < 12 else []
            made = made or [textures(source, number, size)]
            count += sum(one[1] for one in made)
            data = samples.narc([samples.lz(one[0], 0x11) for one in made]) if kind < 12 else made[0][0]
            wrappers = [samples.lz, samples.lz, rom_samples.huffman, rom_samples.run_length, b"private!".__add__]
            data = wrappers[kind - 15](data) if kind >= 15 else data
        files[f"data/{number // 100}/{number}.bin"] = data
        left -= len(data) + -len(data) % 0x200
    path.write_bytes(rom_samples.rom(files).ljust(megabytes * MIB, b"\xff"))
    return count


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib_beyond_rom: float  # the peak of resident memory, less the ROM, all of which a walk touches
    output: str


def measure(rom: Path, *command: str | Path, rounds: int = 3) -> Cost:
    """The quickest of some runs, by GNU time."""
    costs = []
    for _ in range(rounds):
        done = subprocess.run(["time", "-f", "%e %U %S %M", *command], capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)
        seconds, user, system, kib = map(float, done.stderr.splitlines()[-1].split())
        costs.append(Cost(seconds, user + system, max(kib / 1024 - rom.stat().st_size / MIB, 0), done.stdout))
    return min(costs)


def show(name: str, cost: Cost, target: str = "") -> None:
    print(f"{name:28}{cost.seconds:8.2f}{cost.cpu_seconds:8.2f}{cost.mib_beyond_rom:16.0f}  {target}".rstrip())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ds3d", type=Path, default=ROOT / "build" / "ds3d", help="default: build/ds3d")
    parser.add_argument("--megabytes", type=int, default=256, help="the ROM's size in MiB (default: 256)")
    parser.add_argument("--files", type=int, default=10000, help="how many it has (default: 10000)")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command (default: 3)")
    parser.add_argument("--folder", action="store_true", help="also export every texture, and import the folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        rom, pictures, patch = (Path(work) / name for name in ("game.nds", "pictures", "game.bps"))
        uploads = [body[4:] for tag, body in gxtrace.read(TRACE) if tag == b"TEXM"]
        count = make_rom(rom, options.megabytes, options.files, uploads)
        print(f"{rom.stat().st_size / MIB:.0f} MiB, {options.files:,} files, {count:,} textures")
        print(f"{'command':28}{'s':>8}{'CPU s':>8}{'MiB beyond ROM':>16}  target")

        def texture(*arguments: str | Path, rounds: int = options.rounds) -> Cost:
            return measure(rom, options.ds3d, "texture", *arguments, rounds=rounds)

        listed = texture("list", rom)
        show("texture list", listed, f"{TARGET_SECONDS} s, {TARGET_MIB} MiB")
        show("texture list --json", texture("list", rom, "--json"))
        show("texture list --with", texture("list", rom, "--with", TRACE))
        searched = measure(rom, options.ds3d, "find", TRACE, rom, "--json", rounds=options.rounds)
        show("find", searched, f"{TARGET_FIND_SECONDS} s")
        if options.folder:
            show("texture export", texture("export", rom, "-o", pictures, rounds=1))
            show("texture import, to a patch", texture("import", rom, pictures, "-o", patch, rounds=1))
    found = listed.output.count("(from the model's materials)")
    if found != count:
        print(f"missed: the list has {found:,} textures with their palettes")
    lost = [one for one in json.loads(searched.output)["data"] if one["kind"] == "texture" and not one["rom"]["count"]]
    if lost:
        print(f"missed: find lacks {len(lost)} of the trace's textures")
    return int(found != count or bool(lost))


if __name__ == "__main__":
    sys.exit(main())
