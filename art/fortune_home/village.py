"""The sky, hills and houses behind the yard."""

import numpy as np

from kit.svg import box, dot, line, path, placed

from . import HOME
from .ornaments import charm, lantern
from .paper import GOLD, write_picture

TIMBER = "#8e2434"


def _roof(half: int, ridge: int, height: int) -> list[str]:
    """The middle of its eaves is the origin."""
    slope = f"M{-half} -22Q{-ridge - 14} -20 {-ridge} {-height}H{ridge}Q{ridge + 14} -20 {half} -22"
    eaves = f"Q{half - 10} 0 {half - 42} 0H{42 - half}Q{10 - half} 0 {-half} -22"
    count = half // 9
    ribs = "".join(
        f"M{t * ridge:.0f} {-height}Q{t * ridge:.0f} -24 {t * (half - 36):.0f} -2" for t in np.linspace(-1, 1, count)
    )
    lobes = half // 26
    stride = (2 * half - 56) / lobes
    drips = "".join(f"q{-stride / 2:.1f} {17 + 8 * np.sin(row * 2.1):.0f} {-stride:.1f} 0" for row in range(lobes))
    blanket = f"M{-half} -25Q{-ridge - 22} -32 {-ridge - 6} {-height - 4}Q0 {-height - 16} {ridge + 6} {-height - 4}Q{ridge + 22} -32 {half} -25Q{half - 10} -15 {half - 28} -26{drips}Q{10 - half} -15 {-half} -25Z"
    return [
        box(46 - half, 0, 2 * half - 92, 11, "#6e1c30"),
        path(slope + eaves + "Z", "tiles"),
        line(ribs, "#3f97a8", 3),
        line(f"M{half} -22{eaves}", GOLD, 4),
        placed([path(blanket, "#142a56", opacity=0.4)], 0, 4),
        path(blanket, "snow"),
        *(
            line(
                f"M{side * (ridge + 2)} {-height - 2}q{side * 16} -4 {side * 12} -20q{-side * 4} -6 {-side * 9} 0",
                GOLD,
                5,
            )
            for side in (1, -1)
        ),
    ]


def _window(x: float, y: float, radius: float) -> str:
    lattice = "M-9 -9h18v18h-18ZM0 -9V-24M0 9V24M-9 0H-24M9 0H24M-9 -9l-8 -8M9 -9l8 -8M-9 9l-8 8M9 9l8 8"
    return placed(
        [dot(0, 0, 24, "lamplight"), line(lattice, "#c8502a", 2), dot(0, 0, 24, "none", stroke=TIMBER, width=4.5)],
        x,
        y,
        radius / 24,
    )


def _storey(half: int, height: int) -> list[str]:
    """The middle of its top is the origin."""
    return [
        box(-half, 0, 2 * half, height, "plaster"),
        *(box(x - 6, 0, 12, height, "lacquer") for x in (-half, half)),
    ]


def _door() -> list[str]:
    couplets = [
        part
        for x in (-50, 50)
        for part in (box(x - 7, 8, 14, 76, "red", 1), *(dot(x, y, 3.2, GOLD) for y in range(18, 80, 14)))
    ]
    return [
        box(-37, -4, 74, 112, TIMBER, 3),
        box(-32, 1, 64, 107, "lacquer"),
        line("M0 1V108", "#ffd070", 2.5),
        *(placed(charm(), x, 34, 0.52) for x in (-16, 16)),
        *(dot(x, 66, 4.5, "none", stroke=GOLD) for x in (-9, 9)),
        *couplets,
    ]


def _house() -> list[str]:
    return [
        placed(_storey(140, 165), 200, 115),
        box(50, 250, 300, 30, "#7a72b0", 3),
        placed(_door(), 200, 148),
        _window(103, 186, 26),
        _window(297, 186, 26),
        placed(_roof(194, 118, 84), 200, 116),
        *(placed([line("M0 -110V-40", GOLD, 5), *lantern()], x, 150, 0.38) for x in (32, 368)),
    ]


def _tower() -> list[str]:
    rail = "M72 176H228" + "".join(f"M{x} 176v20" for x in range(72, 229, 13))
    return [
        placed(_storey(96, 160), 150, 250),
        box(44, 382, 212, 28, "#7a72b0", 3),
        placed(_door(), 150, 280),
        placed(_storey(66, 110), 150, 100),
        _window(120, 144, 21),
        _window(180, 144, 21),
        line(rail, TIMBER, 4),
        placed(_roof(146, 78, 54), 150, 250),
        placed(_roof(120, 42, 70), 150, 102),
        *(
            placed([line("M0 -110V-40", GOLD, 5), *lantern()], x, y, 0.34)
            for x, y in ((24, 280), (276, 280), (50, 130), (250, 130))
        ),
    ]


