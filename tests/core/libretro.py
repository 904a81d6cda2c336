"""A libretro front end for the tests, which owes nothing to that of `ds3d record`."""

import ctypes as c
import os
import shutil
import tempfile
from pathlib import Path

CORE = Path(os.environ["DS3D_CORE"])

SET_MESSAGE, GET_SYSTEM_DIRECTORY, SET_PIXEL_FORMAT, GET_VARIABLE, SET_VARIABLES = 6, 9, 10, 15, 16
GET_VARIABLE_UPDATE, GET_SAVE_DIRECTORY, GET_AUDIO_VIDEO_ENABLE, SET_VARIABLE = 17, 31, 0x10000 | 47, 70
GET_SAVESTATE_CONTEXT, FOR_NETPLAY = 0x10000 | 72, 3
JOYPAD, POINTER = 1, 6
BUTTONS = "B Y SELECT START UP DOWN LEFT RIGHT A X L R".split()


class Variable(c.Structure):
    _fields_ = [("key", c.c_char_p), ("value", c.c_char_p)]


class Game(c.Structure):
    _fields_ = [("path", c.c_char_p), ("data", c.c_void_p), ("size", c.c_size_t), ("meta", c.c_char_p)]


class AvInfo(c.Structure):
    _fields_ = [("base", c.c_uint * 2), ("most", c.c_uint * 2), ("aspect", c.c_float), ("timing", c.c_double * 2)]


def at(address, kind):
    return c.cast(address, c.POINTER(kind))


def read_script(path):
    """A function from a frame's number to its buttons and its touch, for the plainest form of a script."""
    lines = [line.split() for line in Path(path).read_text().splitlines() if not line.startswith("#")]
    presses = [(*map(int, frames.split("-")), words) for frames, *words in lines]
    return lambda frame: [words for first, last, words in presses if first <= frame <= last]


class Console:
    """A running game. Each has its own copy of the core, and so its own globals."""

    def __init__(self, rom, core=CORE, script=None, **options):
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.folder_name = c.c_char_p(bytes(self.folder))
        self.script = read_script(script) if script else lambda frame: []
        self.options, self.messages, self.frame, self.shown, self.held = {}, [], 0, True, []
        self.set(**{"desmume_pointer_type": "touch", "ds3d_clock": "fixed", **options})
        self.changed, self.state_context, self.columns = False, 0, 256  # the last is a screen's width, for touches
        self.core = c.CDLL(shutil.copy(core, self.folder / "core.so"))
        self.core.retro_serialize_size.restype = c.c_size_t
        for name in ("retro_load_game", "retro_serialize", "retro_unserialize"):
            getattr(self.core, name).restype = c.c_bool
        self.callbacks = {
            "environment": c.CFUNCTYPE(c.c_bool, c.c_uint, c.c_void_p)(self.on_environment),
            "video_refresh": c.CFUNCTYPE(None, c.c_void_p, c.c_uint, c.c_uint, c.c_size_t)(self.on_video),
            "audio_sample_batch": c.CFUNCTYPE(c.c_size_t, c.c_void_p, c.c_size_t)(lambda samples, count: count),
            "input_poll": c.CFUNCTYPE(None)(lambda: None),
            "input_state": c.CFUNCTYPE(c.c_int16, c.c_uint, c.c_uint, c.c_uint, c.c_uint)(self.on_input),
        }
        for name, callback in self.callbacks.items():
            getattr(self.core, "retro_set_" + name)(callback)
        self.core.retro_init()
        assert self.core.retro_load_game(c.byref(Game(os.fsencode(rom))))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.core.retro_unload_game()
        self.core.retro_deinit()
        c.CDLL(None).dlclose(c.c_void_p(self.core._handle))
        self.temporary.cleanup()

    def set(self, **options):
        self.options.update({key.encode(): str(value).encode() for key, value in options.items()})
        self.changed = True

    def on_environment(self, request, data):
        if request == SET_VARIABLES:
            for variable in at(data, Variable):
                if not variable.key:
                    break
                self.options.setdefault(variable.key, variable.value.split(b"; ")[1].split(b"|")[0])
        elif request == GET_VARIABLE:
            at(data, Variable)[0].value = self.options.get(at(data, Variable)[0].key)
        elif request == SET_VARIABLE:
            self.options[at(data, Variable)[0].key] = at(data, Variable)[0].value
        elif request == GET_VARIABLE_UPDATE:
            at(data, c.c_bool)[0], self.changed = self.changed, False
        elif request in (GET_SYSTEM_DIRECTORY, GET_SAVE_DIRECTORY):
            at(data, c.c_char_p)[0] = self.folder_name
        elif request == GET_AUDIO_VIDEO_ENABLE:
            at(data, c.c_int)[0] = self.shown
        elif request == GET_SAVESTATE_CONTEXT:
            at(data, c.c_int)[0] = self.state_context
        elif request == SET_MESSAGE:
            self.messages.append(at(data, c.c_char_p)[0].decode())
        else:
            return request == SET_PIXEL_FORMAT
        return True

    def on_video(self, pixels, width, height, pitch):
        self.size = width, height
        self.screens = c.string_at(pixels, pitch * height) if pixels else None

    def on_input(self, port, device, index, which):
        if device == JOYPAD:
            return which < len(BUTTONS) and [BUTTONS[which]] in self.held
        for _, x, y in (words for words in self.held if words[0] == "touch" and device == POINTER):
            return [int((int(x) - 127.5) * 65536 / self.columns), int((int(y) + 0.5) * 32768 / 192), 1][which]
        return 0

    def run(self, shown=True):
        """Returns both screens in RGB565, or None for a frame that the core has skipped."""
        self.shown, self.held = shown, self.script(self.frame)
        self.core.retro_run()
        self.frame += 1
        return self.screens

    def geometry(self):
        """The size and the aspect ratio that a front end would show. A ratio of 0 stands for that of the size."""
        info = AvInfo()
        self.core.retro_get_system_av_info(c.byref(info))
        return tuple(info.base), info.aspect or info.base[0] / info.base[1]

    def run_to(self, frame):
        while self.frame < frame:
            self.run(shown=False)

    def save(self, context=0):
        self.state_context = context
        state = c.create_string_buffer(self.core.retro_serialize_size())
        assert self.core.retro_serialize(state, c.c_size_t(len(state)))
        return state.raw, self.frame

    def load(self, state, frame):
        loaded = self.core.retro_unserialize(state, c.c_size_t(len(state)))
        self.frame = frame if loaded else self.frame
        return loaded
