"""The controls that clips animate. Each character turns them into a pose of its own bones."""

from collections.abc import Callable
from dataclasses import astuple, dataclass

from kit.models import Move, Pose
from kit.shapes import turn

from .face import expression
from .sculpt import SIDES


@dataclass(frozen=True)
class Stance:
    """All zeros is standing at ease, so stances add up. Angles are degrees."""

    x: float = 0
    y: float = 0
    z: float = 0
    spin: float = 0
    #: Forwards, and to the character's right, from the hips.
    pitch: float = 0
    roll: float = 0
    #: Above 0 it is taller, and below 0 squashed.
    stretch: float = 0
    nod: float = 0
    look: float = 0
    tilt: float = 0
    #: Arms: each out to its side, both forwards, and both inwards.
    left: float = 0
    right: float = 0
    reach: float = 0
    hug: float = 0
    #: Legs: both forwards, and one against the other.
    kick: float = 0
    step: float = 0
    shut: float = 0
    glad: float = 0
    mouth: float = 0
    wag: float = 0
    #: From 0 to 1: the tail lies on the ground, or streams behind.
    rest: float = 0
    stream: float = 0

    def __add__(self, other: "Stance") -> "Stance":
        return Stance(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __mul__(self, amount: float) -> "Stance":
        return Stance(*(a * amount for a in astuple(self)))


#: The stance that many seconds ago, which loose parts trail after.
Past = Callable[[float], Stance]


def drag(past: Past, seconds: float) -> tuple[float, float]:
    """How far a loose part hangs back, downwards and sideways, in degrees."""
    now, then = past(seconds * 0.5), past(seconds * 1.5)
    down = (now.y - then.y + now.stretch - then.stretch) * 110 - (now.nod - then.nod) * 0.6
    side = (now.tilt + now.roll - then.tilt - then.roll) * 1.2 + (now.look - then.look) * 0.4
    return max(-28, min(28, down)), max(-25, min(25, side))


def body_pose(now: Stance) -> Pose:
    """The bones that the dragon and the girl have in common."""
    wide = (1 + now.stretch) ** -0.5
    # The head looks about the upright, however far the body leans.
    head = turn((-now.pitch, 0, 0)) * turn((now.pitch + now.nod, now.look, now.tilt))
    pose = expression(now.shut, now.glad, now.mouth) | {
        "root": Move((0, now.spin, 0), (now.x, now.y, now.z), (wide, 1 + now.stretch, wide)),
        "hips": Move((now.pitch, 0, now.roll)),
        "head": Move(head.as_euler("zxy", degrees=True)[[1, 2, 0]]),
    }
    for (side, sign), out in zip(SIDES, (now.left, now.right), strict=True):
        pose[f"arm_{side}"] = Move((-now.reach, -now.hug * sign, out * sign))
        pose[f"leg_{side}"] = Move((-now.kick - now.pitch + now.step * sign, 0, -now.roll))
    return pose
