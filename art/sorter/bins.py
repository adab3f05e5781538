"""One rig for the four bins, with a skin for each. The lid is the top of a mouth."""

from .drawing import (
    BLUE,
    CREAM,
    DARK_BLUE,
    DARK_GREEN,
    DARK_RED,
    GAME,
    GREEN,
    INK,
    LIME,
    PINK,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
    Picture,
    box,
    centred,
    circle_outline,
    dot,
    line,
    mirrored,
    oval,
    path,
    placed,
    solid,
)
from .rigging import Rig, Tracks, eased, shown, wave

ARROW = line("M-13-13L-5-25Q0-31 5-25L11-15", WHITE, 8) + path("M2-11L21-21 19-1Z", WHITE)
SIGNS = {
    "recycle": "".join(placed(ARROW, turn=turn) for turn in (0, 120, 240)),
    "food": placed(
        path("M-15-10Q0-22 15-10Q12 18 2 35H-2Q-12 18-15-10Z", WHITE),
        line("M0-21V-36M-6-21L-14-32M6-21L14-32", WHITE, 6),
        line("M-15-1H-4M12 9H3M-9 18H-2", GREEN, 3),
        turn=38,
    ),
    "hazard": line("M0-26L28 22H-28Z", WHITE, 9)
    + path("M0-26L28 22H-28Z", WHITE)
    + line("M0-11V5", RED, 7)
    + dot(0, 16, 4, RED),
    "other": path("M-7-16C-38 4-32 28 0 28S38 4 7-16L16-31 3-27-2-33-6-27-16-30Z", WHITE)
    + line("M-10-16H10M-14 4Q-19 12-13 18", PURPLE, 4),
}
COLOURS = {
    "recycle": (BLUE, DARK_BLUE, "#86cbff"),
    "food": (GREEN, DARK_GREEN, "#9be584"),
    "hazard": (RED, DARK_RED, "#ff9c8a"),
    "other": (PURPLE, "#8257c9", "#c9a8f7"),
}
TEETH = {
    "recycle": mirrored(box(0, -8, 17, 25, 5, WHITE, 4)),
    "food": path("M14-6V12Q14 30 31 30T48 12V-6Z", PINK, 4) + line("M31 4V16", RED, 3),
    "hazard": mirrored(path("M22-4L34 21 46-4Z", WHITE, 4)),
    "other": box(-44, -8, 19, 23, 5, WHITE, 4) + box(26, -8, 15, 19, 5, WHITE, 4),
}
LID_TRIM = {
    "recycle": mirrored(placed(line(circle_outline(23), YELLOW, 4, 3), x=28)),
    "food": path("M0-20Q0-46 28-42Q26-20 0-20ZM0-20Q-2-40-22-36Q-20-20 0-20Z", LIME, 4),
    "hazard": mirrored(line("M12-22L44-30", INK, 8)),
    "other": mirrored(path("M5-4A22 22 0 0 1 49-4Z", "#c9a8f7", 4)),
}


def _dress(rig: Rig, kind: str) -> None:
    colour, dark, light = COLOURS[kind]
    tub = solid(
        "M-74-142H74L66-24Q65-8 48-8H-48Q-65-8-66-24Z",
        colour,
        box(-80, -146, 160, 20, 0, dark),
        path("M58-142H80V0H-70V-16H36Q50-16 51-30Z", dark),
        line("M-60-112L-58-78", light, 7),
    )
    feet = mirrored(box(24, -22, 38, 22, 10, dark, 5))
    cheeks = mirrored(oval(58, -12, 10, 6, PINK))
    lid = solid(
        "M-82 0V-10Q-82-20-72-22Q-60-44 0-44T72-22Q82-20 82-10V0Q0 10-82 0Z",
        colour,
        line("M-64-22Q-58-30-48-32", light, 6),
        cheeks,
    )
    label = box(-59, -52, 118, 32, 14, CREAM)
    rig.attach(
        "tub", "tub", Picture(-82, -148, 164, 154, [feet, tub, placed(SIGNS[kind], y=-87, size=0.88), label]), kind
    )
    rig.attach("lid", "lid", Picture(-88, -50, 176, 86, [TEETH[kind], lid]), kind)
    rig.attach("trim", "trim", centred(136, 108, LID_TRIM[kind]), kind)


def _jaw(*keys: tuple[float, float]) -> Tracks:
    """Keys of how far the lid is lifted."""
    return {
        "lid.translate": eased(*((time, 0, lift) for time, lift in keys)),
        "throat.scale": eased(*((time, 1, 1 + lift / 10) for time, lift in keys)),
    }


