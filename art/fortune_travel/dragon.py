"""The pictures of the dragon's skeleton."""

import math

from kit.svg import Point, through

from .motifs import GOLD, GOLD_INK, INK, RED
from .svg import across, dot, down, inside, line, oval, picture, put, shape, symbol

LENGTH = 960
IVORY, IVORY_INK = "#fffdf2", "#b98a6a"


def _lock(fill: str, ink: str) -> str:
    return symbol(
        shape(
            "M0 -15C-26 -30 -48 -8 -68 -12C-82 -15 -90 -22 -98 -30C-96 -2 -76 14 -52 16C-32 18 -16 22 0 15Z",
            fill,
            ink,
            2.2,
        ),
        line("M-14 -2C-36 -6 -54 8 -78 -4", "#fffbe0", 2, 0.6),
    )


FLAME = _lock(across("#fff0a0", "#ffc23a", "#ff7f26"), GOLD_INK)
JADE = _lock(across("#8fe8cc", "#2db3a2", "#17807f"), "#12666a")


def girth(x: float) -> float:
    """Half of the body's width, from the tail at 0."""
    along = min(x / LENGTH, 1)
    return 2 + 34 * math.pow(math.sin(min(along / 0.55, 1) * math.pi / 2), 0.62) - 5 * max(0, (along - 0.75) / 0.25)


def edge(side: float) -> list[Point]:
    """The back is at -1 and the belly at 1."""
    return [(x, 70 + side * girth(x)) for x in range(0, LENGTH + 1, 40)]


def band(upper: float, lower: float) -> str:
    return through(edge(upper) + edge(lower)[::-1]) + "Z"


def body() -> None:
    fin = symbol(
        shape("M17 4C16 -14 0 -27 -25 -30C-15 -20 -13 -10 -17 4Z", GOLD, GOLD_INK, 2),
        line("M3 0Q0 -13 -12 -22", "#fff6c4", 2, 0.8),
    )
    scale = symbol(shape("M10 -9H0C-16 -9 -16 9 0 9H10Z", across("#fb5a3c", "#cf1f2b"), "#ffb05a", 1.3))
    row = symbol((put(scale, 0, y) for y in (-27, -9, 9)), (put(scale, 10, y) for y in (-36, -18, 0, 18)))
    fins, x = "", 22.0
    while x < 950:
        size = 0.4 + girth(x) / 55
        fins += put(fin, x, 73 - girth(x), size)
        x += 31 * size
    scales, x = "", 0.0
    while x < 975:
        size = 0.35 + girth(x) / 55
        scales += put(row, x, 70, size, tall=girth(x) / 36)
        x += 20 * size
    plates = (
        f"M{x} {70 + 0.4 * girth(x):.0f}q-4 {0.3 * girth(x):.0f} 0 {0.6 * girth(x):.0f}" for x in range(10, LENGTH, 17)
    )
    skin = inside(
        band(-1, 1),
        scales,
        shape(band(-1, -0.55), "#ffb070", opacity=0.28),
        shape(band(0.12, 0.4), "#7d0f24", opacity=0.25),
        shape(band(0.4, 1), "#ffe3a0"),
        shape(band(0.78, 1), "#f5b552"),
        line(plates, "#dc8c2c", 2),
        line(through(edge(0.4)), "#ffc53d", 3.5),
    )
    picture(
        "dragon/body",
        LENGTH,
        112,
        fins,
        shape(band(-1, 1), "#d9242c"),
        skin,
        line(through(edge(-1)), INK, 2.5),
        line(through(edge(1)), "#a8481c", 2.5),
    )


