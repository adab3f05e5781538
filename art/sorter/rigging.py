"""Builds a skeleton file in Spine's JSON format. y is up, and angles are degrees anticlockwise."""

import json
import math
from collections.abc import Sequence
from typing import Any

from kit import write

from .drawing import Picture

Json = dict[str, Any]
#: A time, and then one value or two.
Key = Sequence[float]
#: Keys by "BONE.rotate", "BONE.translate", "BONE.scale" or "SLOT.attachment".
Tracks = dict[str, list[Json]]


def _timeline(keys: Sequence[Key], slopes: Sequence[Key]) -> list[Json]:
    frames = []
    for index, (time, *values) in enumerate(keys):
        names = ["value"] if len(values) == 1 else ["x", "y"]
        frame: Json = {"time": round(time, 3)} | {n: round(v, 3) for n, v in zip(names, values, strict=True)}
        if index + 1 < len(keys):
            end, *goals = keys[index + 1]
            third = (end - time) / 3
            axes = zip(values, goals, slopes[index], slopes[index + 1], strict=True)
            handles = [(time + third, a + out * third, end - third, b - into * third) for a, b, out, into in axes]
            frame["curve"] = [round(number, 3) for handle in handles for number in handle]
        frames.append(frame)
    return frames


def eased(*keys: Key) -> list[Json]:
    """Comes to rest at each key."""
    return _timeline(keys, [[0] * (len(key) - 1) for key in keys])


def wave(seconds: float, *sizes: float, lag: float = 0, cycles: int = 1, about: float = 0) -> list[Json]:
    """A sine that loops. `lag` is a fraction of a cycle."""
    rate = math.tau * cycles / seconds
    times = [seconds * step / (4 * cycles) for step in range(4 * cycles + 1)]
    keys = [[time, *(about + size * math.sin(rate * time - math.tau * lag) for size in sizes)] for time in times]
    return _timeline(keys, [[size * rate * math.cos(rate * time - math.tau * lag) for size in sizes] for time in times])


def shown(*keys: tuple[float, str | None]) -> list[Json]:
    return [{"time": time, "name": name} for time, name in keys]


def _text(value: Any, indent: str = "") -> str:
    flat, inner = json.dumps(value), indent + " "
    if len(flat) > 150 and isinstance(value, dict):
        return "{\n" + ",\n".join(f'{inner}"{k}": {_text(v, inner)}' for k, v in value.items()) + f"\n{indent}}}"
    if len(flat) > 150 and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _text(item, inner) for item in value) + f"\n{indent}]"
    return flat


class Rig:
    """Slots are drawn in the order in which they are added."""

    def __init__(self, folder: str, name: str) -> None:
        self.file, self.name = f"{folder}/{name}", name
        self.bones: list[Json] = [{"name": "root"}]
        self.slots: list[Json] = []
        self.reaches: list[Json] = []
        self.skins: dict[str, Json] = {"default": {}}
        self.clips: Json = {}
        self.events: Json = {}

    def bone(self, name: str, parent: str, x: float = 0, y: float = 0, **more: float) -> None:
        self.bones.append({"name": name, "parent": parent, "x": x, "y": y, **more})

    def reach(self, upper: str, lower: str, target: str, bend: bool) -> None:
        self.reaches.append(
            {"name": target, "order": len(self.reaches), "bones": [upper, lower], "target": target}
            | {"bendPositive": bend, "stretch": True}
        )

    def slot(self, name: str, bone: str, attachment: str | None = None) -> None:
        self.slots.append({"name": name, "bone": bone} | ({"attachment": attachment} if attachment else {}))

    def attach(self, slot: str, name: str, picture: Picture, skin: str = "default") -> None:
        image = name if skin == "default" else f"{skin}_{name}"
        picture.save(f"{self.file}/{image}")
        centre = {"x": picture.left + picture.width / 2, "y": -picture.top - picture.height / 2}
        region = {"path": image, **centre, "width": picture.width, "height": picture.height}
        self.skins.setdefault(skin, {}).setdefault(slot, {})[name] = region

    def part(self, slot: str, bone: str, /, **pictures: Picture) -> None:
        """A slot that shows the first of its pictures."""
        self.slot(slot, bone, next(iter(pictures)))
        for name, picture in pictures.items():
            self.attach(slot, name, picture)

    def hose(self, slot: str, chain: list[str], name: str, picture: Picture) -> None:
        """A picture, drawn straight along +x, that bends with a chain of equally long bones."""
        picture.save(f"{self.file}/{name}")
        rows = [[bone["name"] for bone in self.bones].index(link) for link in chain]
        length, steps = self.bones[rows[0]]["length"], 28
        edge = [(step, 0) for step in range(steps + 1)] + [(step, 1) for step in range(steps, -1, -1)]
        vertices: list[float] = []
        for step, side in edge:
            x, y = picture.left + picture.width * step / steps, -picture.top - picture.height * side
            place = min(max(x / length - 0.5, 0), len(chain) - 1)
            shares = [(link, round(1 - abs(place - link), 2)) for link in range(len(chain)) if abs(place - link) < 1]
            vertices.append(len(shares))
            for link, share in shares:
                vertices += [rows[link], round(x - link * length, 1), y, share]
        last = len(edge) - 1
        mesh = {
            "type": "mesh",
            "uvs": [number for step, side in edge for number in (round(step / steps, 4), side)],
            "triangles": [i for s in range(steps) for i in (s, last - s, s + 1, s + 1, last - s, last - s - 1)],
            "vertices": vertices,
            "hull": len(edge),
        }
        self.slot(slot, chain[0], name)
        self.skins["default"][slot] = {name: mesh}

    def clip(self, name: str, tracks: Tracks, event: tuple[float, str] | None = None) -> None:
        clip = self.clips[name] = {}
        for track, keys in tracks.items():
            owner, kind = track.split(".")
            clip.setdefault("slots" if kind == "attachment" else "bones", {}).setdefault(owner, {})[kind] = keys
        if event:
            self.events[event[1]] = {}
            clip["events"] = [{"time": event[0], "name": event[1]}]

    def save(self) -> None:
        document = {
            "skeleton": {"spine": "4.2.0", "images": f"./{self.name}/"},
            "bones": self.bones,
            "slots": self.slots,
            "ik": self.reaches,
            "skins": [{"name": name, "attachments": slots} for name, slots in self.skins.items()],
            "events": self.events,
            "animations": self.clips,
        }
        write(f"{self.file}.json", _text({key: value for key, value in document.items() if value}) + "\n")
