"""The fourteen clips. Each gives the dragon, the girl and the chest at a time in seconds."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace

import numpy as np

from kit.models import keyed

from .stance import Stance


@dataclass(frozen=True)
class Chest:
    """In the dragon's space."""

    x: float = 0.52
    y: float = 0
    z: float = 0.8
    spin: float = -8
    roll: float = 0
    stretch: float = 0
    lid: float = 0
    hoard: float = 0
    #: From 0, at its own place, to 1, in the dragon's arms.
    held: float = 0


Cast = tuple[Stance, Stance, Chest]


@dataclass(frozen=True)
class Act:
    seconds: float
    cast: Callable[[float], Cast]
    loops: bool = False


ASLEEP = Stance(
    x=0.44,
    y=-0.02,
    z=-0.5,
    spin=-32,
    pitch=76,
    nod=-76,
    look=36,
    tilt=-13,
    reach=95,
    left=30,
    right=30,
    kick=-30,
    shut=1,
    rest=1,
)
HOLDING = Stance(reach=62, hug=12, pitch=-5, nod=-2)
FLYING = Stance(pitch=58, nod=-48, kick=-70, stream=1, mouth=1)
SHUSHING = Stance(spin=20, pitch=9, tilt=-9, reach=95, hug=52, left=-12, right=-12)
PILLOW = Chest(x=0.12, z=0.5, spin=4)
PUSHED = Chest(x=0.02, z=1.15, spin=12)


def wave(time: float, period: float, delay: float = 0) -> float:
    return float(np.sin(2 * np.pi * (time - delay) / period))


def during(time: float, start: float, end: float, ease: float = 0.2) -> float:
    return keyed(time, (start, 0), (start + ease, 1), (end - ease, 1), (end, 0))


def blink(time: float, *moments: float) -> Stance:
    return Stance(shut=sum(during(time, moment, moment + 0.25, 0.09) for moment in moments))


def hop(time: float, start: float, seconds: float, height: float) -> Stance:
    """Crouches before `start`, and squashes after it lands."""
    part, end, force = float(np.clip((time - start) / seconds, 0, 1)), start + seconds, min(1, height * 2.5)
    keys = (
        (start - 0.25, 0),
        (start - 0.05, -0.16),
        (start + 0.08, 0.13),
        (start + seconds * 0.6, 0),
        (end - 0.03, 0.06),
        (end + 0.07, -0.15),
        (end + 0.22, 0.03),
        (end + 0.34, 0),
    )
    arch = 4 * part * (1 - part)
    return Stance(y=height * arch, stretch=keyed(time, *keys) * force, kick=-20 * arch * force)


def alive(time: float, period: float) -> Stance:
    breath = wave(time, period)
    arms = 4 * wave(time, period, 0.2)
    return Stance(stretch=0.018 * breath, nod=2 * wave(time, period, 0.25), left=arms, right=arms, wag=8 * breath)


def cheer(amount: float) -> Stance:
    return Stance(left=85, right=85, reach=15, nod=-8, glad=1, mouth=1) * amount


def clap(time: float) -> Stance:
    return Stance(reach=72, hug=32 + 22 * wave(time, 1 / 3), mouth=0.9)


def waving(time: float) -> Stance:
    return Stance(right=88 + 22 * wave(time, 0.45), reach=12, roll=-5, tilt=-7, mouth=0.9)


def put_back(chest: Chest, part: float) -> Chest:
    """That part of the way to its usual place."""
    return Chest(*(now + (usual - now) * part for now, usual in zip(astuple(chest), astuple(Chest()), strict=True)))


def sleep(t: float) -> Cast:
    breath = wave(t, 3.5)
    dragon = ASLEEP + Stance(
        stretch=0.035 * breath, nod=-2.5 * wave(t, 3.5, 0.3), mouth=0.2 + 0.2 * breath, wag=7 * wave(t, 1.75)
    )
    return dragon, SHUSHING + Stance(roll=3 * breath, tilt=4 * wave(t, 3.5, 0.4)) + blink(t, 2), PILLOW


