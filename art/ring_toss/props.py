"""The turntable, the ring, the hand that holds it, and what marks its aim."""

import numpy as np

from kit.models import write_model
from kit.shapes import Shape, ball, cushion, lathe, torus, tube

from . import ART
from .palette import BERRY, CORAL, CREAM, GOLD, LEMON, ORANGE, PINE, TEAL, VIOLET, WHITE
from .parts import gores, star

RING_RADIUS = 0.58
TABLE_RADIUS = 2.25
PRIZE_CIRCLE = 1.55


def ring(*colours: str) -> list[Shape]:
    profile = [(RING_RADIUS + 0.062 * np.cos(a), 0.062 * np.sin(a)) for a in np.linspace(-np.pi, np.pi, 9)]
    return [part.finished("gloss") for part in gores(profile, colours, 12, 3)]


def turntable() -> list[Shape]:
    r = TABLE_RADIUS
    top = gores([(r, 0), (0.6, 0)], [TEAL, "#3cc4b8"], 12, 4)
    mats = [
        lathe([(0.47, 0), (0.46, 0.008), (0, 0.008)], PINE, 24).at(0, 0, PRIZE_CIRCLE).turned(y=60 * n)
        for n in range(6)
    ]
    rims = [
        lathe([(0.5, 0), (0.49, 0.006), (0.4, 0.006)], CREAM, 24).at(0, 0, PRIZE_CIRCLE).turned(y=60 * n)
        for n in range(6)
    ]
    stars = [star(0.13, LEMON, 0.1).turned(x=-90).at(0, 0.004, 1.92).turned(y=30 + 60 * n) for n in range(6)]
    hub = [
        *gores([(0.62, 0), (0.58, 0.03), (0, 0.06)], [CORAL, CREAM], 12),
        torus(0.62, 0.035, GOLD, 24),
        ball((0.13, 0.1, 0.13), GOLD, 12).at(0, 0.05, 0),
    ]
    band = lathe([(r + 0.02, -0.34), (r + 0.02, -0.04)], BERRY, 48)
    trims = [torus(r, 0.06, GOLD, 48).at(0, y, 0).finished("gloss") for y in (-0.035, -0.35)]
    bulbs = [
        ball((0.058, 0.04, 0.058), "#fff3b8", 10).turned(x=90).at(0, -0.2, r + 0.04).turned(y=12 * n).finished("unlit")
        for n in range(30)
    ]
    skirt = gores([(r + 0.05, -0.8), (r - 0.1, -0.36)], [PINE, "#1b5570"], 36)
    return [*top, *mats, *rims, *stars, *hub, band, *trims, *bulbs, *skirt]


def hand() -> list[Shape]:
    """A showman's glove. Its origin is where it grips the ring, which lies along -z."""
    palm = ball((0.21, 0.12, 0.21), WHITE, 14, 0.15).at(0.03, 0, 0.22)
    fingers = [
        tube(
            [
                (x, 0.04, 0.16),
                (x * 1.15, 0.115, 0.02 + back),
                (x * 1.2, 0.06, -0.1 + back),
                (x * 1.15, -0.06, -0.09 + back),
            ],
            [0.066, 0.064],
            WHITE,
            8,
            8,
        )
        for x, back in ((-0.085, 0), (0.035, -0.015), (0.15, 0))
    ]
    thumb = tube([(-0.1, -0.02, 0.28), (-0.24, 0, 0.19), (-0.27, 0.05, 0.06)], [0.08, 0.062], WHITE, 8, 6)
    seams = [
        tube([(x, 0.115, 0.16), (x, 0.122, 0.22), (x * 0.8 + 0.01, 0.11, 0.3)], [0.009, 0.009], "#c3b4dc", 4, 4)
        for x in (-0.04, 0.035, 0.11)
    ]
    arm = [torus(0.15, 0.06, WHITE, 14), lathe([(0.17, 0.03), (0.2, 0.06), (0.2, 0.2), (0.17, 0.22)], GOLD, 14)]
    arm += gores([(0.17, 0.2), (0.22, 0.5), (0.26, 2.8)], [VIOLET, "#9a68c8"], 12, 1)
    return [palm, *fingers, thumb, *seams, *(part.turned(x=100, y=10).at(0.05, -0.01, 0.42) for part in arm)]


def aim() -> list[Shape]:
    dashes = gores([(RING_RADIUS + 0.06, 0), (RING_RADIUS - 0.04, 0)], [WHITE], 32, 1)
    dashes = [dash for n, dash in enumerate(dashes) if n % 4]
    dashes.append(lathe([(0.13, 0), (0, 0)], WHITE, 3).turned(y=180).scaled(1.2, 1, 1).at(0, 0.03, 0.74))
    return [dash.finished("unlit") for dash in dashes]


def spot() -> list[Shape]:
    """What fills the mark when it is on a prize."""
    disc = lathe([(RING_RADIUS - 0.04, 0), (0, 0)], ORANGE, 32)
    return [disc.painted(GOLD, lambda p: np.hypot(p[0], p[2]) * 2).finished("unlit")]


def tag() -> list[Shape]:
    """What a prize's worth is written on."""
    angles = np.radians([*range(-90, 91, 30), *range(90, 271, 30)])
    ends = np.repeat([0.15, -0.15], 7)

    def lozenge(radius: float, colour: str) -> Shape:
        outline = [(end + radius * np.cos(a), radius * np.sin(a)) for end, a in zip(ends, angles, strict=True)]
        return cushion(outline, 0.01, colour).finished("unlit")

    return [lozenge(0.135, CREAM), lozenge(0.112, BERRY).at(0, 0, 0.015)]


def write_all() -> None:
    write_model(f"{ART}/ring.glb", ring(CORAL, WHITE))
    write_model(f"{ART}/gold_ring.glb", ring(GOLD, CREAM))
    for prop in (turntable, hand, aim, spot, tag):
        write_model(f"{ART}/{prop.__name__}.glb", prop())
