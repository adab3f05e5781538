"""The girl in her winter coat."""

import numpy as np

from kit.models import Move, Pose
from kit.shapes import Shape, Vector, ball, both_sides, lathe, torus, tube

from .face import Eyes, open_mouth
from .sculpt import SIDES, Clay, arc, flame, oval, paired_bones
from .stance import Past, body_pose, drag

SKIN, HAIR, SHEEN, FUR = "#ffdcc0", "#35202e", "#64404e", "#fffaf2"
COAT, LIGHT_COAT, RED, GOLD = "#12938f", "#36c4b0", "#e92f34", "#ffc53d"

HEAD = Clay([((0, 1.12, 0), (0.35, 0.32, 0.31)), *(((x, 1, 0.06), (0.19, 0.15, 0.2)) for x in (-0.14, 0.14))], 0.03)
CAP = Clay([((0, 1.18, -0.05), (0.395, 0.34, 0.35))])
EYES = Eyes(HEAD, 0.155, 1.075, 0.078, 0.092, "#a8562a")

BONES: dict[str, tuple[str, Vector]] = {
    "root": ("", (0, 0, 0)),
    "hips": ("root", (0, 0.3, 0)),
    "head": ("hips", (0, 0.82, 0)),
    "mouth": ("head", (0, 0.945, 0.29)),
    "scarf": ("hips", (0.1, 0.76, 0.19)),
    **EYES.bones(),
    **paired_bones(
        {
            "bun_left": ("head", (0.25, 1.4, -0.04)),
            "tassel_left": ("bun_left", (0.42, 1.38, 0.02)),
            "arm_left": ("hips", (0.18, 0.7, 0.02)),
            "leg_left": ("hips", (0.11, 0.3, 0)),
        }
    ),
}


def _fur(radius: float, thickness: float, tufts: int) -> Shape:
    def puff(point: Vector) -> Vector:
        angle = np.arctan2(point[0], point[2])
        core = np.array([np.sin(angle), 0, np.cos(angle)]) * radius
        return np.asarray(core + (np.array(point) - core) * (1 + 0.14 * np.cos(angle * tufts)))

    return torus(radius, thickness, FUR, tufts * 3).bent(puff)


def _hair() -> list[Shape]:
    def strand(end: float, low: float, width: float) -> Shape:
        path = [(end * 0.2, 1.47, 0.1), *HEAD.front([(end * 0.7, 1.36), (end, low)], 0.004)]
        return tube(path, [width * 0.6, width, width, width * 0.5], HAIR, 8, 8)

    fringe = [strand(0, 1.24, 0.07), *both_sides([strand(0.105, 1.245, 0.068), strand(0.205, 1.23, 0.064)])]
    temple = tube([(0.22, 1.38, 0.14), (0.33, 1.2, 0.15), (0.335, 1, 0.14)], [0.06, 0.065, 0.018], HAIR, 8, 8)
    hair = [
        part.painted(SHEEN, lambda p: 1 - abs(p[1] - 1.39) * 9)
        for part in [CAP.shape(HAIR, 24), *fringe, *both_sides([temple])]
    ]
    bun = [
        ball(0.145, HAIR, 16).painted(SHEEN, lambda p: p[1] * 7).at(0, 0.12, 0),
        torus(0.115, 0.035, RED, 14).at(0, 0.02, 0),
    ]
    tassel = [
        ball(0.05, FUR, 10).at(0.42, 1.37, 0.04),
        ball(0.028, GOLD, 8).at(0.44, 1.3, 0.04),
        lathe([(0, 0), (0.04, 0.005), (0.018, 0.13), (0, 0.13)], RED, 8).at(0.445, 1.15, 0.04),
    ]
    sides = [part.turned(z=-38).at(0.26, 1.42, -0.02).on("bun_left") for part in bun] + [
        part.on("tassel_left") for part in tassel
    ]
    return [part.on("head") for part in hair] + both_sides(sides)


def _face() -> list[Shape]:
    cheek = HEAD.patch(oval(0.235, 0.965, 0.062, 0.042, 12), SKIN, 0.005).painted(
        "#ff8f8f", lambda p: 1.5 - np.hypot((p[0] - 0.235) / 0.062, (p[1] - 0.965) / 0.042) * 1.3
    )
    parts = [
        HEAD.shape(SKIN, 28),
        *both_sides([cheek]),
        ball((0.02, 0.014, 0.014), "#ffb9a0", 8).at(*HEAD.front([(0, 1)])[0]),
        HEAD.line(arc(0, 0.965, 0.055, 0.028, 190, 350), [0.007], "#a8403a", steps=7),
    ]
    return [part.on("head") for part in parts] + EYES.shapes() + open_mouth(HEAD, 0.958, 0.055, 0.08, 0.018)


def _clothes() -> list[Shape]:
    profile = [(0, 0.24), (0.3, 0.25), (0.295, 0.35), (0.26, 0.5), (0.21, 0.66), (0.15, 0.78), (0, 0.82)]
    coat = [
        lathe(profile, COAT, 20).painted(LIGHT_COAT, lambda p: (p[1] - 0.25) * 2),
        _fur(0.29, 0.055, 11).at(0, 0.26, 0),
        tube([(0, 0.28, 0.3), (0, 0.5, 0.258), (0, 0.72, 0.18)], [0.026], FUR, 8, 6),
        torus(0.16, 0.068, RED, 18).turned(x=8).at(0, 0.775, 0.01),
    ]
    for y, z in ((0.42, 0.29), (0.56, 0.252)):
        coat += [
            tube([(-0.07, y, z - 0.008), (0.07, y, z - 0.008)], [0.018, 0.01, 0.018], GOLD, 6, 3),
            ball(0.026, GOLD, 8).at(0, y, z + 0.012),
        ]
    scarf = flame(0.26, 0.065, 0.03, RED, "#ff6a45").turned(z=195).turned(x=-20).at(0.1, 0.76, 0.2)
    arm = [
        tube([(0.17, 0.69, 0.02), (0.27, 0.59, 0.04), (0.33, 0.49, 0.06)], [0.07, 0.08], LIGHT_COAT, 10, 5),
        _fur(0.062, 0.034, 5).turned(z=30).at(0.345, 0.465, 0.065),
        ball((0.062, 0.072, 0.058), RED, 10).at(0.375, 0.41, 0.075),
    ]
    leg = [
        tube([(0.11, 0.3, 0), (0.115, 0.1, 0)], [0.062], HAIR, 8, 2),
        ball((0.085, 0.075, 0.125), RED, 12).at(0.12, 0.06, 0.045),
    ]
    limbs = [part.on("arm_left") for part in arm] + [part.on("leg_left") for part in leg]
    return [*(part.on("hips") for part in coat), scarf.on("scarf"), *both_sides(limbs)]


def shapes() -> list[Shape]:
    return _hair() + _face() + _clothes()


def pose(past: Past) -> Pose:
    now, (down, side) = past(0), drag(past, 0.1)
    moves = body_pose(now) | {"scarf": Move((min(0, down * 1.5), 0, -side))}
    for name, sign in SIDES:
        moves[f"bun_{name}"] = Move((0, 0, -down * 0.4 * sign - side * 0.3))
        moves[f"tassel_{name}"] = Move((0, 0, abs(down) * 1.2 * sign - side * 1.5 - now.tilt))
    return moves
