#!/usr/bin/env python3
"""Writes ds3d as one self-contained header, by putting each file in the place of the #include "..." that names it."""

import argparse
import re
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "include" / "ds3d.h"
COMPOSITOR = HEADER.with_name("ds3d_compose.h")
GUARD = re.compile(r"\A/\*(?:(?!\*/).)*\*/\n#ifndef (\w+)\n#define \1\n", re.DOTALL)
DIRECTIVE = re.compile(
    r'^#(?:include "(?P<file>.+)"|include (?P<kernels>DS3DI_KERNELS)|define DS3DI_KERNELS "(?P<named>.+)"'
    r"|undef (?P<undefined>\w+)).*\n",
    re.MULTILINE,
)


class Inliner:
    """Follows the preprocessor as far as include guards and DS3DI_KERNELS go (src/engine/simd/each_backend.inc.h)."""

    def __init__(self) -> None:
        self.guards: set[str] = set()
        self.kernels = ""

    def inline(self, path: Path, for_each_backend: bool = False) -> str:
        text = path.read_text(encoding="utf-8")
        if guard := GUARD.match(text):
            if guard[1] in self.guards:
                return ""
            self.guards.add(guard[1])
        if for_each_backend and not path.name.endswith(".inc.h"):
            raise SystemExit(f"{path.resolve()}: include it before compiling {self.kernels} for each back end")

        def replace(line: re.Match[str]) -> str:
            if line["file"] and line["file"] != HEADER.name:  # the compositor's header stays beside the engine's
                return self.inline(path.parent / line["file"], for_each_backend)
            if line["kernels"]:
                return self.inline(path.parent / self.kernels, True)
            if line["named"]:
                self.kernels = line["named"]
            self.guards.discard(line["undefined"])
            return line[0]

        return DIRECTIVE.sub(replace, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the file to write, such as ../my-emulator/ds3d.h")
    parser.add_argument("--compose", action="store_true", help=f"write {COMPOSITOR.name}, to go beside that file")
    arguments = parser.parse_args()
    output = arguments.output
    if output.resolve() in (HEADER, COMPOSITOR):
        parser.error(f"{output} is the source of the header: name another file")
    inliner = Inliner()
    text = inliner.inline(HEADER)
    if arguments.compose:
        text = inliner.inline(COMPOSITOR)
    partial = output.with_name(output.name + ".partial")
    try:
        partial.write_bytes(text.encode())
        partial.replace(output)
    except OSError as error:
        parser.exit(2, f"{parser.prog}: {output}: {error.strerror}\n")
    finally:
        partial.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
