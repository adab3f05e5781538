"""What stands beside the road, and over it."""

import numpy as np

from kit.models import write_model
from kit.shapes import Shape, ball, both_sides, box, cushion, lathe, torus, tube

from .forms import star
from .palette import (
    AMBER,
    BARK,
    BLOSSOM,
    CORAL,
    CREAM,
    GOLD,
    GRASS,
    INK,
    LEAF,
    LIME,
    PINE,
    PINK,
    SKY,
    TEAL,
    VIOLET,
    WHITE,
    WOOD,
)

FESTIVE = (CORAL, GOLD, TEAL, CREAM, VIOLET)


def puff(radius: float, shade: str, light: str, seed: int) -> Shape:
    chance = np.random.default_rng(seed)
    lumpy = ball((radius, radius * 0.88, radius), shade, 8).turned(20 * seed, 35 * seed, 15)
    lumpy = lumpy.bent(lambda p: p * chance.uniform(0.93, 1.07))
    return lumpy.painted(light, lambda p: 0.35 + 0.6 * p[1] / radius).faceted()


def tree(shade: str, light: str) -> list[Shape]:
    trunk = lathe([(0.36, -0.4), (0.22, 0.3), (0.16, 1.9)], BARK, 6).faceted()
    crown = [(1.15, 0, 2.6, 0), (0.78, 0.85, 2.05, 0.25), (0.72, -0.85, 2.15, 0.15), (0.65, 0.05, 1.95, -0.8)]
    return [trunk, *(puff(size, shade, light, row).at(x, y, z) for row, (size, x, y, z) in enumerate(crown))]


def pine() -> list[Shape]:
    tiers = [
        lathe([(0, 0.1), (radius * 0.9, 0), (radius, 0.15), (0, 1.6)], PINE, 7)
        .painted(GRASS, lambda p: p[1] * 0.5)
        .turned(y=y * 40)
        .at(0, y, 0)
        .faceted()
        for radius, y in ((1.25, 0.7), (0.98, 1.55), (0.7, 2.4))
    ]
    return [lathe([(0.26, -0.4), (0.17, 1)], BARK, 6).faceted(), *tiers]


def bush() -> list[Shape]:
    berries = [
        ball(0.07, CORAL, 6).at(0, 0.35 + 0.12 * (row % 3), 0.5 - 0.07 * (row % 3)).turned(y=row * 52)
        for row in range(7)
    ]
    return [puff(0.55, LEAF, LIME, 1).at(0, 0.25, 0), puff(0.38, LEAF, LIME, 2).at(0.5, 0.12, 0.2), *berries]


def toadstools() -> list[Shape]:
    spots = [
        ball((0.11, 0.03, 0.11), CREAM, 6)
        .at(0, 0.59, 0)
        .turned(x=(28, 58)[row % 2], y=row * 45)
        .scaled(1, 0.72, 1)
        .at(0, 0.6, 0)
        for row in range(8)
    ]
    cap = lathe([(0, 0.6), (0.55, 0.57), (0.6, 0.66), (0.5, 0.84), (0.28, 0.98), (0, 1.03)], CORAL, 12)
    one = [lathe([(0.2, -0.2), (0.23, 0.15), (0.15, 0.65)], CREAM, 8), cap, *spots]
    return one + [part.scaled(0.5, 0.5, 0.5).turned(z=-18).at(0.55, 0, 0.4) for part in one]


def fence() -> list[Shape]:
    picket = lathe([(0.1, -0.2), (0.1, 0.62), (0, 0.78)], CREAM, 4).faceted()
    return [
        *(picket.at(0, 0, z) for z in np.linspace(-1.2, 1.2, 5)),
        *(box((0.05, 0.1, 2.8), CREAM).at(0, y, 0) for y in (0.22, 0.48)),
    ]


def opening(width: float, height: float, colour: str) -> list[Shape]:
    pane = ball((width, height, 0.07), colour, 12, 0.35)
    return [ball((width + 0.08, height + 0.08, 0.05), WHITE, 12, 0.35), pane]


