"""Panels, buttons and icons, as SVG."""

import numpy as np

from kit.svg import line, path, polygon, star_corners, write_svg

from . import ART
from .palette import (
    BERRY,
    CORAL,
    CREAM,
    GOLD,
    INK,
    LEMON,
    PINE,
    PLUM,
    SKY,
    TEAL,
    WHITE,
)


def svg(name: str, width: int, height: int, body: str) -> None:
    group = f'\n<g stroke-linejoin="round" stroke-linecap="round">{body}</g>\n'
    write_svg(f"{ART}/ui/{name}", width, height, group, viewBox=f"0 0 {width} {height}")


def rect(x: float, y: float, width: float, height: float, corner: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}" {more}/>'


def circle(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{fill}" {more}/>'


def stroke(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width}"'


def star(x: float, y: float, radius: float, fill: str, edge: str, width: float) -> str:
    return polygon(((x + px, y + py) for px, py in star_corners(5, radius, radius * 0.52)), fill, edge, width)


def hoop(x: float, y: float, radius: float, width: float, colour: str = CORAL) -> str:
    dashes = f'stroke-linecap="butt" stroke-dasharray="{radius * np.pi / 6:.2f}"'
    strokes = [stroke(INK, width + 8), stroke(WHITE, width), f"{stroke(colour, width)} {dashes}"]
    return "".join(circle(x, y, radius, "none", more) for more in strokes)


def button(width: int, height: int, face: str, side: str) -> str:
    corner = (height - 16) / 2
    return (
        rect(0, 0, width, height, corner + 6, INK)
        + rect(5, 13, width - 10, height - 18, corner, side)
        + rect(5, 5, width - 10, height - 20, corner, face)
        + rect(corner * 0.7, 12, width - corner * 1.4, 9, 4.5, WHITE, 'opacity=".45"')
    )


def panel() -> str:
    card = rect(20, 50, 520, 550, 44, INK) + rect(26, 56, 508, 536, 39, "#e9c79b") + rect(26, 56, 508, 522, 39, CREAM)
    shapes = [f"M{30 + 62.5 * n} 8h62.5L{8 + 68 * (n + 1)} 74v14a34 30 0 0 1 -68 0v-14z" for n in range(8)]
    outline = "".join(f'<path d="{d}" {stroke(INK, 12)}/>' for d in shapes)
    stripes = "".join(path(d, (CORAL, WHITE)[n % 2]) for n, d in enumerate(shapes))
    return card + outline + stripes + rect(4, 68, 552, 12, 6, GOLD)


def marquee() -> str:
    board = rect(10, 40, 580, 290, 90, INK) + rect(17, 47, 566, 276, 84, "#e08a1e") + rect(17, 47, 566, 266, 84, GOLD)
    face = rect(50, 78, 500, 204, 56, BERRY, stroke(INK, 6)) + rect(53, 81, 494, 100, 53, CORAL, 'opacity=".35"')
    places = [(x, y) for x in np.linspace(110, 490, 8) for y in (62, 298)]
    places += [(300 + side * x, y) for side in (1, -1) for x, y in ((242, 86), (266, 148), (266, 212), (242, 274))]
    bulbs = "".join(circle(x, y, 13, WHITE, 'opacity=".4"') + circle(x, y, 8, WHITE) for x, y in places)
    return board + face + bulbs + star(300, 44, 37, LEMON, INK, 7)


def pointer() -> str:
    glove = "M38 22a13 13 0 0 1 26 0v34c8-6 19-3 21 5c8-4 17 0 19 8c10-2 16 5 16 14c0 22-6 34-14 44h-54c-14-12-30-30-40-46c-7-13 9-23 18-12l8 9z"
    return path(glove, WHITE, INK, 6) + rect(46, 122, 66, 22, 10, GOLD, stroke(INK, 6))


def write_all() -> None:
    svg("button", 320, 104, button(320, 104, GOLD, "#e08a1e"))
    svg("small_button", 170, 76, button(170, 76, TEAL, PINE))
    svg("pause", 80, 84, button(80, 84, TEAL, PINE) + rect(26, 24, 10, 30, 4, WHITE) + rect(44, 24, 10, 30, 4, WHITE))
    svg("pill", 170, 68, rect(0, 0, 170, 68, 34, INK) + rect(5, 5, 160, 58, 29, PLUM, stroke(GOLD, 3)))
    svg(
        "note",
        620,
        124,
        rect(0, 0, 620, 124, 40, INK) + rect(6, 6, 608, 112, 35, "#e9c79b") + rect(6, 6, 608, 104, 35, CREAM),
    )
    svg("panel", 560, 604, panel())
    svg("marquee", 600, 334, marquee())
    svg("pointer", 128, 150, pointer())
    svg("arrow", 70, 150, path("M35 8l28 38h-16l-6 96h-12l-6-96h-16z", LEMON, INK, 6))
    svg("ring", 84, 84, hoop(42, 42, 29, 14))
    svg(
        "star",
        120,
        120,
        star(60, 64, 50, INK, INK, 18) + star(60, 64, 50, GOLD, GOLD, 6) + star(60, 62, 30, LEMON, LEMON, 6),
    )
    svg("no_star", 120, 120, star(60, 64, 50, "#e9d3b4", "#e9d3b4", 14))
    bells = circle(21, 18, 13, GOLD, stroke(INK, 4)) + circle(63, 18, 13, GOLD, stroke(INK, 4))
    dial = circle(42, 47, 33, SKY, stroke(INK, 4)) + circle(42, 47, 24, CREAM)
    svg("clock", 84, 84, bells + dial + line("M42 31v16l11 7", CORAL, 6))
    svg("spark", 40, 40, star(20, 21, 16, WHITE, WHITE, 4))
    svg("confetti", 20, 12, rect(0, 0, 20, 12, 3, WHITE))
