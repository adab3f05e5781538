"""How the raccoon moves. Throws, catches and gazes are added to whatever its body is doing."""

from .rigging import Json, Key, Rig, Tracks, eased, shown, wave

RELEASE, THROW = 0.2, 0.62


def _balance(slots: list[str]) -> Tracks:
    time = 2.4
    tracks = {
        "ball.translate": wave(time, 15, 0),
        "ball.rotate": wave(time, -14),
        "hips.translate": wave(time, 9, 0, lag=0.06),
        "hips.rotate": wave(time, 3.5, lag=0.06),
        "body.scale": wave(time, -0.012, 0.02, cycles=2, about=1),
        "head.rotate": wave(time, -6, lag=0.16),
    }
    for side, sign in (("left", -1), ("right", 1)):
        tracks[f"{side}_hand.translate"] = wave(time, 2 * sign, -16 * sign, lag=0.16)
        tracks[f"{side}_hand.rotate"] = wave(time, -6 * sign, lag=0.22)
        tracks[f"{side}_foot.translate"] = wave(time, 0, -9 * sign, lag=0.22)
        tracks[f"{side}_ear.rotate"] = wave(time, -6 * sign, lag=0.3)
    for place, slot in enumerate(slots):
        tracks[f"{slot}_grip.rotate"] = wave(time, 6, lag=0.37 * place, cycles=2)
    return tracks | {f"tail_{link}.rotate": wave(time, 6, lag=0.12 * link) for link in range(1, 5)}


def _cheer() -> Tracks:
    time = 0.8
    tracks = {
        "hips.translate": eased((0, 0, -8), (0.3, 0, 16), (0.4, 0, 16), (0.68, 0, -12), (time, 0, -8)),
        "body.scale": eased((0, 1.07, 0.92), (0.18, 0.96, 1.05), (0.5, 1, 1), (0.7, 1.08, 0.9), (time, 1.07, 0.92)),
        "ball.scale": eased((0, 1.06, 0.94), (0.15, 1, 1), (0.55, 1, 1), (0.7, 1.08, 0.92), (time, 1.06, 0.94)),
        "head.rotate": wave(time, 5, lag=0.1),
    }
    for side in ("left", "right"):
        tracks[f"{side}_hand.translate"] = eased((0, -6, 0), (0.36, -36, 80), (time, -6, 0))
        tracks[f"{side}_hand.rotate"] = wave(time, 22, lag=0.35, about=-10)
        tracks[f"{side}_foot.translate"] = eased((0, -8, 0), (0.42, 10, 56), (time, -8, 0))
        tracks[f"{side}_sole.rotate"] = eased((0, 10), (0.46, 50), (time, 10))
        tracks[f"{side}_ear.rotate"] = wave(time, 14, lag=0.5)
    return tracks | {f"tail_{link}.rotate": wave(time, 9, lag=0.12 * link) for link in range(1, 5)}


def _swing(back: Key, through: Key, rebound: Key, rest: float = 0) -> list[Json]:
    """Winds up, whips through the release, and settles."""
    still = [rest] * len(back)
    return eased((0, *still), (0.11, *back), (0.25, *through), (0.45, *rebound), (THROW, *still))


def _throws() -> dict[str, Tracks]:
    header = {
        "body.scale": _swing((1.07, 0.87), (0.95, 1.1), (1.02, 0.97), rest=1),
        "head.translate": _swing((0, -22), (0, 8), (0, -4)),
        "left_ear.rotate": _swing([14], [-34], [10]),
        "right_ear.rotate": _swing([14], [-34], [10]),
    }
    underarm_toss = {
        "left_hand.translate": _swing((-14, -70), (-30, 96), (2, -14)),
        "left_hand.rotate": _swing([-24], [34], [-8]),
        "body.rotate": _swing([6], [-8], [2]),
        "head.rotate": _swing([-5], [7], [-2]),
    }
    overarm_pitch = {
        "right_hand.translate": _swing((-44, 92), (16, -84), (0, 12)),
        "right_hand.rotate": _swing([30], [-80], [8]),
        "body.rotate": _swing([8], [-10], [2]),
        "head.rotate": _swing([-6], [9], [-2]),
    }
    toe_flick = {
        "left_foot.translate": _swing((-44, 6), (22, 44), (0, -6)),
        "left_foot.rotate": _swing([-26], [58], [-10]),
        "hips.translate": _swing((9, 0), (-10, 4), (2, 0)),
        "ball.rotate": _swing([-10], [12], [-3]),
    }
    high_kick = {
        "right_foot.translate": _swing((-22, -34), (-2, 112), (0, -12)),
        "right_foot.rotate": _swing([-16], [52], [-8]),
        "hips.rotate": _swing([-4], [10], [-2]),
        "head.rotate": _swing([3], [-10], [2]),
    }
    return {
        "head": header,
        "left_hand": underarm_toss,
        "right_hand": overarm_pitch,
        "left_foot": toe_flick,
        "right_foot": high_kick,
    }


def _catch(slot: str) -> Tracks:
    return {
        f"{slot}_grip.translate": eased((0, 0, 90), (0.08, 0, 100), (0.24, 0, 0)),
        f"{slot}_grip.scale": eased((0, 0.1, 0.1), (0.14, 0.9, 1.12), (0.28, 1.16, 0.82), (0.42, 1, 1)),
        f"{slot}.translate": eased((0, 0, 0), (0.16, 0, 5), (0.29, 0, -15), (0.5, 0, 0)),
    }


def _face(eyes: str, mouth: str, seconds: float, brow: float, ear: float) -> Tracks:
    tracks = {
        "eyes.attachment": shown((0, f"eyes_{eyes}")),
        "pupils.attachment": shown((0, None)),
        "mouth.attachment": shown((0, f"mouth_{mouth}")),
        "mouth.scale": wave(seconds, 0, 0.1, cycles=2, about=1),
    }
    for side in ("left", "right"):
        tracks[f"{side}_brow.rotate"] = eased((0, brow))
        tracks[f"{side}_ear.rotate"] = eased((0, ear))
    return tracks


def add(rig: Rig, slots: list[str]) -> None:
    rig.clip("balance", _balance(slots))
    rig.clip("cheer", _cheer())
    for slot, tracks in _throws().items():
        rig.clip(f"throw_{slot}", tracks, event=(RELEASE, slot))
        rig.clip(f"catch_{slot}", _catch(slot))
    blink = {
        "eyes.attachment": shown((0, "eyes_open"), (2.6, "eyes_shut"), (2.72, "eyes_open")),
        "pupils.attachment": shown((0, "pupils"), (2.6, None), (2.72, "pupils")),
        "left_ear.rotate": eased((0, 0), (1.2, 0), (1.28, -16), (1.45, 0), (3, 0)),
    }
    rig.clip("watch", blink)
    rig.clip("glad", _face("glad", "laugh", 0.5, brow=4, ear=8))
    rig.clip("wince", _face("wince", "oops", 0.8, brow=-20, ear=-32) | {"head.rotate": wave(0.8, 5, cycles=3)})
    for name, x, y in (("left", -1, 0), ("right", 1, 0), ("up", 0, 1), ("down", 0, -1), ("ahead", 0, 0)):
        rig.clip(f"look_{name}", {"pupils.translate": eased((0, 6 * x, 8 * y))})
