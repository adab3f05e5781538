"""Shapes, bones and clips as a glTF binary."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from . import write
from .shapes import Array, Shape, Vector, turn

FINISHES: dict[str, dict[str, Any]] = {
    "matte": {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.85}},
    "gloss": {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.3}},
    "metal": {"pbrMetallicRoughness": {"metallicFactor": 0.45, "roughnessFactor": 0.35}},
    "unlit": {"extensions": {"KHR_materials_unlit": {}}},
}
FRAMES_A_SECOND = 24


@dataclass(frozen=True)
class Move:
    """A bone's change from rest. At rest, every bone has the model's axes."""

    turn: Vector = (0, 0, 0)
    shift: Vector = (0, 0, 0)
    scale: Vector = (1, 1, 1)


Pose = dict[str, Move]


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    #: The pose at a fraction of the clip, from 0 to 1.
    pose: Callable[[float], Pose]


@dataclass
class Rig:
    #: Each one's parent, or "" for the root, and its place in the model. Parents come first.
    bones: dict[str, tuple[str, Vector]]
    clips: Sequence[Clip] = ()

    def offset(self, bone: str) -> Array:
        parent, place = self.bones[bone]
        return np.asarray(np.array(place, dtype=float) - np.array(self.bones[parent][1] if parent else 0))


def keyed(time: float, *keys: tuple[float, float]) -> float:
    """Eases from each (time, value) key to the next."""
    times, values = zip(*keys, strict=True)
    place = float(np.interp(time, times, range(len(keys))))
    part = place % 1
    return float(np.interp(place - part + part * part * (3 - 2 * part), range(len(keys)), values))


def wave(time: float, cycles: float = 1, lag: float = 0) -> float:
    return float(np.sin(2 * np.pi * (time * cycles - lag)))


@dataclass
class _File:
    gltf: dict[str, Any] = field(default_factory=dict)
    binary: bytearray = field(default_factory=bytearray)

    def add(self, table: str, row: dict[str, Any]) -> int:
        self.gltf.setdefault(table, []).append(row)
        return len(self.gltf[table]) - 1

    def numbers(self, values: npt.ArrayLike, kind: str = "<f4") -> int:
        data = np.asarray(values).astype(kind).reshape(len(np.asarray(values)), -1)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": data.nbytes})
        self.binary += data.tobytes() + bytes(-data.nbytes % 4)
        row = {
            "bufferView": view,
            "count": len(data),
            "componentType": {"<f4": 5126, "<u4": 5125, "u1": 5121}[kind],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[data.shape[1]],
        }
        return self.add("accessors", row | {"min": data.min(axis=0).tolist(), "max": data.max(axis=0).tolist()})

    def primitive(self, shapes: Sequence[Shape], bones: Sequence[str]) -> dict[str, Any]:
        starts = np.cumsum([0] + [len(shape.points) for shape in shapes])
        triangles = np.concatenate([shape.triangles + starts[row] for row, shape in enumerate(shapes)])
        attributes = {
            "POSITION": self.numbers(np.concatenate([shape.points for shape in shapes])),
            "NORMAL": self.numbers(np.concatenate([shape.normals() for shape in shapes])),
            "COLOR_0": self.numbers(np.concatenate([shape.colours for shape in shapes])),
        }
        if bones:
            weights = np.zeros((starts[-1], max(len(bones), 4)))
            for row, shape in enumerate(shapes):
                for bone, weight in (shape.weights or shape.on(bones[0]).weights).items():
                    weights[starts[row] : starts[row + 1], bones.index(bone)] = weight
            joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
            kept = np.take_along_axis(weights, joints, axis=1)
            attributes["JOINTS_0"] = self.numbers(np.where(kept > 0, joints, 0), "u1")
            attributes["WEIGHTS_0"] = self.numbers(kept / kept.sum(axis=1, keepdims=True))
        material = self.add("materials", {"name": shapes[0].finish} | FINISHES[shapes[0].finish])
        return {"attributes": attributes, "indices": self.numbers(triangles.ravel(), "<u4"), "material": material}

    def animation(self, rig: Rig, clip: Clip) -> None:
        fractions = np.linspace(0, 1, max(2, round(clip.seconds * FRAMES_A_SECOND) + 1))
        poses, times = [clip.pose(float(part)) for part in fractions], self.numbers(fractions * clip.seconds)
        channels: list[dict[str, Any]] = []
        samplers: list[dict[str, Any]] = []
        for bone in dict.fromkeys(bone for pose in poses for bone in pose):
            moves, node = [pose.get(bone, Move()) for pose in poses], list(rig.bones).index(bone)
            curves = {
                "rotation": ([turn(move.turn).as_quat() for move in moves], [0, 0, 0, 1]),
                "translation": ([rig.offset(bone) + np.array(move.shift) for move in moves], rig.offset(bone)),
                "scale": ([np.array(move.scale) for move in moves], [1, 1, 1]),
            }
            for path, (values, rest) in curves.items():
                if not np.allclose(values, np.array(rest)):
                    channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                    samplers.append({"input": times, "output": self.numbers(values)})
        self.add("animations", {"name": clip.name, "channels": channels, "samplers": samplers})

    def skin(self, rig: Rig) -> int:
        names = list(rig.bones)
        for bone in names:
            children = [row for row, other in enumerate(names) if rig.bones[other][0] == bone]
            node = {"name": bone, "translation": rig.offset(bone).tolist()}
            self.add("nodes", node | ({"children": children} if children else {}))
        for clip in rig.clips:
            self.animation(rig, clip)
        inverses = np.tile(np.eye(4), (len(names), 1, 1))
        inverses[:, 3, :3] = -np.array([place for _, place in rig.bones.values()])
        return self.add("skins", {"joints": list(range(len(names))), "inverseBindMatrices": self.numbers(inverses)})


def glb(gltf: dict[str, Any], binary: bytearray) -> bytes:
    text = json.dumps(gltf | {"buffers": [{"byteLength": len(binary)}]}, separators=(",", ":")).encode()
    chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(binary))]
    body = b"".join(struct.pack("<I4s", len(chunk), kind) + chunk for kind, chunk in chunks)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def write_model(path: str, shapes: Sequence[Shape], rig: Rig | None = None) -> None:
    """`path` is from `scenes/`. Shapes of one finish are one draw call. With a rig, a shape on no bone is on its root."""
    file, bones = _File({"asset": {"version": "2.0"}, "scene": 0}), list(rig.bones) if rig else []
    node = {"name": "Mesh", "mesh": 0} | ({"skin": file.skin(rig)} if rig else {})
    finishes = dict.fromkeys(shape.finish for shape in shapes)
    alike = [[shape for shape in shapes if shape.finish == finish] for finish in finishes]
    file.add("meshes", {"primitives": [file.primitive(group, bones) for group in alike]})
    file.add("scenes", {"nodes": sorted({0, file.add("nodes", node)})})
    if "unlit" in finishes:
        file.gltf["extensionsUsed"] = ["KHR_materials_unlit"]
    write(path, glb(file.gltf, file.binary))
