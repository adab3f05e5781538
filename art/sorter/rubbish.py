"""Still pieces of rubbish. Each is centred, and stands on y = 58."""

from .drawing import (
    BLUE,
    BROWN,
    CREAM,
    DARK_BLUE,
    DARK_GREEN,
    DARK_RED,
    GAME,
    GOLD,
    GREEN,
    ICE,
    INK,
    LIME,
    ORANGE,
    PINK,
    RED,
    SAND,
    SILVER,
    STEEL,
    TAN,
    TEAL,
    UPDATE,
    WHITE,
    YELLOW,
    box,
    centred,
    dot,
    line,
    oval,
    path,
    placed,
    solid,
)

SHINE = "#ffffffb0"
BOLT = "M5-20L-12 4H-1L-5 21 12-4H1Z"

PARK = {
    "banana": [
        path("M-8-10C-30 0-30 34-44 48Q-8 50 4 10Q16 46 46 46C30 30 30 0 12-10Z", CREAM, 5),
        box(-5, -60, 15, 20, 4, BROWN, 5),
        solid(
            "M-7-44C-24-24-20 10-34 24Q-48 34-64 22Q-60 54-32 46Q-18 40-14 22Q-18 48 2 58Q22 46 18 22Q24 44 44 44Q62 42 64 18Q48 32 38 20C24 4 28-24 12-44Z",
            YELLOW,
            line("M16-34Q20 20 40 38", GOLD, 9),
            line("M-6-26Q-10-12-10 0", SHINE, 5),
            dot(4, 30, 3, BROWN),
            dot(-2, 40, 2, BROWN),
            dot(-40, 37, 2.5, BROWN),
        ),
    ],
    "bottle": [
        solid(
            "M-11-46C-12-36-29-32-29-14V0Q-22 8-29 16V48Q-29 58-18 58H18Q29 58 29 48V16Q22 8 29 0V-14C29-32 12-36 11-46Z",
            ICE,
            box(15, -50, 20, 110, 0, "#9edcf7"),
            box(-32, -8, 64, 34, 0, BLUE, 4),
            path("M0-2Q16 18 0 20Q-16 18 0-2Z", WHITE),
            line("M-18 37H18M-18 46H18", "#7cc6ee"),
            line("M-18-18Q-16-26-9-30", WHITE, 5),
        ),
        box(-15, -62, 30, 17, 5, DARK_BLUE, 5),
    ],
    "newspaper": [
        placed(box(-48, -42, 98, 94, 6, SILVER, 5), turn=7),
        placed(
            box(-50, -44, 98, 98, 6, WHITE, 5),
            box(-39, -33, 76, 17, 4, INK),
            line("M-31-24H-12M-3-24H8M17-24H29", WHITE, 5),
            box(-39, -7, 36, 33, 3, ICE),
            path("M-39 26l12-18 9 10 6-5 9 13Z", GREEN),
            dot(-12, 2, 5, GOLD),
            line("M7-4H36M7 8H36M7 21H28M-37 39H36", STEEL, 5),
            turn=-5,
        ),
    ],
    "can": [
        placed(oval(0, 0, 12, 7, SILVER, 4), x=8, y=-54, turn=-35),
        solid(
            "M-28-46H28L35-34V-6L26 6 35 18V46L28 58H-28L-35 46V12L-28 0-35-10V-34Z",
            ORANGE,
            box(20, -50, 20, 110, 0, "#f07a2e"),
            dot(-1, 6, 20, CREAM),
            *(placed(path("M0-3L-7-15Q0-18 7-15Z", GOLD), x=-1, y=6, turn=turn) for turn in range(0, 360, 60)),
            box(-40, -50, 80, 16, 0, SILVER, 4),
            box(-40, 46, 80, 16, 0, SILVER, 4),
            line("M-25-24V-14", SHINE, 5),
        ),
    ],
    "battery": [
        box(-12, -58, 24, 18, 5, SILVER, 5),
        solid(
            "M-22-45H22Q32-45 32-35V48Q32 58 22 58H-22Q-32 58-32 48V-35Q-32-45-22-45Z",
            "#584b80",
            box(-36, -50, 72, 38, 0, GOLD, 4),
            line("M-8-28H8M0-36V-20", INK, 5),
            placed(path(BOLT, YELLOW), y=22, size=1.2),
            line("M-22 0V42", "#8b80b5", 5),
        ),
        line("M44-40l10-8M46-22h13M-44-40l-10-8", YELLOW, 4, 3),
    ],
    "mug": [
        line("M26-8C66-16 66 40 24 36", PINK, 11, 5),
        solid(
            "M-48-36L-24-36-14-16-2-28 10-8 20-34 34-36V36Q34 58 12 58H-26Q-48 58-48 36Z",
            PINK,
            box(20, -40, 20, 100, 0, "#f5839c"),
            *(dot(x, y, 7, WHITE) for x, y in [(-34, -12), (-30, 34), (-14, 8), (-2, 44), (22, 16)]),
            line("M10-8L2 10 12 22 6 32"),
        ),
        path("M-14-54L12-58 2-38Z", PINK, 5),
    ],
    "crisps": [
        solid(
            "M-42-50l10 7 10-9 11 8 11-9 11 9 11-8 10 9 10-7Q36-30 44 0T42 58H-42Q-48 30-44 0T-42-50Z",
            RED,
            path("M30-60Q26-30 32 0T28 60H60V-60Z", DARK_RED),
            box(-50, -60, 100, 28, 0, YELLOW, 4),
            box(-50, 46, 100, 20, 0, YELLOW, 4),
            dot(-2, 7, 28, CREAM),
            placed(oval(0, 0, 21, 14, GOLD, 3), line("M-10-6V6M0-7V7M10-6V6", YELLOW, 3), x=-2, y=7, turn=-25),
        ),
    ],
}
TOWN = {
    "pizza": [
        solid(
            "M-50 42L-6-52Q0-60 8-50Q-4-40 8-32Q6-18 24-18L50 42Z",
            YELLOW,
            dot(-14, -8, 11, RED, 3),
            dot(16, 18, 12, RED, 3),
            dot(-24, 26, 8, RED, 3),
            line("M6-6l6 3M-6 26l1-7", DARK_GREEN, 5),
        ),
        line("M-48 43Q0 54 48 43", TAN, 16, 5),
    ],
    "eggshell": [
        placed(
            solid(
                "M-30 0L-18 12-8 0 4 12 14 0 30 8C30-40-28-46-30 0Z", CREAM, dot(10, -14, 3, TAN), dot(-8, -18, 2, TAN)
            ),
            x=18,
            y=-26,
            turn=24,
        ),
        dot(-8, 8, 23, YELLOW, 5),
        line("M-20 0Q-17-7-10-8", SHINE, 4),
        solid(
            "M-46 0L-30 16-18 4-4 20 10 4 22 16 38 0C46 76-54 78-46 0Z",
            CREAM,
            path("M28 0Q26 52-30 54L40 70Z", SAND),
            dot(-26, 34, 3, TAN),
            dot(-14, 42, 2, TAN),
            dot(8, 34, 2.5, TAN),
        ),
    ],
    "box": [
        path("M-46-18L-36-48H40L48-18Z", BROWN, 5),
        path("M18-18L46-26V46L18 58Z", "#c0834e", 5),
        path("M-48-18H18V58H-48Z", TAN, 5),
        path("M-48-18L-64 6H4L18-18Z", SAND, 5),
        path("M18-18L46-26 65-46 36-42Z", SAND, 5),
        line("M-32 46V24m-6 7 6-7 6 7M-12 46V24m-6 7 6-7 6 7", BROWN),
    ],
    "jar": [
        solid(
            "M-28-38Q-42-30-42-14V42Q-42 58-26 58H26Q42 58 42 42V-14Q42-30 28-38Z",
            ICE,
            box(27, -40, 20, 100, 0, "#9edcf7"),
            box(-24, -6, 48, 42, 9, WHITE, 3),
            path("M-12 9Q0 2 12 9Q10 26 0 30Q-10 26-12 9Z", RED),
            line("M-6 5L0 8 6 4", DARK_GREEN),
            line("M-33-14V30", WHITE, 5),
        ),
        box(-35, -56, 70, 20, 6, GOLD, 5),
        line("M-20-50v8M-7-50v8M7-50v8M20-50v8", YELLOW),
    ],
    "paint": [
        line("M18-20L38-54", TAN, 10, 5),
        solid(
            "M-42-26H42V50Q0 66-42 50Z",
            SILVER,
            box(-50, 6, 100, 38, 0, WHITE, 3),
            placed(
                path("M0-17L17 0 0 17-17 0Z", WHITE),
                line("M0-15L15 0 0 15-15 0Z", RED),
                line("M0-6V1M0 7v.1"),
                x=6,
                y=25,
            ),
            path("M-46-30H46V-8Q36 4 28-6T12-6T-8-2Q-16-8-18 4V18Q-25 30-32 18V0Q-36-8-46-4Z", TEAL, 4),
        ),
        box(-47, -34, 94, 12, 6, SILVER, 5),
    ],
    "pills": [
        solid(
            "M-38-30H22V48Q22 58 12 58H-28Q-38 58-38 48Z",
            ORANGE,
            box(-44, -10, 72, 46, 0, WHITE, 4),
            line("M-19 13H3M-8 2V24", GREEN, 9),
        ),
        box(-44, -54, 72, 25, 6, WHITE, 5),
        line("M-30-46v9M-15-46v9M0-46v9M15-46v9", STEEL),
        placed(
            solid("M-12-12a12 12 0 0 1 24 0V12a12 12 0 0 1-24 0Z", WHITE, box(-14, -26, 28, 26, 0, RED, 3)),
            x=40,
            y=34,
            turn=28,
        ),
    ],
    "sock": [
        solid(
            "M-6-56H42V22Q44 44 22 50L-26 58C-56 60-60 26-34 20L-6 10Z",
            CREAM,
            *(box(-10, y, 60, 10, 0, TEAL) for y in (-32, -12)),
            box(-10, -60, 60, 19, 0, RED, 4),
            dot(42, 44, 22, RED, 4),
            dot(-52, 42, 24, RED, 4),
            oval(-6, 36, 9, 7, INK),
        ),
        line("M-28-6q-8-8 0-16t0-16M-46 2q-8-8 0-16t0-16", LIME, 5),
    ],
}
BEACH = {
    "melon": [
        solid(
            "M-62-6H-34Q-32 12-14 8Q-2 24 12 8Q32 12 34-6H62A62 64 0 0 1-62-6Z",
            DARK_GREEN,
            oval(0, -6, 54, 55, LIME),
            oval(0, -6, 47, 47, RED),
            *(oval(x, y, 3, 5, INK) for x, y in [(-26, 20), (-8, 30), (10, 29), (27, 19)]),
        ),
        placed(oval(0, 0, 4, 7, INK), x=-10, y=-18, turn=-20),
        placed(oval(0, 0, 4, 7, INK), x=12, y=-28, turn=25),
    ],
    "corn": [
        placed(
            solid(
                "M-22 34V-26Q-20-58 0-58T22-26V34Z",
                YELLOW,
                line("M-8-60V40M8-60V40M-24-42H24M-24-28H24M-24-14H24M-24 0H24M-24 14H24", GOLD, 3),
                dot(18, -24, 15, CREAM),
                dot(-20, -4, 13, CREAM),
            ),
            path("M0 56C-34 54-30 20-48-4Q-6 4 0 56Z", GREEN, 5),
            path("M-2 58C34 54 30 20 48 0Q2 4-2 58Z", LIME, 5),
            turn=6,
        ),
    ],
    "glass_bottle": [
        box(-8, -64, 16, 16, 3, TAN, 5),
        solid(
            "M-11-50V-28C-11-16-29-16-29 4V48Q-29 58-18 58H18Q29 58 29 48V4C29-16 11-16 11-28V-50Z",
            TEAL,
            box(16, -30, 20, 90, 0, "#1ea39f"),
            placed(box(-9, -23, 18, 46, 4, CREAM, 3), line("M-8 0H8", RED, 5), y=22, turn=14),
            line("M-20 4V24", SHINE, 5),
        ),
        box(-15, -53, 30, 10, 5, TEAL, 5),
    ],
    "tin": [
        placed(oval(0, 0, 42, 22, SILVER, 5), oval(0, 0, 28, 12, "none", 3), x=-8, y=-36, turn=-18),
        solid(
            "M-50-4V42C-50 62 50 62 50 42V-4Z",
            SILVER,
            path("M-54 6Q0 26 54 6V36Q0 58-54 36Z", BLUE, 3),
            path("M-22 31Q-4 16 12 29L22 22V39L12 33Q-4 46-22 31Z", WHITE),
            dot(-13, 30, 2, INK),
        ),
        oval(0, -4, 50, 13, STEEL, 5),
    ],
    "oil": [
        placed(box(-12, -16, 24, 22, 4, RED, 5), x=-26, y=-40, turn=-32),
        solid(
            "M-42-20L-16-44H32Q42-44 42-34V48Q42 58 32 58H-32Q-42 58-42 48Z",
            YELLOW,
            box(30, -50, 20, 110, 0, GOLD),
            box(-4, -33, 32, 12, 6, INK),
            path("M-3-6C26 26 14 44-3 44S-32 26-3-6Z", INK),
            line("M-12 24Q-12 32-6 35", WHITE),
        ),
    ],
    "phone": [
        placed(
            box(-33, -56, 66, 112, 13, "#584b80", 5),
            box(-25, -44, 50, 80, 5, ICE),
            dot(0, 46, 5, SILVER),
            box(-15, 4, 27, 16, 3, WHITE, 3),
            box(-12, 7, 7, 10, 1, RED),
            line("M15 9v6", INK, 3),
            line("M24-42L6-24 10-12M6-24L-10-28-24-14M-10-28L-8-42", INK, 3),
            turn=-6,
        ),
    ],
    "flip_flop": [
        placed(
            solid(
                "M0-58C40-58 36-14 26 8C20 24 34 58 0 58S-22 26-24 10C-36-20-36-58 0-58Z",
                PINK,
                *(box(-40, y, 80, 9, 0, WHITE) for y in (-46, -24, -2, 20, 42)),
            ),
            line("M-25 10Q-18-20 0-30Q20-20 26 8", BLUE, 8, 4),
            dot(0, -30, 9, YELLOW, 4),
            turn=14,
        ),
    ],
}


def make() -> None:
    for folder, pieces in ((f"{GAME}/rubbish", PARK | TOWN), (f"{UPDATE}/beach_rubbish", BEACH)):
        for name, shapes in pieces.items():
            centred(140, 140, *shapes).save(f"{folder}/{name}")
