"""Clothes on Pip's rig. They have no clips, and play in step with the body."""

from itertools import pairwise

import numpy as np

from kit.models import Rig, write_model
from kit.shapes import Shape, ball, both_sides, cushion, lathe, torus, tube

from .forms import star
from .palette import CORAL, CREAM, GOLD, ICE, INK, PINE, PINK, SKY, TEAL, WHITE
from .panda import BONES, TORSO


def suit(*colours: str) -> list[Shape]:
    """A band of each colour, from the hem up."""
    heights, radii = [0.36, 0.42, 0.52, 0.66, 0.82, 0.96], [0.23, 0.29, 0.315, 0.305, 0.26, 0.19]
    return [
        lathe([(float(np.interp(y, heights, radii)), y) for y in np.linspace(low, high, 3)], colour, 16).along(TORSO)
        for (low, high), colour in zip(pairwise(np.linspace(0.36, 0.96, len(colours) + 1)), colours, strict=True)
    ]


def sleeves_and_shoes(sleeve: str, shoe: str, sole: str) -> list[Shape]:
    return both_sides(
        [
            tube([(0.2, 0.87, 0), (0.3, 0.76, 0)], [0.1, 0.103], sleeve, 10, 2).on("LeftArm"),
            ball((0.115, 0.095, 0.165), shoe, 12, 0.15).at(0.155, 0.11, 0.045).on("LeftFoot"),
            ball((0.122, 0.036, 0.175), sole, 12, 0.3).at(0.155, 0.036, 0.045).on("LeftFoot"),
        ]
    )


def collar(colour: str, thickness: float) -> Shape:
    return torus(0.22, thickness, colour, 16).at(0, 0.92, 0.01).on("Chest")


def scout() -> list[Shape]:
    kit = [
        cushion([(-0.15, 0), (0, -0.19), (0.15, 0)], 0.06, GOLD).turned(x=-18).at(0, 0.89, 0.27),
        ball((0.22, 0.2, 0.13), GOLD, 16, 0.45).at(0, 0.76, -0.34),
        ball((0.23, 0.09, 0.145), CORAL, 16, 0.45).at(0, 0.89, -0.345),
        star(0.075, 0.03, WHITE).at(0, 0.74, -0.475),
    ]
    strap = tube([(0.15, 0.9, 0.17), (0.19, 0.75, 0.21), (0.24, 0.6, 0.19), (0.3, 0.56, 0)], [0.028], CORAL, 6, 7)
    cap = [
        lathe([(0.25, 0), (0.24, 0.08), (0.17, 0.16), (0, 0.2)], TEAL),
        ball((0.2, 0.025, 0.2), GOLD, 12).at(0, 0.03, 0.2),
        ball(0.04, GOLD, 8).at(0, 0.21, 0),
    ]
    return [
        *suit(PINE, CREAM, TEAL, TEAL, TEAL),
        *sleeves_and_shoes(TEAL, CORAL, WHITE),
        collar(GOLD, 0.06),
        *(part.on("Chest") for part in kit),
        *both_sides([strap.along(TORSO)]),
        *(part.turned(x=4, y=28).at(0, 1.655, 0.06).on("Head") for part in cap),
    ]


def bumble() -> list[Shape]:
    wings = [
        ball((length, width, 0.02), ICE, 12)
        .painted(SKY, lambda p: 0.4 - p[0] * 2)
        .at(length, 0, 0)
        .turned(y=15, z=angle)
        .at(0.04, 0.8, -0.31)
        .on("LeftWing")
        for length, width, angle in ((0.36, 0.17, 18), (0.25, 0.12, -22))
    ]
    feeler = [
        tube([(0.11, 1.66, 0.12), (0.13, 1.88, 0.14), (0.22, 2.02, 0.2)], [0.02], INK, 6, 6).on("Crest"),
        ball(0.075, GOLD, 10).at(0.23, 2.04, 0.21).on("Crest"),
    ]
    ruff = [ball(0.085, CREAM, 8).at(0, 0.9, 0.23).turned(y=angle).on("Chest") for angle in range(0, 360, 30)]
    return [
        *suit(INK, GOLD, INK, GOLD, INK, GOLD),
        *sleeves_and_shoes(GOLD, GOLD, INK),
        *ruff,
        *both_sides(wings + feeler),
    ]


def rocket() -> list[Shape]:
    booster = [
        lathe([(0, -0.17), (0.08, -0.17), (0.115, -0.08), (0.115, 0.1)], WHITE, 12),
        lathe([(0.12, 0.1), (0.09, 0.19), (0, 0.28)], CORAL, 12),
        torus(0.09, 0.028, INK, 12).at(0, -0.15, 0),
        lathe([(0, -0.42), (0.06, -0.3), (0.08, -0.22), (0.05, -0.16)], GOLD, 8)
        .painted(CORAL, lambda p: -4 * p[1] - 0.9)
        .finished("unlit"),
    ]
    goggle = [
        torus(0.1, 0.032, WHITE, 14),
        ball((0.1, 0.035, 0.1), SKY, 12),
        ball((0.03, 0.01, 0.02), WHITE, 8).at(-0.03, 0.032, -0.03),
    ]
    band = torus(0.385, 0.035, INK).scaled(1.04, 1.2, 0.88).turned(x=-8).at(0, 1.56, 0).on("Head")
    return [
        *suit(WHITE, CORAL, WHITE, WHITE, WHITE, WHITE),
        *sleeves_and_shoes(WHITE, SKY, WHITE),
        collar(SKY, 0.065),
        band,
        star(0.1, 0.05, GOLD).turned(x=-12).at(0, 0.71, 0.3).on("Chest"),
        ball((0.16, 0.15, 0.08), SKY, 12, 0.5).at(0, 0.76, -0.3).on("Chest"),
        ball(0.03, PINK, 8).at(0, 0.8, -0.38).on("Chest"),
        *both_sides([part.turned(z=10).at(0.21, 0.76, -0.37).on("Chest") for part in booster]),
        *both_sides([part.turned(x=52, y=12).at(0.135, 1.645, 0.31).on("Head") for part in goggle]),
    ]


def write_all() -> None:
    for outfit in (scout, bumble, rocket):
        write_model(f"runner/art/outfits/{outfit.__name__}.glb", outfit(), Rig(BONES))
