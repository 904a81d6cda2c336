"""What each test ROM must show, worked out from its source and the hardware's rules. No emulator has a part in it.

A picture is a list of rows of RGB555 values. An opaque rectangle covers its left column and top row, and not its right
column and bottom row (docs/hardware/rendering.md, 5.2). Each function takes the number of a ROM's list, and gives the
upper screen, its first rows, or both screens."""

import functools

WIDTH, HEIGHT = 256, 192


def rgb(red, green, blue):
    return red % 32 | green % 32 << 5 | blue % 32 << 10


CLEAR, BACKDROP = rgb(2, 4, 8), rgb(20, 0, 20)


def painted(rectangles, ground=CLEAR):
    rows = [[ground] * WIDTH for _ in range(HEIGHT)]
    for left, top, width, height, colour in rectangles:
        for row in rows[top : top + height]:
            row[left : left + width] = [colour] * width
    return rows


def tiles(n):
    return painted(
        (k % 16 * 16 + 1, k // 16 * 16 + 1, 14, 14, rgb(k + n, k // 8 + 3 * n, 31 - k // 16)) for k in range(192)
    )


def texture(n):
    """Row t was last uploaded for the latest list whose number is t modulo 32."""
    rows = painted([])
    for y in range(96):
        shift = y % 32 if y % 32 <= n else 0
        indices = [(x + shift) % 32 for x in range(128)]
        rows[48 + y][64:192] = [rgb(index, n, 31 - index) for index in indices]
    return rows


def scroll(n):
    """The layer is the left half of 512 columns."""
    offset = n * 37 % 512
    return [(2 * (row + [BACKDROP] * WIDTH))[offset : offset + WIDTH] for row in tiles(0)]


def both_screens(n):
    return tiles(n - n % 2) + tiles(n - 1 + n % 2)


def split_list(n):
    """The last strip is moved by the stack slot's 10 pixels, after it is halved about the middle column."""
    strips = [(30, 16, 48, 32, rgb(31, 0, 0)), (105, 64, 32, 32, rgb(0, 31, 0)), (74, 112, 8, 32, rgb(0, 0, 31))]
    return painted(strips, rgb(n, 4, 8))


# The ROMs that capture have a wedge below this row, which no picture here has.
WEDGE = 176


def mixed(one, one_weight, other, other_weight):
    """In sixteenths, rounded down."""
    return sum(((one >> at & 31) * one_weight + (other >> at & 31) * other_weight) // 16 << at for at in (0, 5, 10))


@functools.cache
def motion_blur(n):
    """A line is shown before it is captured, so list n is not in it yet."""
    if n == 0:
        return painted([], 0)[:WEDGE]
    blurred = functools.cache(lambda new, old: mixed(new, 4, old, 12))
    return [list(map(blurred, *rows)) for rows in zip(tiles(n - 1), motion_blur(n - 1))]


def pause_screen(n):
    """A colour loses half of itself, rounded down."""
    if n <= 2:
        return tiles(n)[:WEDGE]
    return [[colour - mixed(colour, 8, 0, 0) for colour in row] for row in tiles(2)[:WEDGE]]


def draw_over(n):
    rows = tiles(0)[:WEDGE]
    for k in range(1, n + 1):
        rows[8 + 4 * (k % 32)][32:96] = [rows[4][4 + 16 * (k % 16)] ^ 0x7FFF] * 64
    return rows


PICTURES = {
    "cpu_writes": tiles,
    "fifo_dma": tiles,
    "stalled_dma": tiles,
    "fifo_irq": tiles,
    "texture": texture,
    "scroll": scroll,
    "both_screens": both_screens,
    "split_list": split_list,
    "motion_blur": motion_blur,
    "pause_screen": pause_screen,
    "draw_over": draw_over,
}
