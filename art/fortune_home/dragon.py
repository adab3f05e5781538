"""The baby dragon."""

import numpy as np

from kit.models import Move, Pose
from kit.shapes import Shape, Vector, ball, both_sides, torus, tube

from .face import Eyes, open_mouth
from .sculpt import SIDES, Clay, arc, flame, oval, paired_bones
from .stance import Past, body_pose, drag

RED, CORAL, CREAM, IVORY = "#e92f2c", "#ff6040", "#ffe3a8", "#fff3d2"
AMBER, GOLD, LEMON, JADE, MINT = "#ff9420", "#ffc53d", "#ffe270", "#14958f", "#72e6c8"

HEAD = Clay([((0, 1.45, 0.06), (0.52, 0.46, 0.45)), *(((x, 1.26, 0.14), (0.3, 0.22, 0.3)) for x in (-0.27, 0.27))])
MUZZLE = Clay(
    [((0, 1.17, 0.38), (0.3, 0.22, 0.26)), *(((x, 1.28, 0.5), (0.13, 0.09, 0.11)) for x in (-0.11, 0.11))], 0.03
)
BODY = Clay([((0, 0.44, 0), (0.41, 0.38, 0.37)), ((0, 0.82, 0.02), (0.26, 0.3, 0.25))], 0.06)
EYES = Eyes(HEAD, 0.255, 1.515, 0.135, 0.16, "#d9801e")
TAIL: dict[str, Vector] = {f"tail_{row}": (0, 0.27, -0.25 - 0.19 * row) for row in range(7)}

BONES: dict[str, tuple[str, Vector]] = {
    "root": ("", (0, 0, 0)),
    "hips": ("root", (0, 0.38, 0)),
    "head": ("hips", (0, 1.05, 0.04)),
    "mouth": ("head", (0, 1.2, 0.655)),
    "tuft": ("head", (0, 1.82, 0.25)),
    **EYES.bones(),
    **paired_bones(
        {
            "ear_left": ("head", (0.46, 1.58, 0.05)),
            "mane_left": ("head", (0.4, 1.3, 0)),
            "whisker_left": ("head", (0.24, 1.28, 0.53)),
            "arm_left": ("hips", (0.27, 0.82, 0.1)),
            "leg_left": ("hips", (0.26, 0.3, 0.05)),
        }
    ),
    **{bone: (parent, TAIL[bone]) for parent, bone in zip(["hips", *TAIL], TAIL, strict=False)},
}


def _head() -> list[Shape]:
    skull = HEAD.shape(RED, 36).painted(CORAL, lambda p: (p[1] - 1.35) * 1.3)
    antler = [
        tube([(0.2, 1.8, 0.02), (0.28, 2.02, -0.02), (0.42, 2.22, -0.08)], [0.075, 0.06, 0.052], GOLD, 10, 6),
        tube([(0.28, 2.02, -0.02), (0.21, 2.11, 0.01), (0.19, 2.19, 0.02)], [0.05, 0.042], GOLD, 8, 4),
        tube([(0.27, 1.98, -0.02), (0.39, 2.01, 0), (0.48, 2.05, 0.01)], [0.05, 0.042], GOLD, 8, 4),
    ]
    side = [
        *(part.painted(IVORY, lambda p: (p[1] - 1.85) * 4) for part in antler),
        HEAD.patch(oval(0.42, 1.3, 0.08, 0.052, 14), "#ff9d8e", rings=2),
        HEAD.line([(0.18, 1.775), (0.26, 1.77), (0.35, 1.715)], [0.036, 0.034, 0.014], GOLD, 0.01, 6),
        MUZZLE.patch(oval(0.105, 1.325, 0.026, 0.017, 10), "#b5502a", rings=1),
        MUZZLE.patch(
            [(0.092, 1.203), (0.11, 1.165), (0.126, 1.167), (0.14, 1.215)], "#ffffff", 0.042, rings=1
        ).finished("unlit"),
    ]
    smile = MUZZLE.line(arc(0, 1.26, 0.205, 0.06, 185, 355), [0.012, 0.009, 0.012], "#8c2a20", steps=13)
    muzzle = MUZZLE.shape(CREAM, 26)
    ear = [flame(0.36, 0.12, -0.04, RED, CORAL), flame(0.26, 0.07, -0.03, "#ff9d8e", CREAM).at(0, 0.04, 0.045)]
    whisker = [
        (0.23, 1.28, 0.52),
        (0.4, 1.24, 0.58),
        (0.54, 1.13, 0.6),
        (0.66, 1.09, 0.58),
        (0.72, 1.17, 0.57),
        (0.65, 1.21, 0.57),
    ]
    loose = [
        *(part.turned(z=-62).at(0.45, 1.6, 0.1).on("ear_left") for part in ear),
        tube(whisker, [0.02, 0.016, 0.012], LEMON, 6, 18).on("whisker_left"),
    ]
    return [
        *(part.on("head") for part in [skull, muzzle, smile, *both_sides(side)]),
        *both_sides(loose),
        *EYES.shapes(),
        *open_mouth(MUZZLE, 1.232, 0.175, 0.2, 0.032),
    ]