def cottage() -> list[Shape]:
    gable = lathe([(0, -1.2), (1.38, -1.2), (1.38, 1.2), (0, 1.2)], CREAM, 3).turned(x=-90).scaled(1, 0.58, 1).faceted()
    tiles = [
        box((0.66, 0.16, 2.9), (CORAL, "#ff7480")[row % 2])
        .at(0.28 + 0.58 * row, -0.03 * row, 0)
        .turned(z=-42)
        .at(0, 3.1, 0)
        for row in range(3)
    ]
    return [
        box((2.4, 2.3, 2.4), CREAM).at(0, 0.65, 0),
        gable.at(0, 2.2, 0),
        box((0.4, 1, 0.4), WOOD).at(0.65, 2.9, -0.5),
        *(part.at(-0.45, 0.55, 1.2) for part in opening(0.33, 0.62, TEAL)),
        *(part.at(0.58, 1, 1.2) for part in opening(0.26, 0.28, SKY)),
        *(part.at(0, 2.15, 1.2) for part in opening(0.18, 0.18, GOLD)),
        *both_sides(tiles + [part.turned(y=90).at(1.2, 1, 0) for part in opening(0.4, 0.3, SKY)]),
    ]


def windmill() -> list[Shape]:
    return [
        lathe([(1.35, -0.6), (1.25, 0.5)], PINK, 8).turned(y=22.5).faceted(),
        lathe([(1.25, 0.5), (0.8, 3.8)], CREAM, 8).turned(y=22.5).faceted(),
        lathe([(0, 3.7), (1.1, 3.7), (0.75, 4.5), (0, 5.1)], TEAL, 8).turned(y=22.5).faceted(),
        *(part.turned(x=-7).at(0, 0.55, 1.17) for part in opening(0.3, 0.55, BARK)),
        *(part.turned(x=-7).at(0, 2.1, 0.96) for part in opening(0.18, 0.22, SKY)),
    ]


def sails() -> list[Shape]:
    sail = [
        box((0.1, 2.2, 0.08), BARK).at(0, 1.1, 0),
        *(box((0.6, 0.4, 0.04), (WHITE, CORAL)[row % 2]).at(0.33, 0.75 + 0.4 * row, 0) for row in range(4)),
    ]
    return [ball(0.22, GOLD, 8), *(part.turned(z=angle) for angle in range(0, 360, 90) for part in sail)]


def bunting() -> list[Shape]:
    def sag(x: float) -> float:
        return 5.9 + x * x / 16

    flag = cushion([(-0.24, 0), (0, -0.55), (0.24, 0)], 0.04, WHITE)
    flags = [
        flag.painted(FESTIVE[row % 5], lambda _: 1).turned(z=x * 7).at(x, sag(x), 0)
        for row, x in enumerate(np.linspace(-2.8, 2.8, 11))
    ]
    pole = [lathe([(0.09, -0.2), (0.06, 6.6)], CREAM, 6).at(3.3, 0, 0), ball(0.16, GOLD, 8).at(3.3, 6.7, 0)]
    return [tube([(x, sag(x), 0) for x in (-3.3, 0, 3.3)], [0.02], CREAM, 4), *flags, *both_sides(pole)]


def gate() -> list[Shape]:
    post = [torus(0.2, 0.25, (CORAL, WHITE)[row % 2], 12).at(3.15, 0.2 + 0.4 * row, 0) for row in range(10)]
    balloons = []
    for row, (x, y) in enumerate(((3.9, 3.1), (4.4, 2.4), (3.75, 2))):
        balloons += [
            ball((0.36, 0.43, 0.36), (GOLD, TEAL, VIOLET)[row], 12).at(x, y, 0.4),
            tube([(3.3, 0.5, 0.3), (x, y, 0.4)], [0.012], WHITE, 4, 2),
        ]
    squares = [
        box((0.3, 0.3, 0.36), (WHITE, INK)[(column + row) % 2]).at(0.3 * column - 2.85, y, 0)
        for column in range(20)
        for row, y in enumerate((2.95, 4.25))
    ]
    return [
        box((6, 1, 0.3), CORAL).at(0, 3.6, 0),
        *squares,
        *both_sides([*post, *balloons, star(0.75, 0.45, GOLD).turned(z=-12).at(3.15, 4.45, 0.2)]),
    ]


def write_all() -> None:
    models = {"cherry": tree(PINK, BLOSSOM), "oak": tree(LEAF, LIME), "maple": tree(AMBER, "#ffe070")}
    models |= {
        make.__name__: make() for make in (pine, bush, toadstools, fence, cottage, windmill, sails, bunting, gate)
    }
    for name, shapes in models.items():
        write_model(f"runner/art/scenery/{name}.glb", shapes)
