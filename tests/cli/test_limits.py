"""The limits of docs/command.md, under caps on memory and CPU time, and what each subcommand leaves when it fails."""

import json
import os
import re
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

import gxtrace
from support import DS3D, RACER, RED, VBLK, CommandTest, crc, frame, png, words

MIB = 1 << 20
needs_plain_build = unittest.skipIf(os.environ.get("DS3D_SANITIZED"), "ASan needs terabytes of address space")


def caps(mebibytes, seconds=2):
    """As `ulimit -v` and `ulimit -t`."""

    def apply():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    return {"preexec_fn": apply}


def with_window(log, data):
    return subprocess.run(["zstd", "-c", f"--long={log}"], input=data, stdout=subprocess.PIPE, check=True).stdout


# Each subcommand that makes one file from a trace, with the name of the trace left out.
CONVERTERS = [
    ["render", "--frame", "1"],
    ["render", "--raw"],
    ["cut", "--frame", "1"],
    ["text"],
    ["gltf", "--frame", "1"],
]


@needs_plain_build
class PastTheLimits(CommandTest):
    """With 64 MiB and two seconds, nothing can have been allocated or read for what is refused."""

    def refused_at_once(self, message, *arguments):
        before = os.listdir()
        self.refused(message, *arguments, **caps(64))
        self.assert_files(*before)

    def test_records_and_windows(self):
        cases = [
            (gxtrace.HEADER + b"FIFO" + words(64 * MIB + 4), "past the limit of 64 MiB"),
            (gxtrace.HEADER + b"note" + words(0xFFFFFFFF), "past the limit of 64 MiB"),
            (with_window(28, gxtrace.encode([VBLK])), "window is past the limit of 128 MiB"),
        ]
        for data, message in cases:
            Path("big").write_bytes(data)
            for command in (["check"], ["inspect"], ["texture", "list"], *([*c, "-o", "out"] for c in CONVERTERS)):
                with self.subTest(message, command=command):
                    self.refused_at_once(message, *command, "big")

    def test_options(self):
        for option, most in (("--scale", 8), ("--outline", 8), ("--threads", 64), ("--extra-columns", 127)):
            for value in (most + 1, 1 << 32, 1 << 64):
                with self.subTest(option, value=value):
                    self.refused_at_once(f"to {most}", "render", RACER, option, str(value), "-o", "out.png")

    def test_pictures(self):
        for size in ((1025, 8), (8, 1025), (1_000_000, 1_000_000)):
            Path("big.png").write_bytes(png(*size))
            with self.subTest(size=size):
                self.refused_at_once("1024", "texture", "encode", "big.png", "--format", "direct", "-o", "out")

    def test_files(self):
        for start, size, command in (
            (png(8, 8), 256, ["texture", "encode", "--format", "direct", "-o", "out"]),
            (b"BTX0", 1024, ["texture", "list"]),
        ):
            Path("big").write_bytes(start)
            os.truncate("big", size * MIB + 1)
            self.refused_at_once("larger than the limit", *command, "big")

    def test_a_line_of_text(self):
        Path("big").write_bytes(b"DS3D_TEXT 1\n" + b"x" * (80 * MIB))
        self.refused_at_once("line", "assemble", "big", "-o", "out")


