"""Rounds a model's numbers to a few binary digits, so that an export deflates them well."""

import json
import struct

import numpy as np

from kit import SCENES, write
from kit.models import glb

STEPS = {"POSITION": 1024, "NORMAL": 64, "COLOR_0": 256, "rotation": 1024, "translation": 1024, "scale": 512}


def compact(path: str) -> None:
    """`path` is from `scenes/`."""
    file = (SCENES / path).read_bytes()
    (length,) = struct.unpack_from("<I", file, 12)
    gltf, binary = json.loads(file[20 : 20 + length]), bytearray(file[28 + length :])
    uses = [use for primitive in gltf["meshes"][0]["primitives"] for use in primitive["attributes"].items()]
    for clip in gltf.get("animations", []):
        uses += [(each["target"]["path"], clip["samplers"][each["sampler"]]["output"]) for each in clip["channels"]]
    for kind, row in uses:
        if kind in STEPS:
            accessor = gltf["accessors"][row]
            view = gltf["bufferViews"][accessor["bufferView"]]
            values = np.frombuffer(binary, "<f4", view["byteLength"] // 4, view["byteOffset"]).reshape(
                accessor["count"], -1
            )
            values[:] = np.round(values * STEPS[kind]) / STEPS[kind] + 0.0
            accessor |= {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
    write(path, glb(gltf, binary))
