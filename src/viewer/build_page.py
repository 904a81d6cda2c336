#!/usr/bin/env python3
"""Joins the page's parts and its WebAssembly module into one page, written as it is and as C for `ds3d view`.

usage: build_page.py MODULE.wasm OUT.c OUT.html DEPFILE
"""

import base64
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def add_module(name: str, modules: dict[str, str]) -> None:
    """Modules end up in one scope, each after those that it imports."""
    text = (HERE / "page" / name).read_text(encoding="utf-8")
    for imported in IMPORT.findall(text):
        if imported not in modules:
            add_module(imported, modules)
    modules[name] = re.sub(r"^export ", "", IMPORT.sub("", text), flags=re.MULTILINE)


def joined(name: str) -> str:
    modules: dict[str, str] = {}
    add_module(name, modules)
    return "".join(modules.values())


def library(name: str) -> str:
    """With its licence, and without the name of a source map, which a debugger would ask the server for."""
    licence, text = ((HERE / "vendor" / (name + end)).read_text(encoding="utf-8") for end in (".LICENSE.txt", ".js"))
    return f"/* {name}\n{licence}*/\n{text.partition('//# sourceMappingURL')[0]}\n;"


def build_page(wasm: bytes) -> str:
    style, page = ((HERE / "page" / name).read_text(encoding="utf-8") for name in ("style.css", "index.html"))
    parts = {
        "style": f"<style>\n{style}</style>",
        "module": f'<script id="module" type="text/plain">{base64.b64encode(wasm).decode()}</script>',
        "worker": f'<script id="worker" type="text/plain">{library("fzstd")}{library("pako")}'
        + f'(() => {{\n"use strict";\n{joined("worker.js")}}})();\n</script>',
        "script": f'<script type="module">\n{joined("main.js")}</script>',
    }
    return re.sub(r"<!-- (style|module|worker|script) -->", lambda mark: parts[mark[1]], page)


def c_array(name: str, text: str) -> str:
    data = text.encode() + b"\0"
    rows = (",".join(map(str, data[at : at + 32])) for at in range(0, len(data), 32))
    return f"const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "};\n"


def main() -> None:
    head, tail = build_page(Path(sys.argv[1]).read_bytes()).split("<!-- trace -->")
    Path(sys.argv[2]).write_text(c_array("viewer_page_head", head) + c_array("viewer_page_tail", tail))
    Path(sys.argv[3]).write_text(head + tail, encoding="utf-8")
    sources = (str(path).replace(" ", "\\ ") for folder in ("page", "vendor") for path in (HERE / folder).iterdir())
    Path(sys.argv[4]).write_text(f"{sys.argv[2]}: {' '.join(sources)}\n")


if __name__ == "__main__":
    main()
