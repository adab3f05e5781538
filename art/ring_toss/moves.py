"""The rig that every toy has, and the clips that they all borrow from the keeper."""

from collections.abc import Sequence

from kit.models import Clip, Move, Pose, Rig, keyed, wave
from kit.shapes import Vector


def pose(
    stretch: float = 0,
    lift: float = 0,
    lean: float = 0,
    tilt: float = 0,
    nod: float = 0,
    arms: float = 0,
    ears: float = 0,
    eyes: float = 1,
    size: float = 1,
    spin: float = 0,
    waving: float = 0,
) -> Pose:
    wide = size * (1 + stretch) ** -0.5
    return {
        "Root": Move(turn=(0, spin, lean), shift=(0, lift, 0), scale=(wide, size * (1 + stretch), wide)),
        "Head": Move(turn=(nod, 0, tilt)),
        "Eyes": Move(scale=(1, eyes, 1)),
        "ArmL": Move(turn=(0, 0, arms + waving)),
        "ArmR": Move(turn=(0, 0, -arms)),
        "EarL": Move(turn=(0, 0, ears - arms * 0.1)),
        "EarR": Move(turn=(0, 0, ears + arms * 0.1)),
    }


def idle(t: float) -> Pose:
    return pose(
        stretch=0.03 * wave(t, 4),
        lean=2 * wave(t, 2),
        tilt=6 * wave(t, 2, 0.12),
        ears=9 * wave(t, 2, 0.28),
        arms=8 + 8 * wave(t, 4, 0.2),
        waving=keyed(t, (0.1, 0), (0.18, 1), (0.42, 1), (0.52, 0)) * (75 + 20 * wave(t, 9)),
        eyes=keyed(t, (0.7, 1), (0.725, 0.08), (0.74, 0.08), (0.78, 1)),
    )


def appear(t: float) -> Pose:
    return pose(
        size=keyed(t, (0, 0.01), (0.3, 1)),
        lift=keyed(t, (0, 0), (0.28, 0.35), (0.52, 0)),
        stretch=keyed(t, (0, 0.5), (0.3, 0), (0.45, 0.12), (0.58, -0.25), (0.78, 0.08), (1, 0)),
        arms=keyed(t, (0, 0), (0.4, 100), (0.7, 0), (1, 8)),
    )


def wobble(t: float) -> Pose:
    fade = (1 - t) ** 1.5
    return pose(
        stretch=keyed(t, (0, 0), (0.1, -0.18), (0.35, 0.07), (0.6, 0)),
        lean=10 * fade * wave(t, 3),
        tilt=16 * fade * wave(t, 3, 0.15),
        ears=30 * fade * wave(t, 3, 0.3),
        arms=keyed(t, (0, 8), (0.15, 70), (1, 8)),
        eyes=keyed(t, (0, 1), (0.08, 0.1), (0.4, 0.1), (0.55, 1.2), (1, 1)),
    )


def cheer(t: float) -> Pose:
    return pose(
        stretch=keyed(t, (0, 0), (0.14, -0.16), (0.28, 0.12), (0.45, 0), (0.64, -0.12), (0.8, 0.04), (1, 0)),
        lift=keyed(t, (0.16, 0), (0.38, 0.14), (0.6, 0)),
        arms=keyed(t, (0.1, 0), (0.28, 105), (0.75, 95), (1, 8)) + 12 * wave(t, 4),
        tilt=7 * wave(t, 2),
        ears=14 * wave(t, 2, 0.2),
        eyes=keyed(t, (0, 1), (0.14, 0.2), (0.3, 1.15), (1, 1)),
    )


def sigh(t: float) -> Pose:
    low = keyed(t, (0, 0), (0.25, 1), (0.7, 1), (1, 0))
    return pose(stretch=-0.07 * low, nod=12 * low, tilt=8 * low * wave(t, 2), eyes=1 - 0.8 * low, arms=8 - 18 * low)


def leave(t: float) -> Pose:
    return pose(
        stretch=keyed(t, (0, 0), (0.16, -0.3), (0.3, 0.3), (0.55, 0)),
        lift=keyed(t, (0.16, 0), (0.55, 0.9), (1, 1.1)),
        spin=keyed(t, (0.18, 0), (0.68, 360)),
        size=keyed(t, (0.2, 1), (0.75, 1.3), (1, 0.01)),
        arms=keyed(t, (0.14, 0), (0.35, 110)),
        eyes=keyed(t, (0, 1), (0.14, 0.15), (0.35, 1.15)),
    )


def rig(eyes: Vector, clips: Sequence[Clip]) -> Rig:
    ear, arm = (0.18, 0.98, 0), (0.19, 0.44, 0.03)
    bones: dict[str, tuple[str, Vector]] = {
        "Root": ("", (0, 0, 0)),
        "Head": ("Root", (0, 0.5, 0)),
        "Eyes": ("Head", eyes),
        "EarL": ("Head", ear),
        "EarR": ("Head", (-ear[0], ear[1], ear[2])),
        "ArmL": ("Root", arm),
        "ArmR": ("Root", (-arm[0], arm[1], arm[2])),
    }
    return Rig(bones, clips)


CLIPS = [
    Clip("Idle", 3.5, idle),
    Clip("Appear", 0.625, appear),
    Clip("Wobble", 0.75, wobble),
    Clip("Cheer", 1, cheer),
    Clip("Sigh", 1, sigh),
    Clip("Leave", 0.875, leave),
]
