"""Writes a trace for test_guest_index.c: its frames inherit commands from far back, and some lack origins."""

import sys

import gxtrace
from guest import CPU, DMA, RAM, SQUARE, UNKNOWN, frame, in_ram, origin, packed, words

records = [origin(CPU, RAM + 0x80, [9]), (b"WRIT", words(0x44000350, 9)), *frame()]
for number in range(40):
    at = RAM + 0x100 * number
    one_for_two = (b"orig", origin(DMA, at, SQUARE[:5])[1] + origin(CPU, at + 1, SQUARE[5:])[1])
    sends = [
        packed(DMA, at, SQUARE),
        packed(UNKNOWN, 0, SQUARE),
        [origin(CPU, at, SQUARE[::-1]), (b"FIFO", words(*SQUARE))],
        [one_for_two, (b"FIFO", words(*SQUARE[:5])), in_ram(at, b"odd"), (b"FIFO", words(*SQUARE[5:]))],
        [(b"FIFO", words(*SQUARE))],
    ][number % 5]
    records += frame(sends=sends, vramcnt=bytes([number] * (8 + number % 2)))[3:]
sys.stdout.buffer.write(gxtrace.encode(records))
