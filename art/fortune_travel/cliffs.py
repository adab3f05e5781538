"""Banded red rock and dunes, at sunset."""

import math
import random
from collections.abc import Sequence

from .motifs import GOLD, LACQUER, LAMP, LAMPLIGHT, TRIM, railing, roof, tower, window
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

SANDSTONE = ["#f08a4c", "#ffc07a", "#d9603e", "#f7a05c", "#ffe0a8", "#c44c40", "#ee7c48"]
RAINBOW = ["#d8505c", "#ffd9a0", "#f08858", "#58a8a4", "#ffc060", "#b04470", "#ffe8c8", "#e86c54"]
SHADE = "#5a1c58"
TILES, SEAMS = down("#38b4b0", "#146878"), "#0c4858"
SHRUB = symbol(
    shape("M-30 0Q-38 -18 -18 -19Q-14 -36 4 -30Q24 -34 24 -16Q40 -14 32 0Z", down("#6cc0a0", "#22707c")),
    line("M-8 -24q8 -5 14 0", "#d8f0a8", 2.5, 0.7),
)


def strata(colours: Sequence[str], left: int, right: int, bottom: int, tilt: float, thickness: float, seed: int) -> str:
    """Wavy beds of rock, to show inside an outline."""
    chance, beds, y, count = random.Random(seed), "", -abs(tilt) * (right - left) - 20, 0
    while y < bottom + abs(tilt) * (right - left):
        top = [(x, y + tilt * (x - left) + 7 * math.sin(x / 48 + y / 90)) for x in range(left - 40, right + 80, 40)]
        beds += shape(f"{smooth(top)}v200L{left - 40} {top[0][1] + 200}Z", colours[count % len(colours)])
        y, count = y + thickness * chance.uniform(0.4, 1.5), count + 1
    return beds


def sky() -> None:
    strip(
        "skies/cliffs_sky",
        "#33246e",
        (0.18, "#7a3c92"),
        (0.36, "#e0608a"),
        (0.52, "#ff9e6c"),
        (0.66, "#ffdc8c"),
        "#ffdc8c",
    )
    picture(
        "skies/cliffs_sun",
        300,
        300,
        dot(150, 150, 150, radial("#fff0b0ee", (0.5, "#ffc88066"), "#ff9a7000")),
        dot(150, 150, 98, "#ffe8a8", 0.16),
        dot(150, 150, 82, "#ffe8a8", 0.24),
        dot(150, 150, 68, down("#fffbe0", "#ffe07c")),
        detail=0.8,
    )
    goose = symbol(shape("M-20 -8Q-8 -10 0 0Q6 -14 20 -14Q8 -8 3 5L12 6L-6 8Q-6 -4 -20 -8Z", "#50205c"))
    picture(
        "cliffs/geese",
        200,
        100,
        (put(goose, 176 - abs(step) * 44, 52 + step * 12, 0.9 - abs(step) * 0.1) for step in range(-3, 4)),
        detail=0.7,
    )
    envelope = "M60 4C132 4 128 76 78 120H42C-8 76 -12 4 60 4Z"
    for name, colours in {"teal": ("#22a8b0", "#fff0d0"), "gold": ("#f0483a", "#ffd060")}.items():
        gores = (oval(60, 56, half, 78, colours[index % 2]) for index, half in enumerate((60, 44, 28, 10)))
        picture(
            f"cliffs/balloon_{name}",
            120,
            156,
            line("M44 118l8 20M76 118l-8 20", "#50205c", 1.5),
            inside(envelope, gores, box(0, 0, 120, 124, across(SHADE + "66", SHADE + "00", "#ffffff33"))),
            dot(60, 126, 6, LAMPLIGHT),
            box(41, 116, 38, 6, "#50205c", corner=3),
            box(49, 136, 22, 16, "#8a4438", corner=4),
            detail=0.85,
        )


