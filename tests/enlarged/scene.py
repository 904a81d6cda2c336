"""Builds a scene in the text form (docs/editing.md). Each test_KIND.py describes its scenes with this."""

import math
import struct

BLACK, WHITE, RED, GREEN, MAGENTA = (0, 0, 0), (31, 31, 31), (31, 0, 0), (0, 31, 0), (31, 0, 31)

# Under Scene.orthographic, a pixel in the units of a vertex. That leaves six bits for fractions of a pixel.
PIXEL = 1 / 64


def numbers(values):
    return " ".join(f"{value:.6f}" for value in values)


def rgb(colour):
    return ",".join(map(str, colour))


class Scene:
    """`depth` is "z" or "w". With `triangles`, each quad is sent as two triangles."""

    def __init__(self, backdrop=BLACK, antialiasing=False, edge_marking=False, depth="z", triangles=False):
        self.depth, self.triangles = depth, triangles
        self.texture_size = None
        self.lines = [
            "DS3D_TEXT 1",
            "VIEWPORT x1=0 y1=0 x2=255 y2=191",
            "CLEAR_DEPTH 0x7FFF",
            f"CLEAR_COLOR color={rgb(backdrop)} alpha=31 id=63",
            f"DISP3DCNT textures blending antialiasing={antialiasing:d} edge_marking={edge_marking:d} fog_shift=0",
        ]

    def text(self):
        return "\n".join(self.lines) + "\n"

    def add(self, *lines):
        self.lines += lines

    def end_frame(self):
        self.add(f"SWAP_BUFFERS sort=manual depth={self.depth}", "VBLK")
        return self

    def project(self, *rows):
        self.add("MTX_MODE projection", "MTX_LOAD_4x4 " + " | ".join(map(numbers, rows)))
        self.add("MTX_MODE position_vector", "MTX_IDENTITY")

    def perspective(self, distance, pitch=0, yaw=0, zoom=2):
        """Looks at the origin, with y upwards. A unit there is 96 * zoom / distance pixels long."""
        self.project((0.75 * zoom, 0, 0, 0), (0, zoom, 0, 0), (0, 0, -1.02532, -1), (0, 0, -1.01266, 0))
        self.move(0, 0, -distance)
        self.add(f"ROTATE_X {pitch}", f"ROTATE_Y {yaw}")

    def orthographic(self):
        """The origin is the screen's top left corner, with y downwards. See PIXEL."""
        self.project((1 / 128 / PIXEL, 0, 0, 0), (0, -1 / 96 / PIXEL, 0, 0), (0, 0, -1, 0), (-1, 1, 0, 1))

    def art_camera(self, distance, x, y):
        """For 2D art in units of PIXEL, with y downwards and its origin at x, y of the screen.

        It is orthographic if `distance` is None. Otherwise it is a perspective camera, which shows the art at life
        size from a distance of 6, and magnifies it about the screen's centre by 6 / distance."""
        if distance is None:
            self.orthographic()
            self.move(x * PIXEL, y * PIXEL, 0)
        else:
            self.perspective(distance)
            self.add("MTX_SCALE 2 -2 1")
            self.move((x - 128) * PIXEL, (y - 96) * PIXEL, 0)

    def move(self, x, y, z):
        self.add("MTX_TRANS " + numbers((x, y, z)))

    def attributes(self, alpha=31, polygon_id=1, back=True, depth_test="less"):
        self.add(
            f"POLYGON_ATTR alpha={alpha} id={polygon_id} mode=modulate back={back:d} front far_clip one_dot "
            f"depth_test={depth_test}"
        )

    def texture(self, size, colour_at):
        """Uploads the scene's one texture, a square whose texel s, t is colour_at(s, t)."""
        self.texture_size = size
        self.add("TEXM 0")
        for t in range(size):
            texels = [0x8000 | r | g << 5 | b << 10 for r, g, b in (colour_at(s, t) for s in range(size))]
            self.add("DATA " + struct.pack(f"<{size}H", *texels).hex())

    def polygon(self, corners, colour=WHITE, coordinates=None):
        """A triangle or a quad. It is textured if it has `coordinates`, an s, t for each corner."""
        kind, size = ("direct", self.texture_size) if coordinates else ("none", 8)
        order = (0, 1, 2, 0, 2, 3) if self.triangles and len(corners) == 4 else range(len(corners))
        self.add(f"TEXIMAGE_PARAM address=0 format={kind} width={size} height={size} transform=none")
        self.add("BEGIN_VTXS " + ("quads" if len(order) == 4 else "triangles"), "COLOR " + rgb(colour))
        for k in order:
            if coordinates:
                self.add("TEXCOORD " + numbers(coordinates[k]))
            self.add("VTX_16 " + numbers(corners[k]))

    def art(self, x, y, width, height, colour=WHITE, texels=None):
        """A rectangle in units of PIXEL. `texels` is s, t at its top left corner and then at its bottom right."""
        corners = [(u * PIXEL, v * PIXEL, 0) for u, v in rectangle(x, y, x + width, y + height)]
        self.polygon(corners, colour, texels and rectangle(*texels))

    def solid(self, faces, colour):
        for face in faces:
            self.polygon(face, colour)


def rectangle(left, top, right, bottom):
    return [(left, top), (left, bottom), (right, bottom), (right, top)]


# ---- Shapes, as lists of faces that run anticlockwise from outside ----


def ground(left, far, right, near, height=0):
    return [[(x, height, z) for x, z in rectangle(left, far, right, near)]]


def box(centre, side):
    faces = []
    for axis in range(3):
        for sign in (-1, 1):
            corners = [(sign, u, v) for u, v in rectangle(-1, -1, 1, 1)[::-sign]]
            faces.append([[centre[k] + corner[k - axis] * side / 2 for k in range(3)] for corner in corners])
    return faces


def ball(centre, radius, rings=8, sectors=10):
    def point(ring, sector):
        down, around = math.pi * ring / rings, 2 * math.pi * (sector % sectors) / sectors
        unit = (math.sin(down) * math.sin(around), math.cos(down), math.sin(down) * math.cos(around))
        return tuple(round(middle + radius * part, 6) for middle, part in zip(centre, unit))

    quads = [rectangle(sector, ring, sector + 1, ring + 1) for ring in range(rings) for sector in range(sectors)]
    # Two corners are the same at a pole, which leaves a triangle.
    return [list(dict.fromkeys(point(ring, sector) for sector, ring in quad)) for quad in quads]
