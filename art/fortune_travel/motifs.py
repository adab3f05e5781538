"""Colours and ornaments that the themes share."""

import math

from .svg import across, box, dot, down, join, line, oval, picture, put, radial, shape, symbol

INK = "#8c1420"
GOLD_INK = "#c8691a"
TRIM = "#ffcb4f"
RED = down("#ff6a45", "#e8302e", "#c41c2a")
GOLD = down("#ffe98f", "#ffc53d", "#f2951f")
LACQUER = across("#bc252c", "#f45c3e")
LAMPLIGHT = down("#fff3b0", "#ffb640")

LAMP = symbol(
    line("M0 0V36", "#f2b040", 2),
    oval(0, 18, 10, 9, "#ee4033"),
    oval(0, 18, 4, 9, "#ff8a4c"),
    box(-4, 8, 8, 3, "#ffcf55"),
)
LIT_LAMP = symbol(dot(0, 18, 24, radial("#ffb45acc", "#ff7a4000")), put(LAMP, 0, 0), oval(0, 18, 3, 6, "#ffe9a0"))
COIN = symbol(dot(0, 0, 17, "#d9861c"), dot(0, 0, 14.5, GOLD), box(-4, -4, 8, 8, "#b5601c"))
FLOWER = symbol(
    (
        dot(
            round(6 * math.sin(turn * math.tau / 5), 1),
            round(-6 * math.cos(turn * math.tau / 5), 1),
            5,
            down("#ffd0da", "#f8668a"),
        )
        for turn in range(5)
    ),
    dot(0, 0, 2.6, "#ffe27a"),
)


def roof(left: int, right: int, y: int, height: int, tiles: str, seams: str, trim: str = TRIM) -> str:
    """Tiled, with upturned eaves at `y`."""
    eaves = f"{left} {y - 18}Q{left + 6} {y} {left + 28} {y}H{right - 28}Q{right - 6} {y} {right} {y - 18}"
    top, middle = y - height, (left + right) / 2
    return join(
        shape(f"M{left + 44} {top}Q{left + 32} {y - 10} {eaves}Q{right - 32} {y - 10} {right - 44} {top}Z", tiles),
        line(
            (f"M{x} {top + 5}l{(x - middle) * 0.2:.0f} {height - 9}" for x in range(left + 52, right - 46, 15)),
            seams,
            2,
            0.5,
        ),
        line(f"M{eaves}M{left + 36} {top - 9}q2 9 12 9H{right - 48}q10 0 12 -9", trim, 4.5),
    )


def window(x: float, y: float, width: float, height: float, frame: str, glass: str = LAMPLIGHT) -> str:
    """A lattice, centred on `x`."""
    left = x - width / 2
    bars = f"M{left + width / 3} {y}v{height}M{left + width * 2 / 3} {y}v{height}M{left} {y + height * 0.3}h{width}M{left} {y + height * 0.7}h{width}"
    return join(
        box(left - 2.5, y - 2.5, width + 5, height + 5, frame, corner=2),
        box(left, y, width, height, glass),
        line(bars, frame, 1.6),
    )


def railing(left: int, right: int, y: int, colour: str) -> str:
    posts = join(f"M{x} {y}v-15" for x in range(left, right + 1, 10))
    return line(posts, colour, 2) + line(f"M{left} {y - 15}H{right}M{left} {y}H{right}", colour, 4)


def tower(path: str, width: int, height: int, cut: int, drawing: str) -> None:
    """Cuts a drawing that is centred on x 0 in two, so that the dragon can pass before the foot and behind the top."""
    picture(f"{path}_top", width, cut + 4, drawing, origin=(-width // 2, 0), detail=0.9)
    picture(f"{path}_foot", width, height - cut + 4, drawing, origin=(-width // 2, cut - 4), detail=0.9)