def distance() -> None:
    mesas = "M0 240L30 170L44 110H70L76 96H132L142 150L176 176L196 120L200 40L212 30H240L248 60H262L268 140L300 184L330 150L340 84L352 76H440L448 100H470L482 168L540 240Z"
    picture(
        "cliffs/mesas",
        540,
        240,
        inside(
            mesas,
            box(0, 30, 540, 210, down("#b4548c", "#e8848c", "#ffc08c")),
            line("M0 118H540M0 134H540M0 70H540", "#ffd0a8", 4, 0.2),
            shape(
                "M196 20H218L212 140L190 240H150ZM330 70H372L362 170L340 240H280ZM30 100H82L74 180L50 240H0Z",
                down("#70307840", "#70307800"),
            ),
        ),
        detail=0.7,
    )
    hills = {
        "a": (
            "M0 320C50 250 110 90 170 26Q190 6 210 28C250 76 270 130 306 140Q330 100 356 104C400 130 440 260 480 320Z",
            "M190 14C170 90 210 140 176 200S190 280 150 320H0V0ZM350 102C336 160 366 200 330 320H270Q310 220 306 140Z",
            0.42,
        ),
        "b": (
            "M0 320C40 260 80 160 122 128Q140 116 160 138L186 160C220 110 256 60 290 50Q310 46 326 70C380 150 420 250 480 320Z",
            "M300 46C280 120 320 170 280 230S290 290 260 320H170L186 160V40ZM134 120C120 190 150 230 110 320H0V120Z",
            -0.36,
        ),
    }
    for name, (outline, shadow, tilt) in hills.items():
        picture(
            f"cliffs/hill_{name}",
            480,
            320,
            inside(
                outline,
                strata(RAINBOW, 0, 480, 320, tilt, 17, 3),
                shape(shadow, SHADE, opacity=0.28),
                box(0, 0, 480, 320, down("#ff8c8c11", (0.55, "#ff988c33"), "#ffb080")),
            ),
            detail=0.8,
        )


def ground() -> None:
    def dune(top: str, fill: str, crest: str) -> str:
        return shape(top + "V300H-50Z", fill) + line(top, crest, 3)

    chance = random.Random(8)
    ripples = join(f"M{chance.uniform(10, 660):.0f} {chance.uniform(116, 160):.0f}q16 -6 32 0t32 0" for _ in range(12))
    glints = join(
        f"M{chance.uniform(20, 670):.0f} {chance.uniform(192, 226):.0f}h{chance.uniform(14, 60):.0f}" for _ in range(14)
    )
    rock = symbol(shape("M-24 4L-16 -14L4 -20L20 -8L26 4Z", "#b4484c"), shape("M-16 -14L4 -20L20 -8L0 -8Z", "#ffb070"))
    picture(
        "cliffs/ground",
        750,
        300,
        dune(wave(750, 46, (18, 2, 1), (8, 3, 0)), down("#ee8450", (0.4, "#b4485c"), "#b4485c"), "#ffd090"),
        dune(wave(750, 98, (6, 1, 2), (4, 3, 0)), down("#ffd488", (0.45, "#f4944e"), "#f4944e"), "#fff0c0"),
        line(ripples, "#d86c44", 2, 0.5),
        dune(
            wave(750, 182, (9, 1, 0), (5, 3, 1)),
            down("#146c8c", (0.25, "#28b4b8"), (0.55, "#9ce4c8"), "#9ce4c8"),
            "#b8543f",
        ),
        line(glints, "#fff0c0", 2.5, 0.75),
        put(rock, 210, 186),
        put(rock, 246, 190, 0.6),
        put(SHRUB, 470, 174, 0.8),
        put(rock, 620, 180, -0.8),
        dune(wave(750, 248, (11, 2, 4), (6, 3, 2)), down("#a03c5c", "#4c1c54"), "#f08c64"),
        detail=0.9,
    )


