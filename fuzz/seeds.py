"""The first inputs and the dictionary of each target, made from the project's own traces and samples."""

import random
import re
import struct
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path += [str(ROOT / "scripts"), *(str(ROOT / "tests" / folder) for folder in ("cli", "states", "texture"))]

import gxtrace  # noqa: E402

# As in rig/guest.c.
PORT, PACKED, WORDS, WRITE, READ, WAIT, SLEEP, VBLANK, FRAME, POWER, REPEAT, STOP = (bytes([n]) for n in range(12))
GUEST_HEADER = 16


def noise(count: int, size: int) -> list[bytes]:
    """Where any bytes describe valid work, noise is a far better start than libFuzzer's empty input."""
    source = random.Random(size)
    return [source.randbytes(source.randint(size // 8, size)) for _ in range(count)]


def fixtures(*groups: str) -> Iterator[list[gxtrace.Record]]:
    for group in groups:
        for path in sorted((ROOT / "tests" / "traces" / group).glob("*.zst")):
            yield list(gxtrace.read(path))


def write_step(address: int, width: int, value: int) -> bytes:
    return WRITE + struct.pack(">HI", width << 13 | address & 0x7FF, value)


def guest_steps(records: Iterable[gxtrace.Record]) -> Iterator[bytes]:
    for tag, body in records:
        words = struct.unpack_from(f"<{min(len(body) // 4, 4096)}I", body)
        if tag == b"WRIT":
            yield from (write_step(access, access >> 28, value) for access, value in zip(words[::2], words[1::2]))
        elif tag == b"FIFO":
            bursts = (words[at : at + 112] for at in range(0, len(words), 112))
            yield from (WORDS + struct.pack(f">B{len(burst)}I", len(burst), *burst) for burst in bursts)
        elif tag == b"TICK":
            yield SLEEP + struct.pack(">I", *words)
        elif tag == b"VBLK":
            yield VBLANK


def guest(records: list[gxtrace.Record], size: int, source: random.Random) -> tuple[bytes, bytes]:
    """A header, and the first steps of a trace."""
    steps = b""
    for step in guest_steps(records):
        if len(steps) + len(step) > size:
            break
        steps += step
    return bytes([records[0][0] == b"CLCK"]) + source.randbytes(GUEST_HEADER - 1), steps


def command(code: int, *parameters: int) -> bytes:
    return PACKED + struct.pack(f">B{len(parameters)}I", code, *parameters)


def crowds() -> Iterator[bytes]:
    """Each primitive until polygon RAM or vertex RAM is full, inside the view and across its edge."""
    for primitive in range(4):
        for reach in (0x0400, 0x1400):
            corners = b"".join(command(0x25, xy) for xy in (0, reach, reach << 16, reach * 0x10001))
            start = command(0x60, 0xBFFF0000) + command(0x29, 0x1F30C0) + command(0x40, primitive)
            yield start + REPEAT + bytes([11, len(corners)]) + corners + FRAME + bytes(4)


def commands() -> list[bytes]:
    source = random.Random(1)
    played = [guest(records, 1500, source) for records in fixtures("features", "timed")]
    crowded = [b"\0" + source.randbytes(GUEST_HEADER - 1) + steps for steps in crowds()]
    return [header + steps + FRAME + bytes(4) for header, steps in played] + crowded + noise(16, 1024)


def states() -> list[bytes]:
    source, seeds = random.Random(2), []
    for records in fixtures("features", "timed"):
        header, steps = guest(records, 600, source)
        edits = b"\1" + source.randbytes(10) + b"\0"
        seeds.append(2 * header + bytes([len(edits)]) + edits + steps + FRAME + bytes(4) + steps + STOP + steps[-99:])
    return seeds + noise(16, 512)


def short_traces() -> list[list[gxtrace.Record]]:
    """The first record of each kind, cut short. Pictures are too large, but for one."""
    cuts = {b"WRIT": 64, b"FIFO": 256, b"TEXM": 36, b"PALM": 36, b"READ": 24}
    traces = []
    for records in list(fixtures("features"))[::8] + list(fixtures("timed", "recorded")):
        firsts: dict[bytes, bytes] = {}
        for tag, body in records:
            firsts.setdefault(tag, body[: cuts.get(tag)])
        traces.append([*firsts.items(), (b"VBLK", b"")])
    return traces + [[(b"VBLK", b""), (b"SPAN", bytes([1, 2, 3, 0])), (b"note", b"abc"), (b"POWR", bytes(4))]]


def traces() -> list[bytes]:
    return [gxtrace.encode(records) for records in short_traces()]


def samples(name: str, module: str = "fuzz_seeds") -> Callable[[], list[bytes]]:
    """Imported by name, since the tests are not type-checked."""
    return lambda: list(getattr(__import__(module), name)())


def texts() -> list[bytes]:
    """Traces, and the examples of the page that describes the text form."""
    examples = re.findall(r"^```\w*\n(.*?)^```", (ROOT / "docs" / "editing.md").read_text(), re.S | re.M)
    bodies = [re.sub(r"^DS3D_TEXT.*\n", "", example) for example in examples]
    return traces() + [("DS3D_TEXT 1\n" + body).encode() for body in bodies]


def game_files() -> list[bytes]:
    """A ROM's header, and a state in each of its wrappings."""
    header = struct.pack("<32x8I", 0x160, 0x2000000, 0x2000000, 4, 0x164, 0x37F8000, 0x37F8000, 4).ljust(0x168, b"\0")
    contained = b"RASTATE\1RPLY" + struct.pack("<I8x4sI", 3, b"MEM ", 5) + b"state\0\0\0END \0\0\0\0"
    packed = zlib.compress(contained)
    rzip = b"#RZIPv\1#" + struct.pack("<IQI", 1 << 17, len(contained), len(packed)) + packed
    return [header, contained, rzip, subprocess.check_output(["zstd"], input=rzip)]


def source_words(pattern: str, *globs: str) -> list[bytes]:
    """What a parser looks for, taken from its source so that the list cannot go out of date."""
    text = "".join(path.read_text() for glob in globs for path in sorted(ROOT.glob(glob)))
    return sorted({word.encode() for word in re.findall(pattern, text)})


def guest_words() -> list[bytes]:
    values = [0x1000, 0xFFFFF000, 0x7FFFFFFF, 0x80000000, 0x7FFF7FFF, 0x80008000, 0x00FFFFFF, 0x01000000]
    registers = [write_step(address, 4, 0)[:3] for address in (0x60, 0x350, 0x354, 0x400, 0x600, 0x610)]
    codes = [*range(0x10, 0x1D), *range(0x20, 0x2C), *range(0x30, 0x35), 0x40, 0x41, 0x50, 0x60, 0x70, 0x71, 0x72]
    steps = [command(0x60, 0xBFFF0000), command(0x29, 0x1F30C0), FRAME + bytes(4), REPEAT + b"\7\6"]
    return [struct.pack(">I", value) for value in values] + registers + [command(code) for code in codes] + steps


def tags(*globs: str) -> list[bytes]:
    return source_words(r'"([A-Z0-9]{4})"', *globs)


SEEDS: dict[str, Callable[[], list[bytes]]] = {
    "backends": lambda: noise(96, 3000),
    "bus": lambda: noise(64, 3000),
    "cheat_file": lambda: [b"\xef\xbb\xbf[Wide] // x\r\n520009dc\xc2\xa0000020F8+020009DC00001333 ; y\n"],
    "commands": commands,
    "compose": lambda: [*noise(96, 3000), b"\xff" + bytes(16) + b"\0\0\1\0" + b"\xf7" * (32 + 2 * 258)],
    "containers": samples("containers"),
    "emulator_states": samples("emulator_states", "state_seeds"),
    "frames": lambda: noise(96, 1024),
    "game_files": game_files,
    "hacking": samples("seeds", "guest"),
    "lz": samples("packed"),
    "packing": samples("other_packings"),
    "palettes": samples("palettes"),
    "patches": samples("patches"),
    "roms": samples("roms"),
    "script": lambda: [path.read_bytes() for path in sorted(ROOT.glob("tests/core/inputs/*.txt"))],
    "states": states,
    "text": texts,
    "textures": lambda: noise(64, 128),
    "trace_textures": samples("traces"),
    "traces": traces,
}

WORDS_OF: dict[str, Callable[[], list[bytes]]] = {
    "commands": guest_words,
    "containers": lambda: tags("src/texture/containers/*.c"),
    "emulator_states": lambda: tags("src/states/*.c"),
    "hacking": lambda: source_words(r'"([A-Za-z]{4})"', "src/trace/*.c"),
    "lz": lambda: tags("src/texture/containers/lz.c"),
    "palettes": lambda: source_words(r'"([A-Z][A-Za-z -]{3,12})"', "src/texture/containers/palette_file.c"),
    "roms": lambda: tags("src/texture/containers/*.c"),
    "script": lambda: source_words(r'"([A-Z]+|touch)"', "src/libretro/script.c"),
    "states": guest_words,
    "text": lambda: source_words(r'"([\w-]{2,32})"', "src/text/*.[ch]", "src/gx/commands.c", "src/trace/format.c"),
    "trace_textures": lambda: tags("src/trace/*.c"),
    "traces": lambda: tags("src/trace/*.c", "src/engine/state/*.h"),
}


def dictionary(target: str) -> str:
    """In libFuzzer's form. The targets that take their input as a series of choices have no words."""
    words = WORDS_OF.get(target, list)()
    return "".join('"' + "".join(f"\\x{byte:02X}" for byte in word) + '"\n' for word in words)
