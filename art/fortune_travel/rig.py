"""The dragon's skeleton, as Spine JSON. A chain of bones follows a path, and each flight is a path of its own."""

import json
import textwrap
from typing import Any

from kit import write

from .dragon import LENGTH
from .flights import FLIGHTS, REST, Flight

Json = dict[str, Any]

LINKS = 40
LINK = LENGTH // LINKS


def spine(index: int) -> str:
    return f"spine{index + 1}"


def bone(name: str, parent: str, x: int, y: int, rotation: int = 0, length: int = 0) -> Json:
    fields = {"name": name, "parent": parent, "length": length, "x": x, "y": y, "rotation": rotation}
    return {key: value for key, value in fields.items() if value}


def bones() -> list[Json]:
    chain = [bone(spine(index), spine(index - 1), LINK, 0, length=LINK) for index in range(1, LINKS)]
    return [
        {"name": "root"},
        bone(spine(0), "root", 0, 0, length=LINK),
        *chain,
        bone("head", spine(LINKS - 1), 10, 0, length=160),
        bone("jaw", "head", 40, -18, -14, 100),
        bone("mane", "head", 10, 6),
        bone("ruff", "head", 14, 0),
        bone("whisker", "head", 136, 4, 8),
        bone("far-whisker", "head", 150, 8, 52),
        bone("tail", spine(0), 30, 0),
        bone("foreleg", spine(31), 0, -12),
        bone("far-foreleg", spine(33), 0, -10),
        bone("hind-leg", spine(14), 0, -10),
        bone("far-hind-leg", spine(16), 0, -8),
    ]