def arch() -> None:
    outline = "M4 680L34 590Q26 540 50 500Q36 450 62 410Q48 360 70 320Q52 270 66 230Q44 200 60 170Q70 130 130 126Q170 92 250 100Q330 76 410 96Q490 92 512 130Q540 160 516 200Q528 240 496 280Q500 330 476 370Q484 420 470 460Q494 510 490 560Q530 610 556 680H372Q404 610 398 550Q414 490 404 440Q416 370 396 320Q374 236 300 220Q216 212 184 290Q158 350 172 420Q158 480 174 540Q168 610 204 680Z"
    faces = inside(
        outline,
        strata(SANDSTONE, 0, 560, 680, -0.1, 26, 5),
        shape("M350 240Q290 170 200 204Q130 260 132 360Q116 450 134 540Q124 620 146 680H260V300Z", SHADE, opacity=0.5),
        shape(
            "M120 120Q80 200 98 260Q80 360 92 420Q60 560 50 680H0V120ZM350 236Q420 270 432 380Q426 560 416 680H360Z",
            SHADE,
            opacity=0.24,
        ),
        line(
            "M130 128Q170 94 250 102Q330 78 410 98Q490 94 512 132Q540 160 516 200Q528 240 496 280Q500 330 476 370Q484 420 470 460Q494 510 490 560Q530 610 556 680",
            "#fff0b8",
            16,
            0.6,
        ),
        line("M250 118l-8 34l10 26M430 130l10 40l-8 30M452 330l-6 50M104 450l6 44M456 540l8 46", SHADE, 2.5, 0.3),
        box(0, 400, 560, 280, down(SHADE + "00", SHADE + "55")),
    )
    cairn = join(oval(400, 84, 34, 15, "#d9603e"), oval(404, 62, 24, 12, "#ffc07a"), oval(399, 45, 14, 9, "#ee7c48"))
    flags = (
        shape(
            f"M{176 + step * 24} {28 + step * 1.4 + 5 * step * (9 - step) / 4.5}l18 2l-8 20Z",
            ["#28b4b8", "#fff0d0", "#f0483a", TRIM][step % 4],
        )
        for step in range(9)
    )
    drawing = join(
        line("M170 116V24", "#50205c", 5),
        line("M170 26Q284 78 398 40", "#50205c", 1.5),
        flags,
        cairn,
        put(SHRUB, 124, 132),
        put(SHRUB, 470, 110, 0.8, 14),
        faces,
    )
    picture("cliffs/arch_back", 300, 680, drawing, detail=0.9)
    picture("cliffs/arch_front", 280, 680, drawing, origin=(280, 0), detail=0.9)


def pillar() -> None:
    outline = "M-160 780Q-120 700 -116 640Q-92 600 -100 550Q-74 510 -84 460Q-62 420 -72 370Q-50 330 -60 290Q-52 250 -84 220Q-122 196 -112 168Q-110 144 -70 142H76Q118 146 116 174Q120 200 84 224Q58 256 68 300Q58 340 80 380Q72 430 94 470Q86 520 110 560Q104 620 126 660Q132 720 162 780Z"
    rock = inside(
        outline,
        strata(SANDSTONE, -170, 170, 780, 0.08, 24, 9),
        shape(
            "M-50 140Q-60 200 -20 240Q-10 330 -30 400Q-20 500 -46 580Q-40 700 -70 780H-170V140Z", SHADE, opacity=0.34
        ),
        shape("M-120 196Q0 236 120 196V250Q0 270 -120 240Z", SHADE, opacity=0.25),
        shape("M90 140Q96 200 50 240Q40 340 58 400Q60 520 86 590Q90 700 126 780H170V140Z", "#fff0b8", opacity=0.45),
        line("M10 300l8 40l-6 30M24 480l-8 50M-4 620l10 50", SHADE, 2.5, 0.3),
        box(-170, 500, 340, 280, down(SHADE + "00", SHADE + "55")),
    )
    pavilion = join(
        (box(x - 4, 72, 8, 70, LACQUER) for x in (-44, -16, 16, 44)),
        railing(-50, 50, 138, TRIM),
        put(LAMP, 0, 78, 1.1),
        roof(-78, 78, 80, 44, TILES, SEAMS),
        line("M0 36V10", TRIM, 4),
        dot(0, 22, 7, GOLD),
    )
    tower(
        "cliffs/pillar",
        330,
        780,
        350,
        join(
            pavilion,
            put(SHRUB, -82, 148, 0.8),
            put(SHRUB, 86, 150, 0.6),
            rock,
            put(SHRUB, 92, 476, 0.7, 20),
            put(SHRUB, -98, 556, 0.8, -16),
        ),
    )


