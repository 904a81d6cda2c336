#!/usr/bin/env python3
"""Fails if the project's #include lines form a cycle, among files or among folders, or cross a border that they must
not (docs/architecture.md)."""

import argparse
import graphlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ["include", "src", "examples", "bench", "fuzz", "integrations", "tests"]
SEARCH_PATH = ["include", "src", "tests"]
INCLUDE = re.compile(r'^\s*#\s*(?:include|define DS3DI_KERNELS) "([^"]+)"', re.MULTILINE)

# For the first folder here that holds a file, the folders that it may include from, and those in them that it may not.
BORDERS: dict[str, tuple[list[str], list[str]]] = {
    "include": (["include"], []),
    "src/engine": (["src/engine", "include/ds3d.h", "include/ds3d_bus.h", "include/ds3d_compose.h"], []),
    "src": (["src", "include"], ["src/engine"]),
    "examples": (["examples", "include"], []),
    "bench": (["bench", "src", "include", "tests/support"], ["src/cli", "src/engine"]),
    "integrations": (["integrations", "src", "include"], ["src/cli", "src/engine"]),
}

# The ways into the engine, under DS3D_IMPLEMENTATION. The engine's files include the declarations in return.
IMPLEMENTATIONS = [
    (Path("include/ds3d.h"), Path("src/engine/engine.h")),
    (Path("include/ds3d_compose.h"), Path("src/engine/compose/compose.h")),
]


def imports(root: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, with each file of the project that it includes or compiles for every back end."""
    for file in sorted(path for folder in FOLDERS for path in (root / folder).rglob("*")):
        if file.suffix not in (".c", ".cc", ".h") or "node_modules" in file.parts:
            continue
        for name in INCLUDE.findall(file.read_text(encoding="utf-8")):
            places = [file.parent, root / "src/engine/simd", *(root / folder for folder in SEARCH_PATH)]
            if found := next((place / name for place in places if (place / name).is_file()), None):
                yield file.relative_to(root), Path(os.path.normpath(found)).relative_to(root)


def crosses_border(file: Path, included: Path) -> bool:
    for folder, (allowed, excluded) in BORDERS.items():
        if file.is_relative_to(folder):
            return not any(map(included.is_relative_to, allowed)) or any(map(included.is_relative_to, excluded))
    return False


def where_they_part(file: Path, included: Path) -> tuple[Path, Path]:
    """The two entries of their nearest common folder that hold them. The source and header of a name count as one."""
    depth = len(Path(os.path.commonpath([file, included])).parts) + 1
    return Path(*file.parts[:depth]).with_suffix(""), Path(*included.parts[:depth]).with_suffix("")


def faults(root: Path) -> Iterator[str]:
    graph: graphlib.TopologicalSorter[Path] = graphlib.TopologicalSorter()
    for file, included in imports(root):
        if (file, included) in IMPLEMENTATIONS:
            continue
        if crosses_border(file, included):
            yield f"{file} must not include {included}"
        user, used = where_they_part(file, included)
        if user != used:
            graph.add(user, used)
    try:
        graph.prepare()
    except graphlib.CycleError as cycle:
        yield "a cycle: " + " includes ".join(map(str, reversed(cycle.args[1])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).parent.parent, help="a checkout")
    if found := list(faults(parser.parse_args().root.resolve())):
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
