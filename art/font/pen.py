"""Turns centre lines into ink."""

import re

import numpy as np
from shapely import LineString, Point, Polygon, union_all
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

WEIGHT = 150
# A little over a circle's 0.552, for fuller bowls.
FULLNESS = 0.58
FILLET = 12
ARC_STEPS = 32

Xy = tuple[float, float]


def cubic(a: Xy, b: Xy, c: Xy, d: Xy) -> list[Xy]:
    t = np.linspace(0, 1, 65)[1:, None]
    points = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
    return [(x, y) for x, y in points]


def extend(start: Xy, command: str, numbers: list[float]) -> list[Xy]:
    x0, y0 = start
    match command, numbers:
        case "L", [x, y]:
            return [(x, y)]
        case "H", [x]:
            return [(x, y0)]
        case "V", [y]:
            return [(x0, y)]
        case "C", [x1, y1, x2, y2, x, y]:
            return cubic(start, (x1, y1), (x2, y2), (x, y))
        case "X", [x, y]:
            return cubic(start, (x0 + (x - x0) * FULLNESS, y0), (x, y + (y0 - y) * FULLNESS), (x, y))
        case "Y", [x, y]:
            return cubic(start, (x0, y0 + (y - y0) * FULLNESS), (x + (x0 - x) * FULLNESS, y), (x, y))
    raise ValueError(f"{command} {numbers} is not a step of a path")


def draw(path: str) -> BaseGeometry:
    """Takes SVG's M, L, H, V and C, and these:

    X x y, Y x y   a quarter turn that sets off along that axis
    W width        the pen for the strokes that follow
    D x y radius   a dot
    Z              fills the stroke
    """
    width: float = WEIGHT
    strokes: list[tuple[list[Xy], float]] = []
    parts: list[BaseGeometry] = []
    for command, arguments in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [float(word) for word in arguments.split()]
        match command, numbers:
            case "W", [new_width]:
                width = new_width
            case "M", [x, y]:
                strokes.append(([(x, y)], width))
            case "D", [x, y, radius]:
                parts.append(Point(x, y).buffer(radius, ARC_STEPS))
            case "Z", []:
                parts.append(Polygon(strokes[-1][0]).buffer(width / 2, ARC_STEPS))
            case _:
                points = strokes[-1][0]
                points += extend(points[-1], command, numbers)
    parts += [LineString(points).buffer(thickness / 2, ARC_STEPS) for points, thickness in strokes]
    # Growing and shrinking rounds the inner corners.
    ink = union_all(parts).buffer(FILLET, ARC_STEPS).buffer(-FILLET, ARC_STEPS)
    return translate(ink, -ink.bounds[0], WEIGHT / 2)
