"""The first inputs of fuzz/emulator_states.c: small scenes in each format, in that target's sparse form."""

import re
import struct
from pathlib import Path

import desmume_writer as desmume
import melonds_writer as melonds
from sample_scene import PALETTE, PALETTED, SOLID, Primitive, Scene, primitives, ribbon

ENGINE_STATE = Path(__file__).resolve().parent.parent / "geometry" / "version-2.state"


def sparse(state):
    runs = re.finditer(rb"[^\0](?:\0{0,4}[^\0]){0,50}", state)
    return struct.pack("<I", len(state))[:3] + b"".join(
        struct.pack("<I", run.start() | len(run[0]) << 24) + run[0] for run in runs
    )


def scenes():
    strips = [Primitive(2, SOLID, ribbon(5, 0, -2)), Primitive(3, SOLID, ribbon(6, 0.5, -2), PALETTED, PALETTE)]
    for scene in Scene(0, primitives=strips), Scene(3, primitives=primitives()[-3:]):
        scene.vram = lambda: bytes(0xA4000)
        yield scene


def emulator_states():
    for scene in scenes():
        yield from (sparse(melonds.state(scene, major)) for major in (9, 12, 14))
        yield sparse(desmume.state(scene, swap_waits=scene.swap == 0))
    yield sparse(desmume.assemble(desmume.core_chunks(scene, ENGINE_STATE.read_bytes())))
    yield sparse(desmume.in_container(melonds.state(scene)))
    yield desmume.in_rzip(desmume.in_container(desmume.assemble({1: bytes(20), 4: b""}, is_packed=True)), 40)
