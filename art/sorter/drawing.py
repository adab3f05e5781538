"""The palette, and shapes that are edged with ink. y is down, and a picture's pivot is at (0, 0)."""

from dataclasses import dataclass

from kit import svg

GAME, UPDATE = "sorter/art", "sorter_update/art"

INK, WHITE, CREAM, SAND = "#3a2a52", "#ffffff", "#fff6df", "#f3d9a8"
RED, DARK_RED, PINK, ORANGE = "#ff6259", "#d9434f", "#ffa3b1", "#ff9a3c"
YELLOW, GOLD, BROWN, TAN = "#ffd23f", "#f5a91f", "#96593f", "#e0a566"
GREEN, DARK_GREEN, LIME, TEAL = "#5cc85a", "#35a25b", "#b5e35c", "#2cc5b8"
BLUE, DARK_BLUE, ICE, PURPLE = "#41a4f5", "#2b7bd6", "#c9f0ff", "#a779e8"
SILVER, STEEL = "#dfe3f2", "#aab1d0"


def path(outline: str, fill: str, edge: float = 0) -> str:
    return svg.path(outline, fill, INK, edge)


def line(course: str, colour: str = INK, width: float = 4, edge: float = 0) -> str:
    under = svg.line(course, INK, width + 2 * edge) if edge else ""
    return under + svg.line(course, colour, width)


def oval(x: float, y: float, across: float, down: float, fill: str, edge: float = 0) -> str:
    return svg.oval(x, y, across, down, fill, INK, edge)


def dot(x: float, y: float, radius: float, fill: str, edge: float = 0) -> str:
    return svg.dot(x, y, radius, fill, INK, edge)


def box(x: float, y: float, width: float, height: float, corner: float, fill: str, edge: float = 0) -> str:
    return svg.box(x, y, width, height, fill, corner, INK, edge)


def placed(*shapes: str, x: float = 0, y: float = 0, turn: float = 0, size: float = 1) -> str:
    return svg.placed(shapes, x, y, size, turn)


def mirrored(*shapes: str) -> str:
    """The shapes and their mirror image."""
    return f'{"".join(shapes)}<g transform="scale(-1 1)">{"".join(shapes)}</g>'


def solid(outline: str, fill: str, *markings: str, edge: float = 5) -> str:
    """An inked shape, with markings that are cut off at its outline."""
    name = f"c{sum(place * ord(letter) for place, letter in enumerate(outline)):x}"
    clip = f'<clipPath id="{name}"><path d="{outline}"/></clipPath><g clip-path="url(#{name})">{"".join(markings)}</g>'
    return path(outline, fill) + clip + (path(outline, "none", edge) if edge else "")


def circle_outline(radius: float) -> str:
    return f"M{-radius} 0a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"


def star_outline(points: int, outer: float, inner: float) -> str:
    return svg.through(svg.star_corners(points, outer, inner)) + "Z"


@dataclass
class Picture:
    left: int
    top: int
    width: int
    height: int
    shapes: list[str]

    def save(self, file: str) -> None:
        view = f"{self.left} {self.top} {self.width} {self.height}"
        svg.write_svg(file, self.width, self.height, "\n".join(["", *self.shapes, ""]), viewBox=view, **svg.ROUNDED)


def centred(width: int, height: int, *shapes: str) -> Picture:
    return Picture(-width // 2, -height // 2, width, height, list(shapes))
