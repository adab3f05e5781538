"""Buttons, the speech bubble and the title's plaque."""

from kit.svg import box, dot, line, path, placed

from . import HOME
from .ornaments import blossom
from .paper import BRONZE, CREAM, GOLD, WINE, write_picture
from .village import cloud

ICONS = {
    "nap": [path("M6 -22A22 22 0 1 0 22 8A18 18 0 0 1 6 -22Z", CREAM), line("M11 -15h10l-10 11h10", CREAM, 3)],
    "cheer": [path("M0 -22L7 -8L22 -6L11 5L14 20L0 13L-14 20L-11 5L-22 -6L-7 -8Z", CREAM, CREAM, 4)],
    "gift": [
        box(-18, -1, 36, 22, CREAM, 3),
        box(-22, -12, 44, 10, CREAM, 3),
        line("M0 -12C-22 -16 -10 -32 0 -12C10 -32 22 -16 0 -12", CREAM, 4),
        line("M0 -11V21M-18 -1H18", "#22998f", 3.5),
    ],
}


def _button() -> list[str]:
    return [
        box(8, 18, 364, 96, "#4a2a7a", 48, opacity=0.28),
        box(6, 10, 368, 96, BRONZE, 48),
        box(6, 3, 368, 96, "gold", 48),
        box(14, 11, 352, 80, "red", 40, WINE, 1.5),
        box(40, 16, 300, 26, "#fff", 13, opacity=0.17),
        *(placed(blossom(GOLD, "#e8302e"), x, 51, 0.95) for x in (42, 338)),
    ]


def _plaque() -> list[str]:
    board = "M70 14H370Q374 34 396 36V88Q374 90 370 110H70Q66 90 44 88V36Q66 34 70 14Z"
    curl = cloud("cloud", "#f0a868")
    return [
        placed([path(board, "#120f40", opacity=0.35)], 0, 8),
        path(board, "lacquer", "gold", 7),
        placed([path(board, "none", GOLD, 1.5, 0.55)], 11, 7, (0.95, 0.88)),
        placed(curl, 338, 80, 0.36),
        placed(curl, 102, 80, (-0.36, 0.36)),
    ]


def write_all() -> None:
    folder = f"{HOME}/interface"
    write_picture(f"{folder}/button", 380, 116, _button())
    write_picture(f"{folder}/plaque", 440, 132, _plaque())
    bubble = "M40 4H140A36 36 0 0 1 140 76H112Q104 92 84 98Q92 86 88 76H40A36 36 0 0 1 40 4Z"
    write_picture(
        f"{folder}/bubble",
        180,
        106,
        [placed([path(bubble, "#2a1860", opacity=0.3)], 0, 6), path(bubble, "cream", "#f2a03a", 4)],
    )
    for name, icon in ICONS.items():
        base = [
            dot(44, 51, 40, "#4a2a7a", opacity=0.28),
            dot(44, 46, 41, BRONZE),
            dot(44, 42, 41, "gold"),
            dot(44, 42, 35, "jade", stroke="#12666a", width=1.5),
        ]
        write_picture(f"{folder}/{name}", 88, 92, [*base, placed(icon, 44, 42, 0.95)])