def head() -> None:
    tines = "M0 0C-6 -22 -24 -42 -70 -56M-16 -28Q-10 -44 -16 -60M-42 -46Q-44 -58 -52 -70"
    antler = symbol(line(tines, "#b9762c", 13), line(tines, "#fff1c6", 8.5))
    eye = [
        shape("M108 104C108 84 140 80 148 102C152 120 116 126 108 104Z", "#fffdf6", INK),
        oval(133, 103, 11.5, 13, down("#3a1410", "#9a4a18")),
        oval(134, 103, 6.5, 8, "#200a0a"),
        dot(129, 97, 4.2, "#ffffff"),
        dot(138, 109, 2, "#ffffff"),
        line("M104 102C110 82 140 78 150 102", "#5a0c16", 4),
        shape(
            "M156 90C156 70 138 62 120 66Q108 66 100 56Q100 66 104 71Q94 72 86 68C92 84 108 84 120 80C134 77 146 80 156 90Z",
            GOLD,
            GOLD_INK,
            2,
        ),
    ]
    muzzle = [
        shape(
            "M236 118C232 130 226 133 220 134C196 140 170 138 146 139C134 140 128 144 122 152Q112 140 120 130C140 120 176 134 204 125Q224 122 236 118Z",
            "#ffe3a0",
            GOLD_INK,
            2,
        ),
        line("M114 126q-8 8 -3 19", INK, 2.5),
        line("M166 106q6 4 5 11M177 106q6 4 5 10", "#ffb05a", 2.5),
        oval(211, 92, 10, 4, "#ffc0a0", 0.7),
        line("M224 108c2 -10 -14 -12 -14 -2q1 5 7 4", INK, 3.5),
    ]
    ear = [
        shape("M80 112C72 94 50 86 26 90C34 112 54 126 76 124", RED, INK),
        shape("M70 114Q60 100 42 98Q52 114 70 114Z", "#ffcf9a"),
    ]
    cheek = [oval(92, 141, 14, 9, "#ff9d86", 0.75), line("M62 140q-5 7 2 12M72 150q-4 7 3 11", "#ffb05a", 2)]
    teeth = shape(
        "M204 132l6 19l9 -20ZM186 135l5 10l6 -10ZM170 137l5 10l6 -11ZM154 137l5 10l6 -10Z", IVORY, IVORY_INK, 1.5
    )
    picture(
        "dragon/head",
        250,
        190,
        put(antler, 128, 88, 0.92, 10),
        put(antler, 102, 92, 1.08, -4),
        teeth,
        shape(
            "M48 128C46 92 76 70 112 70C136 68 152 78 160 94C170 104 184 102 192 94C200 80 226 80 234 96C244 110 240 130 224 134C196 140 170 138 146 139C134 140 126 146 122 154C114 172 90 176 72 168C56 160 49 146 48 128Z",
            RED,
            INK,
            3,
        ),
        muzzle,
        cheek,
        eye,
        ear,
    )
    beard = [put(FLAME, 104, 66, 0.56, -48), put(FLAME, 82, 70, 0.5, -36), put(FLAME, 60, 70, 0.45, -24)]
    picture(
        "dragon/jaw",
        140,
        110,
        shape("M14 48L30 12L66 20Q58 36 84 50Z", "#6e0f20"),
        beard,
        shape("M40 46Q70 32 92 41Q102 44 108 38Q106 52 84 52Z", "#ff7f8c", "#b92c48", 1.5),
        shape("M106 50l7 -14l6 14Z", IVORY, IVORY_INK, 1.5),
        shape("M8 42C40 46 70 52 118 47C130 48 128 64 114 68C84 78 40 78 12 66Z", RED, INK),
        line("M34 48Q76 56 120 51", "#ffe3a0", 5),
    )


def hair() -> None:
    mane = [(-58, 0.9), (46, 0.92), (-30, 1.2), (18, 1.25), (-8, 1.36)]
    picture("dragon/mane", 170, 200, (put(JADE, 140, 100, size, turn) for turn, size in mane))
    ruff = [(-78, 0.72), (58, 0.72), (-48, 0.86), (30, 0.92), (-22, 0.95), (4, 1)]
    picture("dragon/ruff", 130, 170, (put(FLAME, 105, 85, size, turn) for turn, size in ruff))
    picture(
        "dragon/tail",
        170,
        130,
        put(JADE, 160, 68, 1.15, 14),
        put(JADE, 160, 62, 1.2, -26),
        put(FLAME, 164, 65, 1, -32, 0.7),
        put(FLAME, 164, 65, 1.05, 14, 0.7),
        put(FLAME, 166, 65, 1.6, -6, 0.95),
    )
    whisker = "M176 12C150 8 144 44 112 52C84 58 70 36 44 42C20 48 6 70 22 80C34 86 44 72 34 66"
    picture("dragon/whisker", 184, 92, line(whisker, GOLD_INK, 5.5), line(whisker, "#ffe98f", 3))


def leg() -> None:
    picture(
        "dragon/leg",
        120,
        120,
        put(FLAME, 46, 58, 0.44, 4),
        put(FLAME, 48, 64, 0.38, -26),
        shape(
            "M90 82q18 -2 22 14q-10 -6 -22 -4ZM84 92q16 4 14 21q-7 -11 -19 -12ZM68 96q8 10 0 21q-1 -10 -9 -15Z",
            IVORY,
            IVORY_INK,
            1.6,
        ),
        shape(
            "M50 16C40 30 34 46 34 58C36 72 50 80 58 88C52 102 66 108 72 100C80 106 90 100 87 94C100 92 98 76 84 77C74 76 66 66 62 60C78 52 90 40 88 22C84 4 60 2 50 16Z",
            RED,
        ),
        line(
            "M46 22C38 34 34 46 34 58C36 72 50 80 58 88C52 102 66 108 72 100C80 106 90 100 87 94C100 92 98 76 84 77C74 76 66 66 62 60C78 52 90 40 88 22",
            INK,
            2.5,
        ),
        line("M54 28q3 9 11 4M68 24q3 9 11 4M50 42q3 9 11 4M64 38q3 9 11 4", "#ffb05a", 1.6),
    )


def make() -> None:
    body()
    head()
    hair()
    leg()
