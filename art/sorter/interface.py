"""Panels, buttons and particles."""

from .drawing import (
    CREAM,
    GAME,
    INK,
    ORANGE,
    RED,
    SILVER,
    WHITE,
    YELLOW,
    box,
    centred,
    dot,
    line,
    path,
    placed,
    solid,
    star_outline,
)

PICTURES = {
    "panel": centred(96, 96, box(-45, -41, 90, 86, 30, INK, 5), box(-45, -45, 90, 84, 30, CREAM, 5)),
    "button": centred(
        280,
        100,
        box(-136, -40, 272, 86, 43, "#d9691e", 6),
        box(-136, -46, 272, 80, 40, ORANGE, 6),
        line("M-116-12Q-110-30-88-31H-70", "#ffd9a0", 7),
    ),
    "pill": centred(44, 44, dot(0, 0, 21, WHITE)),
    "disc": centred(400, 400, dot(0, 0, 198, WHITE)),
    "halo": centred(
        190,
        190,
        path(star_outline(14, 88, 72), YELLOW),
        line(star_outline(14, 88, 72), WHITE, 7),
        dot(0, 0, 62, "#fff3b8"),
    ),
    "star": centred(
        96,
        96,
        placed(
            solid(
                star_outline(5, 44, 25),
                YELLOW,
                path("M0-50L0 0-50 60H60V-50Z", "#ffc02e"),
                line("M-22-10L-12-12-6-22", WHITE, 5),
            ),
            y=3,
        ),
    ),
    "empty_star": centred(96, 96, placed(path(star_outline(5, 44, 25), SILVER, 5), y=3)),
    "spark": centred(40, 40, path(star_outline(5, 18, 9), WHITE)),
    "confetti": centred(24, 24, box(-10, -6, 20, 12, 3, WHITE)),
    "clock": centred(
        72,
        76,
        box(-9, -35, 18, 12, 4, RED, 4),
        dot(0, 4, 29, RED, 5),
        dot(0, 4, 20, WHITE),
        line("M0-9V4L9 10", INK, 5),
    ),
    "cloud": centred(
        240, 110, path("M-84 48C-124 48-122-8-80-6C-78-52-14-66 6-26C30-46 68-30 68 0C122-10 128 48 86 48Z", WHITE)
    ),
}


def make() -> None:
    for name, picture in PICTURES.items():
        picture.save(f"{GAME}/interface/{name}")
