"""A village under deep snow, by moonlight."""

import math
import random

from kit.svg import through

from .motifs import GOLD, LACQUER, LAMPLIGHT, LIT_LAMP, TRIM, railing, tower, window
from .svg import (
    across,
    box,
    dot,
    down,
    inside,
    join,
    line,
    oval,
    picture,
    put,
    radial,
    shape,
    smooth,
    strip,
    symbol,
    wave,
)

SNOW = down("#ffffff", (0.55, "#eaf0ff"), "#b4c2f2")
LOGS = down("#5a3040", "#a8603c")
WOOD = "#4a2634"
WARMTH = radial("#ffc45aaa", "#ff9a4000")


def drift(left: float, right: float, y: float, height: float, lobes: int) -> str:
    """A thick quilt of snow, which hangs over an edge at `y`."""
    step, shoulder = (right - left - 16) / lobes, min(height * 0.9, (right - left) / 3)
    hem = join(f"q{-step / 2} {15 if lobe % 2 else 9} {-step} 0" for lobe in range(lobes))
    outline = f"M{left + 8} {y}C{left - 12} {y - 8} {left + shoulder * 0.3} {y - height} {left + shoulder} {y - height}Q{(left + right) / 2} {y - height * 1.16} {right - shoulder} {y - height}C{right - shoulder * 0.3} {y - height} {right + 12} {y - 8} {right - 8} {y}{hem}Z"
    return shape(outline, SNOW)


def icicles(left: int, right: int, y: float) -> str:
    return shape(
        join(f"M{x} {y}l3.5 {14 + x * 7 % 17}l3.5 {-14 - x * 7 % 17}Z" for x in range(left, right, 19)), "#d4f2ff"
    )


def tier(y: float, half: float, height: float, lobes: int) -> str:
    """One skirt of a spruce's branches, under its snow."""
    step, rim = 2 * half / lobes, half * 0.88
    needles = join(
        f"l{-step * 0.3} {height * 0.02}l{-step * 0.2} {height * 0.13}l{-step * 0.25} {-height * 0.12}l{-step * 0.25} {-height * 0.03}"
        for _ in range(lobes)
    )
    hem = join(
        f"c{-rim / lobes * 0.2} {height * depth} {-rim / lobes * 1.7} {height * depth} {-2 * rim / lobes} 0"
        for depth in [0.2, 0.3, 0.17, 0.26, 0.2, 0.28, 0.18][:lobes]
    )
    top, edge = y - height, y - height * 0.24
    return join(
        shape(
            f"M0 {top}Q{half * 0.45} {y - height * 0.3} {half} {y}{needles}Q{-half * 0.45} {y - height * 0.3} 0 {top}Z",
            across("#12365e", "#1d6a7c"),
        ),
        shape(
            f"M0 {top - 4}C{half * 0.3} {top + height * 0.3} {half * 0.6} {edge - height * 0.2} {rim} {edge}{hem}C{-half * 0.6} {edge - height * 0.2} {-half * 0.3} {top + height * 0.3} 0 {top - 4}Z",
            across("#a4b4ee", "#e8eeff", "#ffffff"),
        ),
    )


FIR = symbol(
    box(-8, -40, 16, 40, WOOD),
    tier(-34, 80, 100, 4),
    tier(-88, 64, 88, 3),
    tier(-138, 48, 76, 3),
    tier(-184, 30, 62, 2),
)


def sky() -> None:
    strip(
        "skies/snow_sky",
        "#0c1244",
        (0.22, "#1b2c78"),
        (0.45, "#4450ac"),
        (0.62, "#9a7ccb"),
        (0.74, "#e8a6c8"),
        "#e8a6c8",
    )
    craters = (
        oval(x, y, size, size * 0.9, "#e3d3b0", 0.4)
        for x, y, size in [(128, 130, 12), (166, 160, 15), (140, 178, 7), (170, 122, 6), (116, 158, 5)]
    )
    picture(
        "skies/snow_moon",
        300,
        300,
        dot(150, 150, 150, radial("#e8ecffcc", (0.4, "#a8b8ff55"), "#8090ff00")),
        dot(150, 150, 74, "#e8ecff", 0.14),
        dot(150, 150, 56, down("#fffef0", "#ffefc0")),
        craters,
        detail=0.75,
    )
    curtains = (
        box(
            x,
            40 + 30 * math.sin(x / 62) - x * 0.06 + 10 * math.sin(x / 9),
            9,
            130 - 10 * math.sin(x / 9),
            down("#b070ff00", (0.45, "#8060c044"), (0.86, "#38ff78"), "#38ff7800"),
            0.3 * math.sin(math.pi * x / 510) ** 2 + 0.01,
        )
        for x in range(3, 508, 3)
    )
    picture("skies/snow_aurora", 520, 200, curtains, detail=0.4)