@needs_plain_build
class WithinTheLimits(CommandTest):
    def test_the_largest_record_in_the_largest_window(self):
        Path("big").write_bytes(with_window(27, gxtrace.encode([(b"FIFO", bytes(64 * MIB)), *frame(RED), crc(RED)])))
        self.assertEqual(self.lines("check", "big", **caps(256, 20)), ["1 passed, 0 failed"])
        for mebibytes in (64, 180):
            self.refused("memory", "check", "big", **caps(mebibytes))

    def test_the_largest_picture(self):
        arguments = ["render", self.trace(frame(RED)), "--raw", "--scale", "8", "--extra-columns", "127"]
        self.assertEqual(self.ds3d(*arguments, **caps(128, 20)).stdout, words(RED[1]) * (4080 * 1536))
        self.refused("memory", *arguments, **caps(32))

    def test_the_json_of_a_long_list(self):
        count = 100_000
        trace = self.trace([(b"FIFO", words(0x20, 0x7FFF) * count + words(0x50, 0)), VBLK])  # COLOR, SWAP_BUFFERS
        printed = self.ds3d("inspect", trace, "--commands", "--json", **caps(64, 20)).stdout
        self.assertEqual(len(json.loads(printed)["commands"]), count + 1)

    def test_the_most_threads(self):
        self.ds3d("check", RACER, "--threads", "64", **caps(1024, 20))
        self.refused("cannot start 64 threads", "check", RACER, "--threads", "64", **caps(128))

    def peaks(self, command, start, piece):
        """The peak memory in KiB after two pieces of standard input, and after twenty. One more follows."""
        peaks = []
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([DS3D, *command, "-"], stdin=subprocess.PIPE, **quiet, **caps(128, 20)) as run:
            for data in (start + 2 * piece, 18 * piece):
                run.stdin.write(data)
                run.stdin.flush()
                peaks.append(int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{run.pid}/status").read_text())[1]))
            run.communicate(piece)
        self.assertEqual(run.returncode, 0)
        return peaks

    def test_ten_times_as_long_takes_no_more_memory(self):
        inputs = [record for record in gxtrace.read(RACER) if record[0] not in (b"FCRC", b"READ")]
        inputs += [(b"READ", words(0x44000630, 0, 0xFF))]  # for `check` to have something to check
        inputs += [(b"fill", b"")] * 512  # `text` looks this many records ahead
        piece, last = gxtrace.encode(inputs)[len(gxtrace.HEADER) :], ["--frame", str(21 * inputs.count(VBLK) - 1)]
        header, _, text = self.ds3d("text", "--no-labels", self.trace(inputs)).stdout.partition(b"\n")
        commands = [["check"], ["render", "--raw"], ["text"], ["cut", *last], ["inspect", *last], ["gltf", *last]]
        for command in commands + [["assemble", "-o", os.devnull]]:
            with self.subTest(command[0]):
                stream = (header + b"\n", text) if command[0] == "assemble" else (gxtrace.HEADER, piece)
                short, long = self.peaks(command, *stream)
                self.assertLess(long - short, 512)

    def test_a_compressed_trace_is_written_as_it_comes(self):
        count, upload = 160, (b"TEXM", words(0) + bytes(512 << 10))
        packed = gxtrace.compress(gxtrace.encode([upload, VBLK] * count))
        self.ds3d("cut", "-", "--count", str(count), "-o", "cut.zst", input=packed, **caps(64, 20))
        text = b"DS3D_TEXT 1\n" + b'NAME "%s"\nVBLK\n' % (b"x" * 60000) * 1200
        self.ds3d("assemble", "-", "-o", "text.zst", input=text, **caps(64, 20))
        for name, frames in (("cut.zst", count), ("text.zst", 1200)):
            self.refused(f"the last is {frames - 1}", "render", name, "--frame", str(frames), "--raw", **caps(64, 20))


class FailedOutput(CommandTest):
    def writers(self):
        text = self.ds3d("text", "-", input=self.ds3d("cut", RACER).stdout).stdout
        commands = [([*command, RACER], None) for command in CONVERTERS]
        return commands + [(["assemble", "-"], text), (["demo", "cube"], None)]

    def test_a_full_disk_leaves_the_old_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        Path("out.gxtrace").write_bytes(b"old")
        for command, data in self.writers():
            with self.subTest(command[0]):
                self.refused("File too large", *command, "-o", "out.gxtrace", input=data, preexec_fn=limit_files)
                self.assertEqual(Path("out.gxtrace").read_bytes(), b"old")
                self.assert_files("out.gxtrace")

    def test_a_full_disk_leaves_no_part_of_a_set_of_files(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        # Its texels take 64 bytes, and its palette 128.
        rows = b"".join(b"\0" + b"".join(bytes([32 * x, 32 * y, 0, 255]) for x in range(8)) for y in range(8))
        Path("a.png").write_bytes(png(8, 8, rows))
        for command in (
            ["texture", "encode", "a.png", "--format", "pal256", "-o", "a"],
            ["texture", "export", RACER, "-o", "."],
        ):
            with self.subTest(command[1]):
                self.refused("File too large", *command, preexec_fn=limit_files)
                self.assert_files("a.png")

    def test_standard_output_that_is_full_or_closed(self):
        reader, closed = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, closed)
        printers = [(["inspect", RACER], None), (["texture", "list", RACER], None)]
        for command, data in [([*c, "-o", "-"], data) for c, data in self.writers()[:-1]] + printers:
            with self.subTest(command[0]), open("/dev/full", "wb") as full:
                self.refused("standard output: No space left", *command, input=data, stdout=full)
                self.assertEqual(self.ds3d(*command, input=data, stdout=closed, status=-signal.SIGPIPE).stderr, b"")
                self.assert_files()

    def test_an_interrupt_or_the_end_of_cpu_time_leaves_the_old_file(self):
        trace = gxtrace.encode(3 * frame(RED) + [(b"fill", bytes(1 << 17))])
        cases = [(["render", "--raw"], trace), (["text"], trace), (["cut", "--count", "9"], trace)]
        Path("out").write_bytes(b"old")
        for command, data in cases + [(["assemble"], b"DS3D_TEXT 1\n" + b"\n" * (1 << 17))]:
            for number in (signal.SIGINT, signal.SIGHUP, signal.SIGXCPU):
                with self.subTest(command[0], signal=number):
                    self.interrupt([DS3D, *command, "-", "-o", "out"], data, number)
                    self.assertEqual(Path("out").read_bytes(), b"old")
                    self.assert_files("out")

    def interrupt(self, command, data, number):
        """Once it has begun to write, and while it waits for more input."""

        def prepare():
            signal.signal(number, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

        with subprocess.Popen(command, stdin=subprocess.PIPE, preexec_fn=prepare) as run:
            run.stdin.write(data)
            run.stdin.flush()
            deadline = time.monotonic() + 60
            while len(os.listdir()) == 1 and run.poll() is None and time.monotonic() < deadline:
                time.sleep(0.01)
            self.assertEqual(len(os.listdir()), 2)
            run.send_signal(number)
            self.assertEqual(run.wait(), -number)
