"""Pip, a red panda."""

from dataclasses import replace

import numpy as np

from kit.models import Rig, write_model
from kit.shapes import Array, Shape, Vector, ball, both_sides, cushion, lathe, tube

from .moves import CLIPS
from .palette import COCOA, CORAL, CREAM, FUR, PINK, RUST, WHITE

HEAD = (0, 1.3, 0.02)
HEAD_RADII = (0.52, 0.42, 0.43)
DARK = "#2b1622"
LEFT_BONES: dict[str, tuple[str, Vector]] = {
    "LeftEar": ("Head", (0.33, 1.58, 0)),
    "LeftArm": ("Chest", (0.22, 0.86, 0)),
    "LeftHand": ("LeftArm", (0.34, 0.71, 0)),
    "LeftLeg": ("Hips", (0.14, 0.46, 0)),
    "LeftFoot": ("LeftLeg", (0.15, 0.25, 0)),
    "LeftWing": ("Chest", (0.05, 0.8, -0.27)),
}
BONES: dict[str, tuple[str, Vector]] = {
    "Root": ("", (0, 0, 0)),
    "Hips": ("Root", (0, 0.5, 0)),
    "Chest": ("Hips", (0, 0.7, 0)),
    "Head": ("Chest", (0, 0.98, 0)),
    "Eyes": ("Head", (0, 1.29, 0.4)),
    "Crest": ("Head", (0, 1.68, 0.05)),
    "Tail": ("Hips", (0, 0.48, -0.2)),
    "TailMiddle": ("Tail", (0, 0.46, -0.52)),
    "TailTip": ("TailMiddle", (0, 0.58, -0.82)),
    **LEFT_BONES,
    **{
        bone.replace("Left", "Right"): (parent.replace("Left", "Right"), (-place[0], place[1], place[2]))
        for bone, (parent, place) in LEFT_BONES.items()
    },
}
TORSO: dict[str, Vector] = {"Hips": (0, 0.45, 0), "Chest": (0, 0.85, 0)}
ARM: dict[str, Vector] = {"LeftArm": (0.26, 0.81, 0), "LeftHand": (0.39, 0.63, 0)}
LEG: dict[str, Vector] = {"LeftLeg": (0.14, 0.38, 0), "LeftFoot": (0.15, 0.14, 0)}


def on_face(shape: Shape, x: float, y: float, lift: float = 0) -> Shape:
    """Wraps a flat shape onto the head, with x and y from the head's centre."""

    def wrap(point: Array) -> Vector:
        inside = 1 - (point[0] / HEAD_RADII[0]) ** 2 - (point[1] / HEAD_RADII[1]) ** 2
        return (point[0], point[1], point[2] + lift + HEAD_RADII[2] * np.sqrt(max(inside, 0)))

    return shape.at(x, y, 0).bent(wrap).at(*HEAD).on("Head")


def patch(width: float, height: float, depth: float, colour: str, sides: int = 14) -> Shape:
    return ball((width, depth, height), colour, sides).turned(x=90)


def ear() -> list[Shape]:
    outline = [
        (-0.17, -0.1),
        (0.17, -0.1),
        (0.2, 0.06),
        (0.14, 0.21),
        (0.04, 0.32),
        (-0.03, 0.32),
        (-0.13, 0.2),
        (-0.19, 0.06),
    ]
    parts = [
        cushion(outline, 0.11, CREAM),
        cushion(outline, 0.08, COCOA).scaled(0.58, 0.62, 1).at(0, 0.02, 0.035),
        cushion(outline, 0.13, RUST).scaled(0.86, 0.86, 1).at(0, -0.01, -0.04),
    ]
    return [part.turned(z=-30).at(0.35, 1.63, 0).on("LeftEar") for part in parts]


