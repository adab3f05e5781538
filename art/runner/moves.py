"""Pip's clips. Ears and tail lag behind the body."""

import numpy as np

from kit.models import Clip, Move, Pose, keyed, wave

SIDES = (("Left", 1), ("Right", -1))


def squashed(height: float) -> tuple[float, float, float]:
    return (height**-0.5, height, height**-0.5)


def wag(time: float, cycles: float, swing: float, lift: float = 0, aside: float = 0) -> Pose:
    return {
        bone: Move(
            (
                lift + 0.3 * swing * wave(time, 2 * cycles, 0.2 + 0.15 * row),
                aside + swing * wave(time, cycles, 0.16 * row),
                0,
            )
        )
        for row, bone in enumerate(("Tail", "TailMiddle", "TailTip"))
    }


def idle(time: float) -> Pose:
    hello = keyed(time, (0.08, 0), (0.17, 1), (0.48, 1), (0.6, 0))
    blink = keyed(time, (0.7, 1), (0.725, 0.08), (0.76, 1))
    twitch = keyed(time, (0.8, 0), (0.83, 22), (0.87, -6), (0.91, 0))
    return (
        wag(time, 2, 9, 8, 36)
        | {
            "Root": Move(scale=squashed(1 + 0.02 * wave(time, 4))),
            "Chest": Move((0, 0, 5 * hello + 1.5 * wave(time, 2))),
            "Head": Move((-4 + 2 * wave(time, 4, 0.2), 4 * wave(time), -11 * hello + 3 * wave(time, 2, 0.15))),
            "Eyes": Move(scale=(1, blink, 1)),
            "Crest": Move((7 * wave(time, 4, 0.4), 0, 0)),
            "LeftEar": Move((0, 0, 4 * wave(time, 4, 0.35))),
            "RightEar": Move((0, 0, twitch - 4 * wave(time, 4, 0.35))),
            "LeftArm": Move((0, -25 * hello, 68 * hello + 3 * wave(time, 4)), (0.05 * hello, 0, 0.04 * hello)),
            "LeftHand": Move((0, 0, hello * (30 + 28 * wave(time, 8)))),
            "RightArm": Move((0, 0, -3 * wave(time, 4))),
        }
        | {f"{side}Wing": Move((0, sign * 14 * wave(time, 6), 0)) for side, sign in SIDES}
    )


def hop(time: float, height: float) -> Pose:
    """A crouch, a leap with the arms flung wide, and a soft landing."""
    flight = float(np.clip((time - 0.2) / 0.55, 0, 1))
    air = 4 * flight * (1 - flight)
    stretch = keyed(time, (0, 1), (0.16, 0.78), (0.28, 1.16), (0.5, 1), (0.72, 1.08), (0.81, 0.82), (1, 1))
    drag = keyed(time, (0, 0), (0.18, -8), (0.34, 24), (0.7, -16), (0.88, 20), (1, 0))
    pose = wag(time, 1, 12, 8, 32) | {
        "Root": Move(shift=(0, height * air, 0), scale=squashed(stretch)),
        "Head": Move((6 - 18 * air, 0, 0)),
        "Crest": Move((drag, 0, 0)),
        "Eyes": Move(scale=(1, keyed(time, (0.05, 1), (0.15, 0.15), (0.28, 1)), 1)),
    }
    for side, sign in SIDES:
        pose[f"{side}Arm"] = Move((0, -sign * 20 * air, sign * 75 * air), (sign * 0.06 * air, 0, 0))
        pose[f"{side}Hand"] = Move((0, 0, sign * 30 * air))
        pose[f"{side}Leg"] = Move((-20 * air, 0, sign * 24 * air))
        pose[f"{side}Foot"] = Move((45 * air, 0, 0))
        pose[f"{side}Ear"] = Move((0, 0, -sign * drag))
        pose[f"{side}Wing"] = Move((0, sign * 25 * wave(time, 4), 0))
    return pose


def ready(time: float) -> Pose:
    bob = wave(time, 2)
    pose = wag(time, 1, 18, 8) | {
        "Root": Move(scale=squashed(0.95 + 0.035 * bob)),
        "Hips": Move((18, 0, 5 * wave(time)), (0.03 * wave(time), -0.03, 0)),
        "Head": Move((-14 + 3 * wave(time, 2, 0.2), 0, -4 * wave(time))),
    }
    for side, sign in SIDES:
        pose[f"{side}Arm"] = Move((sign * 40, 0, sign * 10))
        pose[f"{side}Hand"] = Move((-70, 0, 0))
        pose[f"{side}Leg"] = Move((-25 - sign * 22, 0, sign * 8))
        pose[f"{side}Foot"] = Move((25, 0, 0))
        pose[f"{side}Ear"] = Move((8 * wave(time, 2, 0.3), 0, 0))
    return pose


