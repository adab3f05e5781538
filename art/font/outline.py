"""Fits TrueType's quadratic curves to the edge of the ink."""

from itertools import pairwise

import numpy as np
from fontTools.pens.ttGlyphPen import TTGlyphPen
from numpy.typing import NDArray
from shapely import LineString, get_coordinates, get_parts, get_rings, orient_polygons
from shapely.geometry.base import BaseGeometry

TOLERANCE = 0.6
# An edge this long is a straight stroke's side.
STRAIGHT = 70

Points = NDArray[np.float64]


def fit(pen: TTGlyphPen, points: Points, tangents: Points) -> None:
    start, end = points[0], points[-1]
    edge = LineString(points)
    if edge.hausdorff_distance(LineString([start, end])) < TOLERANCE / 2:
        pen.lineTo(tuple(end))
        return
    directions = np.column_stack([tangents[0], tangents[-1]])
    if abs(np.linalg.det(directions)) > 1e-6:
        reach = np.linalg.solve(directions, end - start)
        control = start + tangents[0] * reach[0]
        t = np.linspace(0, 1, 33)[:, None]
        curve = LineString((1 - t) ** 2 * start + 2 * (1 - t) * t * control + t**2 * end)
        if reach.min() > 0 and edge.hausdorff_distance(curve) < TOLERANCE:
            pen.qCurveTo(tuple(control), tuple(end))
            return
    middle = len(points) // 2
    fit(pen, points[: middle + 1], tangents[: middle + 1])
    fit(pen, points[middle:], tangents[middle:])


def trace(pen: TTGlyphPen, ink: BaseGeometry) -> None:
    for ring in get_rings(get_parts(orient_polygons(ink.simplify(0.02).normalize(), exterior_cw=True))):
        points = get_coordinates(ring)[:-1]
        after = np.roll(points, -1, axis=0) - points
        before = np.roll(after, 1, axis=0)
        tangents = before + after
        tangents /= np.linalg.norm(tangents, axis=1, keepdims=True)
        straight = np.linalg.norm(after, axis=1) > STRAIGHT
        extreme = (before * after < 0).any(axis=1)
        knots = sorted({0, len(points), *np.flatnonzero(straight | np.roll(straight, 1) | extreme).tolist()})
        pen.moveTo(tuple(points[0]))
        for first, last in pairwise(knots):
            run = np.arange(first, last + 1) % len(points)
            fit(pen, points[run], tangents[run])
        pen.closePath()
