"""White walls and black tiles along a canal, after spring rain."""

import math
import random

from .motifs import FLOWER, GOLD, LACQUER, LAMP, LAMPLIGHT, TRIM, railing, roof, tower, window
from .svg import across, box, dot, down, inside, join, line, oval, picture, put, radial, shape, strip, symbol

PLASTER = down("#ffffff", (0.6, "#f6f6ee"), "#c4d4d0")
TILES, SEAMS, SLATE = down("#5c708c", "#2c3850"), "#1c2438", "#2c3850"
TIMBER, DARK_TIMBER = down("#8c4430", "#c4743c"), "#5c2c28"
GLASS = down("#34506c", "#6c9cb0")


def dark_roof(left: int, right: int, y: int, height: int) -> str:
    return roof(left, right, y, height, TILES, SEAMS, SLATE) + join(
        dot(x, y + 1, 2.4, "#c4d4e0") for x in range(left + 30, right - 26, 10)
    )


def coping(left: int, right: int, y: int) -> str:
    """The tiles on a step of a gable."""
    outline = f"M{left - 13} {y - 19}Q{left - 4} {y - 11} {left + 10} {y - 11}H{right - 10}Q{right + 4} {y - 11} {right + 13} {y - 19}Q{right + 10} {y} {right} {y}H{left}Q{left - 10} {y} {left - 13} {y - 19}Z"
    return join(
        box(left, y, right - left, 7, "#7890b0", 0.35),
        shape(outline, TILES),
        line((f"M{x} {y - 8}v6" for x in range(left + 2, right, 7)), "#a8bcd4", 1.5, 0.6),
    )


def sky() -> None:
    strip("skies/river_sky", "#3c94e4", (0.25, "#7cc8f4"), (0.48, "#ccf0f4"), (0.64, "#fbfbe4"), "#fbfbe4")
    strip("skies/river_lake", "#d4f2e4", (0.3, "#a8e4d8"), (0.85, "#78d0c8"), "#78d0c8")
    strip("river/canal", "#78d0c8", (0.45, "#34a4b4"), "#17648c")
    bands = radial(
        (0.82, "#d0b8ff00"),
        (0.86, "#d0b8ff"),
        (0.89, "#a0e0ff"),
        (0.92, "#c0ffc8"),
        (0.94, "#fffab0"),
        (0.97, "#ffb8b8"),
        "#ffb8b800",
    )
    picture("skies/river_rainbow", 400, 200, dot(200, 200, 200, bands), detail=0.5)
    puffs = [(60, 104, 36), (112, 78, 48), (176, 58, 54), (232, 88, 42), (280, 108, 30)]
    picture(
        "river/cloud",
        330,
        136,
        inside(
            "M0 0H330V118Q330 134 300 134H30Q0 134 0 118Z",
            (dot(x, y, size, down("#ffffff", "#e0f0fc")) for x, y, size in puffs),
            box(8, 104, 314, 30, down("#f4faff", "#c8e4f8"), corner=15),
            (
                dot(x, y, size, down("#ffffff", (0.6, "#f4faff00"), "#f4faff00"))
                for x, y, size in [(140, 112, 36), (204, 116, 30)]
            ),
        ),
        detail=0.75,
    )
    wing = symbol(
        shape("M0 28Q26 2 62 18Q52 46 6 52Z", "#fff8e6", SLATE, 2),
        shape("M20 24Q38 12 56 20Q46 36 24 40Z", "#f0483a"),
        put(FLOWER, 36, 27, 0.7),
        shape("M0 56L26 104L0 78Z", SLATE),
        line("M25 102q-14 24 0 44t-4 44", "#f0483a", 3),
    )
    picture(
        "river/kite",
        130,
        230,
        line("M65 60Q56 150 4 228", "#ffffff", 1.2),
        put(wing, 65, 0),
        put(wing, 65, 0, -1),
        oval(65, 44, 11, 30, SLATE),
        oval(65, 50, 6, 16, "#fff8e6"),
        dot(60, 24, 3, "#ffffff"),
        dot(70, 24, 3, "#ffffff"),
        detail=0.8,
    )


