"""The test that every kind of fault shares: each of its scenes, judged at native size and then in each view.

If $DS3D_DUMP names a folder, each scene's text and the last frame of each view are written there."""

import os
from pathlib import Path

from pictures import assemble, blocks, centre, ds3d, grown, magenta, render, share_kept, shifted, where, white

# A view is a scale and a number of extra columns.
ENLARGED = [(2, 0), (3, 0), (4, 0), (8, 0), (2, 43)]
WITH_PLAIN_WIDE = ENLARGED + [(1, 43)]


def dump(name, scene, trace, views):
    folder = Path(os.environ["DS3D_DUMP"])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_text(scene.text())
    for scale, extra in [(1, 0), *views]:
        path = folder / f"{name}.{scale}x{'-wide' if extra else ''}.png"
        ds3d("render", "-", "--opaque", "--scale", scale, "--extra-columns", extra, "-o", path, given=trace)


class Kind:
    """To be mixed into a TestCase, which gives `scenes`, a dictionary by name, and two methods of assertions:
    check_native(name, native), that the scene shows what it is meant to, and check(native, enlarged)."""

    views = ENLARGED
    with_extra_columns = False  # whether `check` gets them

    def views_of(self, name):
        return self.views

    def test_scenes(self):
        for name, scene in self.scenes().items():
            trace = assemble(scene)
            native = render(trace)
            if os.environ.get("DS3D_DUMP"):
                dump(f"{type(self).__name__.lower()}-{name}", scene, trace, self.views_of(name))
            with self.subTest(name, scale="native"):
                self.check_native(name, native)
            for scale, extra in self.views_of(name):
                with self.subTest(name, scale=scale, extra=extra):
                    enlarged = render(trace, scale, extra)
                    self.check(native, enlarged if self.with_extra_columns else centre(enlarged))

    def expect(self, right, figure):
        if not right:
            self.fail(figure)


class HidesMagenta(Kind):
    """What the console hides stays hidden: there is magenta only within a pixel of where the console has it."""

    def pinholes_allowed(self, name):
        return 0

    def check_native(self, name, native):
        backdrop = magenta(native)
        covered = ~backdrop
        between = [shifted(covered, *step) & shifted(covered, -step[0], -step[1]) for step in ((0, 1), (1, 0))]
        pinholes = backdrop & (between[0] | between[1])
        self.assertGreater(covered.sum(), 2000 * len(native))
        self.expect(pinholes.sum() <= self.pinholes_allowed(name), "the console has pinholes in " + where(pinholes))

    def check(self, native, enlarged):
        allowed = grown(magenta(native))
        new = blocks(magenta(enlarged)) & ~allowed
        inside = (new & ~grown(allowed)).sum()
        self.expect(not new.any(), f"new magenta in {where(new)}; {inside} are over 2 pixels from the console's")


class KeepsWhite(Kind):
    """Nine in ten of the console's white pixels have some white within a pixel. Any thickness will do."""

    views = WITH_PLAIN_WIDE

    def check(self, native, enlarged):
        share = share_kept(white(native), white(enlarged, above=8))
        self.expect(share >= 0.9, f"{share:.0%} of the console's white is still there")
