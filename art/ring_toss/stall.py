"""The booth behind the turntable, its lights, and the counter in front."""

from collections.abc import Sequence

import numpy as np

from kit.models import write_model
from kit.shapes import Array, Shape, Vector, ball, box, lathe, torus, tube, turn

from . import ART
from .palette import (
    BERRY,
    CARAMEL,
    COCOA,
    CORAL,
    CREAM,
    GOLD,
    LEMON,
    MINT,
    PINE,
    PINK,
    PLUM,
    SKY,
    TEAL,
)
from .parts import gores, halo, mirrored, rod, sheet, sized, star

FLOOR = -0.8
WALL = -4.3
FRONT = -2.9
HALF_WIDTH = 3.3
EAVES = 2.95
PARTY = (CORAL, GOLD, MINT, PINK, SKY)


def wall() -> list[Shape]:
    rays = gores([(5, 0), (2.6, 0), (1.4, 0), (0, 0)], [PLUM, "#6a3a96"], 28, 1)
    lit = [
        ray.painted("#f07f9a", lambda p: 0.62 - np.hypot(p[0], p[2]) / 4.4).turned(x=90).at(0, 1, WALL) for ray in rays
    ]
    return [
        ray.bent(lambda p: (np.clip(p[0], -HALF_WIDTH, HALF_WIDTH), min(p[1], 3.7), p[2])).finished("unlit")
        for ray in lit
    ]


def curtain() -> list[Shape]:
    def point(across: float, y: float) -> Vector:
        width = 0.55 + 1.15 * max((y - 0.9) / 2.3, 0) ** 1.7 + 0.14 * max(0.9 - y, 0)
        return (HALF_WIDTH - width * (1 - across), y, FRONT - 0.3 + 0.09 * np.cos(across * 8 * np.pi))

    cloth = sheet([[point(a, y) for a in np.linspace(0, 1, 25)] for y in np.linspace(FLOOR, 3.2, 13)], "#d83558")
    cloth = cloth.painted("#7d1c50", lambda p: (FRONT - 0.24 - p[2]) * 5)
    return [
        cloth,
        torus(0.3, 0.06, GOLD, 12).scaled(1.05, 1, 0.6).turned(z=-12).at(HALF_WIDTH - 0.27, 0.9, FRONT - 0.3),
    ]


def awning() -> list[Shape]:
    count, shapes = 13, []
    width = (2 * HALF_WIDTH + 0.6) / count
    slope = [
        (EAVES, FRONT + 0.45, 1),
        (EAVES + 0.2, FRONT + 0.42, 1),
        (EAVES + 0.5, FRONT + 0.05, 0.97),
        (EAVES + 1.15, WALL, 0.86),
    ]
    for n in range(count):
        middle, colour = (n - (count - 1) / 2) * width, (CORAL, CREAM)[n % 2]
        across = np.linspace(-1, 1, 9)
        hem = [(middle + a * width / 2, EAVES - 0.24 * np.sqrt(1 - a * a), FRONT + 0.45) for a in across]
        rows = [
            [((middle + a * width / 2) * narrow, y + 0.03 * (1 - a * a), z) for a in across] for y, z, narrow in slope
        ]
        shapes.append(sheet([hem, *rows], colour))
    return [*shapes, rod((-3.6, EAVES + 0.16, FRONT + 0.48), (3.6, EAVES + 0.16, FRONT + 0.48), 0.04, GOLD)]


def post() -> list[Shape]:
    stripes = gores([(0.14, y) for y in np.linspace(FLOOR, EAVES, 24)], [CREAM, TEAL], 4, 2)
    return [
        stripe.bent(lambda p: turn((0, p[1] * 200, 0)).apply(p)).at(HALF_WIDTH + 0.05, 0, FRONT + 0.1)
        for stripe in stripes
    ]


def swag(start: Vector, end: Vector, sag: float, count: int) -> list[Array]:
    return [
        np.array(start) * (1 - t) + np.array(end) * t - [0, sag * 4 * t * (1 - t), 0] for t in np.linspace(0, 1, count)
    ]


def bunting(start: Vector, end: Vector, sag: float, count: int) -> list[Shape]:
    points = swag(start, end, sag, count + 1)
    flags = []
    for n, (left, right) in enumerate(zip(points, points[1:], strict=False)):
        tip = (left + right) / 2 + [0, -0.36, 0.08]
        flags.append(sheet([[tip, tip], [left * 0.94 + right * 0.06, right * 0.94 + left * 0.06]], PARTY[n % 5]))
    return [tube(points, [0.014, 0.014], CREAM, 4, count), *flags]


def desk() -> list[Shape]:
    """The keeper stands behind it."""
    top = ball((2.9, 0.07, 0.3), CARAMEL, 16, 0.85).at(0, 0.22, -3)
    return [top, *(box((0.44, 1, 0.4), (BERRY, "#a02656")[n % 2]).at((n - 6) * 0.44, -0.3, -3.02) for n in range(13))]


