"""ds3d render: what it writes, and that it never leaves half a file."""

import os
import resource
import signal
import subprocess
import time
import zlib
from pathlib import Path

import gxtrace
from support import CLEAR_BLUE, DS3D, GREEN, RACER, RED, CommandTest, frame, picture, read_png, words

COLOURS = frame(RED) + frame(GREEN) + frame(CLEAR_BLUE)


class PictureTest(CommandTest):
    def assert_plain(self, path, pixel):
        self.assertEqual(read_png(path), [[pixel] * 256] * 192)

    def test_raw_frames_are_in_the_format_of_the_trace(self):
        self.assertEqual(
            self.ds3d("render", self.trace(COLOURS), "--raw").stdout, b"".join(map(picture, (RED, GREEN, CLEAR_BLUE)))
        )
        self.ds3d("render", "t.gxtrace", "--raw", "--frame", "1", "-o", "one.raw")
        self.assertEqual(Path("one.raw").read_bytes(), picture(GREEN))

    def test_any_number_of_threads_gives_the_expected_frame(self):
        expected = [body for tag, body in gxtrace.read(RACER) if tag == b"FCRC"][8]
        for threads in ("1", "2", "5", "64"):
            raw = self.ds3d("render", RACER, "--raw", "--frame", "08", "--threads", threads).stdout
            self.assertEqual(words(zlib.crc32(raw)), expected)

    def test_one_png_is_the_chosen_frame_or_else_the_last(self):
        self.ds3d("render", self.trace(COLOURS), "--frame", "1", "-o", "100%s.png")
        self.assert_plain("100%s.png", (0, 255, 0, 255))
        self.ds3d("render", "t.gxtrace", "-o", "last.png")
        self.assert_plain("last.png", (0, 0, 255, 0))
        self.ds3d("render", "t.gxtrace", "-o", "opaque.png", "--opaque", "--time")
        self.assert_plain("opaque.png", (0, 0, 255, 255))

    def test_a_series_is_numbered_from_zero(self):
        self.ds3d("render", self.trace(COLOURS), "-o", "%n-%03d.png")
        self.assert_files("t.gxtrace", "%n-000.png", "%n-001.png", "%n-002.png")
        self.assert_plain("%n-000.png", (255, 0, 0, 255))

    def test_other_percent_signs_make_no_series(self):
        names = ["my%20dump.png", "a%2dump.png", "%4d.png", "100%done.png", "%d0%9f.png"]
        for name in names + ["my%20dump-%d.png"]:
            self.ds3d("render", self.trace(COLOURS), "-o", name)
        self.assert_files("t.gxtrace", *names, *(f"my%20dump-{number}.png" for number in range(3)))

    def test_a_frame_that_is_not_there_is_refused(self):
        self.refused("there is no frame 3; the last is 2", "render", self.trace(COLOURS), "--frame", "3", "-o", "x.png")
        for name in ("x.png", "x%d.png"):
            self.refused("t.gxtrace: the trace has no frames", "render", self.trace([]), "-o", name)
        self.assert_files("t.gxtrace")


class OutputTest(CommandTest):
    def test_the_input_is_never_overwritten(self):
        os.symlink(self.trace(COLOURS), "link")
        for options in (["-o", "t.gxtrace"], ["-o", "link", "--raw"]):
            self.refused("would overwrite the input", "render", "t.gxtrace", *options)
        self.assertEqual(Path("t.gxtrace").read_bytes(), gxtrace.encode(COLOURS))

    def test_a_replaced_file_keeps_its_link_and_permissions(self):
        Path("old.png").touch(0o600)
        os.symlink("old.png", "link.png")
        self.ds3d("render", RACER, "-o", "link.png")
        self.assertTrue(Path("link.png").is_symlink())
        self.assertEqual(os.stat("old.png").st_mode & 0o777, 0o600)
        self.assertEqual(Path("old.png").read_bytes()[:4], b"\x89PNG")

    def test_standard_output_under_another_name_gets_the_data_alone(self):
        self.trace(COLOURS)
        for command in (["render", "--time"], ["render", "--raw", "--time"], ["cut"], ["text"]):
            self.ds3d(*command, "t.gxtrace", "-o", "file")
            Path("log").write_bytes(b"old")
            with open("log", "ab") as log:
                self.ds3d(*command, "t.gxtrace", "-o", "/dev/stdout", stdout=log)
            self.assertTrue(Path("log").read_bytes() == b"old" + Path("file").read_bytes(), command)

    def test_a_missing_folder_is_named(self):
        self.refused("gone/x.png: No such file", "render", RACER, "-o", "gone/x.png")

    def test_a_write_that_fails_leaves_the_old_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        Path("out").write_bytes(b"old")
        for options in ([], ["--raw"]):
            self.refused("out: File too large", "render", RACER, "-o", "out", *options, preexec_fn=limit_files)
            self.assertEqual(Path("out").read_bytes(), b"old")
            self.assert_files("out")

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for arguments in (["render", RACER, "--raw"], ["check", RACER], ["backends"], ["check", "--help"]):
                self.refused("standard output: No space left", *arguments, stdout=full)

    def test_a_closed_pipe_ends_it_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.ds3d("render", RACER, "--raw", stdout=writer, status=-signal.SIGPIPE).stderr, b"")

    def test_a_signal_leaves_no_file(self):
        command = [DS3D, "render", "-", "--raw", "--threads", "2", "-o", "out"]
        for number in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
            ) as run:
                run.stdin.write(gxtrace.encode(COLOURS + [(b"fill", bytes(1 << 17))]))
                run.stdin.flush()
                while not os.listdir() and run.poll() is None:
                    time.sleep(0.01)
                run.send_signal(number)
                self.assertEqual(run.wait(), -number)
            self.assert_files()