def buildings() -> None:
    crag = "M-160 440L-146 300Q-156 240 -128 190Q-128 110 -80 84Q0 50 84 88Q132 120 130 200Q156 250 146 310L160 440Z"
    storeys = ""
    for level in range(5):
        half, top = 96 - level * 14, 352 - level * 68
        panes = (window(x * half * 0.56, top + 16, 19, 24, "#7d1420") for x in (-1, 0, 1))
        storeys += join(box(-half, top, 2 * half, 78 if level == 0 else 48, LACQUER), panes)
    for level in range(5):
        half, top = 130 - level * 14, 356 - level * 68
        storeys += join(
            roof(-half, half, top, 24 if level < 4 else 44, TILES, SEAMS),
            put(LAMP, 12 - half, top - 4, 0.8),
            put(LAMP, half - 12, top - 4, 0.8),
        )
    picture(
        "cliffs/temple",
        324,
        440,
        inside(
            crag,
            strata(SANDSTONE, -160, 160, 440, 0.05, 24, 2),
            box(-160, 50, 320, 390, across(SHADE + "66", SHADE + "11")),
        ),
        storeys,
        line("M0 40V8", TRIM, 4),
        dot(0, 24, 8, GOLD),
        shape("M-22 428V388a22 22 0 0 1 44 0V428Z", LAMPLIGHT, "#7d1420", 4),
        box(-116, 426, 232, 14, "#ffe0a8"),
        origin=(-162, 0),
        detail=0.8,
    )
    earth = across("#8c3c54", (0.45, "#c8644c"), "#e88c54")
    merlons = join(box(x, 132, 16, 16, "#b8544c") for x in range(14, 290, 26))
    picture(
        "cliffs/fort",
        304,
        250,
        box(96, 66, 112, 66, LACQUER),
        (window(x, 84, 20, 24, "#7d1420") for x in (120, 152, 184)),
        roof(62, 242, 70, 46, TILES, SEAMS),
        merlons,
        shape("M2 250L14 144H290L302 250Z", earth),
        line("M14 152H290M10 186h90M204 186h90M8 218h100M196 218h100", "#ffd090", 2, 0.45),
        shape("M120 250V204a32 32 0 0 1 64 0V250Z", down("#50205c", "#a03c5c"), "#ffe8c0", 6),
        line("M30 134V60M274 134V60", "#50205c", 3),
        shape("M30 62l36 12l-36 14ZM274 62l28 12l-28 14Z", "#28b4b8"),
        put(LAMP, 98, 166, 1.2),
        put(LAMP, 206, 166, 1.2),
        detail=0.9,
    )
    felt = across("#d8a8a8", (0.45, "#fff4dc"), "#fffaf0")
    picture(
        "cliffs/yurt",
        190,
        130,
        box(14, 66, 162, 62, felt, corner=6),
        shape("M6 72Q50 30 82 18H108Q140 30 184 72Q95 82 6 72Z", felt),
        box(80, 10, 30, 10, "#f0483a", corner=5),
        line("M8 72Q95 82 182 72", "#22a8b0", 9),
        line("M86 22L52 66M104 22l34 44M95 22V68", "#f0483a", 2.5),
        line("M16 112" + "l8 -8l8 8" * 10, "#f0483a", 2.5),
        box(76, 86, 38, 42, LACQUER),
        box(85, 93, 20, 35, LAMPLIGHT),
        detail=0.9,
    )