def distance() -> None:
    picture(
        "river/hills",
        560,
        240,
        shape(
            "M150 240C220 150 270 20 340 12C400 10 420 110 470 130C510 150 540 200 560 240Z", down("#78a8d8", "#d4eee8")
        ),
        shape("M0 240C40 190 80 70 140 62C190 58 210 130 260 140C330 130 390 200 430 240Z", down("#5c9cc4", "#c4e8e0")),
        line("M132 76q-22 20 -30 56M330 30q-24 24 -34 62", "#ffffff", 5, 0.2),
        detail=0.6,
    )
    home = symbol(
        box(-22, -30, 44, 32, "#eef8f6"),
        shape("M-30 -28L-18 -44H18L30 -28Z", "#54809c"),
        box(-12, -20, 7, 9, "#6c9cb0"),
        box(5, -20, 7, 9, "#6c9cb0"),
    )
    spire = join(
        box(191 + level, 96 - level * 17, 26 - 2 * level, 14, "#eef8f6")
        + shape(f"M{181 + level * 2} {97 - level * 17}l{23 - level * 2} -11l{23 - level * 2} 11Z", "#54809c")
        for level in range(5)
    )
    trees = (
        oval(x, y, size, size * 0.8, down(*colours))
        for x, y, size, colours in [
            (60, 184, 24, ("#a8e0a0", "#68b8a0")),
            (150, 132, 20, ("#ffd4e0", "#f0a8c4")),
            (262, 124, 20, ("#a8e0a0", "#68b8a0")),
            (330, 160, 24, ("#ffd4e0", "#f0a8c4")),
            (420, 186, 22, ("#a8e0a0", "#68b8a0")),
        ]
    )
    picture(
        "river/island",
        480,
        216,
        spire,
        shape("M0 212C70 190 120 108 204 106C290 106 350 180 480 212Q240 220 0 212Z", down("#58b0a0", "#a4dcc4")),
        trees,
        (
            put(home, x, y, size)
            for x, y, size in [(214, 172, 0.8), (108, 206, 1), (164, 208, 1.15), (276, 208, 1.1), (372, 208, 0.9)]
        ),
        detail=0.85,
    )


def canal() -> None:
    chance = random.Random(2)
    stones = (
        box(
            x - row % 2 * 25 + 1,
            10 + row * 13,
            48,
            11,
            chance.choice(["#a8bcc0", "#94acb4", "#b8c8c8"]) if 0 < x < 250 else "#a8bcc0",
            corner=2,
        )
        for row in range(3)
        for x in range(0, 300, 50)
    )
    picture(
        "river/quay",
        250,
        56,
        box(0, 4, 250, 46, "#647c8c"),
        stones,
        box(0, 0, 250, 9, "#e4ece4"),
        box(0, 30, 250, 20, down("#2c786c00", "#2c786ccc")),
        box(0, 50, 250, 6, "#17648c", 0.3),
    )
    ripples = (
        line(
            f"M{chance.uniform(6, 290):.0f} {y}h{chance.uniform(20, 40 + y / 5):.0f}",
            chance.choice(["#ffffff", "#ffffff", "#58c0c4"]),
            2 + y / 90,
            0.55,
        )
        for y in range(8, 196, 9)
    )
    picture("river/ripples", 375, 200, ripples, detail=0.7)
    boatman = join(
        line("M214 46L244 116", DARK_TIMBER, 3),
        shape("M186 84L190 46Q200 38 208 48L212 84Z", "#3c6cb4"),
        line("M202 52l16 6", "#3c6cb4", 7),
        dot(198, 34, 10, "#ffd8b4"),
        dot(193, 35, 1.5, SLATE),
        shape("M176 30L198 12L220 30Q198 34 176 30Z", GOLD),
    )
    picture(
        "river/boat",
        250,
        120,
        boatman,
        shape("M64 90V66Q66 42 92 42H146Q168 44 170 66V90Z", TILES),
        line("M104 44q14 12 14 44M132 44q14 12 14 44", "#a8bcd4", 2, 0.6),
        shape("M68 90V68a19 21 0 0 1 38 0V90Z", LAMPLIGHT),
        line("M34 80V34h14", DARK_TIMBER, 3),
        put(LAMP, 48, 34, 0.9),
        shape("M4 68Q120 104 240 72Q224 110 180 112H66Q22 108 4 68Z", TIMBER),
        line("M4 68Q120 104 240 72", DARK_TIMBER, 5),
        line("M40 114H206", "#ffffff", 3, 0.7),
        detail=0.9,
    )


