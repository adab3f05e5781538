"""Side bearings and kerning, measured from the white beside each glyph."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from shapely import bounds, box, intersection
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

SMALL_BEARING = 47
CAPITAL_BEARING = 54
SIGN_BEARING = 42
DIGIT_ADVANCE = 610
SPACE_ADVANCE = 270
# White deeper than this reads as part of the letter.
DEPTH = 65
HEIGHTS = np.arange(-220, 800, 20)
# The hook of j reaches under the letter before it.
OVERHANGS = {"j": 60}

LEAST_GAP = 45
KERNED_GAP = 125
MOST_KERNING = 90


@dataclass(frozen=True)
class Spaced:
    ink: BaseGeometry
    advance: int
    # The white on each side at each of HEIGHTS, infinite where there is no ink.
    left: NDArray[np.float64]
    right: NDArray[np.float64]


def space(character: str, ink: BaseGeometry) -> Spaced:
    width = ink.bounds[2]
    rows = bounds(intersection(ink, [box(-1, y - 10, width + 1, y + 10) for y in HEIGHTS.tolist()]))
    left = np.nan_to_num(rows[:, 0], nan=np.inf)
    right = np.nan_to_num(width - rows[:, 2], nan=np.inf)
    if character.isdigit():
        before = after = (DIGIT_ADVANCE - width) / 2
    elif character.isalpha():
        bearing, top = (CAPITAL_BEARING, 680) if character.isupper() else (SMALL_BEARING, 510)
        body = (HEIGHTS > 40) & (top > HEIGHTS)
        before, after = (bearing - 0.8 * float(np.minimum(side[body], DEPTH).mean()) for side in (left, right))
        before -= OVERHANGS.get(character, 0)
    else:
        before = after = SIGN_BEARING
    return Spaced(translate(ink, round(before)), round(before + width + after), left + before, right + after)


def kerning(first: Spaced, second: Spaced) -> int:
    """Parts glyphs that nearly touch, as in "VW", and draws in those that are nowhere near, as in "To"."""
    across = first.right[:, None] + second.left[None, :]
    if across.diagonal().min() < LEAST_GAP:
        return 5 * round((LEAST_GAP - float(across.diagonal().min())) / 5)
    gap = float(np.hypot(across, HEIGHTS[:, None] - HEIGHTS[None, :]).min())
    amount = min(MOST_KERNING, 0.7 * (gap - KERNED_GAP) + 20)
    return -5 * round(amount / 5) if gap > KERNED_GAP else 0
