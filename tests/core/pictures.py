"""What each test ROM must show, worked out from its source and the hardware's rules. No emulator has a part in it.

A picture is a list of rows of RGB555 values. An opaque rectangle covers its left column and top row, and not its right
column and bottom row (docs/hardware/rendering.md, 5.2). Each function takes the number of a ROM's list, and gives the
upper screen, or both."""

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


PICTURES = {
    "cpu_writes": tiles,
    "fifo_dma": tiles,
    "stalled_dma": tiles,
    "fifo_irq": tiles,
    "texture": texture,
    "scroll": scroll,
    "both_screens": both_screens,
    "split_list": split_list,
}