def bridge() -> None:
    """The right half of a moon bridge, with a pavilion on its crown."""

    def deck(x: float) -> float:
        return 160 + 350 * (1 - math.cos(math.pi * max(0, x - 50) / 350)) / 2

    top = "M" + "L".join(f"{x} {deck(x)}" for x in range(-4, 401, 4))
    outline = f"{top}V580H172Q186 500 186 410A186 186 0 0 0 -4 224Z"
    chance = random.Random(4)
    stones = (
        box(
            x - row % 2 * 26,
            160 + row * 26,
            49,
            23,
            chance.choice(["#e4e8dc", "#d0dcd8", "#f0f0e4", "#c0d0d0"]),
            corner=3,
        )
        for row in range(17)
        for x in range(1, 440, 52)
    )
    joints = join(
        f"M{186 * math.sin(turn / 7)} {410 - 186 * math.cos(turn / 7)}l{30 * math.sin(turn / 7)} {-30 * math.cos(turn / 7)}"
        for turn in range(1, 12)
    ) + join(f"M176 {y}h{38 - (y - 440) // 12}" for y in range(440, 580, 28))
    ring = "M-4 224A186 186 0 0 1 186 410Q186 500 172 580"
    wall = inside(
        outline,
        box(-4, 150, 410, 430, "#94acb4"),
        stones,
        line(ring, "#7c94a4", 66),
        line(ring, "#fbfbf0", 60),
        line(joints, "#94acb4", 2.5),
        line(ring, "#54708c", 14),
        box(-4, 420, 410, 160, down("#2c786c00", "#2c786c88")),
    )
    posts = (
        box(x - 4, deck(x) - 38, 8, 40, "#fbfbf0", corner=3) + dot(x, deck(x) - 40, 6, "#f0483a")
        for x in range(104, 400, 32)
    )
    rail = symbol(line(top, "#7c94a4", 10), line(top, "#fbfbf0", 7))
    ivy = (
        oval(
            round(x + chance.uniform(-16, 16)),
            round(deck(x) + 14 + chance.uniform(0, 70) * chance.random()),
            8,
            5,
            chance.choice(["#68bc68", "#3c9c70", "#a0d870"]),
        )
        for x in (236, 256, 330, 350)
        for _ in range(12)
    )
    pavilion = join(
        box(22, 70, 9, 90, LACQUER),
        box(68, 70, 9, 90, LACQUER),
        box(-4, 76, 80, 10, LACQUER),
        railing(-10, 80, 156, "#e5402e"),
        dark_roof(-118, 118, 76, 48),
        dot(0, 20, 9, GOLD),
        put(LAMP, 102, 74, 1.2),
    )
    picture(
        "river/bridge",
        408,
        580,
        wall,
        ivy,
        put(rail, 0, -24),
        posts,
        put(rail, 0, 0),
        pavilion,
        origin=(-4, 0),
        detail=0.85,
    )


