"""The egg, the hatchling inside it, and the chest at the end of a run."""

import random

from .dragon import FLAME, JADE
from .motifs import COIN, GOLD, GOLD_INK, INK, RED, TRIM
from .svg import across, box, dot, down, inside, join, line, oval, picture, put, shape, symbol

LACQUER = down("#f4503a", "#b01c2a")
INGOT = symbol(
    oval(0, -10, 15, 13, GOLD),
    shape("M-32 -16Q0 4 32 -16Q28 14 0 14T-32 -16Z", GOLD, GOLD_INK, 2),
    line("M-20 -2q6 8 14 9", "#fffbe0", 2.5),
)


def egg() -> None:
    outline = "M60 4C92 4 116 58 116 94C116 128 92 148 60 148S4 128 4 94C4 58 28 4 60 4Z"
    scales = line(
        (f"M{x - row % 2 * 12} {96 + row * 12}q12 20 24 0" for row in range(5) for x in range(0, 132, 24)),
        "#c8ffe8",
        2,
        0.7,
    )
    shell = join(
        inside(
            outline,
            box(0, 0, 120, 150, down("#fffef0", "#ffd870")),
            shape("M0 84Q60 104 120 84V150H0Z", down("#48d0b4", "#17807f")),
            scales,
            line("M0 84Q60 104 120 84", TRIM, 7),
            line("M60 66c-16 0 -16 -22 0 -22c12 0 12 14 2 14M44 62q-12 4 -14 -6M74 62q12 4 16 -6", "#f2951f", 3),
            box(0, 0, 120, 150, across("#ffffff00", (0.6, "#8c142000"), "#8c142044")),
        ),
        line(outline, GOLD_INK, 3),
        line("M24 58Q30 32 46 20", "#ffffff", 6),
    )
    crack = "M0 74L18 62L34 80L52 62L70 80L88 62L104 78L120 66"
    picture("egg/top", 120, 84, inside(crack + "V0H0Z", shell))
    picture("egg/bottom", 120, 92, inside(crack + "V152H0Z", shell), origin=(0, 60))
    picture("common/egg", 120, 152, shell, detail=0.9)
    half = symbol(
        put(JADE, 30, 62, 0.42, 170),
        put(FLAME, 30, 76, 0.38, 200),
        line("M18 34L28 8M24 20l12 -2", "#b9762c", 9),
        line("M18 34L28 8M24 20l12 -2", "#fff1c6", 5.5),
    )
    eye = symbol(
        oval(0, 0, 12, 14, "#fffdf6"),
        oval(0, 1, 9, 11, down("#200a0a", "#9a4a18")),
        dot(-3, -4, 4, "#ffffff"),
        dot(4, 5, 1.8, "#ffffff"),
    )
    picture(
        "egg/hatchling",
        150,
        140,
        put(half, 0, 0),
        put(half, 0, 0, -1),
        shape("M-26 138V90H26V138Z", RED, INK),
        oval(0, 126, 15, 22, "#ffe3a0"),
        shape("M-46 68Q-46 26 0 26T46 68Q46 104 0 104T-46 68Z", RED, INK, 3),
        shape("M-10 32Q-8 16 2 10Q2 20 10 32Q0 40 -10 32Z", GOLD, GOLD_INK, 2),
        put(eye, -20, 60),
        put(eye, 20, 60),
        oval(0, 86, 25, 15, "#ffe3a0"),
        dot(-7, 79, 2, INK),
        dot(7, 79, 2, INK),
        shape("M-12 86Q0 90 12 86Q8 99 0 99T-12 86Z", "#8c1420"),
        oval(0, 95, 5, 3, "#ff7f8c"),
        oval(-34, 80, 7, 5, "#ff9d86"),
        oval(34, 80, 7, 5, "#ff9d86"),
        origin=(-75, 0),
    )


def chest() -> None:
    def straps(top: int, height: int) -> str:
        return join(
            box(x, top, 26, height, GOLD)
            + join(dot(x + 13, y, 3.5, GOLD_INK) for y in range(top + 20, top + height - 10, 30))
            for x in (48, 246)
        )

    curl = symbol(line("M-24 10q-12 -12 2 -18q4 -16 20 -10q16 -4 16 12q14 2 10 14ZM-6 2q-6 -10 4 -10", TRIM, 2.5, 0.8))
    body = "M14 6H306L296 136Q294 146 282 146H38Q26 146 24 136Z"
    picture(
        "chest/box",
        320,
        164,
        box(36, 140, 50, 22, GOLD_INK, corner=8),
        box(234, 140, 50, 22, GOLD_INK, corner=8),
        inside(
            body,
            box(0, 0, 320, 150, LACQUER),
            straps(6, 140),
            box(0, 128, 320, 20, GOLD),
            box(0, 20, 320, 10, INK, 0.35),
        ),
        line(body, INK, 4),
        put(curl, 110, 96),
        put(curl, 210, 96, -1),
        box(6, 2, 308, 22, GOLD_INK, corner=8),
        box(8, 3, 304, 17, GOLD, corner=7),
        put(COIN, 160, 44, 2),
        line("M160 80v10", TRIM, 4),
        shape("M154 88h12l5 32h-22Z", "#2db3a2"),
    )
    dome = "M12 108C8 40 40 6 90 6H230C280 6 312 40 308 108Z"
    picture(
        "chest/lid",
        320,
        114,
        inside(
            dome, box(0, 0, 320, 110, down("#ff7a50", "#d0282c")), straps(0, 110), line("M92 24H228", "#ffd0b0", 8, 0.6)
        ),
        line(dome, INK, 4),
        put(INGOT, 160, 62, 1.1),
        box(4, 92, 312, 21, GOLD_INK, corner=8),
        box(6, 93, 308, 16, GOLD, corner=7),
    )
    chance = random.Random(2)
    coins = (
        put(COIN, x + chance.uniform(-5, 5), 128 + row * 17 + (x - 160) ** 2 / 340, 0.95, chance.uniform(0, 90), 0.75)
        for row in range(4)
        for x in range(44 + row % 2 * 12, 284, 25)
    )
    picture(
        "chest/treasure",
        320,
        190,
        shape("M22 186L6 50Q6 8 60 8H260Q314 8 314 50L298 186Z", GOLD, GOLD_INK, 4),
        shape("M38 186L24 54Q24 26 64 26H256Q296 26 296 54L282 186Z", down("#7d1420", "#f06a30")),
        shape("M26 190Q160 70 294 190Z", "#e89420"),
        coins,
        put(INGOT, 96, 134, 1.1, -16),
        put(INGOT, 226, 136, 1.1, 14),
        put(INGOT, 160, 110, 1.6),
        dot(126, 164, 11, down("#8fe8cc", "#17807f")),
        dot(204, 170, 10, down("#ffffff", "#f8a8c0")),
    )
    rollers = (
        box(x, 6, 26, 198, across("#8c1420", "#f4503a", "#b01c2a"), corner=6)
        + box(x - 3, 0, 32, 16, GOLD, corner=7)
        + box(x - 3, 194, 32, 16, GOLD, corner=7)
        for x in (4, 410)
    )
    picture(
        "chest/scroll",
        440,
        210,
        box(20, 20, 400, 170, LACQUER),
        box(20, 30, 400, 150, down("#fffaf0", "#ffe6b8")),
        line("M44 39H396V171H44Z", "#f2b040", 2),
        rollers,
        detail=0.9,
    )


def make() -> None:
    egg()
    chest()
