"""Small shapes that toys and scenery share."""

from collections.abc import Sequence

import numpy as np

from kit.shapes import Shape, Vector, ball, both_sides, cushion, lathe, linear, tube


def mirrored(*shapes: Shape) -> list[Shape]:
    return both_sides(shapes)


def sized(shape: Shape, size: float) -> Shape:
    return shape.scaled(size, size, size)


def rod(start: Vector, end: Vector, radius: float, colour: str, sides: int = 6) -> Shape:
    return tube([start, end], [radius, radius], colour, sides, 2)


def star(radius: float, colour: str, depth: float = 0.4) -> Shape:
    corners = [(radius * (0.52 if n % 2 else 1), np.pi / 2 + n * np.pi / 5) for n in range(10)]
    return cushion([(r * np.cos(a), r * np.sin(a)) for r, a in corners], radius * depth, colour)


def bow(size: float, colour: str) -> list[Shape]:
    loop = ball((0.55, 0.42, 0.25), colour, 10).bent(lambda p: (p[0] + 0.55, p[1] * (1 + p[0]), p[2]))
    return [sized(shape, size) for shape in [*mirrored(loop), ball(0.27, colour, 8).at(0, 0, 0.1)]]


def gores(profile: Sequence[tuple[float, float]], colours: Sequence[str], count: int, steps: int = 2) -> list[Shape]:
    """A lathe in wedges of alternating colours."""
    angles = np.linspace(-np.pi / count, np.pi / count, steps + 1)
    grid = np.array([[[r * np.sin(a), y, r * np.cos(a)] for a in angles] for r, y in profile])
    return [sheet(grid, colours[n % len(colours)]).turned(y=360 * n / count) for n in range(count)]


def sheet(grid: Sequence[Sequence[Vector]] | np.typing.NDArray[np.float64], colour: str) -> Shape:
    """An open surface. From its front, rows go up and columns go right."""
    points = np.array(grid, dtype=float)
    rows, columns = points.shape[:2]
    index = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.concatenate([np.stack(half, axis=-1).reshape(-1, 3) for half in ([a, b, c], [a, c, d])])
    return Shape(points.reshape(-1, 3), triangles, np.tile(linear(colour), (rows * columns, 1)))


def halo(radius: float, colour: str) -> Shape:
    """A disc that faces +z and fades to black, to be drawn with Add."""
    disc = lathe([(radius, 0), (radius * 0.55, 0), (radius * 0.25, 0), (0, 0)], "#000000", 10)
    return disc.painted(colour, lambda p: (1 - np.hypot(p[0], p[2]) / radius) ** 3).turned(x=90).finished("unlit")