def run(time: float) -> Pose:
    bounce = -wave(time, 2, -0.25)
    pose = wag(time, 1, 22, -12) | {
        "Root": Move(shift=(0, 0.09 + 0.08 * bounce, 0), scale=squashed(1 + 0.055 * wave(time, 2, 0.15))),
        "Hips": Move((12, 11 * wave(time), 4 * wave(time, 1, 0.25))),
        "Chest": Move((2, -22 * wave(time), 0)),
        "Head": Move((-13 + 4 * wave(time, 2, 0.4), 9 * wave(time), -5 * wave(time, 1, 0.35))),
        "Crest": Move((-14 + 16 * wave(time, 2, 0.55), 0, 0)),
    }
    for side, sign in SIDES:
        swing = sign * wave(time)
        pose[f"{side}Leg"] = Move((-6 + 58 * swing, 0, sign * 7))
        pose[f"{side}Foot"] = Move((42 + 42 * sign * wave(time, 1, 0.17), 0, 0))
        pose[f"{side}Arm"] = Move((-58 * swing, 0, sign * 20))
        pose[f"{side}Hand"] = Move((-50 - 22 * swing, 0, 0))
        pose[f"{side}Ear"] = Move((-12 + 13 * wave(time, 2, 0.5), 0, sign * 9 * wave(time, 2, 0.55)))
        pose[f"{side}Wing"] = Move((0, sign * (15 + 28 * wave(time, 3)), sign * 10 * wave(time, 2, 0.5)))
    return pose


def sprint(time: float) -> Pose:
    """Head down, with the arms out like wings."""
    pose = (
        run(time)
        | wag(time, 1, 8, -14)
        | {
            "Hips": Move((32, 6 * wave(time), 0)),
            "Chest": Move((4, -8 * wave(time), 0)),
            "Head": Move((-26, 0, 2 * wave(time))),
        }
    )
    for side, sign in SIDES:
        pose[f"{side}Arm"] = Move((0, sign * 30, sign * (52 + 6 * wave(time, 2))))
        pose[f"{side}Hand"] = Move((0, 0, sign * 10 * wave(time, 2, 0.2)))
        pose[f"{side}Ear"] = Move((-45 + 7 * wave(time, 2), 0, 0))
    return pose


def dizzy(time: float) -> Pose:
    """Two seconds: knocked back, and then a stagger."""
    knock = keyed(time, (0, 0), (0.06, 1), (0.13, 0.9), (0.24, 0))
    stretch = keyed(time, (0, 0.75), (0.07, 1.15), (0.2, 0.8), (0.3, 1))
    leap = keyed(time, (0, 0), (0.09, 0.5), (0.19, 0))
    pose = wag(time, 2.5, 24, -12) | {
        "Root": Move(
            (-30 * knock, 25 * wave(time, 2.5, 0.25), 11 * wave(time, 2.5)),
            (-0.12 * wave(time, 2.5, 0.1), leap, -0.5 * knock),
            squashed(stretch),
        ),
        "Head": Move((13 * wave(time, 2.5, 0.4), 0, 20 * wave(time, 2.5, 0.15))),
        "Eyes": Move(scale=(1, 0.2, 1)),
        "Crest": Move((0, 0, 25 * wave(time, 2.5, 0.35))),
    }
    for side, sign in SIDES:
        pose[f"{side}Leg"] = Move((sign * 28 * wave(time, 4) - 45 * knock, 0, sign * 12))
        pose[f"{side}Foot"] = Move((22 + 22 * sign * wave(time, 4, 0.2), 0, 0))
        pose[f"{side}Arm"] = Move((0, 0, sign * (30 + 45 * knock) + 28 * wave(time, 2.5, 0.3)))
        pose[f"{side}Hand"] = Move((0, 0, 30 * wave(time, 2.5, 0.45)))
        pose[f"{side}Ear"] = Move((0, 0, -sign * 32 + 12 * wave(time, 2.5, 0.35)))
    return pose


CLIPS = [
    Clip("Idle", 4, idle),
    Clip("Twirl", 0.75, lambda time: hop(time, 0.3) | {"Hips": Move((0, keyed(time, (0.15, 0), (0.8, 360)), 0))}),
    Clip("Ready", 1, ready),
    Clip("Run", 0.5, run),
    Clip("Sprint", 0.5, sprint),
    Clip("Dizzy", 2, dizzy),
    Clip("Cheer", 0.9, lambda time: hop(time, 0.4)),
]