def life() -> None:
    chance = random.Random(6)
    crown = [(56, 130, 46), (186, 124, 46), (84, 78, 50), (160, 70, 50), (120, 46, 42), (122, 112, 48)]
    leaves = (
        oval(
            round(x + chance.uniform(-0.8, 0.8) * size),
            round(y + chance.uniform(-0.7, 0.5) * size),
            5,
            3.5,
            chance.choice(["#fff4a8", "#ffe070", "#f08a28"]),
        )
        for x, y, size in crown
        for _ in range(11)
    )
    picture(
        "cliffs/poplar",
        244,
        270,
        (oval(x, y, size, size * 0.8, down("#ffe468", "#ffb42c", "#e8782c")) for x, y, size in crown),
        shape(
            "M92 270Q118 240 108 204Q100 170 118 130H128Q120 176 134 200Q140 244 160 270Z", across("#50205c", "#94483c")
        ),
        line("M114 190Q84 170 66 138M126 184Q164 166 180 130M122 134L96 92M124 140Q150 112 156 84", "#642c4c", 6),
        leaves,
        detail=0.85,
    )
    hide = down("#c8783c", "#94482c")
    camel = "M22 84Q20 58 38 50Q48 22 64 48Q72 56 80 48Q94 22 106 56Q118 76 126 56Q122 22 142 18Q156 16 162 28Q178 30 174 42Q168 50 150 48Q154 96 108 102Q66 112 34 102Q22 98 22 84Z"
    picture(
        "cliffs/camel",
        180,
        156,
        line("M46 98l8 26l-4 26M92 100l-6 26l6 24", "#642c34", 9),
        line("M34 96l-8 26l-2 28M104 96l10 26l4 28", "#94482c", 10),
        line("M22 76q-12 8 -10 26", "#642c34", 4),
        shape(camel, hide),
        shape("M134 22l-4 -13l12 8Z", "#94482c"),
        shape("M52 48Q72 62 92 46L96 90H48Z", "#22a8b0", TRIM, 3),
        shape("M72 64l10 11l-10 11l-10 -11Z", "#f0483a"),
        line("M52 92v7m10 -7v7m10 -7v7m10 -7v7m10 -7v7", "#f0483a", 3),
        dot(150, 30, 4.5, "#2c1430"),
        dot(148.6, 28.4, 1.6, "#ffffff"),
        oval(147, 40, 5, 3, "#ff8c78"),
        line("M160 42q6 3 11 -1", "#642c4c", 1.6),
        line("M126 60q12 10 24 4", "#f0483a", 4),
        dot(140, 73, 5.5, GOLD),
        detail=0.85,
    )
    blade = symbol(
        shape("M-9 0Q-16 -70 0 -130Q16 -70 9 0Z", down("#2c8c90", "#301850")),
        line("M2 -10Q8 -70 0 -126", "#ffb080", 1.5, 0.6),
    )
    plume = symbol(
        line("M0 0Q-4 -90 6 -150", "#40184c", 3),
        shape("M3 -120Q-14 -170 22 -212Q26 -160 3 -120Z", down("#ffe8c0", "#f08c78")),
    )
    picture(
        "cliffs/agave",
        250,
        220,
        (put(plume, 124, 220, size, turn) for size, turn in [(1, -4), (0.86, -26), (0.9, 16)]),
        (put(blade, 125, 222, 1.05 - abs(turn) / 400, turn) for turn in (-68, 68, -46, 46, -22, 22, 0)),
        detail=0.8,
    )


def make() -> None:
    sky()
    distance()
    ground()
    arch()
    pillar()
    buildings()
    life()
