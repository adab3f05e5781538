"""Helpers that several models share."""

import numpy as np

from kit.shapes import Shape, cushion


def star_outline(radius: float) -> list[tuple[float, float]]:
    """Five blunt points, anticlockwise from the top."""
    corners = [(72 * tip + angle, reach) for tip in range(5) for angle, reach in ((-5, 1), (5, 1), (36, 0.55))]
    return [(-radius * reach * np.sin(np.radians(a)), radius * reach * np.cos(np.radians(a))) for a, reach in corners]


def star(radius: float, depth: float, colour: str) -> Shape:
    return cushion(star_outline(radius), depth, colour)