def gift(size: float, colour: str, ribbon: str) -> list[Shape]:
    loops = mirrored(ball((0.22, 0.13, 0.1), ribbon, 8).turned(z=30).at(0.18, 1.1, 0))
    parts = [box((1, 0.85, 1), colour).at(0, 0.425, 0), box((1.1, 0.22, 1.1), colour).at(0, 0.88, 0), *loops]
    parts += [box((0.2, 1.01, 1.12), ribbon).at(0, 0.5, 0).turned(y=angle) for angle in (0, 90)]
    return [sized(part, size) for part in parts]


def gifts() -> list[Shape]:
    piles = [
        (0.55, SKY, CREAM, -1.5, 20),
        (0.38, GOLD, CORAL, -2.12, -15),
        (0.5, PINK, BERRY, 1.75, -25),
        (0.32, MINT, CREAM, 2.3, 10),
    ]
    return [
        part.turned(y=angle).at(x, 0.28, -3)
        for size, colour, ribbon, x, angle in piles
        for part in gift(size, colour, ribbon)
    ]


def crest() -> list[Shape]:
    """Tall screens see it, over the awning."""
    board = [ball((1.95, 0.56, 0.08), GOLD, 24, 0.45), ball((1.8, 0.44, 0.08), PINE, 24, 0.45).at(0, 0, 0.05)]
    stars = [star(0.3, LEMON).at(0, 0.72, 0.1), *mirrored(star(0.18, LEMON).turned(z=-15).at(0.52, 0.64, 0.1))]
    return [part.at(0, 4.12, FRONT) for part in [*board, *stars]]


def stall() -> list[Shape]:
    flags = [*bunting((-2.6, 2.5, -3.9), (0, 2.7, -3.9), 0.4, 7), *bunting((0, 2.7, -3.9), (2.6, 2.5, -3.9), 0.4, 7)]
    return [*wall(), *mirrored(*curtain(), *post()), *awning(), *flags, *desk(), *gifts(), *crest()]


def counter() -> list[Shape]:
    planks = [
        box((0.58, 0.1, 2.6), (CARAMEL, "#c47c46", "#cc864a")[n % 3]).at(0.6 * n, -0.05, 5.4) for n in range(-14, 15)
    ]
    planks.append(box((18, 0.1, 2.6), COCOA).at(0, -0.06, 5.4))
    edge = rod((-9, -0.02, 4.08), (9, -0.02, 4.08), 0.07, BERRY, 8)
    spare = [rod((0, 0, 0), (0, 0.42, 0), 0.04, CREAM), ball(0.075, GOLD, 10).at(0, 0.46, 0)]
    spare += [
        torus(0.25, 0.04, colour, 20).at(0.02 * (n % 2), 0.04 + 0.075 * n, 0) for n, colour in enumerate(PARTY[1:4])
    ]
    spare = [part.at(-0.9, 0, 5.35) for part in spare]
    ticket = [box((0.46, 0.01, 0.24), LEMON), star(0.085, CORAL, 0.1).turned(x=-90).at(0, 0.01, 0)]
    tickets = [
        part.turned(y=angle).at(0.75, 0.01 + n * 0.012, z)
        for n, (angle, z) in enumerate(((20, 5.4), (-18, 5.62)))
        for part in ticket
    ]
    return [*planks, edge, *spare, *tickets]


def balloons() -> list[Shape]:
    shapes = []
    for colour, (x, y, z) in zip(
        PARTY, [(-0.28, 1.55, 0.1), (0.26, 1.7, 0), (0, 2.1, -0.15), (0.1, 1.2, 0.25)], strict=False
    ):
        skin = ball((0.27, 0.32, 0.27), colour, 14).bent(lambda p: p * [1 + p[1] * 0.4, 1, 1 + p[1] * 0.4])
        knot = lathe([(0.045, -0.37), (0.01, -0.3)], colour, 6)
        shapes += [part.at(x, y, z).finished("gloss") for part in (skin, knot)]
        shapes.append(rod((0, 0, 0), (x, y - 0.35, z), 0.007, CREAM, 3).finished("gloss"))
    return shapes


def write_lights(name: str, places: Sequence[Vector]) -> None:
    write_model(
        f"{ART}/{name}.glb",
        [halo(0.9 if abs(x) > 5 else 0.33, "#e89440").turned(x=-15).at(x, y, z + 0.1) for x, y, z in places],
    )


def write_all() -> None:
    places: list[Vector] = [(x, EAVES + 0.16, FRONT + 0.55) for x in np.linspace(-3.32, 3.32, 13)]
    places += [
        (
            1.88 * np.sign(np.cos(a)) * abs(np.cos(a)) ** 0.55,
            4.12 + 0.5 * np.sign(np.sin(a)) * abs(np.sin(a)) ** 0.55,
            FRONT + 0.12,
        )
        for a in np.linspace(0.22, 2 * np.pi + 0.22, 14, endpoint=False)
    ]
    bulbs = [ball(0.065, "#fff6c8", 8).at(*place).finished("unlit") for place in places]
    write_model(f"{ART}/stall.glb", stall() + bulbs)
    places += [(side * 5.3, FLOOR + 2.75, -0.25) for side in (1, -1, -1, 1)]
    write_lights("glow_even", places[::2])
    write_lights("glow_odd", places[1::2])
    write_model(f"{ART}/counter.glb", counter())
    write_model(f"{ART}/balloons.glb", balloons())