def summit(x: float, top: float, half: float, chance: random.Random) -> str:
    def slope(reach: float, rough: float) -> list[tuple[float, float]]:
        return [
            (
                x + reach * (step / 7) ** 1.15 + (rough * chance.uniform(0.3, 1) * (-1) ** step if 0 < step < 7 else 0),
                top + (300 - top) * step / 7,
            )
            for step in range(8)
        ]

    left, right, spine = slope(-half, 9), slope(half, 9), slope(-half * 0.1, 20)
    gullies = join(f"M{u} {v}l{22 + step * 5} {34 + step * 4}l-20 -12Z" for step, (u, v) in enumerate(spine[1:6]))
    return join(
        shape(through(left[::-1] + right) + "Z", down("#f4f2ff", (0.4, "#b9b4ee"), "#a48cd4")),
        shape(through(left[::-1] + spine) + "Z" + gullies, down("#7880d4", (0.5, "#6c68be"), "#a48cd4")),
    )


def distance() -> None:
    chance = random.Random(3)
    picture(
        "snow/range",
        560,
        300,
        summit(410, 70, 150, chance),
        summit(120, 110, 118, chance),
        summit(256, 6, 190, chance),
        detail=0.8,
    )
    far_fir = symbol(
        shape("M0 -46L9 -28H5L14 -13H8L18 2H-18L-8 -13H-14L-5 -28H-9Z", "#3c4c9c"),
        shape("M0 -46L9 -28H-1ZM2 -25L14 -13H2ZM3 -10L18 2H4Z", "#c4ccf8"),
    )
    hut = symbol(
        dot(0, -6, 34, WARMTH),
        box(-16, -16, 32, 18, "#5a4478"),
        box(-10, -11, 7, 8, "#ffd870"),
        box(3, -11, 7, 8, "#ffd870"),
        shape("M-22 -13Q-20 -30 0 -30T22 -13Q0 -17 -22 -13Z", "#f0f2ff"),
    )
    firs = [
        (96, 118, 0.8),
        (122, 96, 1),
        (150, 80, 0.75),
        (262, 72, 0.9),
        (290, 88, 1.1),
        (318, 104, 0.7),
        (392, 148, 0.9),
        (60, 160, 0.9),
        (236, 160, 0.9),
        (420, 176, 0.7),
    ]
    picture(
        "snow/hill",
        500,
        240,
        shape(
            "M0 240C50 150 110 62 204 58C290 56 330 120 380 140C430 160 470 200 500 240Z",
            down("#f0f2ff", (0.45, "#bcc4f8"), "#9ca4ec"),
        ),
        line("M206 84Q150 116 214 130T190 200", "#eef0ff", 5, 0.4),
        (put(far_fir, *place) for place in firs),
        put(hut, 204, 68),
        put(hut, 146, 142, 1.1),
        put(hut, 304, 150, 1.15),
        detail=0.9,
    )


