"""Puts features on a round head. They sit high, for a camera that looks down."""

from dataclasses import dataclass

import numpy as np

from kit.shapes import Array, Shape, ball, tube, turn

from .palette import BERRY, INK, PINK, WHITE
from .parts import mirrored


@dataclass(frozen=True)
class Head:
    radii: tuple[float, float, float] = (0.37, 0.32, 0.32)
    height: float = 0.77

    def skull(self, colour: str) -> Shape:
        return ball(self.radii, colour, 20).at(0, self.height, 0)

    def point(self, across: float, up: float, out: float = 0) -> Array:
        way = turn((-up, across, 0)).apply([0, 0, 1])
        return np.asarray(way * (np.array(self.radii) + out) + [0, self.height, 0])

    def put(self, shape: Shape, across: float, up: float, out: float = 0) -> Shape:
        return shape.turned(-up, across).at(*self.point(across, up, out))

    def patch(self, across: float, up: float, wide: float, tall: float, colour: str, out: float = 0.008) -> Shape:
        """An oval that hugs the head. Its half-sizes are in degrees."""
        oval = ball((wide, tall, 1), colour, 12 if wide < 15 else 16)
        oval = oval.scaled(1 / wide, 1 / tall, 1).turned(x=90).scaled(wide, tall, 1)
        return oval.bent(lambda p: self.point(across + p[0], up + p[1], out * (0.3 + np.sign(p[2].round(6)))))

    def eyes(self, across: float = 27, up: float = 13, size: float = 0.058, out: float = 0) -> list[Shape]:
        pupil = ball((size * 0.88, size * 1.1, size * 0.45), INK, 12).painted("#7a4a86", lambda p: -p[1] / size - 0.45)
        glints = [
            ball((size * r, size * 0.1, size * r), WHITE, 8).turned(x=90).at(size * x, size * y, size * 0.44)
            for r, x, y in GLINTS
        ]
        parts = [self.put(part, side * across, up, out) for side in (1, -1) for part in [pupil, *glints]]
        return [part.finished("unlit").on("Eyes") for part in parts]

    def cheeks(self, across: float = 46, up: float = -4, colour: str = PINK) -> list[Shape]:
        return mirrored(self.patch(across, up, 11, 8, colour, 0.016))

    def line(self, *angles: tuple[float, float], out: float = 0.004, colour: str = INK) -> Shape:
        return tube([self.point(*at, out) for at in angles], [0.01, 0.01], colour, 4, 7)

    def smile(self, up: float, out: float = 0.004) -> list[Shape]:
        """Two curls, with an open mouth under them."""
        curl = self.line((0, up + 1), (5, up - 4), (11, up - 1), out=out)
        return [*mirrored(curl), self.put(ball((0.034, 0.04, 0.014), BERRY, 8), 0, up - 7, out - 0.008)]


#: The radius and place of each highlight, in eye sizes.
GLINTS = ((0.36, -0.25, 0.42), (0.17, 0.32, -0.4))
