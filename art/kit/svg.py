"""Flat shapes as SVG text. y is down, and angles are degrees."""

import math
from collections.abc import Iterable

from . import write

Point = tuple[float, float]
#: A number is written with four digits. Text is written as it is, and None is left out.
Attribute = float | str | None

ROUNDED = {"stroke_linecap": "round", "stroke_linejoin": "round"}
#: Turns a linear gradient to run from the top to the bottom.
DOWNWARDS = {"x2": 0, "y2": 1}


def element(tag: str, body: str | None = None, /, **attributes: Attribute) -> str:
    """An underscore in an attribute's name stands for a hyphen."""
    start = tag + "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else format(value, ".4g")}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{start}/>" if body is None else f"<{start}>{body}</{tag}>"


def paint(fill: str, stroke: str = "", width: float = 0, opacity: float = 1) -> dict[str, Attribute]:
    edge: dict[str, Attribute] = {"stroke": stroke, "stroke_width": width} if stroke and width else {}
    return {"fill": fill, **edge, "opacity": opacity if opacity != 1 else None}


def path(outline: str, fill: str, stroke: str = "", width: float = 2, opacity: float = 1) -> str:
    return element("path", d=outline, **paint(fill, stroke, width, opacity))


def line(course: str, colour: str, width: float = 2, opacity: float = 1) -> str:
    return path(course, "none", colour, width, opacity)


def oval(
    x: float, y: float, across: float, down: float, fill: str, stroke: str = "", width: float = 2, opacity: float = 1
) -> str:
    """`across` and `down` are radii."""
    return element("ellipse", cx=x, cy=y, rx=across, ry=down, **paint(fill, stroke, width, opacity))


def dot(x: float, y: float, radius: float, fill: str, stroke: str = "", width: float = 2, opacity: float = 1) -> str:
    return oval(x, y, radius, radius, fill, stroke, width, opacity)


def box(
    x: float,
    y: float,
    wide: float,
    tall: float,
    fill: str,
    corner: Attribute = 0,
    stroke: str = "",
    width: float = 2,
    opacity: float = 1,
) -> str:
    return element("rect", x=x, y=y, width=wide, height=tall, rx=corner, **paint(fill, stroke, width, opacity))


def polygon(corners: Iterable[Point], fill: str, stroke: str = "", width: float = 2) -> str:
    return element("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in corners), **paint(fill, stroke, width))


def placed(parts: Iterable[str], x: float, y: float, scale: float | Point = 1, angle: float = 0) -> str:
    size = f"{scale[0]:g} {scale[1]:g}" if isinstance(scale, tuple) else f"{scale:g}"
    return element("g", "".join(parts), transform=f"translate({x:.4g} {y:.4g}) rotate({angle:.4g}) scale({size})")


def stop(offset: Attribute, colour: str, opacity: Attribute = None) -> str:
    return element("stop", offset=offset, stop_color=colour, stop_opacity=opacity)


def through(points: Iterable[Point]) -> str:
    """The course of straight lines from each point to the next."""
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def star_corners(points: int, outer: float, inner: float) -> list[Point]:
    """About (0, 0), clockwise from the top."""
    corners = [(math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points)]
    return [(far * math.sin(angle), -far * math.cos(angle)) for angle, far in corners]


def write_svg(file: str, width: float, height: float, body: str, **attributes: Attribute) -> None:
    """`file` is from `scenes/`, and has no extension."""
    whole = element("svg", body, xmlns="http://www.w3.org/2000/svg", width=width, height=height, **attributes)
    write(f"{file}.svg", f"{whole}\n")
