"""RetroArch itself runs the installed core under Xvfb. It needs Debian's retroarch, xvfb and xauth."""

import os
import subprocess
from pathlib import Path

from core_support import at_scale, rom, screens_of
from pictures import PICTURES
from support import CommandTest

ROOT = Path(__file__).resolve().parent.parent.parent
FRAMES = 12
SETTINGS = {
    "libretro_directory": "~/cores",
    "libretro_info_path": "~/info",
    "savestate_directory": "~/",
    "core_options_path": "~/options.cfg",
    "global_core_options": "true",
    "audio_driver": "null",
    "gamemode_enable": "false",
    "video_gpu_screenshot": "false",
    "savestate_auto_save": "true",
    "rewind_enable": "true",
    "rewind_buffer_size": "100000000",
}


def write_settings(path, settings):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(f'{key} = "{value}"\n' for key, value in settings.items()))


class RetroArchTest(CommandTest):
    def play(self, scale, **settings):
        """Returns both screens of the last frame, at the console's size."""
        write_settings(".config/retroarch/retroarch.cfg", {**SETTINGS, **settings})
        write_settings("options.cfg", {"desmume_pointer_mouse": "disable", **at_scale(scale)})  # or it draws a cross
        environment = {"HOME": os.getcwd(), "PATH": os.environ["PATH"]}
        subprocess.run([ROOT / "scripts" / "install-core"], env=environment, check=True, capture_output=True)
        command = ["xvfb-run", "-a", "retroarch", "-v", "-L", "ds3d", rom("both_screens"), f"--max-frames={FRAMES}"]
        command += ["--max-frames-ss", "--max-frames-ss-path=shot.png"]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("unavailable because this core lacks", result.stderr)
        rows = screens_of("shot.png", channels=3)
        self.assertEqual(len(rows), 384 * scale)
        return [row[scale // 2 :: scale] for row in rows[scale // 2 :: scale]]

    def test_at_1x_and_4x(self):
        for scale in (1, 4):
            self.assertTrue(self.play(scale) == PICTURES["both_screens"](FRAMES - 2), scale)

    def test_run_ahead_and_a_state_that_ds3d_record_starts_from(self):
        screens = self.play(1, run_ahead_enabled="true", run_ahead_frames=1, run_ahead_secondary_instance="false")
        self.assertTrue(screens == PICTURES["both_screens"](FRAMES - 1))
        (state,) = Path().rglob("*.state.auto")
        self.ds3d("record", rom("both_screens"), "--state", state, "--screenshot", "next.png")
        self.assertTrue(screens_of("next.png") == screens)
