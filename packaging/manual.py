#!/usr/bin/env python3
"""manual.py DS3D: prints the manual page of that command, made from its own help and that of each subcommand."""

import re
import subprocess
import sys
from collections.abc import Iterator

OPENING = """.SH NAME
ds3d \\- replay, check and inspect traces of the Nintendo DS 3D engine
.SH SYNOPSIS
.B ds3d
.IR COMMAND " [" OPTION "...] [" ARGUMENT ...]
.br
.BR "ds3d \\-\\-help" " | " \\-\\-version
.SH DESCRIPTION
.B ds3d
runs the DS's geometry engine and renderer, exact to the pixel.
Its usual input is a
.I .gxtrace
file, which holds all that a program sent to the engine.
.B ds3d record
makes one from a ROM, and an emulator with
.IR ds3d_bus.h .
Results go to standard output, and messages and progress to standard error.
.SH COMMANDS"""

CLOSING = """.SH EXIT STATUS
0 for success, 1 for a failed check, and 2 for bad input or usage.
.SH EXAMPLES
.EX
ds3d demo toon \\-o toon.gxtrace
ds3d render toon.gxtrace \\-\\-frame 30 \\-o toon.png
ds3d check \\-\\-threads 2 toon.gxtrace
.EE
.SH SEE ALSO
The comments in
.I ds3d.h
describe the library, and the
.I docs
folder of the source describes the trace format and each command in full."""

# popt starts an option two or six columns in, and indents the rest of its description further.
OPTION = re.compile(r"^ {2,6}((?:-\w, )?--\S+)(.*(?:\n {7,}.*)*)", re.MULTILINE)


def escape(text: str) -> str:
    """As one line of roff text."""
    return "\\&" + " ".join(text.split()).replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")


def output_of(*command: str) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def describe(program: str, *words: str) -> Iterator[str]:
    """A section for the command that the words name, or for each of its subcommands."""
    text = output_of(program, *words, "--help")
    if listed := re.search(r"^Commands:\n((?:  .*\n)+)", text, re.MULTILINE):
        for name in re.findall(r"^  (\S+)", listed[1], re.MULTILINE):
            yield from describe(program, *words, name)
        return
    summary, rest = text.split("\nUsage: ")
    yield ".SS " + escape(rest.splitlines()[0])
    for line in summary.strip().splitlines():
        yield ".br\n" + escape(line) if line.startswith(" ") else escape(line)
    for option, meaning in OPTION.findall(rest):
        if not option.endswith("--help"):
            yield f".TP\n.B {escape(option)}\n{escape(meaning)}"


def main() -> None:
    (program,) = sys.argv[1:]
    title = f'.TH DS3D 1 "" "{output_of(program, "--version").strip()}" "User Commands"'
    print(title, OPENING, *describe(program), CLOSING, sep="\n")


if __name__ == "__main__":
    main()
