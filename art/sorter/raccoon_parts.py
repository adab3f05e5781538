"""The pictures that the raccoon is made of."""

from .drawing import (
    BLUE,
    CREAM,
    GOLD,
    INK,
    PINK,
    RED,
    TEAL,
    WHITE,
    YELLOW,
    Picture,
    box,
    centred,
    circle_outline,
    dot,
    line,
    mirrored,
    oval,
    path,
    placed,
    solid,
)

FUR, SHADE, MASK, MOUTH = "#aeb0d6", "#9494c4", "#584b80", "#7a2a4d"

BALL = centred(
    140,
    140,
    solid(
        circle_outline(65),
        CREAM,
        *(
            placed(path("M0 0Q-8-44 22-70L70-44Q22-40 0 0Z", colour), turn=turn)
            for turn, colour in [(0, RED), (90, BLUE), (180, RED), (270, BLUE)]
        ),
        dot(0, 0, 15, YELLOW, 4),
    ),
)
SHADOW = centred(260, 44, oval(0, 0, 125, 19, INK + "28"))
TAIL = Picture(
    -10,
    -52,
    240,
    104,
    [
        solid(
            "M0-14C50-24 90-48 150-46Q200-42 224 0Q200 42 150 46C90 48 50 24 0 14Z",
            FUR,
            *(
                path(
                    f"M{x}-60l10 22-6 6 12 18-6 8 8 12-10 12 4 10-12 32h26l12-32-4-10 10-12-8-12 6-8-12-18 6-6-10-22Z",
                    MASK,
                )
                for x in (34, 84, 134)
            ),
            path("M180-60l10 34-6 8 12 16-10 14 4 10-10 40h60V-60Z", MASK),
        )
    ],
)
BODY = Picture(
    -90,
    -160,
    180,
    186,
    [
        solid(
            "M-44-150C-66-110-84-70-82-34Q-78 18 0 18T82-34C84-70 66-110 44-150Z",
            FUR,
            oval(0, -90, 40, 50, CREAM),
            path("M-90-52Q-50-50-42-62L-38-96H38L42-62Q50-50 90-52V30H-90Z", YELLOW, 4),
            path("M-90-24Q0 26 90-24V30H-90Z", GOLD),
            mirrored(line("M30-90L44-146", YELLOW, 12, 4), dot(28, -84, 6, RED, 3)),
            path("M-23-62H23V-46Q23-26 0-26T-23-46Z", TEAL, 4),
            path("M-8-38Q-12-54 9-55Q10-38-8-38Z", CREAM),
        ),
    ],
)
SCARF = Picture(
    -64,
    -24,
    128,
    66,
    [solid("M-56-16H56Q50 14 0 36Q-50 14-56-16Z", RED, dot(0, 23, 4, CREAM), mirrored(dot(22, 13, 4, CREAM)))],
)
ARM = Picture(
    -26,
    -28,
    226,
    56,
    [
        solid(
            "M0-22L184-15V15L0 22A22 22 0 0 1 0-22Z",
            FUR,
            box(-30, 10, 230, 20, 0, SHADE),
            path("M138-30l-8 20 10 6-10 10 10 6-4 20h70V-30Z", MASK),
        )
    ],
)
LEG = Picture(
    -36,
    -38,
    176,
    76,
    [
        solid("M0-26L122-17V17L0 26Z", FUR, box(-30, 11, 170, 20, 0, SHADE)),
        solid("M0-31L52-28V28L0 31A31 31 0 0 1 0-31Z", YELLOW, box(-40, 15, 100, 20, 0, GOLD)),
        box(44, -31, 17, 62, 8, CREAM, 5),
    ],
)
PAW = Picture(
    -46,
    -48,
    92,
    76,
    [
        path(
            "M-20 12Q-30 2-37-12C-42-26-26-30-20-18C-24-42-2-44-1-26C2-44 24-42 19-22C30-36 44-22 34-8Q26 20 0 21Q-12 21-20 12Z",
            MASK,
            5,
        ),
        oval(1, 0, 13, 10, PINK),
        dot(-11, -24, 4.5, PINK),
        dot(10, -25, 4.5, PINK),
        dot(27, -17, 4, PINK),
    ],
)
FOOT = Picture(
    -30,
    -42,
    122,
    80,
    [
        path(
            "M-23 0C-23-24 10-24 34-31C52-42 74-32 68-17C90-18 90 10 71 11C76 30 50 36 34 28C10 24-23 24-23 0Z", MASK, 5
        ),
        path("M-9 0C-9-12 12-12 26-16C44-18 44 16 26 14C12 12-9 12-9 0Z", PINK),
        oval(54, -21, 7, 6, PINK),
        oval(68, -3, 7, 6, PINK),
        oval(55, 17, 7, 6, PINK),
    ],
)
EAR = Picture(
    -46,
    -82,
    92,
    106,
    [
        solid(
            "M-36 18C-48-30-28-66 0-76C28-66 48-30 36 18Z",
            CREAM,
            path("M-24 20C-32-20-20-48 0-57C20-48 32-20 24 20Z", MASK),
            path("M-12 20C-18-10-10-28 0-35C10-28 18-10 12 20Z", PINK),
        )
    ],
)
HEAD = Picture(
    -152,
    -186,
    304,
    200,
    [
        solid(
            "M0-172C64-172 104-146 116-96Q124-74 144-62L128-54 138-36 118-36C96-4 52 6 0 6S-96-4-118-36L-138-36-128-54-144-62Q-124-74-116-96C-104-146-64-172 0-172Z",
            FUR,
            mirrored(path("M0-80C10-140 50-152 82-136C106-122 112-90 150-72V20H0Z", CREAM)),
            mirrored(
                path("M0-92Q10-92 18-106C34-132 72-128 88-106Q102-82 122-62C100-34 60-30 34-48Q16-62 0-62Z", MASK)
            ),
            path("M-15-176H15Q14-130 0-100Q-14-130-15-176Z", MASK),
            path("M-130-34Q0 22 130-34V20H-130Z", "#f2dfd0"),
            mirrored(oval(76, -30, 17, 10, PINK)),
            oval(0, -43, 41, 32, CREAM),
        )
    ],
)
NOSE = centred(44, 34, path("M-17-6Q0-17 17-6Q16 9 0 13Q-16 9-17-6Z", INK), oval(-5, -5, 6, 3, "#ffffffb0"))
BROW = centred(44, 24, line("M-13 2Q0-7 14 3", INK, 7))
PUPILS = centred(
    160,
    60,
    *(
        dot(x, 0, 18, INK)
        + path(f"M{x - 13} 6Q{x} 22 {x + 13} 6Q{x} 13 {x - 13} 6Z", "#a779e8")
        + dot(x - 6, -7, 7, WHITE)
        + dot(x + 8, 3, 3, WHITE)
        for x in (-49, 49)
    ),
)
EYES = {
    "eyes_open": centred(170, 70, mirrored(oval(52, 0, 25, 28, WHITE))),
    "eyes_shut": centred(170, 70, mirrored(line("M32 4Q52 18 72 4", WHITE, 7))),
    "eyes_glad": centred(170, 70, mirrored(line("M32 10Q52-22 72 10", WHITE, 9))),
    "eyes_wince": centred(170, 70, mirrored(line("M70-15L36 2 70 15", WHITE, 9))),
}
MOUTHS = {
    "mouth_smile": centred(
        80,
        70,
        solid("M-17-6Q0-14 17-6Q14 16 0 16T-17-6Z", MOUTH, oval(0, 15, 12, 10, PINK), edge=4),
        path("M-27-13Q-14 4 0-11Q14 4 27-13L0-20Z", CREAM),
        line("M-27-13Q-14 4 0-11Q14 4 27-13M0-11V-20"),
    ),
    "mouth_laugh": centred(
        80,
        70,
        solid(
            "M-30-14Q0-6 30-14Q28 25 0 25T-30-14Z",
            MOUTH,
            oval(0, 23, 19, 15, PINK),
            mirrored(path("M12-14l6 13 6-14Z", WHITE)),
            edge=4,
        ),
        line("M0-11V-20"),
    ),
    "mouth_oops": centred(
        80,
        70,
        solid("M-24 12Q-24-10 0-10T24 12Q22 20 0 14Q-22 20-24 12Z", MOUTH, box(-20, -12, 40, 10, 0, WHITE), edge=4),
        line("M0-11V-20"),
    ),
}