def _wall() -> list[str]:
    """It joins up with itself."""
    drips = "".join(f"q-20 {depth} -40 0" for depth in (12, 7, 14, 9))
    return [
        box(0, 20, 160, 90, "plaster"),
        box(0, 84, 160, 26, "#7a72b0"),
        box(0, 12, 160, 20, "tiles"),
        *(dot(x, 31, 5, "#2b7c98") for x in range(5, 160, 10)),
        path(f"M0 5Q40 -1 80 4T160 5V16{drips}Z", "snow"),
        _window(80, 60, 16),
    ]


def _pine() -> list[str]:
    tier = [
        path("M0 -52Q20 -12 58 14Q0 34 -58 14Q-20 -12 0 -52Z", "pine"),
        path("M0 -56Q18 -18 46 2Q34 12 24 2Q12 16 0 4Q-14 16 -24 2Q-36 12 -46 2Q-18 -18 0 -56Z", "snow"),
    ]
    return [
        box(69, 170, 12, 50, "#40244c"),
        *(placed(tier, 75, y, size) for y, size in ((164, 1.25), (120, 1.02), (80, 0.8), (44, 0.6))),
    ]


def _hills() -> list[str]:
    """They join up with themselves."""
    peak = [
        path("M-190 220Q-90 150 -34 26Q0 -34 34 26Q90 150 190 220Z", "far"),
        path(
            "M-34 26Q0 -34 34 26Q46 52 58 72Q40 80 32 60Q20 96 4 66Q-14 92 -26 62Q-42 84 -58 72Q-46 52 -34 26Z",
            "#e6d2f6",
        ),
        path("M4 -4Q20 2 34 26Q90 150 190 220H50Q10 110 4 -4Z", "#4a3c98", opacity=0.18),
    ]
    peaks = [
        placed(peak, x + shift, y, size)
        for x, y, size in ((250, 76, 0.9), (620, 66, 0.9), (90, 14, 1.15), (450, 40, 1.05))
        for shift in (-750, 0, 750)
    ]
    cottage = [
        box(-15, 0, 30, 18, "#3c3a86"),
        path("M-25 0Q-14 -3 -10 -13H10Q14 -3 25 0Q0 6 -25 0Z", "#dcd2fa"),
        box(-9, 6, 6, 7, "#ffd070"),
        box(3, 6, 6, 7, "#ffd070"),
    ]
    cottages = [
        placed(cottage, x, y, size)
        for x, y, size in (
            (70, 184, 0.9),
            (130, 180, 1.1),
            (300, 212, 1),
            (350, 216, 0.8),
            (540, 180, 1),
            (600, 178, 0.8),
        )
    ]
    return [*peaks, path("M0 200Q110 160 230 196T460 190T750 200V320H0Z", "near"), *cottages]


def _drift() -> list[str]:
    """It joins up with itself."""
    back, front = (
        "M0 14C110 14 190 98 375 98S640 14 750 14",
        "M0 78C60 78 90 56 160 70S280 116 375 116S520 84 590 70S690 78 750 78",
    )
    return [
        part
        for edge, fill in ((back, "#e4e2ff"), (front, "#fbf9ff"))
        for part in (line(edge, "#7a72d0", 12, 0.16), path(f"{edge}V130H0Z", fill))
    ]


def _moon() -> list[str]:
    halos = [dot(110, 110, radius, "#fff1c6", opacity=0.07) for radius in (108, 86)]
    craters = [
        dot(x, y, radius, "#f6cf86", opacity=0.4)
        for x, y, radius in ((88, 92, 13), (130, 132, 16), (134, 84, 7), (92, 136, 6))
    ]
    return [*halos, dot(110, 110, 64, "#fff0bc"), *craters]


def cloud(fill: str, edge: str) -> list[str]:
    return [
        path(
            "M50 112C6 114 0 58 42 52C44 6 110 -4 128 34C156 14 196 34 192 68C214 92 244 92 272 78C258 114 216 122 180 112C164 132 132 132 118 118C98 134 64 130 50 112Z",
            fill,
            edge,
            3,
        ),
        line(
            "M42 52C48 88 96 90 102 60C104 38 76 32 72 50C70 62 84 66 86 56M192 68C186 94 146 96 143 72C142 56 163 53 166 67",
            edge,
            3,
        ),
    ]


def write_all() -> None:
    folder = f"{HOME}/village"
    write_picture(f"{HOME}/sky", 4, 32, [box(0, 0, 4, 32, "night")])
    write_picture(f"{folder}/hills", 750, 320, _hills(), zoom=0.7)
    write_picture(f"{folder}/moon", 220, 220, _moon(), zoom=0.8)
    write_picture(f"{folder}/cloud", 276, 134, cloud("#8068bc", "#b79ade"), zoom=0.7)
    write_picture(f"{folder}/house", 400, 280, _house())
    write_picture(f"{folder}/tower", 300, 410, _tower())
    write_picture(f"{folder}/wall", 160, 110, _wall())
    write_picture(f"{folder}/drift", 750, 130, _drift(), zoom=0.6)
    write_picture(f"{folder}/pine", 150, 220, _pine())
