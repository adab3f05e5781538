"""Clay-like forms, and the patches and lines that are drawn on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import numpy.typing as npt

from kit.shapes import Array, Shape, Vector, ball, loft, tube, unit

Outline = Sequence[tuple[float, float]]
SIDES = (("left", 1), ("right", -1))


@dataclass(frozen=True)
class Clay:
    """Ellipsoids, each a centre and radii, that melt together. All of it can be seen from the first centre."""

    lumps: Sequence[tuple[Vector, Vector]]
    melt: float = 0.05

    def _holds(self, points: Array) -> npt.NDArray[np.bool_]:
        gaps = [(np.linalg.norm((points - at) / radii, axis=1) - 1) * min(radii) for at, radii in self.lumps]
        return np.asarray(np.exp(-np.array(gaps) / self.melt).sum(axis=0) >= 1)

    def _hit(self, starts: Array, directions: Array) -> Array:
        """The last crossing of the surface along each ray."""
        steps = np.linspace(0, 1.2, 60)
        inside = np.array([self._holds(starts + directions * step) for step in steps])
        near = (inside * steps[:, None]).max(axis=0)
        for stride in steps[1] / 2 ** np.arange(1, 12):
            near += stride * self._holds(starts + directions * (near + stride)[:, None])
        return np.asarray(starts + directions * near[:, None])

    def shape(self, colour: str, sides: int) -> Shape:
        sphere, (centre, radii) = ball(1, colour, sides), self.lumps[0]
        return replace(sphere, points=self._hit(np.array(centre), unit(sphere.points * np.array(radii))))

    def front(self, flat: Outline | Array, lift: float = 0) -> Array:
        """Where each (x, y) is on the side that faces +z."""
        starts = np.column_stack([flat, np.full(len(flat), self.lumps[0][0][2])])
        return np.asarray(self._hit(starts, np.array([0.0, 0, 1])) + np.array([0, 0, lift]))

    def patch(self, outline: Outline, colour: str, lift: float = 0.008, puff: float = 0, rings: int = 3) -> Shape:
        """A crisp marking. The outline goes anticlockwise."""
        edge = np.array(outline)
        centre, sizes = edge.mean(axis=0), np.cos(np.linspace(0, np.pi / 2, rings + 1))
        return loft(
            np.array([self.front(centre + (edge - centre) * s, lift + puff * np.sqrt(1 - s * s)) for s in sizes]),
            colour,
        )

    def line(self, flat: Outline, radii: Sequence[float], colour: str, lift: float = 0.004, steps: int = 9) -> Shape:
        return tube(list(self.front(flat, lift)), radii, colour, 6, steps)


def oval(x: float, y: float, width: float, height: float, corners: int = 18) -> Outline:
    """`width` and `height` are radii."""
    return [(x + width * np.cos(a), y + height * np.sin(a)) for a in np.linspace(0, 2 * np.pi, corners, endpoint=False)]


def arc(x: float, y: float, width: float, height: float, start: float, end: float, corners: int = 7) -> Outline:
    return [(x + width * np.cos(a), y + height * np.sin(a)) for a in np.radians(np.linspace(start, end, corners))]


def flame(length: float, width: float, curl: float, root: str, tip: str) -> Shape:
    """A lock of mane that points along +y, and faces +z."""
    path = [(0, 0, 0), (-curl * 0.3, length * 0.36, 0), (curl * 0.1, length * 0.7, 0), (curl, length, 0)]
    lock = tube(path, [width * part for part in (0.55, 0.95, 1, 0.75, 0.4, 0.08)], root, 8, 7)
    return lock.scaled(1, 1, 0.6).painted(tip, lambda p: p[1] / length * 1.3 - 0.25)


def paired_bones(bones: dict[str, tuple[str, Vector]]) -> dict[str, tuple[str, Vector]]:
    return {
        bone.replace("left", side): (parent.replace("left", side), (at[0] * sign, at[1], at[2]))
        for side, sign in SIDES
        for bone, (parent, at) in bones.items()
    }