def awake(t: float) -> Cast:
    yawn = during(t, 0.6, 1.7, 0.35)
    dragon = replace(ASLEEP * keyed(t, (0.15, 1), (0.85, 0)), shut=keyed(t, (1.95, 1), (2.1, 0)))
    dragon += Stance(stretch=0.12, nod=-20, left=95, right=95, mouth=1.15, roll=4 * wave(t, 1)) * yawn
    dragon += (
        Stance(look=20 * wave(t, 0.25)) * during(t, 1.55, 2.1, 0.15)
        + hop(t, 2.2, 0.3, 0.16)
        + Stance(mouth=keyed(t, (2, 0), (2.2, 0.7)))
    )
    girl = (
        SHUSHING * keyed(t, (0.4, 1), (0.8, 0))
        + hop(t, 0.7, 0.3, 0.14)
        + Stance(look=22) * during(t, 0.5, 2.6)
        + clap(t) * during(t, 1.5, 2.8)
    )
    return dragon, girl, put_back(PILLOW, keyed(t, (0.3, 0), (0.8, 1)))


def idle(t: float) -> Cast:
    glance = during(t, 2.4, 4.3, 0.35)
    dragon = (
        alive(t, 1.8)
        + Stance(mouth=0.85, tilt=5 * wave(t, 5.4, -0.9), roll=2 * wave(t, 5.4), left=8, right=8, reach=22)
        + blink(t, 1.5, 4.6)
    )
    dragon += Stance(look=-24, nod=6, mouth=0.15) * glance + Stance(glad=during(t, 3.1, 3.9, 0.1))
    girl = alive(t, 1.35) + Stance(roll=2.5 * wave(t, 2.7), tilt=3 * wave(t, 2.7, 0.3)) + blink(t, 0.8, 2.5)
    girl += Stance(look=26, nod=-8, reach=30, mouth=0.5) * glance + waving(t) * during((t + 0.6) % 5.4, 0, 2.2, 0.35)
    return dragon, girl, Chest()


def click(t: float) -> Cast:
    """The girl twirls, and the dragon claps."""
    girl = (
        hop(t, 0.3, 0.6, 0.42)
        + Stance(spin=keyed(t, (0, 0), (0.22, -25), (0.95, 360)))
        + cheer(during(t, 0.2, 1.8))
        + Stance(tilt=12, roll=5) * during(t, 1, 1.9)
    )
    dragon = (
        alive(t, 1) + (clap(t) + Stance(look=-24)) * during(t, 0.1, 1.9, 0.3) + Stance(glad=during(t, 0.9, 1.7, 0.1))
    )
    return dragon, girl, Chest()


def click_a(t: float) -> Cast:
    """The dragon is tickled."""
    giggle = Stance(
        pitch=-12,
        roll=9 * wave(t, 0.5),
        tilt=9 * wave(t, 0.5, 0.08),
        stretch=0.03 * wave(t, 0.2),
        reach=45,
        hug=40,
        step=18 * wave(t, 0.25),
        glad=1,
        mouth=1,
        wag=20 * wave(t, 0.4),
    )
    girl = (SHUSHING + Stance(glad=1, mouth=0.8, stretch=0.025 * wave(t, 0.25))) * during(t, 0.3, 1.9)
    return giggle * during(t, 0, 1.9) + hop(t, 0.15, 0.3, 0.2), girl, Chest()


def click_b(t: float) -> Cast:
    """The chest jumps, and startles them."""
    jump, start, peer = hop(t, 0.2, 0.45, 0.4), during(t, 0.25, 0.95, 0.12), during(t, 0.85, 2.1, 0.3)
    chest = Chest(
        y=jump.y, stretch=jump.stretch, lid=35 * during(t, 0.2, 0.7), roll=9 * wave(t, 0.25) * during(t, 0.2, 1.1)
    )
    fright = Stance(left=65, right=65, pitch=-10, mouth=1.1) * start
    dragon = (
        hop(t, 0.35, 0.35, 0.25)
        + fright
        + Stance(pitch=12, spin=22, nod=10, tilt=-14, reach=40, wag=14 * wave(t, 0.5)) * peer
        + blink(t, 1.4)
    )
    return dragon, hop(t, 0.42, 0.3, 0.18) + fright + Stance(spin=30, pitch=14, tilt=10, reach=-25) * peer, chest


