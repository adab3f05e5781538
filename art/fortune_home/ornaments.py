"""Lanterns, firecrackers, blossom and the small pictures that particles use."""

import numpy as np

from kit.svg import box, dot, line, oval, path, placed

from . import HOME
from .paper import GOLD, WINE, write_picture


def blossom(petal: str, heart: str = "#ffe98f") -> list[str]:
    petals = [dot(6 * np.sin(a), -6 * np.cos(a), 4.7, petal) for a in np.linspace(0, 2 * np.pi, 5, endpoint=False)]
    return [*petals, dot(0, 0, 3, heart)]


def tassel() -> list[str]:
    return [
        path("M-6 14H6Q11 36 12 56Q0 61 -12 56Q-11 36 -6 14Z", "red"),
        line("M-3 24l-2 30M3 24l2 30", "#ff9a5c", 1.3),
        dot(0, 3, 5, "jade"),
        box(-8, 10, 16, 8, "gold", 3),
    ]


def lantern() -> list[str]:
    """Its centre is the origin."""
    return [
        line("M0 40V62", GOLD, 3),
        oval(0, 0, 52, 43, "silk"),
        line(
            "M-12 -41C-58 -25 -58 25 -12 41M12 -41C58 -25 58 25 12 41M-5 -42C-30 -22 -30 22 -5 42M5 -42C30 -22 30 22 5 42M0 -42V42",
            "#ffd066",
            1.8,
            0.75,
        ),
        box(-21, -49, 42, 11, "gold", 4),
        box(-21, 38, 42, 11, "gold", 4),
        placed(tassel(), 0, 58),
    ]


def charm() -> list[str]:
    """A red diamond, as is pasted on doors."""
    return [path("M0 -22L22 0L0 22L-22 0Z", "red", GOLD, 2.5), *blossom(GOLD, "#e8302e")]


def _firecrackers() -> list[str]:
    cracker = [
        box(-8, 4, 16, 42, "red", 4, WINE, 1.2),
        box(-8, 8, 16, 5, GOLD),
        box(-8, 37, 16, 5, GOLD),
        line("M-3 17V33", "#ffb090", 2.5, 0.7),
    ]
    pairs = [
        placed(cracker, 55, 318 - row * 25 + 6 * side, 1, side * (44 + 7 * np.sin(row * 2.3 + side)))
        for row in range(8)
        for side in (1, -1)
    ]
    return [line("M55 0V372q0 10 8 12", GOLD, 3), *pairs, line("M55 130V330", GOLD, 3), placed(charm(), 55, 108, 1.45)]


def _bough() -> list[str]:
    limbs = [
        ("M0 44Q70 40 120 76T240 112", 13),
        ("M240 112Q280 108 318 132", 6),
        ("M96 60Q140 26 204 30", 6),
        ("M150 98Q160 140 204 166", 6),
        ("M40 46Q52 96 90 124", 6),
    ]
    flowers = [
        (204, 30, 1.3),
        (160, 34, 1.6),
        (124, 78, 1.8),
        (196, 110, 1.5),
        (250, 116, 1.7),
        (296, 120, 1.2),
        (166, 136, 1.4),
        (204, 166, 1.2),
        (58, 88, 1.6),
        (92, 126, 1.4),
        (28, 52, 1.4),
    ]
    return [
        *(line(d, "#40244c", width) for d, width in limbs),
        line("M0 36Q56 32 92 50M140 83Q180 108 226 104M116 42Q150 24 186 24", "#f4f0ff", 7),
        *(
            placed(blossom(("#ff8fa8", "#ffc2cf", "#ff5f7e")[row % 3]), x, y, size, row * 31)
            for row, (x, y, size) in enumerate(flowers)
        ),
        *(dot(x, y, 4.5, "#ff5f7e") for x, y in ((320, 133), (226, 34), (272, 102), (182, 156), (74, 114))),
    ]


def _garland() -> list[str]:
    """It joins up with itself."""
    hung = [placed(lantern(), 500 * t, 22 + 220 * t * (1 - t), 0.3) for t in np.linspace(0.1, 0.9, 5)]
    flags = [
        placed(
            [path("M-10 0H10L0 22Z", ("gold", "jade")[row % 2])], 500 * t, 6 + 220 * t * (1 - t), 1, 24 * (1 - 2 * t)
        )
        for row, t in enumerate((0.2, 0.4, 0.6, 0.8))
    ]
    return [line("M0 6Q250 116 500 6", "#e8a850", 2), *flags, *hung]


def write_all() -> None:
    folder = f"{HOME}/ornaments"
    write_picture(f"{folder}/lantern", 110, 330, [line("M55 0V165", GOLD, 2.5), placed(lantern(), 55, 208)])
    write_picture(f"{folder}/firecrackers", 110, 390, _firecrackers())
    write_picture(f"{folder}/bough", 330, 185, _bough())
    write_picture(f"{folder}/garland", 500, 118, _garland())
    write_picture(f"{folder}/glow", 64, 64, [dot(32, 32, 32, "glow")])
    write_picture(f"{folder}/spark", 32, 32, [path("M16 0Q18 14 32 16Q18 18 16 32Q14 18 0 16Q14 14 16 0Z", "#fff")])
    write_picture(
        f"{folder}/coin",
        36,
        36,
        [dot(18, 18, 17, "#d9861c"), dot(18, 18, 14.5, "gold"), box(14, 14, 8, 8, "#b5601c")],
    )
    write_picture(
        f"{folder}/packet",
        48,
        48,
        [
            box(9, 3, 30, 42, "red", 4),
            path("M9 7q0 -4 4 -4h22q4 0 4 4v7q-15 12 -30 0Z", "#ff7a55", GOLD, 1.2),
            dot(24, 20, 5.5, "gold"),
        ],
    )
    write_picture(
        f"{folder}/heart",
        40,
        40,
        [
            path("M20 36C-6 18 6 -2 20 11C34 -2 46 18 20 36Z", "#ff5f7e", "#fff", 2.5),
            dot(12, 14, 2.5, "#fff", opacity=0.8),
        ],
    )
    write_picture(
        f"{folder}/z",
        48,
        48,
        [line("M12 11H36L12 37H36", colour, width) for colour, width in (("#3b3a94", 14), ("#fff", 7.5))],
    )
    rays = [placed([path("M0 0L-13 -96H13Z", "#fff")], 96, 96, 1, angle) for angle in range(0, 360, 30)]
    write_picture(
        f"{folder}/rays",
        192,
        192,
        [f'<mask id="fade">{dot(96, 96, 96, "glow") * 2}</mask><g mask="url(#fade)">', *rays, "</g>"],
        zoom=0.6,
    )