def half_face() -> list[Shape]:
    eye = [
        on_face(patch(0.088, 0.108, 0.025, DARK).finished("unlit"), 0.195, 0, 0.012),
        on_face(patch(0.056, 0.04, 0.012, "#9a4a26", 10).finished("unlit"), 0.195, -0.052, 0.028),
        on_face(patch(0.036, 0.038, 0.012, WHITE, 10).finished("unlit"), 0.175, 0.042, 0.036),
        on_face(patch(0.015, 0.015, 0.01, WHITE, 8).finished("unlit"), 0.23, -0.035, 0.04),
    ]
    tufts = [
        tube([(0.38, y, 0.1), (0.5, y - 0.01, 0.08), (reach, y + rise, 0.05)], [0.11, 0.075, 0.015], CREAM, 8, 4).on(
            "Head"
        )
        for y, reach, rise in ((1.2, 0.63, 0.02), (1.11, 0.56, -0.06))
    ]
    smile = tube([(0, 0, 0), (0.025, -0.032, 0), (0.06, -0.036, -0.008), (0.092, -0.008, -0.025)], [0.009], DARK, 5, 7)
    return [
        *ear(),
        *tufts,
        *(part.on("Eyes") for part in eye),
        on_face(patch(0.12, 0.135, 0.022, CREAM).turned(z=-25), 0.345, -0.115),
        on_face(patch(0.065, 0.04, 0.02, CREAM, 10).turned(z=-15), 0.18, 0.185),
        on_face(patch(0.058, 0.036, 0.012, PINK, 10), 0.325, -0.125, 0.02),
        smile.at(0, 1.175, 0.525).on("Head"),
    ]


def head() -> list[Shape]:
    quiff = [
        tube([(x, 1.66, 0.14), (x * 1.4, 1.75, 0.14), (x * 2 + 0.03, top, 0.08)], [0.06, 0.045, 0.01], FUR, 6, 4).on(
            "Crest"
        )
        for x, top in ((-0.04, 1.79), (0.02, 1.84))
    ]
    parts = [
        ball(HEAD_RADII, FUR, 28).painted(RUST, lambda p: -p[1] * 1.3 - p[2] * 0.5 - 0.1).at(*HEAD),
        ball((0.185, 0.13, 0.15), CREAM).at(0, 1.15, 0.375),
        ball((0.055, 0.036, 0.035), DARK, 10).at(0, 1.21, 0.515),
        ball((0.046, 0.05, 0.025), CORAL, 10).at(0, 1.112, 0.5),
    ]
    return [*(part.on("Head") for part in parts), *quiff, *both_sides(half_face())]


def tail() -> Shape:
    path = [(0, 0.5, -0.18), (0, 0.45, -0.48), (0, 0.56, -0.8), (0, 0.8, -1)]
    shape = tube(path, [0.08, 0.16, 0.21, 0.225, 0.2, 0.11], FUR, 12, 24)
    ring = (np.arange(len(shape.points)) - 1) // 12
    for colour, chosen in ((CREAM, (ring % 6 >= 4) & (ring > 6)), (COCOA, ring >= 24)):
        colours = np.where(chosen[:, None], shape.painted(colour, lambda _: 1).colours, shape.colours)
        shape = replace(shape, colours=colours)
    return shape.along({"Tail": (0, 0.47, -0.3), "TailMiddle": (0, 0.49, -0.65), "TailTip": (0, 0.72, -0.95)})


def body() -> list[Shape]:
    torso = lathe([(0, 0.33), (0.18, 0.36), (0.27, 0.47), (0.27, 0.65), (0.2, 0.9), (0, 1)], RUST, 14)
    limbs = [
        tube([(0.22, 0.86, 0), (0.34, 0.71, 0), (0.41, 0.58, 0.02)], [0.075, 0.072], COCOA, 8, 6).along(ARM),
        ball(0.095, COCOA, 10).at(0.42, 0.56, 0.02).on("LeftHand"),
        tube([(0.14, 0.46, 0), (0.15, 0.28, 0.01), (0.15, 0.12, 0)], [0.11, 0.08], COCOA, 8, 6).along(LEG),
    ]
    return [torso.along(TORSO), tail(), *both_sides(limbs)]


def write_all() -> None:
    write_model("runner/art/pip.glb", head() + body(), Rig(BONES, CLIPS))
