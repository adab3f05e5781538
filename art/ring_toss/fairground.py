"""The ground, the sky and the neighbouring tents, which wide and tall screens see."""

import numpy as np

from kit.models import write_model
from kit.shapes import Shape, ball, lathe

from . import ART
from .palette import (
    BERRY,
    CORAL,
    GOLD,
    LEMON,
    NAVY,
    NIGHT,
    ORANGE,
    PINE,
    TEAL,
)
from .parts import gores, mirrored, rod, sheet, sized, star
from .stall import FLOOR, bunting


def ground() -> list[Shape]:
    radii = [24, 9, 6, 4.5, 3.2, 0]
    floor = gores([(r, FLOOR) for r in radii], ["#6d3f92", "#62378a"], 32, 1)
    shaded = [wedge.painted(NIGHT, lambda p: (np.hypot(p[0], p[2]) - 3) / 7) for wedge in floor]
    return [*shaded, lathe([(2.85, FLOOR + 0.01), (2.75, FLOOR + 0.01)], GOLD, 48)]


def sky() -> list[Shape]:
    dusk = sheet([[(x, y, -10) for x in (-40, 40)] for y in (FLOOR, 0.5, 2, 4, 7, 14)], NIGHT)
    dusk = dusk.painted("#8a3f96", lambda p: (7 - p[1]) / 8).painted("#ff8f80", lambda p: (2 - p[1]) / 3)
    chance = np.random.default_rng(4)
    stars = [
        star(chance.uniform(0.04, 0.11), LEMON)
        .turned(z=n * 37)
        .at(chance.uniform(-14, 14), chance.uniform(1.5, 8), -9.9)
        for n in range(70)
    ]
    hills = [ball((2.6, 1 + n * 7 % 3 * 0.3, 0.1), "#47297a", 16).at(n * 3.4, FLOOR, -9.6) for n in range(-6, 7)]
    return [part.finished("unlit") for part in [dusk, *stars, *hills]]


def tent(colour: str) -> list[Shape]:
    walls = gores([(1.35, 0), (1.25, 1.5)], [colour, "#e8d2d8"], 16, 1)
    roof = gores([(1.5, 1.3), (1.52, 1.52), (0.7, 2), (0, 2.85)], ["#e8d2d8", colour], 16, 1)
    door = sheet(
        [[(-0.5, 0, 1.37), (0.5, 0, 1.37)], [(-0.22, 0.7, 1.33), (0.22, 0.7, 1.33)], [(0, 1.3, 1.29), (0, 1.3, 1.29)]],
        "#ffe9a0",
    )
    door = door.painted(ORANGE, lambda p: p[1] / 1.2)
    bulbs = [ball(0.06, "#fff3b8", 6).at(0, 1.5, 1.55).turned(y=22.5 * n).finished("unlit") for n in range(-5, 6)]
    return [*walls, *roof, door.finished("unlit"), *bulbs, star(0.2, GOLD).at(0, 2.95, 0)]


def lamp() -> list[Shape]:
    pole = [rod((0, 0, 0), (0, 2.6, 0), 0.05, PINE), lathe([(0.22, 0), (0.16, 0.2), (0.05, 0.4)], PINE, 8)]
    return [*pole, ball(0.22, "#ffeaa8", 12).at(0, 2.75, 0).finished("unlit"), lathe([(0.2, 2.88), (0, 3.08)], GOLD, 8)]


def write_all() -> None:
    pitches = [(TEAL, -5.9, -5, 1), (CORAL, 5.9, -5, 1), (BERRY, -9.2, -4, 0.85), (NAVY, 9.2, -4, 0.85)]
    tents = [
        sized(part, size).turned(y=-x * 3).at(x, FLOOR, z) for colour, x, z, size in pitches for part in tent(colour)
    ]
    lamps = mirrored(*(part.at(5.3, FLOOR, -0.4) for part in lamp()))
    flags = [
        *bunting((-5.3, 1.75, -0.4), (-3.4, 2.6, -2.7), 0.35, 7),
        *bunting((3.4, 2.6, -2.7), (5.3, 1.75, -0.4), 0.35, 7),
    ]
    write_model(f"{ART}/ground.glb", [*ground(), *sky()])
    write_model(f"{ART}/tents.glb", [*tents, *lamps, *flags])