def ground() -> None:
    def bank(top: str, fill: str, rim: str) -> str:
        return shape(top + "V300H-50Z", fill) + line(top, rim, 3, 0.8)

    chance = random.Random(5)
    glints = join(
        f"M{chance.uniform(20, 670):.0f} {chance.uniform(190, 232):.0f}h{chance.uniform(14, 60):.0f}" for _ in range(16)
    )
    sparkles = (
        dot(round(chance.uniform(8, 742)), round(chance.uniform(70, 160)), chance.uniform(1, 2), "#ffffff")
        for _ in range(50)
    )
    stone = symbol(oval(0, 0, 22, 13, "#3c4488"), drift(-25, 25, -4, 15, 2))
    picture(
        "snow/ground",
        750,
        300,
        bank(wave(750, 46, (15, 1, 1), (9, 3, 0)), down("#c4ccfa", (0.35, "#8890dc"), "#8890dc"), "#eef0ff"),
        bank(wave(750, 98, (6, 2, 2), (3, 5, 0)), down("#f6f6ff", (0.4, "#b4bcf2"), "#b4bcf2"), "#ffffff"),
        sparkles,
        bank(
            wave(750, 176, (8, 2, 0), (4, 3, 1)),
            down("#3a5cc0", (0.25, "#5cb4ec"), (0.6, "#a4ecfa"), "#a4ecfa"),
            "#8490dc",
        ),
        line(glints, "#ffffff", 2.5, 0.6),
        put(stone, 130, 186),
        put(stone, 166, 188, 0.6),
        put(stone, 540, 178, 0.8),
        bank(wave(750, 252, (10, 2, 4), (6, 3, 2)), down("#b8c0f4", "#5458b0"), "#e4e8ff"),
        detail=0.9,
    )


def gate() -> None:
    """The right half of a gate of ice blocks, lit from within."""
    outline = "M-4 150H150V250H232V690H118V370A118 118 0 0 0 -4 252Z"
    chance = random.Random(2)
    blocks = (
        box(x - row % 2 * 22, 150 + row * 27, 41, 24, "#c8f8ff", chance.uniform(0.04, 0.26), 4)
        for row in range(20)
        for x in range(1, 270, 44)
    )
    ring = "M-4 236A134 134 0 0 1 134 370V690"
    joints = join(
        f"M{118 * math.sin(turn / 5)} {370 - 118 * math.cos(turn / 5)}l{32 * math.sin(turn / 5)} {-32 * math.cos(turn / 5)}"
        for turn in range(1, 9)
    ) + join(f"M118 {y}h32" for y in range(404, 690, 30))
    ice_roof = down("#58d0ff", "#1c58c8")
    wall = inside(
        outline,
        box(-4, 150, 240, 540, down("#18b0f0", (0.35, "#2060e0"), (0.7, "#7a44e0"), "#f060b8")),
        oval(190, 470, 70, 170, radial("#40ffe088", "#40ffe000")),
        blocks,
        line(ring, "#d8faff", 32, 0.95),
        line(joints, "#58a8ec", 2.5),
        line("M150 150V250H232V690", "#d8faff", 10, 0.8),
    )
    niches = (
        shape(f"M172 {y + 62}V{y + 18}a19 19 0 0 1 38 0V{y + 62}Z", "#2c3c9c", "#d8faff", 4)
        + put(LIT_LAMP, 191, y + 2, 1.35)
        for y in (320, 440)
    )
    hall = join(
        box(-4, 84, 100, 68, down("#1c48b8", "#38b0f8")),
        (shape(f"M{x - 14} 146V118a14 14 0 0 1 28 0V146Z", LAMPLIGHT, "#d8faff", 3) for x in (0, 56)),
    )
    picture(
        "snow/gate",
        272,
        680,
        wall,
        niches,
        hall,
        icicles(8, 160, 168),
        shape("M-4 146H130Q150 160 184 146Q176 174 146 174H-4Z", ice_roof),
        drift(96, 176, 152, 20, 2),
        icicles(8, 112, 92),
        shape("M-4 40H56Q84 84 140 72Q130 98 102 98H-4Z", ice_roof),
        drift(-112, 112, 74, 44, 6),
        shape("M-7 28L0 2L7 28Z", "#d8faff"),
        dot(0, 26, 9, GOLD),
        icicles(158, 246, 262),
        shape("M150 226H212Q230 252 268 244Q260 268 236 268H150Z", ice_roof),
        drift(142, 246, 246, 34, 3),
        put(LIT_LAMP, 166, 170, 1.2),
        put(LIT_LAMP, 244, 266, 1.1),
        origin=(-4, 0),
        detail=0.9,
    )