def happy(t: float) -> Cast:
    joy = cheer(during(t, 0.1, 2.5))
    dragon = (
        joy
        + hop(t, 0.3, 0.4, 0.3)
        + hop(t, 1.1, 0.75, 0.75)
        + Stance(spin=keyed(t, (1.05, 0), (1.9, -360)), wag=18 * wave(t, 0.45) * joy.glad)
    )
    girl = joy + hop(t, 0.45, 0.35, 0.25) + hop(t, 1.15, 0.35, 0.25) + hop(t, 1.85, 0.35, 0.3)
    bump = hop(t, 1.9, 0.25, 0.12)
    return dragon, girl, Chest(y=bump.y, stretch=bump.stretch)


def go_out(t: float) -> Cast:
    flight = max(0, t - 1.15)
    dragon = HOLDING * keyed(t, (0.1, 0), (0.45, 1)) + FLYING * keyed(t, (1.1, 0), (1.5, 1))
    dragon += Stance(
        x=2.4 * flight**2,
        y=2.1 * flight + 1.5 * flight**2,
        z=-0.8 * flight,
        spin=keyed(t, (0.7, 0), (1.1, 20), (1.5, 80)),
        look=keyed(t, (1.1, 0), (1.5, -40)),
        stretch=keyed(t, (0.5, 0), (0.58, -0.07), (0.72, 0), (1.08, -0.22), (1.25, 0.18), (1.6, 0)),
        glad=during(t, 0.75, 1.3, 0.1),
        wag=20 * wave(t, 0.5) * min(1, flight * 3),
    )
    girl = (
        Stance(look=22, nod=keyed(t, (1.1, 0), (1.7, -22))) * during(t, 0, 9)
        + waving(t) * during(t, 0.9, 9)
        + hop(t, 1.45, 0.35, 0.2)
    )
    return dragon, girl, Chest(held=keyed(t, (0.1, 0), (0.55, 1)), y=0.9 * during(t, 0.05, 9, 0.25))


def go_home(t: float) -> Cast:
    far = max(0, 1 - t / 1.4)
    dragon = HOLDING + FLYING * keyed(t, (0.7, 1), (1.35, 0))
    dragon += Stance(
        x=3.6 * far**2,
        y=2.2 * far + 2.6 * far**3,
        z=-1.5 * far,
        spin=keyed(t, (0.6, -55), (1.4, 0)),
        look=keyed(t, (0.6, 30), (1.4, 0)),
        stretch=keyed(t, (1.1, 0), (1.38, 0.1), (1.5, -0.22), (1.72, 0.06), (1.9, 0)),
        glad=during(t, 1.35, 2.1, 0.1),
        mouth=keyed(t, (0.7, 0), (1.35, 0.7)),
        wag=20 * wave(t, 0.5) * min(1, far * 3),
    )
    girl = (
        (Stance(look=24, nod=-22) + waving(t)) * keyed(t, (1, 1), (1.4, 0))
        + hop(t, 1.55, 0.35, 0.25)
        + cheer(during(t, 1.4, 2.3))
    )
    return dragon, girl, Chest(held=1)


def hold_box(t: float) -> Cast:
    rattle = during(t, 1.3, 2.1, 0.15)
    dragon = (
        HOLDING
        + Stance(
            stretch=0.02 * wave(t, 0.75),
            roll=4 * wave(t, 1.5),
            tilt=5 * wave(t, 1.5, 0.2),
            mouth=0.7,
            nod=7 * rattle,
            wag=13 * wave(t, 0.75),
        )
        + blink(t, 0.7)
    )
    girl = (
        SHUSHING
        + Stance(mouth=0.7, pitch=-7, y=0.04 * abs(wave(t, 1)), stretch=-0.03 * wave(t, 0.5, -0.125))
        + blink(t, 2.4)
    )
    return dragon, girl, Chest(held=1, roll=5 * wave(t, 0.25) * rattle, lid=(9 + 7 * wave(t, 0.25)) * rattle, hoard=0.5)


