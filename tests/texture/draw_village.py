#!/usr/bin/env python3
"""Draws the container and the pictures in docs/textures: draw_village.py DS3D FOLDER"""

import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from samples import Texture, nsbtx, png

# Five columns for each letter, with the top row in the lowest bit.
FONT = {
    "A": "7e1111117e",
    "B": "7f49494936",
    "C": "3e41414122",
    "E": "7f49494941",
    "G": "3e4149497a",
    "H": "7f0808087f",
    "I": "00417f4100",
    "L": "7f40404040",
    "M": "7f020c027f",
    "N": "7f0408107f",
    "O": "3e4141413e",
    "P": "7f09090906",
    "U": "3f4040403f",
    "<": "081c3e0808",
    ">": "08083e1c08",
    " ": "0000000000",
}
WOODS = [(101, 60, 28), (142, 93, 45), (158, 109, 53), (174, 125, 69), (190, 142, 85)]
CHALK, SHADOW, YELLOW = (255, 247, 223, 255), (60, 36, 20, 255), (255, 215, 45, 255)


def board():
    def pixel(x, y):
        edge = min(x - 1, 126 - x, y % 32 - 2, 29 - y % 32)
        if edge < 0:
            return (*WOODS[0], 255) if 58 <= x < 70 and y > 8 else (0, 0, 0, 0)
        grain = math.sin(y * 1.3 + 2 * math.sin(x / 17 + y // 32 * 2)) + math.sin(x / 9 + y) / 2
        return (*WOODS[0 if edge == 0 else min(4, max(1, round(2.5 + grain)))], 255)

    return [[pixel(x, y) for x in range(128)] for y in range(64)]


def sign(top, bottom, colour):
    rows = board()
    for shift, ink in ((1, SHADOW), (0, None)):
        for text, left, y0, own in ((top, 10, 9, CHALK), (bottom, 120 - 12 * len(bottom), 41, colour)):
            columns = b"".join(bytes.fromhex(FONT[letter]) + b"\0" for letter in text)
            for x, y in ((x, y) for x in range(2 * len(columns)) for y in range(14)):
                if columns[x // 2] >> y // 2 & 1:
                    rows[y0 + y + shift][left + x + shift] = ink or own
    return rows


def meadow():
    chance = random.Random(1)
    blades = [[chance.randrange(40) for _ in range(64)] for _ in range(32)]
    return [[(40 + blades[y // 2][x], 110 + y + blades[y // 2][x], 50, 255) for x in range(64)] for y in range(64)]


def flag(phase):
    colours = [(0, 0, 0, 0), (215, 45, 45, 255), CHALK]
    stripe = [[math.floor((y - 2 - 1.5 * math.sin(x / 3 + phase)) / 4) for x in range(16)] for y in range(16)]
    return [[colours[1 + k % 2 if 0 <= k < 3 else 0] for k in row] for row in stripe]


def encode(ds3d, name, format_name, rows):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "p.png").write_bytes(png(rows))
        command = [ds3d, "texture", "encode", f"{folder}/p.png", "--format", format_name, "-o", f"{folder}/t"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        files = {path.name[2:5]: path.read_bytes() for path in Path(folder).glob("*.bin")}
    holes = any(pixel[3] == 0 for row in rows for pixel in row)
    return Texture(name, format_name, len(rows[0]), len(rows), files["tex"], files.get("idx", b""), holes), files["pal"]


def main(ds3d, folder):
    made = [encode(ds3d, "sign", "pal16", sign("< MOULIN", "PLAGE >", CHALK)), encode(ds3d, "meadow", "4x4", meadow())]
    made += [encode(ds3d, f"flag.{number}", "pal4", flag(2 * number)) for number in (1, 2)]
    palettes = dict(zip(["sign_pl", "meadow_pl", "flag"], (palette for _, palette in made)))
    (folder / "village.nsbtx").write_bytes(nsbtx([one for one, _ in made], palettes))
    (folder / "sign-english.png").write_bytes(png(sign("< MILL", "BEACH >", YELLOW)))
    subprocess.run([ds3d, "texture", "export", folder / "village.nsbtx", "sign", "-o", folder], check=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