def region(image: str, width: int, height: int, pivot_x: int, pivot_y: int) -> Json:
    return {image: {"x": width // 2 - pivot_x, "y": pivot_y - height // 2, "width": width, "height": height}}


def body_mesh() -> Json:
    """Three rows of points. Those of the hull come first."""
    hull = [
        *((link, 0) for link in range(LINKS + 1)),
        (LINKS, 1),
        *((link, 2) for link in range(LINKS, -1, -1)),
        (0, 1),
    ]
    points = hull + [(link, 1) for link in range(1, LINKS)]
    uvs: list[float] = []
    vertices: list[float] = []
    for link, row in points:
        y = [70, 0, -42][row]
        uvs += [round(link / LINKS, 3), [0, 0.625, 1][row]]
        ends = {0: [1, 1, 0, y, 1], LINKS: [1, LINKS, LINK, y, 1]}
        vertices += ends.get(link, [2, link, LINK, y, 0.5, link + 1, 0, y, 0.5])
    corners = [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)]
    triangles = [points.index((link + x, row + y)) for link in range(LINKS) for row in (0, 1) for x, y in corners]
    return {
        "body": {
            "type": "mesh",
            "uvs": uvs,
            "triangles": triangles,
            "vertices": vertices,
            "hull": len(hull),
            "width": LENGTH,
            "height": 112,
        }
    }


def parts() -> Json:
    """By slot, from back to front."""
    leg, whisker = region("leg", 120, 120, 68, 24), region("whisker", 184, 92, 176, 12)
    return {
        "far-hind-leg": leg,
        "far-foreleg": leg,
        "tail": region("tail", 170, 130, 164, 65),
        "body": body_mesh(),
        "hind-leg": leg,
        "foreleg": leg,
        "far-whisker": whisker,
        "mane": region("mane", 170, 200, 140, 100),
        "ruff": region("ruff", 130, 170, 105, 85),
        "jaw": region("jaw", 140, 110, 20, 50),
        "head": region("head", 250, 190, 70, 128),
        "whisker": whisker,
    }


def slot(name: str, attachments: Json) -> Json:
    shade = {"color": "c8a8b0ff"} if name.startswith("far") and name.endswith("leg") else {}
    return {
        "name": name,
        "bone": "root" if name in ("body", "route") else name,
        "attachment": next(iter(attachments)),
        **shade,
    }


def route(flight: Flight) -> Json:
    handles, lengths = flight.handles(), flight.lengths()
    vertices = [value for x, y in handles for value in (x + flight.origin[0], y + flight.origin[1])]
    return {"type": "path", "lengths": [*lengths, lengths[-1]], "vertexCount": len(handles), "vertices": vertices}


def turning(*keys: tuple[float, float]) -> Json:
    """Eases from each angle to the next."""
    eased: list[Json] = [{"time": round(time, 2), "value": angle} for time, angle in keys]
    for key, (time, angle), (later, following) in zip(eased, keys, keys[1:], strict=False):
        if following != angle:
            reach = (later - time) * 0.36
            key["curve"] = [round(time + reach, 2), angle, round(later - reach, 2), following]
    return {"rotate": eased}


def swing(first: float, second: float) -> Json:
    return turning((0, first), (0.6, second), (1.2, first))


def late_swing(first: float, second: float) -> Json:
    """A quarter of a cycle behind `swing`."""
    middle = (first + second) / 2
    lead = (first - middle) * 0.52
    return {
        "rotate": [
            {"value": middle, "curve": [0.1, round(middle + lead, 2), 0.2, first]},
            {"time": 0.3, "value": first, "curve": [0.52, first, 0.68, second]},
            {"time": 0.9, "value": second, "curve": [1, second, 1.1, round(middle - lead, 2)]},
            {"time": 1.2, "value": middle},
        ]
    }


def flying(name: str, flight: Flight) -> Json:
    end, seconds = flight.lengths()[-1], flight.seconds
    leaving, arriving = (round(share * (end + LENGTH) - LENGTH) for share in flight.pace)
    curve = [round(seconds / 3, 2), leaving, round(seconds * 2 / 3, 2), arriving]
    clip: Json = {
        "slots": {"route": {"attachment": [{"name": name}]}},
        "path": {"flight": {"position": [{"value": -LENGTH, "curve": curve}, {"time": seconds, "value": end}]}},
    }
    if flight.strike:
        time = flight.time_at(flight.strike, LENGTH)
        clip["bones"] = {
            "jaw": turning((0, 0), (time - 0.6, 0), (time - 0.15, -22), (time + 0.08, 14), (time + 0.6, 0))
        }
        clip["events"] = [{"time": time, "name": "strike"}]
    return clip


def flutter() -> Json:
    return {
        "bones": {
            "mane": swing(-8, 8),
            "ruff": late_swing(6, -6),
            "whisker": swing(-8, 12),
            "far-whisker": late_swing(-10, 10),
            "tail": late_swing(-14, 14),
            "foreleg": swing(-42, 14),
            "far-foreleg": swing(14, -42),
            "hind-leg": late_swing(-56, -4),
            "far-hind-leg": late_swing(-4, -56),
        }
    }


def laid_out(value: Any, depth: int = 0) -> str:
    """JSON in lines of at most 120 characters."""
    flat, outer, inner = json.dumps(value), "  " * depth, "  " * (depth + 1)
    if len(flat) + len(outer) <= 118:
        return flat
    if isinstance(value, dict):
        rows = ",\n".join(f'{inner}"{key}": {laid_out(item, depth + 1)}' for key, item in value.items())
        return f"{{\n{rows}\n{outer}}}"
    if isinstance(value[0], dict):
        rows = ",\n".join(inner + laid_out(item, depth + 1) for item in value)
    else:
        rows = textwrap.fill(flat[1:-1], 120, initial_indent=inner, subsequent_indent=inner, break_on_hyphens=False)
    return f"[\n{rows}\n{outer}]"


def make() -> None:
    attachments = {"route": {name: route(flight) for name, flight in {"rest": REST, **FLIGHTS}.items()}, **parts()}
    constraint = {
        "name": "flight",
        "bones": [spine(index) for index in range(LINKS)],
        "target": "route",
        "positionMode": "fixed",
        "spacingMode": "length",
        "rotateMode": "chain",
    }
    skeleton = {
        "skeleton": {"spine": "4.2.0", "x": -260, "y": 340, "width": 1220, "height": 360, "images": "./dragon/"},
        "bones": bones(),
        "slots": [slot(name, own) for name, own in attachments.items()],
        "path": [constraint],
        "skins": [{"name": "default", "attachments": attachments}],
        "events": {"strike": {}},
        "animations": {**{name: flying(name, flight) for name, flight in FLIGHTS.items()}, "flutter": flutter()},
    }
    write("fortune/art/dragon.json", laid_out(skeleton) + "\n")
