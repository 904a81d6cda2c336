#!/usr/bin/env python3
"""Writes ds3d as one self-contained header, by putting each file in the place of the #include "..." that names it."""

import argparse
import re
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "include" / "ds3d.h"
QUOTED_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"]+)".*\n', re.MULTILINE)


def inline(path: Path) -> str:
    """A file that is included several times is inlined each time: the kernels are compiled once for each back end."""
    return QUOTED_INCLUDE.sub(lambda match: inline(path.parent / match[1]), path.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the file to write, such as ../my-emulator/ds3d.h")
    output = parser.parse_args().output
    if output.resolve() == HEADER:
        parser.error(f"{output} is the source of the header: name another file")
    text = inline(HEADER)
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
