"""Has the ds3d command, named by $DS3D, draw a scene, and turns its pictures into masks.

A picture is an array [frame, y, x] of pixels in the trace's format, and a mask is one of booleans."""

import os
import subprocess

import numpy as np


def ds3d(*arguments, given):
    """The command's output, with the bytes `given` as its input."""
    command = [os.path.abspath(os.environ["DS3D"]), *map(str, arguments)]
    done = subprocess.run(command, input=given, capture_output=True, timeout=120)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return done.stdout


def assemble(scene):
    return ds3d("assemble", "-", given=scene.text().encode())


def render(trace, scale=1, extra=0):
    raw = ds3d("render", "-", "--raw", "--scale", scale, "--extra-columns", extra, given=trace)
    return np.frombuffer(raw, "<u4").reshape(-1, 192 * scale, (256 + 2 * extra) * scale)


def scale_of(picture):
    return picture.shape[1] // 192


def centre(picture):
    """The console's 256 columns."""
    margin = (picture.shape[2] - 256 * scale_of(picture)) // 2
    return picture[:, :, margin : picture.shape[2] - margin]


def channels(picture):
    """Red, green and blue, from 0 to 63."""
    return [(picture >> shift).astype(np.uint8) for shift in (0, 8, 16)]


def magenta(picture):
    r, g, b = channels(picture)
    return np.minimum(r, b) > g + 24


def white(picture, above=32):
    r, g, b = channels(picture)
    return (r > above) & (g > above) & (b > above)


def black(picture):
    r, g, b = channels(picture)
    return (r | g | b) < 8


def red(picture):
    r, g, _ = channels(picture)
    return (r > 16) & (g < 48)


def green(picture):
    r, g, _ = channels(picture)
    return (g > 32) & (r < 32)


def shifted(mask, down, right):
    """The mask, moved. What comes in from beyond the border is false."""
    _, height, width = mask.shape
    padded = np.pad(mask, ((0, 0), (abs(down),) * 2, (abs(right),) * 2))
    return padded[:, abs(down) - down :, abs(right) - right :][:, :height, :width]


def around(mask):
    """Nine masks: this one, and this one moved by a pixel in each direction."""
    return [shifted(mask, down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


def grown(mask):
    return np.any(around(mask), axis=0)


def blocks(mask):
    """For each native pixel, whether any of the enlarged pixels in its block is set."""
    scale = scale_of(mask)
    rows = mask.reshape(len(mask), 192, scale, -1).any(axis=2)
    return np.any([rows[:, :, k::scale] for k in range(scale)], axis=0)


def share_kept(native, enlarged):
    """The share of a native mask that has some of an enlarged one within a native pixel, in the worst frame."""
    return ((native & grown(blocks(enlarged))).sum(axis=(1, 2)) / native.sum(axis=(1, 2))).min()


def where(mask):
    """For a message: a mask's count, and its first pixel."""
    if not mask.any():
        return "0 native pixels"
    frame, y, x = np.argwhere(mask)[0]
    return f"{mask.sum()} native pixels, from {x},{y} of frame {frame}"
