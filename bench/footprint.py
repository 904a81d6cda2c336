#!/usr/bin/env python3
"""Prints what the header costs its host: compile time at -O2, machine code for each back end, and memory."""

import argparse
import os
import re
import tempfile
from pathlib import Path

from programs import ROOT, output_of

SIZES = """
#include "ds3d.h"
#include <stdio.h>
int main(void)
{
    const ds3d_config two_bands = {.size = sizeof two_bands, .bands = 2};
    const size_t renderer = ds3d_renderer_size(NULL);
    printf("%zu %zu %zu", ds3d_geometry_size(NULL), renderer, ds3d_renderer_size(&two_bands) - renderer);
}
"""


def compile_header(compiler: str, output: Path, *options: str) -> float:
    """Returns the processor seconds that it took."""
    before = os.times()
    output_of(compiler, "-O2", *options, "-I", ROOT / "include", "-c", ROOT / "src" / "engine" / "ds3d.c", "-o", output)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def code_size(object_file: Path, pattern: str = "") -> int:
    symbols = (line.split() for line in output_of("nm", "--format=posix", "--defined-only", object_file).splitlines())
    return sum(
        int(size, 16)
        for name, kind, _, *sizes in symbols
        for size in sizes
        if kind in "tT" and re.search(pattern, name)
    )


def print_code(compiler: str, folder: Path) -> None:
    """The x86 back ends go by their functions' names. simde's may be inlined into shared code, so it goes by growth."""
    whole, portable, scalar = folder / "whole.o", folder / "portable.o", folder / "scalar.o"
    print(f"| compiling, all back ends | {compile_header(compiler, whole):.1f} s |")
    print(f"| compiling, `DS3D_NO_X86` | {compile_header(compiler, portable, '-DDS3D_NO_X86'):.1f} s |")
    print(
        f"| compiling, `scalar` alone | {compile_header(compiler, scalar, '-DDS3D_NO_X86', '-DDS3D_NO_SIMDE'):.1f} s |"
    )
    sizes = {
        "`scalar` and all that is shared": code_size(scalar),
        "`simde`": code_size(portable) - code_size(scalar),
        "`sse4.1`": code_size(whole, r"_sse41\b"),
        "`avx2`": code_size(whole, r"_avx2\b"),
        "`avx512`": code_size(whole, r"_avx512\b"),
        "all": code_size(whole),
    }
    for name, size in sizes.items():
        print(f"| code, {name} | {size / 1000:,.0f} KB |")


def print_memory(compiler: str, folder: Path) -> None:
    (folder / "sizes.c").write_text(SIZES)
    output_of(compiler, "-I", ROOT / "include", folder / "sizes.c", folder / "whole.o", "-o", folder / "sizes")
    geometry, renderer, band = map(int, output_of(folder / "sizes").split())
    sizes = {"geometry engine": geometry, "renderer": renderer, "both": geometry + renderer, "each further band": band}
    for name, size in sizes.items():
        print(f"| memory, {name} | {size / 1000:,.0f} KB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", nargs="?", default="cc")
    compiler = parser.parse_args().compiler
    print(f"| {output_of(compiler, '--version').splitlines()[0]} | |\n|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        print_code(compiler, Path(folder))
        print_memory(compiler, Path(folder))


if __name__ == "__main__":
    main()