def open_box(t: float) -> Cast:
    push, joy = during(t, 0.5, 1.35, 0.3), cheer(during(t, 1.5, 2.6, 0.15))
    dragon = (
        HOLDING * keyed(t, (1, 1), (1.4, 0))
        + Stance(pitch=30, nod=-22, z=0.2, reach=25, step=20 * wave(t, 0.4)) * push
        + joy
        + hop(t, 1.6, 0.45, 0.4)
    )
    girl = SHUSHING * keyed(t, (1.3, 1), (1.6, 0)) + joy + hop(t, 1.68, 0.38, 0.3)
    burst = hop(t, 1.5, 0.3, 0.2)
    chest = replace(
        PUSHED,
        held=keyed(t, (0.15, 1), (0.5, 0)),
        z=keyed(t, (0.65, 0.8), (1.1, PUSHED.z)),
        y=burst.y,
        stretch=burst.stretch * 2,
        roll=5 * wave(t, 0.17) * during(t, 1.05, 1.5, 0.1),
        lid=keyed(t, (1.48, 0), (1.62, 125), (1.8, 95), (1.95, 105)),
        hoard=keyed(t, (1.5, 0.5), (1.7, 1.35), (1.9, 1)),
    )
    return dragon, girl, chest


def open_box_idle(t: float) -> Cast:
    dance = Stance(
        roll=6 * wave(t, 1.5), tilt=7 * wave(t, 1.5, 0.15), stretch=0.03 * wave(t, 0.75), wag=15 * wave(t, 0.75)
    )
    dragon = dance + Stance(
        left=50 + 28 * wave(t, 1.5), right=50 - 28 * wave(t, 1.5), reach=20, mouth=1, glad=during(t, 1.6, 2.7, 0.1)
    )
    return (
        dragon,
        dance + clap(t) + Stance(spin=14) + blink(t, 1),
        replace(PUSHED, lid=105 + 3 * wave(t, 1.5), hoard=1 + 0.04 * wave(t, 0.75)),
    )


def close_box(t: float) -> Cast:
    jump = hop(t, 1.05, 0.45, 0.35)
    chest = replace(
        put_back(PUSHED, keyed(t, (1.05, 0), (1.5, 1))),
        y=jump.y,
        stretch=jump.stretch + keyed(t, (0.55, 0), (0.62, -0.2), (0.8, 0)),
        lid=keyed(t, (0.2, 105), (0.4, 118), (0.58, 0), (0.68, 9), (0.78, 0)),
        hoard=keyed(t, (0.35, 1), (0.55, 0)),
    )
    pat = Stance(reach=keyed(t, (0, 0), (0.35, 140), (0.56, 75), (1.1, 0)), mouth=0.5) + Stance(
        pitch=26, nod=-12, z=0.25
    ) * during(t, 0.3, 1.1, 0.26)
    return (
        pat + Stance(look=22, nod=10) * during(t, 1, 1.9),
        Stance(spin=22, nod=8) * during(t, 0, 1.9, 0.3) + blink(t, 0.55),
        chest,
    )


def close_box_idle(t: float) -> Cast:
    """Both bow a New Year's greeting."""

    def bow(start: float) -> Stance:
        low = during(t, start, start + 1.4, 0.45)
        return Stance(
            reach=68 + 7 * wave(t, 0.5),
            hug=50,
            mouth=0.6,
            pitch=14 * low,
            nod=5 * low,
            glad=during(t, start + 0.1, start + 1.4, 0.1),
        )

    return alive(t, 2) + bow(0.8) + blink(t, 3.2), alive(t, 2) + bow(1) + blink(t, 3.5), Chest()


ACTS = {
    "home_sleep": Act(3.5, sleep, loops=True),
    "home_awake": Act(2.75, awake),
    "home_idle": Act(5.4, idle, loops=True),
    "home_click": Act(2, click),
    "home_click_a": Act(2, click_a),
    "home_click_b": Act(2.25, click_b),
    "home_happy": Act(2.5, happy),
    "home_gohome": Act(2.25, go_home),
    "home_hold_box": Act(3, hold_box, loops=True),
    "home_open_box": Act(2.5, open_box),
    "home_close_box": Act(2, close_box),
    "home_close_box_idle": Act(4, close_box_idle, loops=True),
    "home_open_box_idle": Act(3, open_box_idle, loops=True),
    "home_goout": Act(3, go_out),
}
