"""Lights, mist and the head-up display, for every theme."""

from .motifs import COIN, GOLD, GOLD_INK
from .svg import box, dot, down, line, picture, put, radial, shape, strip, symbol


def make() -> None:
    strip("common/mist", "#ffffff00", (0.6, "#ffffffdd"), "#ffffff")
    picture("common/glow", 96, 96, dot(48, 48, 48, radial("#ffffff", (0.4, "#ffffff80"), "#ffffff00")))
    ray = symbol(shape("M0 0L-9 -78H9Z", down("#ffffff00", "#ffffff")))
    picture("common/rays", 160, 160, (put(ray, 80, 80, turn=turn) for turn in range(0, 360, 30)), detail=0.85)
    picture("common/spark", 32, 32, shape("M16 0Q18 14 32 16Q18 18 16 32Q14 18 0 16Q14 14 16 0Z", "#ffffff"))
    picture(
        "common/petal", 20, 20, shape("M10 19C0 12 2 2 7 1L10 4L13 1C18 2 20 12 10 19Z", down("#ffe3e8", "#ff8fa8"))
    )
    picture("common/coin", 36, 36, put(COIN, 18, 18))
    picture(
        "common/haze",
        420,
        70,
        shape(
            "M70 4H250a11 11 0 0 1 0 22H230a9 9 0 0 0 0 18H404a11 11 0 0 1 0 22H130a11 11 0 0 1 0 -22H150a9 9 0 0 0 0 -18H14a11 11 0 0 1 0 -22Z",
            down("#fffaf0dd", "#fff0dc88"),
        ),
        detail=0.7,
    )
    picture(
        "common/plaque",
        200,
        68,
        box(0.5, 0.5, 199, 67, GOLD, corner=33.5),
        box(5.5, 5.5, 189, 57, down("#e23a30", "#a51827"), corner=28.5),
        line("M34 10H166a24 24 0 0 1 0 48H34a24 24 0 0 1 0 -48Z", "#ffcf55", 1, 0.45),
    )
    rim = dot(32, 32, 31, GOLD_INK) + dot(32, 32, 29, GOLD)
    picture("common/clock", 64, 64, rim, dot(32, 32, 22, "#fff8e6"), line("M32 18V32L42 38", "#a51827", 4.5))
    picture(
        "common/home",
        64,
        64,
        rim,
        dot(32, 32, 25, down("#e23a30", "#a51827")),
        shape(
            "M32 16Q25 27 15 29Q17 33 22 33V45H29V37H35V45H42V33Q47 33 49 29Q39 27 32 16Z", "#fff1c6", "#fff1c6", 1.5
        ),
    )
