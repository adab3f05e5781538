"""Pieces of rubbish that are skeletons themselves."""

from .drawing import (
    BROWN,
    CREAM,
    DARK_GREEN,
    DARK_RED,
    GAME,
    GOLD,
    GREEN,
    ICE,
    INK,
    LIME,
    PINK,
    RED,
    TEAL,
    UPDATE,
    WHITE,
    YELLOW,
    Picture,
    centred,
    dot,
    line,
    mirrored,
    oval,
    path,
    solid,
)
from .rigging import Rig, eased, wave


def _eye(x: float, y: float, radius: float) -> str:
    return dot(x, y, radius, WHITE, 3) + dot(x + 1, y, radius * 0.55, INK) + dot(x - 0.5, y - 2, radius * 0.2, WHITE)


def _wormy_apple() -> None:
    rig = Rig(GAME, "wormy_apple")
    rig.bone("worm_1", "root", 6, -8, length=24, rotation=-5)
    rig.bone("worm_2", "worm_1", 24, length=24, rotation=45)
    rig.bone("head", "worm_2", 26, rotation=-50)
    rig.bone("leaf", "root", -6, 48)
    rings = [line(f"M{x}-10v20", DARK_GREEN, 3) for x in (20, 31, 42)]
    rig.hose("worm", ["worm_1", "worm_2"], "worm", Picture(-4, -14, 60, 28, [line("M10 0H42", LIME, 16, 4), *rings]))
    rig.part("leaf", "leaf", leaf=Picture(-40, -24, 44, 34, [path("M0 0Q-10-26-36-14Q-24 10 0 0Z", GREEN, 4)]))
    core = solid(
        "M-6-36C16-52 36-38 36-20Q14-16 12 4T34 32C32 58 8 60-6 54C-20 60-44 58-46 32Q-24 26-24 6T-48-20C-48-38-28-52-6-36Z",
        CREAM,
        path(
            "M-60-60H50V-20Q20-16 8-24Q-6-16-20-24Q-34-16-60-20ZM-60 32Q-30 28-20 36Q-6 28 8 36Q20 28 50 32V70H-60Z",
            RED,
            3,
        ),
        oval(-12, 4, 3, 6, BROWN),
        oval(0, 8, 3, 6, BROWN),
        line("M-36-30Q-32-36-24-36", PINK),
    )
    rig.part("core", "root", core=centred(120, 130, line("M-6-36Q-8-48 0-57", BROWN, 5, 3), core))
    face = [dot(0, -4, 17, LIME, 4), _eye(-7, -12, 8), _eye(8, -12, 8), line("M-5 3Q1 9 7 3", INK, 3)]
    rig.part("head", "head", head=centred(48, 52, *face))
    rig.clip(
        "idle",
        {
            "worm_1.rotate": wave(1, 16),
            "worm_2.rotate": wave(1, 22, lag=0.15),
            "head.rotate": wave(1, -26, lag=0.2),
            "leaf.rotate": wave(1, 12),
        },
    )
    rig.save()


def _fish_bone() -> None:
    rig = Rig(GAME, "fish_bone")
    rig.bone("tail", "root", 0, -58)
    rig.bone("ribs", "tail", 0, 24)
    rig.bone("chest", "ribs", 0, 24)
    rig.bone("head", "chest", 0, 26)
    for name, reach in (("ribs", 18), ("chest", 27)):
        bones = line(f"M0 0V-26M{-reach} -2Q0-20 {reach} -2", CREAM, 7, 4)
        rig.part(name, name, **{name: Picture(-38, -36, 76, 46, [bones])})
    rig.part(
        "tail",
        "tail",
        tail=Picture(-34, -34, 68, 40, [path("M0-28Q24-26 29 0Q10 0 0-11Q-10 0-29 0Q-24-26 0-28Z", TEAL, 5)]),
    )
    head = solid("M-35 0Q-36-36-10-52L0-36 12-52Q36-34 35 0Q0-10-35 0Z", TEAL, path("M-40-10Q0-22 40-10V4H-40Z", ICE))
    rig.part("head", "head", head=Picture(-42, -58, 84, 66, [head, _eye(-13, -24, 11), oval(18, -22, 7, 5, PINK)]))
    flop = {f"{bone}.rotate": wave(0.7, 14, lag=0.17 * place) for place, bone in enumerate(["ribs", "chest", "head"])}
    rig.clip("idle", flop | {"tail.rotate": wave(0.7, -10), "tail.scale": wave(0.7, -0.05, 0.05, cycles=2, about=1)})
    rig.save()


def _toy_crab() -> None:
    rig = Rig(UPDATE, "toy_crab")
    rig.bone("shell", "root", 0, -22)
    rig.bone("key", "shell", 0, 28)
    rig.bone("legs", "root", 0, -36)
    key = [line("M0 0V-34", GOLD, 6, 4), mirrored(dot(13, -42, 13, YELLOW, 4), dot(14, -42, 4, INK))]
    rig.part("key", "key", key=Picture(-30, -60, 60, 68, key))
    rig.part("legs", "legs", legs=centred(116, 60, mirrored(line("M20 0Q46 0 48 18M12 4Q28 6 28 19", DARK_RED, 6, 4))))
    claw = [
        line("M0 0Q18-2 20-20", DARK_RED, 6, 4),
        path("M20-16C0-20 2-44 14-50L20-34 30-48C42-38 38-18 20-16Z", RED, 4),
    ]
    for side, flip in (("left", -1), ("right", 1)):
        rig.bone(side, "shell", 30 * flip, 0, scaleX=flip)
        rig.part(side, side, claw=Picture(-10, -56, 54, 66, claw))
    face = [mirrored(oval(25, 4, 6, 4, PINK)), _eye(-14, -22, 11), _eye(14, -22, 11), line("M-10 2Q0 13 10 2")]
    rig.part("shell", "shell", shell=centred(92, 76, oval(0, 0, 40, 27, RED, 5), *face))
    claws = {
        "left.rotate": wave(0.8, 16),
        "right.rotate": wave(0.8, 16),
        "key.scale": eased((0, 1, 1), (0.4, -1, 1), (0.8, 1, 1)),
    }
    rig.clip(
        "idle",
        claws
        | {"legs.rotate": wave(0.8, 7, cycles=2), "shell.translate": eased((0, -4, 0), (0.4, 4, 4), (0.8, -4, 0))},
    )
    rig.save()


def make() -> None:
    _wormy_apple()
    _fish_bone()
    _toy_crab()
