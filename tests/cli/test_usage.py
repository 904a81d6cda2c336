"""Help, the version, and what bad usage is told."""

import os

from support import RACER, CommandTest


class UsageTest(CommandTest):
    def test_version_is_that_of_the_build(self):
        self.assertEqual(self.lines("--version"), ["ds3d " + os.environ["DS3D_VERSION"]])

    def test_help_lists_each_command_and_each_has_its_own(self):
        overview = self.ds3d("--help").stdout.decode()
        for command in ("backends", "check", "render"):
            self.assertIn(f"\n  {command} ", overview)
            self.assertIn(f"Usage: ds3d {command} ", self.ds3d(command, "--help").stdout.decode())

    def test_the_first_back_end_is_the_default_and_scalar_is_last(self):
        names = self.lines("backends")
        self.assertEqual(names[-2:], ["simde", "scalar"])
        timing = self.ds3d("render", RACER, "--time").stderr.decode()
        self.assertRegex(timing, rf"back end {names[0]}, 1 thread: \d+\.\d+ ms per frame over 10 frames")

    def test_bad_usage_is_named(self):
        cases = [
            ([], "Usage: ds3d COMMAND"),
            (["paint"], "paint: unknown command"),
            (["--paint"], "--paint: unknown option"),
            (["backends", "all"], "all: unexpected argument"),
            (["check"], "missing argument: TRACE..."),
            (["check", RACER, "--fast"], "--fast: unknown option"),
            (["check", RACER, "--backend"], "--backend: missing argument"),
            (["check", RACER, "--backend", "mmx"], "'mmx' is not a back end"),
            (["check", RACER, "--threads", "0"], "from 1 to 64"),
            (["check", RACER, "--threads", "65"], "from 1 to 64"),
            (["check", RACER, "--threads", "2x"], "'2x' is not a whole number"),
            (["render", RACER], "nothing to do"),
            (["render", RACER, "other", "--raw"], "other: unexpected argument"),
            (["render", RACER, "--raw", "--opaque"], "does not go with --raw"),
            (["render", RACER, "--raw", "--frame=-1"], "'-1' is not a whole number"),
            (["render", RACER, "--raw", "--frame", "9" * 30], "not a whole number"),
        ]
        for arguments, message in cases:
            with self.subTest(arguments):
                self.assertEqual(self.refused(message, *arguments).stdout, b"")
