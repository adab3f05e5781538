"""One block's road and meadow, bent beforehand to the Terrain's arc."""

from itertools import pairwise

import numpy as np

from kit.models import write_model
from kit.shapes import Array, Shape, Vector, ball, linear

from .palette import CREAM, GOLD, GRASS, INK, LEAF, LIME, PINK, ROAD, ROAD_LIGHT, WHITE

RADIUS = 110
LENGTH = 24
LANE = 1.6
HALF_WIDTH = 2.55


def onto_arc(point: Array) -> Vector:
    angle, reach = point[2] / RADIUS, RADIUS + point[1]
    return (point[0], reach * np.cos(angle) - RADIUS, reach * np.sin(angle))


def meadow_height(x: float) -> float:
    """It falls away to the sides, so that the world looks round."""
    return -(max(abs(x) - 4, 0) ** 2) / 130


def slab(left: float, right: float, far: float, near: float, y: float, colour: str) -> Shape:
    points = np.array([[left, y, near], [right, y, near], [right, y, far], [left, y, far]])
    return Shape(points, np.array([[0, 1, 2], [0, 2, 3]]), np.tile(linear(colour), (4, 1)))


def track() -> list[Shape]:
    shapes = []
    for row, z in enumerate(range(-LENGTH // 2, LENGTH // 2)):
        for lane, (left, right) in enumerate(pairwise((-HALF_WIDTH, -LANE / 2, LANE / 2, HALF_WIDTH))):
            shapes.append(slab(left, right, z, z + 1, 0, (ROAD, ROAD_LIGHT)[(row // 2 + lane) % 2]))
        for side in (-1, 1):
            kerb = ball((0.2, 0.14, 0.52), (CREAM, PINK)[row % 2], 8, 0.65)
            shapes.append(kerb.at(side * (HALF_WIDTH + 0.12), 0.02, z + 0.5))
            if row % 2:
                shapes.append(slab(side * LANE / 2 - 0.04, side * LANE / 2 + 0.04, z, z + 1, 0.01, CREAM))
    return shapes


def meadow(side: int, chance: np.random.Generator) -> Shape:
    across, rows = [HALF_WIDTH, 3.8, 5.3, 7, 9, 11.5, 14.5, 18, 22, 27, 33, 40, 48], 12
    jitter = chance.uniform(-1, 1, (rows, len(across), 3)) * (0.45, 0.09, 0.55)
    jitter[:, 0] = 0
    grid = np.array([[(x, meadow_height(x), 2 * row - LENGTH / 2) for x in across] for row in range(rows + 1)])
    # The last row repeats the first, so that blocks join.
    points = (grid + np.concatenate([jitter, jitter[:1]])).reshape(-1, 3)
    index = np.arange(len(points)).reshape(rows + 1, -1)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    triangles = np.concatenate([np.stack(half, -1).reshape(-1, 3) for half in ((a, b, c), (a, c, d))])
    facets = Shape(points, triangles, points).faceted()
    light, dark = np.repeat(chance.uniform(0, 0.3, (2, len(triangles), 1)), 3, axis=1)
    colours = linear(GRASS) * (1 - light - dark) + linear(LIME) * light + linear(LEAF) * dark
    return Shape(facets.points, facets.triangles, colours).scaled(side, 1, 1)


def flowers(side: int, chance: np.random.Generator) -> list[Shape]:
    shapes = []
    for row in range(26):
        x, z = chance.uniform(3.1, 7.5), chance.uniform(-12, 12)
        outline = [
            (np.sin(a), np.cos(a)) * np.array(0.06 if n % 3 == 0 else 0.17)
            for n, a in enumerate(np.linspace(0, 2 * np.pi, 15, endpoint=False))
        ]
        points = np.array([(0, 0, 0)] + [(px, 0.03, pz) for px, pz in outline])
        fan = np.array([(0, 1 + n, 1 + (n + 1) % 15) for n in range(15)])
        petals = Shape(points, fan, np.tile(linear((WHITE, WHITE, PINK)[row % 3]), (16, 1)))
        shapes += [
            part.turned(x=25).at(side * x, meadow_height(x) + 0.17, z)
            for part in (petals, ball(0.06, GOLD, 4).at(0, 0.02, 0))
        ]
    return shapes


def chequers() -> list[Shape]:
    edges = np.linspace(-HALF_WIDTH, HALF_WIDTH, 11)
    return [
        slab(left, right, row / 2 - 0.75, row / 2 - 0.25, 0.025, (WHITE, INK)[(row + column) % 2])
        for row in range(3)
        for column, (left, right) in enumerate(pairwise(edges))
    ]


def write_all() -> None:
    chance = np.random.default_rng(7)
    verges = [shape for side in (-1, 1) for shape in (meadow(side, chance), *flowers(side, chance))]
    write_model("runner/art/course/road.glb", [shape.bent(onto_arc) for shape in track() + verges])
    write_model("runner/art/course/line.glb", chequers())