def _eyes(name: str) -> Tracks:
    return {"eyes.attachment": shown((0, name)), "pupils.attachment": shown((0, None))}


def _clips(rig: Rig) -> None:
    idle = _jaw((0, 0), (1.3, 5), (2.6, 0)) | {
        "tub.scale": wave(2.6, -0.015, 0.025, cycles=2, about=1),
        "lid.rotate": wave(2.6, 1.5),
        "pupils.translate": eased(
            (0, 0, 3), (0.8, 0, 3), (0.9, 4, 4), (1.7, 4, 4), (1.8, -4, 4), (2.5, -4, 4), (2.6, 0, 3)
        ),
        "eyes.attachment": shown((0, "eyes_open"), (2.1, "eyes_glad"), (2.22, "eyes_open")),
        "pupils.attachment": shown((0, "pupils"), (2.1, None), (2.22, "pupils")),
    }
    gape = _jaw((0, 54), (0.25, 62), (0.5, 54)) | {
        "tub.scale": wave(0.5, -0.015, 0.02, about=1.02),
        "lid.rotate": wave(0.5, 3),
        "pupils.translate": eased((0, 0, 6)),
    }
    gulp = _jaw((0, 54), (0.07, 0), (0.2, 14), (0.3, 0), (0.4, 10), (0.5, 0)) | _eyes("eyes_glad")
    gulp["tub.scale"] = eased((0, 1, 1), (0.1, 1.16, 0.8), (0.24, 0.94, 1.1), (0.38, 1.06, 0.94), (0.55, 1, 1))
    spit = _jaw((0, 30), (0.05, 0), (0.16, 64), (0.5, 24), (0.7, 0)) | _eyes("eyes_wince")
    spit["tub.scale"] = eased((0, 1, 1), (0.06, 1.12, 0.86), (0.17, 0.9, 1.14), (0.35, 1, 1))
    spit["tub.rotate"] = wave(0.7, 5, cycles=3)
    hop = _jaw((0, 0), (0.1, 0), (0.32, 30), (0.5, 0)) | _eyes("eyes_glad")
    hop["tub.translate"] = eased((0, 0, 0), (0.06, 0, 0), (0.26, 0, 30), (0.44, 0, 0))
    hop["tub.scale"] = eased((0, 1.08, 0.9), (0.16, 0.94, 1.07), (0.36, 1, 1), (0.5, 1.08, 0.9))
    for name, tracks in {"idle": idle, "gape": gape, "gulp": gulp, "spit": spit, "hop": hop}.items():
        rig.clip(name, tracks)


def make() -> None:
    rig = Rig(GAME, "bin")
    rig.bone("tub", "root")
    rig.bone("throat", "tub", 0, 138)
    rig.bone("tongue", "tub", 0, 140)
    rig.bone("lid", "tub", 0, 142)
    rig.bone("eyes", "lid", 0, 38)
    rig.bone("pupils", "eyes")
    rig.part("shadow", "root", shadow=centred(180, 30, oval(0, 0, 86, 13, INK + "30")))
    rig.part(
        "throat",
        "throat",
        throat=Picture(-72, -12, 144, 12, [box(-70, -12, 140, 12, 0, INK), box(-65, -12, 130, 12, 0, "#7a2a4d")]),
    )
    rig.part(
        "tongue", "tongue", tongue=Picture(-44, -26, 88, 30, [path("M-40 4C-40-24-10-24 0-16C10-24 40-24 40 4Z", PINK)])
    )
    rig.slot("tub", "tub", "tub")
    rig.slot("lid", "lid", "lid")
    whites = mirrored(dot(27, 0, 22, WHITE, 5))
    rig.part(
        "eyes",
        "eyes",
        eyes_open=centred(108, 54, whites),
        eyes_glad=centred(108, 54, whites, mirrored(line("M16 7Q27-10 38 7", INK, 6))),
        eyes_wince=centred(108, 54, whites, mirrored(line("M36-8L18 2 36 10", INK, 6))),
    )
    rig.part(
        "pupils", "pupils", pupils=centred(84, 32, *(dot(x, 2, 11, INK) + dot(x - 4, -2, 4, WHITE) for x in (-25, 25)))
    )
    rig.slot("trim", "eyes", "trim")
    for kind in COLOURS:
        _dress(rig, kind)
    _clips(rig)
    rig.save()