def great_spruce() -> None:
    tiers = [
        (716, 196, 190, 7),
        (618, 176, 176, 6),
        (524, 154, 166, 6),
        (432, 132, 152, 5),
        (344, 110, 142, 4),
        (262, 88, 126, 4),
        (186, 64, 112, 3),
        (116, 40, 104, 2),
    ]
    drawing = box(-22, 690, 44, 100, WOOD)
    for y, half, height, lobes in tiers:
        drawing += tier(y, half, height, lobes)
    for y, half, _, lobes in tiers[:-1]:
        drawing += join(
            put(LIT_LAMP, half * 0.84 * (2 * step / (lobes - 2) - 1), y - 14 - step % 2 * 8, 1.25)
            for step in range(lobes - 1)
        )
    tower("snow/spruce", 400, 780, 350, drawing)


def log_wall(left: int, top: int, width: int, height: int) -> str:
    courses = range(top + 8, top + height, 13)
    return join(
        box(left, top, width, height, LOGS),
        line((f"M{left} {y + 6}h{width}" for y in courses), WOOD, 2, 0.55),
        (dot(x, y, 6.5, "#d89a60") + dot(x, y, 3, "#a8603c") for y in courses for x in (left, left + width)),
    )


def door(x: int, top: int, height: int) -> str:
    return join(
        box(x - 19, top, 38, height, LACQUER),
        shape(f"M{x} {top + 12}l11 11l-11 11l-11 -11Z", GOLD),
        box(x - 29, top, 7, height - 12, "#f0483a"),
        box(x + 22, top, 7, height - 12, "#f0483a"),
    )


def buildings() -> None:
    corn = join(oval(x, y, 4, 8, TRIM) for y in range(126, 170, 11) for x in (58, 65))
    picture(
        "snow/cabin",
        300,
        220,
        box(200, 18, 26, 50, "#6a4a68"),
        drift(194, 232, 22, 16, 2),
        log_wall(44, 104, 212, 100),
        corn,
        (dot(x, 152, 52, WARMTH) + window(x, 134, 38, 36, WOOD) for x in (98, 218)),
        door(158, 134, 68),
        box(26, 104, 248, 12, WOOD),
        icicles(34, 268, 110),
        drift(12, 288, 106, 62, 7),
        put(LIT_LAMP, 26, 112, 1.1),
        put(LIT_LAMP, 274, 112, 1.1),
        drift(14, 120, 212, 20, 2),
        drift(190, 288, 212, 18, 2),
    )
    quilt = "M120 10C150 10 190 70 228 104C246 124 226 142 206 130C186 130 150 84 120 62C90 84 54 130 34 130C14 142 -6 124 12 104C50 70 90 10 120 10Z"
    picture(
        "snow/chalet",
        240,
        230,
        shape("M44 130L120 52L196 130Z", LOGS),
        log_wall(46, 124, 148, 92),
        line("M30 134L120 62L210 134", WOOD, 12),
        shape(quilt, SNOW),
        dot(120, 106, 36, WARMTH),
        dot(120, 106, 16, WOOD),
        dot(120, 106, 13, LAMPLIGHT),
        line("M107 106h26M120 93v26", WOOD, 2),
        dot(120, 168, 64, WARMTH),
        window(98, 148, 32, 38, WOOD),
        window(142, 148, 32, 38, WOOD),
        drift(72, 168, 192, 7, 3),
        put(LIT_LAMP, 28, 136, 1.1),
        put(LIT_LAMP, 212, 136, 1.1),
        drift(20, 220, 222, 16, 4),
    )
    storeys = ""
    for half, top, height in [(104, 312, 104), (80, 200, 84), (54, 98, 76)]:
        panes = (
            window(x, top + 26, 26, 34, "#7d1420") for x in range(-half + 28, half - 20, 52 if half != 104 else 152)
        )
        storeys += join(
            box(-half, top, 2 * half, height, LACQUER),
            box(-half, top, 2 * half, 18, WOOD, 0.5),
            panes,
            railing(-half - 6, half + 6, top + height - 2, TRIM) if half != 104 else "",
        )
    for half, y in [(150, 316), (124, 204), (98, 102)]:
        eaves = shape(
            f"M{-half} {y - 20}Q{8 - half} {y + 4} {30 - half} {y + 4}H{half - 30}Q{half - 8} {y + 4} {half} {y - 20}Z",
            "#1d5a7c",
            TRIM,
            3,
        )
        storeys += join(
            icicles(30 - half, half - 30, y),
            eaves,
            drift(6 - half, half - 6, y - 14, 24 if half > 100 else 48, 6),
            put(LIT_LAMP, 16 - half, y),
            put(LIT_LAMP, half - 16, y),
        )
    picture(
        "snow/drum_tower",
        320,
        430,
        line("M0 44V8", TRIM, 4),
        dot(0, 26, 9, GOLD),
        dot(0, 12, 5, GOLD),
        storeys,
        shape("M-30 416V372a30 30 0 0 1 60 0V416Z", LAMPLIGHT, "#7d1420", 5),
        line("M0 344V416", "#c8691a", 2),
        drift(-140, 140, 422, 14, 6),
        origin=(-160, 0),
        detail=0.85,
    )