def pagoda() -> None:
    drawing = line("M0 90V6", TRIM, 5) + join(oval(0, 62 - ring * 13, 14 - ring * 3, 4.5, GOLD) for ring in range(4))
    levels = [(96 - level * 9, 640 - level * 88) for level in range(7)]
    for half, top in levels:
        height = 120 if top == 640 else 66
        drawing += join(
            box(-half, top, 2 * half, height, "#fffaf0"),
            box(-half, top, half * 0.55, height, "#7890b0", 0.3),
            box(-half, top, 2 * half, 14, SLATE, 0.3),
            (box(x * half - 3, top, 6, height, LACQUER) for x in (-1, -0.45, 0.45, 1)),
            shape(f"M-13 {top + 60}V{top + 30}a13 13 0 0 1 26 0V{top + 60}Z", GLASS, "#c4342c", 3),
        )
    for half, top in levels:
        drawing += join(
            dark_roof(-half - 46, half + 46, top + 2, 26 if top > 120 else 40),
            put(LAMP, -half - 36, top - 2, 0.8),
            put(LAMP, half + 36, top - 2, 0.8),
        )
        drawing += railing(-(half // 10 * 10), half // 10 * 10, top - 26, "#e5402e") if top > 120 else ""
    tower("river/pagoda", 300, 760, 364, drawing)


def houses() -> None:
    door = join(
        box(84, 214, 52, 76, "#94acb4"),
        box(91, 221, 38, 69, TIMBER),
        line("M110 222V290", DARK_TIMBER, 2),
        dot(104, 256, 2.5, GOLD),
        dot(116, 256, 2.5, GOLD),
        box(70, 222, 9, 52, "#e5322e"),
        box(141, 222, 9, 52, "#e5322e"),
        coping(76, 144, 208),
        put(LAMP, 56, 200, 1.1),
        put(LAMP, 164, 200, 1.1),
    )
    picture(
        "river/gable",
        220,
        290,
        shape("M16 290V116H48V72H80V28H140V72H172V116H204V290Z", PLASTER, "#a8bcc8", 1.5),
        coping(16, 48, 116),
        coping(172, 204, 116),
        coping(48, 80, 72),
        coping(140, 172, 72),
        coping(80, 140, 28),
        dot(110, 82, 15, SLATE),
        dot(110, 82, 11, GLASS),
        line("M99 82h22M110 71v22", "#e4ece4", 2),
        window(72, 134, 24, 30, DARK_TIMBER, GLASS),
        window(148, 134, 24, 30, DARK_TIMBER, GLASS),
        box(16, 274, 188, 16, "#94acb4", 0.7),
        door,
    )
    cloth = (box(x, 176, 24, 30, "#3c6cb4") + dot(x + 12, 192, 5, "#ffffff") for x in (112, 138, 164))
    picture(
        "river/shop",
        300,
        240,
        box(30, 60, 240, 180, PLASTER),
        box(52, 62, 196, 76, TIMBER),
        (window(x, 80, 28, 32, DARK_TIMBER) for x in range(78, 240, 36)),
        railing(50, 250, 136, DARK_TIMBER),
        box(110, 170, 80, 70, DARK_TIMBER),
        box(118, 176, 64, 64, LAMPLIGHT),
        cloth,
        window(68, 188, 30, 26, DARK_TIMBER, GLASS),
        window(232, 188, 30, 26, DARK_TIMBER, GLASS),
        dark_roof(8, 292, 168, 24),
        dark_roof(4, 296, 64, 46),
        (put(LAMP, x, y) for x in (20, 280) for y in (62, 88, 166)),
    )
    chance = random.Random(3)
    blossom = (
        put(
            FLOWER,
            170 + chance.uniform(-60, 60),
            58 + chance.uniform(-32, 30),
            chance.uniform(0.6, 1),
            chance.uniform(0, 70),
        )
        for _ in range(30)
    )
    picture(
        "river/garden",
        260,
        200,
        (oval(x, y, 44, 34, down("#ffdce4", "#f490b0")) for x, y in [(132, 70), (208, 70), (170, 42)]),
        blossom,
        box(14, 104, 232, 96, PLASTER),
        dot(110, 160, 43, "#7c94a4"),
        dot(110, 160, 37, down("#b4e498", "#3c9c70")),
        line("M98 196V130M116 196l4 -68M98 150l-12 -8M118 158l14 -10M98 170l10 -8", "#22745c", 3),
        window(200, 134, 28, 28, "#7c94a4", "#68bc88"),
        coping(14, 246, 104),
        detail=0.9,
    )
    storeys = ""
    for half, top in [(120, 254), (94, 160), (62, 72)]:
        storeys += join(
            box(-half, top, 2 * half, 86 if half == 120 else 68, LACQUER),
            (window(x, top + 18, 24, 38, "#7d1420") for x in range(-half + 30, half - 20, 30 if half == 120 else 32)),
            railing(-half - 6, half + 6, top + (84 if half == 120 else 66), TRIM),
        )
    for half, top in [(166, 258), (138, 164), (108, 76)]:
        storeys += join(
            roof(-half, half, top, 30 if half > 110 else 48, TILES, SEAMS),
            (put(LAMP, side * (half - 14), top - 2 + drop) for side in (-1, 1) for drop in (0, 24)),
        )
    picture(
        "river/teahouse",
        340,
        352,
        storeys,
        dot(0, 18, 9, GOLD),
        box(-140, 340, 280, 12, "#e4ece4"),
        origin=(-170, 0),
        detail=0.85,
    )


def frond(length: int, colour: str) -> str:
    leaf = symbol(shape("M0 0Q6 9 0 22Q-5 9 0 0Z", colour))
    return symbol(
        line(f"M0 0V{length}", colour, 1.5), (put(leaf, 0, y, turn=28 if y % 22 else -28) for y in range(0, length, 11))
    )


def plants() -> None:
    chance = random.Random(7)

    def curtain(colour: str, reach: int, top: int) -> str:
        return join(
            put(
                frond(chance.choice([110, 143, 176]), colour),
                140 + x,
                top + x * x / 190 + chance.uniform(-6, 6),
                0.85,
                -x / 22,
            )
            for x in range(-reach, reach + 1, 15)
        )

    picture(
        "river/willow",
        290,
        320,
        shape("M26 130Q30 16 140 14Q250 16 254 130Q140 90 26 130Z", down("#8cd068", "#3c9c7000")),
        curtain("#3c9c70", 112, 24),
        shape(
            "M112 320Q138 260 126 200Q118 150 136 90H146Q140 160 152 200Q160 270 172 320Z", across("#4c3434", "#84583c")
        ),
        line("M134 170Q104 130 84 84M144 150Q176 120 194 80", "#5c4038", 6),
        curtain("#78c460", 105, 12),
        (put(frond(66, "#c0e878"), 140 + x, 8 + x * x / 200, 0.85, -x / 6) for x in range(-84, 85, 14)),
        detail=0.85,
    )
    lengths = [132, 198, 154, 242, 176, 220, 121, 165, 88]
    picture(
        "river/fronds",
        280,
        300,
        (
            put(frond(length, ["#2c8c64", "#68bc58"][index % 2]), 24 + index * 29, -8, 1.15, 3 - index % 3 * 2)
            for index, length in enumerate(lengths)
        ),
        detail=0.8,
    )
    pad = symbol(
        shape("M-60 0Q-50 -26 0 -24Q52 -26 60 0Q40 22 14 18Q-10 28 -30 16Q-54 16 -60 0Z", down("#58bc78", "#146c64")),
        line("M0 -2L-46 -6M0 -2L-24 -20M0 -2L20 -20M0 -2L48 -4M0 -2L22 14M0 -2L-24 12", "#a8e498", 1.5, 0.6),
    )
    petal = symbol(shape("M0 0Q-22 -26 0 -56Q22 -26 0 0Z", down("#f8689c", "#fff0f0"), "#e8588c", 1))
    lotus = symbol(
        (put(petal, 0, 0, 0.9, turn) for turn in (-72, 72, -42, 42, 0)),
        oval(0, -26, 12, 7, GOLD),
        put(petal, 0, 2, 0.7, -22),
        put(petal, 0, 2, 0.7, 22),
    )
    picture(
        "river/lotus",
        260,
        210,
        line("M120 210Q110 130 116 66M70 210L64 128M186 210l8 -96M150 210Q166 120 176 58", "#146c64", 5),
        put(petal, 176, 62, 0.7, 8),
        put(pad, 64, 126, 1, -10),
        put(pad, 194, 116, 0.9, 12),
        put(lotus, 116, 70, 1.1),
        put(pad, 128, 180, 1.25),
        detail=0.85,
    )


def make() -> None:
    sky()
    distance()
    canal()
    bridge()
    pagoda()
    houses()
    plants()