def _mane() -> list[Shape]:
    def lock(angle: float, length: float, z: float, root: str, tip: str) -> Shape:
        return flame(length, 0.125, -0.1, root, tip).at(0, 0.43, 0).turned(z=-angle).at(0, 1.4, z)

    cheeks = [lock(angle, length, 0.02, AMBER, LEMON) for angle, length in ((92, 0.36), (114, 0.38), (136, 0.3))]
    behind = [
        lock(angle, length, -0.14, JADE, MINT) for angle, length in ((50, 0.36), (78, 0.45), (104, 0.47), (128, 0.42))
    ]
    crest = [
        flame(0.34, 0.13, 0, JADE, MINT).turned(y=90).at(0, 0.38, 0).turned(x=-a).at(0, 1.45, 0.04)
        for a in (25, 55, 85, 115)
    ]
    tuft = [
        flame(size, 0.085, -0.07, AMBER, LEMON).turned(z=a).at(0, 1.8, 0.28)
        for a, size in ((0, 0.33), (36, 0.21), (-40, 0.2))
    ]
    return [
        *both_sides([part.on("mane_left") for part in cheeks + behind]),
        *(part.on("head") for part in crest),
        *(part.on("tuft") for part in tuft),
    ]


def _plate(y: float, width: float) -> Shape:
    return BODY.patch(oval(0, y, width, 0.095, 16), "#f7b655", 0.004, 0.035).painted(
        CREAM, lambda p: (p[1] - y) * 12 + 1
    )


def _body() -> list[Shape]:
    plates = [(0.2, 0.2), (0.32, 0.275), (0.45, 0.29), (0.58, 0.26), (0.71, 0.21), (0.83, 0.17)]
    belly = [_plate(y, width) for y, width in plates]
    fins = [
        flame(0.22, 0.1, 0, AMBER, LEMON).turned(y=90).turned(x=-65).at(0, y, z)
        for y, z in ((0.85, -0.22), (0.62, -0.31))
    ]
    collar = [torus(0.26, 0.035, JADE, 18).turned(x=12).at(0, 0.95, 0.04), ball(0.075, GOLD, 12).at(0, 0.85, 0.35)]
    arm = [
        tube([(0.26, 0.82, 0.1), (0.37, 0.71, 0.17), (0.41, 0.58, 0.24)], [0.095, 0.09, 0.105], RED, 12, 6),
        *(ball((0.028, 0.04, 0.028), IVORY, 6).at(0.415 + x, 0.49 + abs(x) * 0.3, 0.285) for x in (-0.055, 0, 0.055)),
    ]
    foot = Clay([((0.29, 0.2, 0.1), (0.17, 0.2, 0.19)), ((0.32, 0.07, 0.25), (0.14, 0.085, 0.17))], 0.03)
    leg = [
        foot.shape(RED, 16),
        *(ball((0.036, 0.036, 0.05), IVORY, 8).at(0.325 + x, 0.055, 0.415 - abs(x) * 0.35) for x in (-0.08, 0, 0.08)),
    ]
    return [
        *(part.on("hips") for part in [BODY.shape(RED, 24), *belly, *fins, *collar]),
        *both_sides([part.on("arm_left") for part in arm] + [part.on("leg_left") for part in leg]),
    ]


def _tail() -> list[Shape]:
    radii = [0.24, 0.2, 0.165, 0.135, 0.11, 0.085, 0.06]
    anchors: dict[str, Vector] = {bone: np.array(at) - (0, 0, 0.09) for bone, at in TAIL.items()}
    tail = tube([(0, 0.27, -0.2), (0, 0.27, -1.46)], radii, RED, 14, 20).painted(CORAL, lambda p: -p[2] / 2.4)
    fins = [
        flame(0.08 + radius * 0.5, 0.035 + radius * 0.25, 0.06, AMBER, LEMON)
        .turned(y=90)
        .at(0, 0.24 + radius * 0.9, at[2])
        .on(bone)
        for (bone, at), radius in zip(list(anchors.items())[:-1], radii, strict=False)
    ]
    locks = [(0, 0.44, AMBER, LEMON), (34, 0.33, JADE, MINT), (-34, 0.33, JADE, MINT)]
    tip = [
        flame(size, 0.115, 0.07, a, b).turned(z=angle).turned(y=90).turned(x=-90).at(0, 0.27, -1.42).on("tail_6")
        for angle, size, a, b in locks
    ]
    return [tail.along(anchors), *fins, *tip]


def shapes() -> list[Shape]:
    return _head() + _mane() + _body() + _tail()


def pose(past: Past) -> Pose:
    now, (down, side) = past(0), drag(past, 0.1)
    moves = body_pose(now) | {"tuft": Move((down * 0.8, 0, -side))}
    for name, sign in SIDES:
        moves[f"ear_{name}"] = Move((0, 0, -(down + 24 * now.rest) * sign - side))
        moves[f"mane_{name}"] = Move((0, 0, -down * 0.4 * sign - side * 0.4))
        moves[f"whisker_{name}"] = Move((0, 0, -down * sign - side))
    upright = 1 - now.rest - now.stream
    curls = zip(
        TAIL, (-64, -26, -12, 0, 0, 0, 0), (0, -4, 4, 20, 34, 30, 4), (-30, -32, -34, -32, -28, -20, -10), strict=True
    )
    for row, (bone, aside, up, lying) in enumerate(curls):
        wag = past(row * 0.07).wag
        rise = up * upright + wag * (1 - now.rest * (0.9 if row < 4 else 0)) * (0.3 if row < 2 else 1)
        level = -now.pitch * (1 - now.stream * 0.3) - 14 * now.rest if row == 0 else 7 * now.rest
        moves[bone] = Move((rise + level, aside * upright + lying * now.rest, 0))
    return moves
