"""The cover's dragon, as a Spine file: its neck flies along +x, and more of its coils close in from both sides."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from kit import write
from kit.models import keyed

from . import COVER
from .cover_pictures import HIDE_HEIGHT, HIDE_WIDTH

Json = dict[str, Any]
SECONDS = {"start": 0.9, "loop": 0.8, "end": 1.1}
FRAMES_A_SECOND = 15
JOINTS_A_HIDE = 3
STRIDE = HIDE_WIDTH / JOINTS_A_HIDE
HEAD_SCALE = 2.2


@dataclass(frozen=True)
class Coil:
    name: str
    y: float
    #: 1 along +x, or -1.
    heading: int
    hides: int = 12
    tint: str = "ffffffff"

    @property
    def joints(self) -> range:
        return range(self.hides * JOINTS_A_HIDE + 1)


NECK = Coil("neck", -10, 1, 9)
COILS = (
    Coil("top", 640, 1, tint="cc9898ff"),
    Coil("bottom", -690, 1, tint="cc9898ff"),
    Coil("upper", 320, -1, tint="e8c0b8ff"),
    Coil("lower", -380, -1, tint="e8c0b8ff"),
    NECK,
)
#: Each one's picture, parent, place, turn, the picture's centre and size, and how far it flaps.
PARTS = {
    "tail": ("tail", f"neck{NECK.joints[-1]}", (30, 0), 0, (-79, 0, 170, 130), 10),
    "foreleg": ("leg", "neck4", (0, -30), 0, (-8, -36, 120, 120), 18),
    "hind-leg": ("leg", "neck17", (0, -45), 0, (-8, -36, 120, 120), -18),
    "far-whisker": ("whisker", "head", (150, 8), 52, (-84, -34, 184, 92), 8),
    "mane": ("mane", "head", (10, 6), 0, (-55, 0, 170, 200), 6),
    "ruff": ("ruff", "head", (14, 0), 0, (-40, 0, 130, 170), -5),
    "jaw": ("jaw", "head", (40, -18), -14, (50, -5, 140, 110), 6),
    "head": ("head", "neck0", (-10, -20), -22, (55, 33, 250, 190), 4),
    "whisker": ("whisker", "head", (136, 4), 8, (-84, -34, 184, 92), -9),
}


def _place(coil: Coil, joint: int, clip: str, part: float) -> tuple[float, float, float]:
    """x, y and the angle."""
    if coil is NECK:
        ahead = {
            "start": -1300 * (1 - part) ** 2,
            "loop": 0,
            "end": keyed(part, (0, 0), (0.12, -50), (0.3, 0)) + 3950 * max(0, part - 0.1) ** 1.7 / 0.9**1.7,
        }[clip]
        x, y = ahead - 130 - joint * STRIDE, coil.y
    else:
        apart = {"start": max(0, 1 - part * 1.1) ** 2, "loop": 0, "end": max(0, part * 1.3 - 0.2) ** 1.6}[clip]
        x, y = (len(coil.joints) / 2 - joint - 1) * STRIDE, coil.y + np.sign(coil.y) * 1150 * apart
        x += part * HIDE_WIDTH
    swell = x / 190 * coil.heading + 2 * np.pi * part + coil.y / 500
    slope = 42 / 190 * np.cos(swell) if coil is NECK else 0
    return x * coil.heading, y + 42 * np.sin(swell), float(np.degrees(np.arctan(slope)))


def _girth(coil: Coil, joint: int) -> float:
    return float(np.interp(joint / coil.joints[-1], (0, 0.2, 0.6, 1), (0.64, 0.92, 0.9, 0.22))) if coil is NECK else 1


def _mesh(coil: Coil, first_bone: int) -> Json:
    uvs: list[float] = []
    vertices: list[float] = []
    triangles: list[int] = []
    for hide in range(coil.hides):
        for step in range(JOINTS_A_HIDE + 1):
            joint, corner = hide * JOINTS_A_HIDE + step, len(uvs) // 2
            if step:
                triangles += [corner - 2, corner - 1, corner, corner, corner - 1, corner + 1]
            for v, y in ((0, 0.6), (1, -0.4)):
                uvs += [round(0.998 - 0.996 * step / JOINTS_A_HIDE, 3), v]
                vertices += [1, first_bone + joint, 0, round(y * HIDE_HEIGHT * _girth(coil, joint)), 1]
    return {"type": "mesh", "uvs": uvs, "triangles": triangles, "vertices": vertices, "hull": 0}


def _animation(clip: str) -> Json:
    parts = np.linspace(0, 1, round(SECONDS[clip] * FRAMES_A_SECOND) + 1)
    times = [round(part * SECONDS[clip], 3) for part in parts]
    bones: Json = {}
    for coil in COILS:
        for joint in coil.joints:
            rest = _place(coil, joint, "loop", 0)
            moves = [np.subtract(_place(coil, joint, clip, part), rest) for part in parts]
            keys = list(zip(times, moves, strict=True))
            tracks = {"translate": [{"time": time, "x": round(x), "y": round(y)} for time, (x, y, _) in keys]}
            if coil is NECK:
                tracks["rotate"] = [{"time": time, "value": round(angle)} for time, (_, _, angle) in keys]
            bones[f"{coil.name}{joint}"] = tracks
    for row, (name, (*_, flap)) in enumerate(PARTS.items()):
        bones[name] = {
            "rotate": [
                {"time": time, "value": round(flap * np.sin(2 * np.pi * part - row), 1)}
                for time, part in zip(times, parts, strict=True)
            ]
        }
    return {"bones": bones}


def write_all() -> None:
    bones: list[Json] = [{"name": "root"}]
    slots, attachments = [], {}
    for coil in COILS:
        slots.append({"name": coil.name, "bone": "root", "attachment": "hide", "color": coil.tint})
        attachments[coil.name] = {"hide": _mesh(coil, len(bones))}
        for joint in coil.joints:
            x, y, angle = _place(coil, joint, "loop", 0)
            bones.append(
                {
                    "name": f"{coil.name}{joint}",
                    "parent": "root",
                    "x": round(x),
                    "y": round(y),
                    "rotation": round(angle),
                }
            )
    for name, (_, parent, (x, y), angle, _, _) in sorted(PARTS.items(), key=lambda item: item[1][1] == "head"):
        scale = 1 if parent == "head" else HEAD_SCALE
        bones.append(
            {"name": name, "parent": parent, "x": x, "y": y, "rotation": angle, "scaleX": scale, "scaleY": scale}
        )
    for name, (picture, _, _, _, box, _) in PARTS.items():
        slots.append({"name": name, "bone": name, "attachment": picture})
        attachments[name] = {picture: dict(zip(("x", "y", "width", "height"), box, strict=True))}
    file = {
        "skeleton": {"spine": "4.2.0", "images": "./dragon/"},
        "bones": bones,
        "slots": slots,
        "skins": [{"name": "default", "attachments": attachments}],
        "animations": {clip: _animation(clip) for clip in SECONDS},
    }
    write(f"{COVER}/dragon.json", json.dumps(file, separators=(",", ":")))
