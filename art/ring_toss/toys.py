"""The prizes and the stall's keeper. Each is about 1.2 m tall, and slim enough for a ring."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kit.models import write_model
from kit.shapes import Shape, ball, lathe, linear, torus, tube

from . import ART
from .faces import Head
from .moves import CLIPS, rig
from .palette import (
    BERRY,
    CARAMEL,
    COCOA,
    CORAL,
    CREAM,
    GOLD,
    INK,
    LEAF,
    LEMON,
    NAVY,
    ORANGE,
    PINK,
    SKY,
    TEAL,
    VIOLET,
    WHITE,
)
from .parts import bow, mirrored, rod, star

HEAD = Head()


def on_head(*shapes: Shape) -> list[Shape]:
    return [shape.on("Head") for shape in shapes]


def pair(bone: str, *shapes: Shape) -> list[Shape]:
    return [shape.on(f"{bone}L") for shape in shapes] + [shape.scaled(-1, 1, 1).on(f"{bone}R") for shape in shapes]


def body(fur: str, belly: str, feet: str, paws: str = "") -> list[Shape]:
    trunk = ball((0.27, 0.3, 0.25), fur, 14).bent(lambda p: p * [1 - p[1] * 0.5, 1, 1 - p[1] * 0.5]).at(0, 0.29, 0)
    arm = tube([(0.19, 0.44, 0.03), (0.28, 0.37, 0.08), (0.32, 0.27, 0.11)], [0.065, 0.075], paws or fur, 8, 4)
    foot = ball((0.095, 0.07, 0.13), feet, 10).turned(y=20).at(0.15, 0.06, 0.17)
    return [trunk, ball((0.18, 0.19, 0.12), belly, 12).at(0, 0.26, 0.16), *mirrored(foot), *pair("Arm", arm)]


def collar(colour: str, thickness: float = 0.045) -> Shape:
    return torus(0.2, thickness, colour, 12).turned(x=8).at(0, 0.47, 0.02)


def bow_tie(colour: str) -> list[Shape]:
    return [part.turned(x=-20).at(0, 0.42, 0.26) for part in bow(0.125, colour)]


def nose(colour: str, up: float, size: float = 0.036, out: float = 0.005) -> Shape:
    return HEAD.put(ball((size, size * 0.72, size * 0.7), colour, 8), 0, up, out)


def pointed_ear(fur: str, inside: str, height: float) -> list[Shape]:
    profile = [(0.13, 0), (0.125, height * 0.35), (0.075, height * 0.75), (0.03, height * 0.96), (0, height)]
    outer = lathe(profile, fur, 10).scaled(1, 1, 0.6)
    inner = lathe(profile, inside, 8).scaled(0.62, 0.78, 0.35).at(0, 0.01, 0.047)
    return pair("Ear", *(part.turned(x=-8, z=-26).at(0.19, 0.95, 0) for part in (outer, inner)))


def duck() -> list[Shape]:
    bill = [
        HEAD.put(ball((0.125, 0.042, 0.1), ORANGE, 12), 0, 1, 0.02),
        HEAD.put(ball((0.09, 0.04, 0.08), CORAL, 10), 0, -8),
    ]
    cap = [
        lathe([(0.15, 0), (0.19, 0.11), (0.16, 0.13), (0, 0.15)], WHITE, 14),
        torus(0.15, 0.032, NAVY, 14).at(0, 0.02, 0),
        ball(0.045, CORAL, 8).at(0, 0.17, 0),
    ]
    return [
        *body(LEMON, CREAM, ORANGE),
        collar(NAVY),
        *bow_tie(NAVY),
        *on_head(
            HEAD.skull(LEMON),
            *bill,
            *HEAD.cheeks(colour="#ffa270"),
            *(p.turned(-8, 0, -16).at(0.08, 1.03, -0.03) for p in cap),
        ),
        *HEAD.eyes(29, 16),
    ]


def bunny() -> list[Shape]:
    fur = "#fff6f4"
    ear = [ball((0.085, 0.24, 0.055), fur, 12), ball((0.048, 0.175, 0.03), PINK, 10).at(0, 0.01, 0.036)]
    return [
        *body(fur, "#ffd6df", fur),
        *bow_tie(CORAL),
        *pair("Ear", *(part.at(0, 0.19, 0).turned(-6, 0, -9).at(0.13, 1, 0) for part in ear)),
        *on_head(HEAD.skull(fur), nose(CORAL, 6, 0.028), *HEAD.smile(0), *HEAD.cheeks()),
        *HEAD.eyes(),
    ]


def bear() -> list[Shape]:
    ear = [ball((0.115, 0.115, 0.07), CARAMEL, 12), ball((0.065, 0.065, 0.04), "#ffd9ae", 10).at(0, 0, 0.045)]
    muzzle = HEAD.put(ball((0.135, 0.11, 0.06), "#ffe3bd", 14), 0, -2, -0.01)
    return [
        *body(CARAMEL, "#ffe3bd", COCOA),
        *bow_tie(SKY),
        *pair("Ear", *(part.turned(x=-15).at(0.25, 1.03, 0) for part in ear)),
        *on_head(
            HEAD.skull(CARAMEL),
            muzzle,
            nose(INK, 6, 0.042, 0.05),
            *HEAD.smile(-2, 0.05),
            *HEAD.cheeks(48, 0, "#f5857a"),
        ),
        *HEAD.eyes(29, 17, 0.054),
    ]


def frog() -> list[Shape]:
    head = Head((0.39, 0.27, 0.32), 0.72)
    bumps = [
        head.put(ball(0.135, LEAF, 12), 40, 42, -0.01),
    ]
    socket = Head((0.135, 0.135, 0.135), float(head.point(40, 42, -0.01)[1]))
    x, _, z = head.point(40, 42, -0.01)
    white = socket.patch(0, 16, 50, 50, WHITE).at(x, 0, z)
    eye = socket.eyes(0, 16, 0.068, 0.004)[:3]
    spikes = [lathe([(0.04, 0), (0, 0.11)], GOLD, 5).turned(x=14).at(0, 0.08, 0.075).turned(y=72 * n) for n in range(5)]
    pearls = [ball(0.024, CORAL, 6).at(0, 0.19, 0.102).turned(y=72 * n) for n in range(5)]
    crown = [lathe([(0.09, 0), (0.115, 0.1), (0, 0.08)], GOLD, 10), *spikes, *pearls]
    return [
        *body(LEAF, "#f1f7b0", "#55b347"),
        collar(BERRY, 0.055),
        star(0.075, GOLD).turned(x=-20).at(0, 0.41, 0.28),
        *on_head(
            head.skull(LEAF),
            *mirrored(*bumps, white),
            head.line((-26, 10), (-13, 0), (0, -3), (13, 0), (26, 10)),
            head.patch(0, -7, 9, 8, BERRY),
            *head.cheeks(44, 4),
            *(p.at(0, 0.98, -0.06) for p in crown),
        ),
        *(part.at(side * x, 0, z) for part in eye for side in (1, -1)),
    ]


def penguin() -> list[Shape]:
    mask = [*mirrored(HEAD.patch(22, 8, 29, 33, WHITE)), HEAD.patch(0, -14, 42, 24, WHITE)]
    beak = HEAD.put(lathe([(0.065, 0), (0.045, 0.06), (0, 0.11)], ORANGE, 8).turned(x=90).scaled(1.1, 0.7, 1), 0, 1)
    hat = [ball((0.2, 0.17, 0.2), CORAL, 12), torus(0.19, 0.045, CREAM, 14), ball(0.07, CREAM, 8).at(0, 0.2, 0)]
    tail = ball((0.06, 0.13, 0.03), CORAL, 8, 0.4).turned(-15, 20, 12).at(0.13, 0.33, 0.25)
    return [
        *body(NAVY, WHITE, ORANGE),
        collar(CORAL, 0.06),
        tail,
        *on_head(
            HEAD.skull(NAVY),
            *mask,
            beak,
            *HEAD.cheeks(37, -6),
            *(p.turned(-16, 0, 10).at(-0.04, 1.03, -0.07) for p in hat),
        ),
        *HEAD.eyes(23, 13, out=0.008),
    ]


def cat() -> list[Shape]:
    fur = "#ffbb24"
    whiskers = mirrored(
        *(HEAD.line((48, up), (58, up * 1.3), (70, up * 1.5 - 2), out=0.018, colour=COCOA) for up in (6, -3))
    )
    stripes = [HEAD.patch(across, 48, 4.5, 13, "#ee7f1d") for across in (-17, 0, 17)]
    muzzle = HEAD.patch(0, -8, 26, 19, CREAM)
    tail = tube([(0.1, 0.1, -0.2), (0.3, 0.2, -0.2), (0.33, 0.48, -0.17)], [0.05, 0.06], fur, 6, 6)
    return [
        *body(fur, CREAM, CREAM),
        tail,
        collar(BERRY, 0.05),
        ball(0.075, LEMON, 10).at(0, 0.38, 0.28),
        ball(0.018, COCOA, 6).at(0, 0.37, 0.35),
        *pointed_ear(fur, CORAL, 0.27),
        *on_head(
            HEAD.skull(fur),
            muzzle,
            nose(CORAL, 6, 0.028, 0.012),
            *HEAD.smile(0, 0.014),
            *whiskers,
            *stripes,
            *HEAD.cheeks(39, -5, "#ff8a66"),
        ),
        *HEAD.eyes(27, 16, 0.062),
    ]


def clock() -> list[Shape]:
    dial = Head((0.31, 0.31, 0.09), 0)
    case = lathe([(0, -0.17), (0.3, -0.15), (0.4, -0.06), (0.4, 0.06), (0.36, 0.12), (0, 0.1)], SKY, 20).turned(x=90)
    ticks = [ball(0.016, NAVY, 6).at(0, 0.255, 0.05).turned(z=30 * n) for n in range(12)]
    hands = [rod((0, 0.03, 0.1), (0, 0.21, 0.08), 0.018, CORAL), rod((0, 0.03, 0.1), (0.1, 0.11, 0.09), 0.018, CORAL)]
    face = [
        dial.skull(CREAM),
        *ticks,
        *hands,
        dial.line((-11, -22), (0, -29), (11, -22)),
        *dial.cheeks(38, -24),
        torus(0.315, 0.022, WHITE, 20).turned(x=90).at(0, 0, 0.02),
    ]
    bell = [
        lathe([(0, 0), (0.15, 0), (0.14, 0.07), (0.08, 0.13), (0, 0.145)], GOLD, 12),
        ball(0.035, GOLD, 6).at(0, 0.16, 0),
    ]
    eyes = [part.at(side * 0.13, -0.02, 0) for part in dial.eyes(0, 0, 0.056)[:3] for side in (1, -1)]

    def place(shape: Shape) -> Shape:
        return shape.turned(x=-16).at(0, 0.66, 0)

    return [
        *mirrored(
            rod((0.11, 0.35, 0), (0.14, 0.08, 0.04), 0.04, GOLD), ball((0.1, 0.07, 0.14), CORAL, 10).at(0.15, 0.06, 0.1)
        ),
        *on_head(place(case), *(place(part.at(0, 0, 0.11)) for part in face)),
        *pair("Ear", *(place(part.at(0, 0.4, 0).turned(z=-30)) for part in bell)),
        *(place(part.at(0, 0, 0.11)) for part in eyes),
    ]


def stacker() -> list[Shape]:
    """A tower of rings with a face."""
    head = Head((0.29, 0.26, 0.27), 0.86)
    tower = [
        torus(0.27 - 0.035 * n, 0.085, colour, 16).at(0, 0.085 + 0.155 * n, 0)
        for n, colour in enumerate((VIOLET, SKY, LEAF, GOLD))
    ]
    return [
        *tower,
        *on_head(
            head.skull(PINK),
            *head.smile(0),
            *head.cheeks(48, -2, CORAL),
            star(0.14, LEMON).turned(x=-15).at(0, 1.22, -0.02),
        ),
        *head.eyes(28, 15, 0.052),
    ]


def keeper() -> list[Shape]:
    """A red panda in a boater."""
    fur = "#f07a35"
    marks = mirrored(HEAD.patch(52, -10, 22, 22, CREAM), HEAD.patch(24, 35, 8, 5, CREAM))
    muzzle = HEAD.put(ball((0.13, 0.1, 0.06), CREAM, 14), 0, -4, -0.01)
    crown = lathe(
        [
            (0, 0),
            (0.18, 0),
            (0.19, 0.015),
            (0.18, 0.03),
            (0.135, 0.03),
            (0.135, 0.03),
            (0.13, 0.15),
            (0.12, 0.16),
            (0, 0.16),
        ],
        "#ffe2a0",
        16,
    )
    hat = [crown, lathe([(0.14, 0.03), (0.139, 0.09), (0.12, 0.09)], BERRY, 16)]
    path = [(0.1, 0.15, -0.15), (0.42, 0.25, -0.15), (0.56, 0.66, -0.1)]
    tail = tube(path, [0.06, 0.13, 0.13, 0.08], fur, 10, 20)
    is_pale = ((np.arange(len(tail.points)) - 1) // 30 % 2 == 1)[:, None]
    tail = replace(tail, colours=np.where(is_pale, linear(CREAM), tail.colours))
    return [
        *body(TEAL, CREAM, COCOA, COCOA),
        tail,
        *bow_tie(GOLD),
        *pointed_ear(CREAM, COCOA, 0.27),
        *on_head(
            HEAD.skull(fur),
            *marks,
            muzzle,
            nose(INK, 3, 0.036, 0.05),
            *HEAD.smile(-4, 0.05),
            *HEAD.cheeks(47, -6),
            *(p.turned(4, 0, -5).at(0.01, 1.07, 0.07) for p in hat),
        ),
        *HEAD.eyes(27, 14, 0.06),
    ]


def write_toy(name: str, shapes: Sequence[Shape]) -> None:
    eyes = np.concatenate([shape.points for shape in shapes if "Eyes" in shape.weights]).mean(axis=0)
    write_model(f"{ART}/toys/{name}.glb", shapes, rig((0, eyes[1], eyes[2]), CLIPS if name == "keeper" else ()))


def write_all() -> None:
    for toy in (duck, bunny, bear, frog, penguin, cat, clock, stacker, keeper):
        write_toy(toy.__name__, toy())
