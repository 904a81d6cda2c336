"""Every relative link and anchor in the Markdown files resolves, and every path in backticks exists."""

import re
import tempfile
import unittest
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
# Named, not listed, so that build folders and a user's own files are left out.
FOLDERS = """.ci .clusterfuzzlite .github bench docs examples fuzz include integrations packaging scripts src
tests""".split()

FENCED = re.compile(r"^ *```.*?^ *```", re.M | re.S)
CODE = re.compile(r"`([^`]+)`")
LINK = re.compile(r'\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"')
HEADING = re.compile(r"^#+ +(.*)", re.M)
PATH = re.compile(rf"(?<![\w./-])(?:{'|'.join(map(re.escape, FOLDERS))})/[\w./*-]*")
PLACEHOLDER = re.compile(r"\b(?:GAME|NAME|NN|TARGET)\b")


def pages(root: Path) -> list[Path]:
    nested = [page for folder in FOLDERS for page in (root / folder).rglob("*.md") if "node_modules" not in page.parts]
    return sorted([*root.glob("*.md"), *nested])


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: no punctuation, hyphens for spaces, and a number after a heading that is repeated."""
    titles = [LINK.sub("", title).lower() for title in HEADING.findall(prose(page))]
    counts = Counter(re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles)
    return {f"{name}-{number}" if number else name for name, count in counts.items() for number in range(count)}


def broken_links(page: Path) -> Iterator[str]:
    for match in LINK.finditer(CODE.sub("", prose(page))):
        link = match[1] or match[2]
        if re.match(r"\w+:", link):
            continue
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


def missing_paths(root: Path, page: Path) -> Iterator[str]:
    """The changelog names what earlier releases had."""
    if page.name == "CHANGELOG.md":
        return
    for code in CODE.findall(prose(page)):
        for path in PATH.findall(code):
            if not PLACEHOLDER.search(path) and not any(root.glob(path.rstrip("/."))):
                yield path


def faults(root: Path) -> list[str]:
    return [
        f"{page.relative_to(root).as_posix()}: {fault}"
        for page in pages(root)
        for fault in [*broken_links(page), *missing_paths(root, page)]
    ]


SOUND = """# The `ds3d` page, 1.2
## Twice
## Twice
[up](../README.md) [here](#the-ds3d-page-12) [second](page.md#twice-1) [away](https://example.org/none#none)
`docs/page.md` `docs/*.md` `docs/NAME.md` `build/docs/none.md` `[code](none.md)`
```
# Comment
[fenced](none.md)
```
"""


class Docs(unittest.TestCase):
    maxDiff = None

    def test_the_pages_have_no_fault(self) -> None:
        self.assertIn(ROOT / "docs" / "hardware" / "README.md", pages(ROOT))
        self.assertEqual(faults(ROOT), [])

    def test_each_fault_is_named(self) -> None:
        for text, fault in [
            ("[a link over\ntwo lines](none.md)", "none.md"),
            ("[`code`](page.md#twice-2)", "page.md#twice-2"),
            ("[not a heading](#comment)", "#comment"),
            ('<img src="none.png">', "none.png"),
            ("`cc src/none.c`", "src/none.c"),
            ("`docs/*.c`", "docs/*.c"),
        ]:
            with self.subTest(fault), tempfile.TemporaryDirectory() as folder:
                root = Path(folder)
                (root / "docs").mkdir()
                (root / "README.md").touch()
                (root / "docs" / "page.md").write_text(SOUND + text, encoding="utf-8")
                self.assertEqual(faults(root), [f"docs/page.md: {fault}"])


if __name__ == "__main__":
    unittest.main()