def ornaments() -> None:
    picture("snow/fir", 170, 256, put(FIR, 85, 254))
    ball = radial("#ffffff", (0.7, "#f0f4ff"), "#bcc6f4")
    face = join(
        (dot(x, 58, 4, "#241c3c") + dot(x - 1.2, 56.6, 1.4, "#ffffff") for x in (54, 76)),
        oval(46, 68, 6, 4, "#ffa8b8"),
        oval(85, 68, 5, 4, "#ffa8b8"),
        shape("M63 62l20 5l-20 4Z", "#ff8a30"),
        line("M57 75q8 6 15 0", "#241c3c", 2),
    )
    picture(
        "snow/snowman",
        130,
        160,
        line("M30 108L8 88m8 8l-10 2M100 108l18 -24", WOOD, 4),
        line("M118 86V40", "#d89a60", 2),
        (dot(118, y, 6, "#ee3038") + dot(116, y - 2, 1.6, "#ffffff") for y in (44, 55, 66)),
        oval(65, 122, 42, 37, ball),
        oval(65, 62, 32, 29, ball),
        face,
        line("M40 86Q65 98 90 86M48 92l-4 26", "#e8302e", 11),
        shape("M35 46Q38 16 65 16T95 46Q65 36 35 46Z", LACQUER),
        line("M35 46Q65 36 95 46", TRIM, 6),
        dot(65, 12, 7, GOLD),
        dot(68, 112, 3.5, WOOD),
        dot(68, 128, 3.5, WOOD),
    )
    posts = (box(x - 6, 78, 12, 56, LOGS) + drift(x - 12, x + 12, 78, 12, 1) for x in (20, 64, 108, 196))
    picture(
        "snow/fence",
        216,
        140,
        line("M10 98H206M10 118H206", "#7a4640", 6),
        line("M12 94H204", "#f0f4ff", 4),
        posts,
        line("M152 134V12H118", WOOD, 7),
        line("M154 7H116", "#ffffff", 6),
        put(LIT_LAMP, 124, 12, 1.5),
        drift(2, 214, 133, 10, 5),
    )
    twigs = [
        [(120, 220), (108, 140), (60, 90), (34, 40)],
        [(124, 220), (130, 120), (112, 60), (128, 18)],
        [(128, 220), (150, 150), (196, 110), (214, 60)],
        [(118, 220), (80, 170), (24, 140)],
        [(132, 220), (180, 186), (226, 160)],
    ]
    berries = symbol(
        (dot(x, y, 7, "#ee3038") + dot(x - 2, y - 2, 2, "#ffb0a0") for x, y in [(-8, 2), (7, 3), (0, 13)]),
        drift(-17, 17, -4, 12, 2),
    )
    picture(
        "snow/berries",
        250,
        220,
        (line(smooth(twig), "#1c1c50", 6) for twig in twigs),
        (put(berries, x, y) for twig in twigs for x, y in twig[2:]),
        drift(40, 210, 222, 34, 3),
        detail=0.85,
    )


def make() -> None:
    sky()
    distance()
    ground()
    gate()
    great_spruce()
    buildings()
    ornaments()
