"""Writes the models. The dragon, the girl and the chest have clips of the same names, so one graph plays them all."""

from collections.abc import Callable
from functools import partial

import numpy as np

from kit.models import Clip, Move, Pose, Rig, write_model
from kit.shapes import turn

from . import HOME, dragon, girl, props
from .acts import ACTS, Act, Cast, Chest
from .compact import compact

#: Where the scene puts the chest's entity, under the dragon's.
USUAL_PLACE = np.array([Chest.x, Chest.y, Chest.z])
IN_ARMS = np.array([0, -0.06, 0.6])


def _cast(act: Act, time: float) -> Cast:
    return act.cast(time % act.seconds if act.loops else max(time, 0))


def _dragon(act: Act, part: float) -> Pose:
    return dragon.pose(lambda ago: _cast(act, part * act.seconds - ago)[0])


def _girl(act: Act, part: float) -> Pose:
    return girl.pose(lambda ago: _cast(act, part * act.seconds - ago)[1])


def _chest(act: Act, part: float) -> Pose:
    bearer, _, chest = _cast(act, part * act.seconds)
    in_body = turn((bearer.pitch * 0.7, 0, bearer.roll)).apply(IN_ARMS) + dragon.BONES["hips"][1]
    carried = turn((0, bearer.spin, 0)).apply(in_body * (1, 1 + bearer.stretch, 1)) + (bearer.x, bearer.y, bearer.z)
    place = np.array([chest.x, chest.y, chest.z]) * (1 - chest.held) + carried * chest.held
    angles = (
        bearer.pitch * 0.5 * chest.held,
        chest.spin + (bearer.spin - chest.spin) * chest.held,
        chest.roll + bearer.roll * chest.held,
    )
    wide, hoard = (1 + chest.stretch) ** -0.5, 0.35 + 0.65 * chest.hoard
    return {
        "chest": Move(angles, place - USUAL_PLACE, (wide, 1 + chest.stretch, wide)),
        "lid": Move((-chest.lid, 0, 0)),
        "hoard": Move(scale=(min(hoard, 1), hoard, min(hoard, 1))),
    }


def _clips(pose: Callable[[Act, float], Pose]) -> list[Clip]:
    return [Clip(name, act.seconds, partial(pose, act)) for name, act in ACTS.items()]


def write_all() -> None:
    models = {
        "dragon": (dragon.shapes(), Rig(dragon.BONES, _clips(_dragon))),
        "girl": (girl.shapes(), Rig(girl.BONES, _clips(_girl))),
        "chest": (props.chest(), Rig(props.CHEST_BONES, _clips(_chest))),
        "yard": (props.yard(), None),
        "snowman": (props.snowman(), None),
    }
    for name, (shapes, rig) in models.items():
        write_model(f"{HOME}/{name}.glb", shapes, rig)
        compact(f"{HOME}/{name}.glb")
