"""After any edit through one palette, every other texture, and the edited one's unpainted texels under its other
palettes, look as before. Containers and edits are random, from fixed seeds."""

import itertools
import os
import random
import shutil
import subprocess
import unittest
from pathlib import Path

from samples import BITS, COLOURS, FORMATS, Texture, halfwords, mdl0, nitro, tex0
from support import DS3D
from texture_support import CLEAR, TextureTest, look, painted, read_indexed, read_picture, write_indexed, write_picture

SEEDS = int(os.environ.get("DS3D_SEEDS", "40"))
SIDE = 16
PLACES = list(itertools.product(range(SIDE), repeat=2))
REFUSALS = (b"shares the edited bytes", b"no entry to spare")


def random_texture(source, name, format_name):
    """It shows only some entries, so that others are spare."""
    bits, colours = BITS[format_name], COLOURS[format_name]
    if format_name in ("4x4", "direct"):
        blocks = [source.randrange(20) | source.randrange(4) << 14 for _ in range(16 * (format_name == "4x4"))]
        return Texture(name, format_name, SIDE, SIDE, source.randbytes(SIDE * SIDE * bits // 8), halfwords(*blocks))
    entries = source.sample(range(colours), source.randint(2, min(colours, 12)))
    values = [source.choice(entries) + colours * source.randrange((1 << bits) // colours) for _ in PLACES]
    texels = sum(value << bits * k for k, value in enumerate(values)).to_bytes(len(values) * bits // 8, "little")
    return Texture(name, format_name, SIDE, SIDE, texels, hides_zero=source.random() < 0.5 and "pal" in format_name)


def random_container(source, format_name):
    """`mon` has three palettes with twin entries. `frame` may use them too, and `wall` has its own."""

    def palette():
        colours = [source.randrange(32768) for _ in range(max(COLOURS[format_name], 4))]
        return halfwords(*(source.choice(colours) if source.random() < 0.2 else colour for colour in colours))

    textures = [random_texture(source, name, format_name) for name in ("mon", "wall", "frame")[: source.randint(2, 3)]]
    block = tex0(textures, {name: palette() for name in ("normal", "shiny", "ghost", "wall_pl")})
    pairs = list(itertools.product(["mon", "frame"], ["normal", "shiny", "ghost"]))
    return nitro(mdl0(pairs), block) if source.random() < 0.5 else nitro(block)


def random_patch(source):
    left, top, width, height = (source.randrange(most) for most in (SIDE, SIDE, 9, 9))
    return [(x, y) for x, y in PLACES if left <= x <= left + width and top <= y <= top + height]


def edit_indexed(source, path):
    """Edits entries, or paints, or does both. Returns the painted places."""
    palette, indices = read_indexed(path)
    does = source.choice(["entries", "texels", "entries texels", "texels reorder"])
    step = 256 if all(entry[3] in (0, 255) for entry in palette) else [entry[3] for entry in palette].count(0)
    patch = random_patch(source) if "texels" in does else []
    for entry in source.sample(range(min(step, len(palette))), source.randint(1, 3) * ("entries" in does)):
        colour = source.choice([look(source.randrange(32768)), source.choice(palette)])
        palette[entry::step] = [(*colour[:3], old[3]) for old in palette[entry::step]]
    indices = painted(indices, dict.fromkeys(patch, source.randrange(len(palette))))
    order = source.sample(range(len(palette)), len(palette)) if "reorder" in does else list(range(len(palette)))
    write_indexed([palette[entry] for entry in order], [[order.index(index) for index in row] for row in indices], path)
    return patch


def edit_true_colour(source, path):
    rows, patch = read_picture(path), random_patch(source)
    if source.random() < 0.25:
        write_picture([[(*pixel[1:3], pixel[0], pixel[3]) for pixel in row] for row in rows], path)
        return []
    inks = [look(source.randrange(32768)), source.choice(source.choice(rows)), CLEAR][: source.randint(1, 3)]
    write_picture(painted(rows, {place: source.choice(inks) for place in patch}), path)
    return patch


class Properties(TextureTest):
    def pictures(self, file):
        """Every texture under every palette that it may be drawn with."""
        self.ds3d("texture", "export", file, "--all-palettes", "-o", "all")
        wanted = [path for path in Path("all").iterdir() if ("wall" in path.name) == (path.stem == "wall")]
        found = {path.stem: read_picture(path) for path in wanted}
        shutil.rmtree("all")
        return found

    def try_edit(self, format_name, seed):
        source = random.Random(f"{format_name} {seed}")
        before = self.pictures(self.save(random_container(source, format_name)))
        name = "mon" if format_name == "direct" else "mon+" + source.choice(["normal", "shiny", "ghost"])
        shutil.rmtree("work", ignore_errors=True)
        self.ds3d("texture", "export", "in", "mon", "--all-palettes", "-o", "work")
        by_index = format_name not in ("4x4", "direct") and source.random() < 0.6
        patch = (edit_indexed if by_index else edit_true_colour)(source, f"work/{name}.png")
        result = subprocess.run([DS3D, *f"texture replace in mon work/{name}.png -onew".split()], capture_output=True)
        if result.returncode != 0:
            self.assertTrue(any(refusal in result.stderr for refusal in REFUSALS), result.stderr)
            return False
        after, hidden = self.pictures("new"), dict.fromkeys(patch)
        for other in before.keys() - {name, "mon"}:
            mask = hidden if other.startswith("mon") else {}
            if not other.startswith("frame") or "+" in other:
                self.assertEqual(painted(after[other], mask), painted(before[other], mask), other)
        if format_name != "4x4":  # and the edit is not left out
            self.assertEqual(painted(after[name], hidden), painted(read_picture(f"work/{name}.png"), hidden))
        return after[name] != before[name]

    def test_an_edit_through_one_palette_leaves_all_else(self):
        for format_name in FORMATS:
            done = 0
            for seed in range(SEEDS):
                with self.subTest(format_name, seed=seed):
                    done += self.try_edit(format_name, seed)
            self.assertGreater(done, SEEDS // 2, format_name)


if __name__ == "__main__":
    unittest.main()
