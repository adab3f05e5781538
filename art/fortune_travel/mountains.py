"""Green peaks in the morning. The ground, the peak and the pagoda have no script: their SVG is their source."""

import random

from kit.svg import Point

from .motifs import FLOWER, GOLD, LACQUER, LAMP, TRIM, roof
from .svg import across, box, dot, down, inside, join, line, oval, picture, put, radial, shape, strip, symbol

TILES = down("#3aa79a", "#17666c")
SEAMS = "#0f5258"
BOUGH = symbol(
    shape(
        "M-62 4Q-74 -10 -50 -16Q-46 -32 -24 -29Q-10 -46 12 -36Q34 -40 42 -22Q68 -20 66 -4Q66 8 40 8Q20 15 0 9Q-30 15 -62 4Z",
        down("#58b97d", "#146a60"),
    ),
    line("M-16 -27Q-6 -37 8 -30M20 -29q11 0 15 11M-44 -13q4 -9 15 -8", "#b6e392", 3, 0.6),
    line("M-28 4l-7 -8m7 8v-10m0 10l7 -8M18 3l-7 -8m7 8v-10m0 10l7 -8", "#0e5652", 1.8, 0.55),
)
PINE = symbol(
    line("M8 -88Q-24 -112 -72 -112M0 -140Q40 -140 72 -166M-8 -176Q-30 -182 -46 -194", "#6b3f33", 8),
    shape(
        "M-32 0Q-10 -14 -4 -44C6 -84 -8 -100 -16 -132C-24 -172 0 -200 6 -240H16C16 -200 -4 -172 6 -138C18 -104 32 -80 24 -42Q22 -14 40 0Q4 5 -32 0Z",
        across("#5e3630", "#9a6244"),
    ),
    line("M10 -24q6 -20 6 -42M2 -118q-8 -18 -7 -36", "#c58d5e", 2.5, 0.7),
    put(BOUGH, -76, -116, 0.9),
    put(BOUGH, 74, -166, 0.95),
    put(BOUGH, -50, -196, 0.8),
    put(BOUGH, 14, -238, 1.1),
)
BUSH = symbol(
    shape("M-50 0Q-58 -24 -32 -26Q-30 -50 -4 -44Q20 -56 30 -28Q58 -28 52 0Q0 8 -50 0Z", down("#4fb27c", "#17756a")),
    line("M-2 -36Q14 -43 21 -29M-26 -22q8 -4 14 2", "#b5e08a", 3.5, 0.55),
)


def distance() -> None:
    strip(
        "mountains/sky", "#4aa6c4", (0.2, "#96cfd2"), (0.4, "#fbe3bd"), (0.58, "#ffc795"), (0.75, "#fbb08e"), "#fbd9b5"
    )
    picture(
        "mountains/sun",
        300,
        300,
        dot(150, 150, 150, radial("#fffbe2f2", (0.35, "#fff0c080"), "#ffe6b000")),
        dot(150, 150, 66, "#fffbe6", 0.16),
        dot(150, 150, 52, "#fffbe6", 0.26),
        dot(150, 150, 39, down("#fffef2", "#fff0bd")),
        detail=0.8,
    )
    picture(
        "mountains/ridge",
        520,
        260,
        shape(
            "M0 260C30 220 44 150 66 120C80 100 94 112 104 136C116 150 126 100 142 58C152 30 172 26 184 54C196 84 204 130 222 138C238 140 244 96 264 92C284 92 290 150 308 150C326 146 332 30 364 8C386 -2 396 50 406 96C414 126 428 110 440 118C464 140 480 220 520 260Z",
            down("#b9b4cc", "#e6c9c4", "#fbd5b8"),
        ),
        shape(
            "M164 34C150 36 146 48 142 58C126 100 116 150 104 136L90 260H150C170 190 146 110 164 34ZM368 7C332 28 326 146 308 150L290 260H356C376 180 346 80 368 7ZM80 110C50 120 36 214 0 260H60C80 200 66 160 80 110Z",
            down("#6f74a833", "#6f74a800"),
        ),
        detail=0.8,
    )
    rock, cap, shade = (
        down("#62b0a8", (0.3, "#6db5ab"), "#d6e4c6"),
        down("#8fd096", "#62b0a800"),
        down("#1d5c8040", "#1d647800"),
    )
    picture(
        "mountains/karst_a",
        260,
        410,
        shape(
            "M4 410C38 350 42 260 54 195C60 160 72 152 76 110C81 45 102 8 132 8C166 8 180 50 185 100C188 130 200 140 205 185C214 270 222 350 256 410Z",
            rock,
        ),
        shape("M78 96C84 40 104 8 132 8C164 8 178 46 184 96Z", cap),
        shape(
            "M132 8C102 8 81 45 76 110C72 152 60 160 54 195C42 260 38 350 4 410H110C122 340 94 290 106 220C114 175 126 160 116 110C108 65 112 25 132 8Z",
            shade,
        ),
        line("M152 32Q168 55 170 98M182 155q10 30 11 70M148 140q6 35 2 65", "#fff3d0", 5, 0.25),
        detail=0.7,
    )
    picture(
        "mountains/karst_b",
        310,
        410,
        shape(
            "M4 410C36 350 38 260 48 195C54 148 70 128 90 130C104 131 110 148 118 140C128 125 126 8 178 8C220 8 228 70 234 130C242 220 256 340 304 410Z",
            rock,
        ),
        shape("M128 96C134 46 146 8 178 8C212 8 224 50 230 96Z", cap),
        shape(
            "M90 130C70 128 54 148 48 195C38 260 36 350 4 410H84C92 320 62 200 90 130ZM178 8C126 8 128 125 118 140C108 230 120 320 112 410H170C184 310 150 250 162 170C168 110 150 50 178 8Z",
            shade,
        ),
        line("M200 36q14 30 16 76M220 170q6 40 10 80M102 160q6 24 4 50", "#fff3d0", 5, 0.25),
        detail=0.7,
    )
    crane = symbol(
        line("M-12 3L-40 10", "#4a4650", 1.5),
        shape("M4 0Q-2 18 -16 24Q-8 10 -10 2Z", "#e6dcd8"),
        shape("M-20 3Q0 -8 14 -2L32 -8L33 -5L14 3Q0 9 -20 3Z", "#ffffff"),
        shape("M8 -2Q6 -24 -22 -32Q-8 -16 -10 0Z", "#ffffff"),
        shape("M-22 -32Q-12 -29 -6 -24L-14 -20ZM-24 5L-14 0V5Z", "#4a4650"),
        oval(33, -7, 3, 2.4, "#e5322e"),
        line("M36 -7l8 -1", "#d8892a", 1.5),
    )
    picture(
        "mountains/cranes", 220, 110, put(crane, 170, 42), put(crane, 104, 80, 0.8), put(crane, 42, 40, 0.7), detail=0.8
    )


def arch() -> None:
    outline = "M6 680C30 630 30 570 40 520C44 490 34 460 48 430C58 410 54 380 58 340C60 300 72 290 78 250C84 200 104 190 122 160C138 128 170 126 196 108C226 86 270 92 300 84C340 76 372 96 398 116C430 130 450 150 460 190C468 220 488 230 490 280C492 320 486 350 498 380C512 410 504 460 510 510C514 570 526 630 554 680H372C396 620 400 560 398 500C404 450 396 410 392 360C386 290 350 232 288 228C220 226 184 290 178 360C172 410 178 450 172 500C170 570 184 630 200 680Z"
    moss = down("#a9dd80", "#369a70")
    faces = inside(
        outline,
        shape(
            "M330 236C300 186 220 186 176 240C136 290 138 350 128 400C120 450 132 480 122 530C118 590 134 630 138 680H240V300Z",
            down("#8a6668", "#6d6a78"),
            opacity=0.8,
        ),
        shape(
            "M130 150C100 230 104 270 88 330C80 390 90 410 72 460C66 540 70 600 46 680H0V150Z", "#96706c", opacity=0.35
        ),
        shape(
            "M400 110C430 180 452 220 452 290C452 350 472 390 470 450C468 540 484 620 500 680H560V110Z",
            "#fff6d2",
            opacity=0.45,
        ),
        shape("M330 230C390 250 420 330 420 400C428 480 424 600 408 680H360V300Z", "#96706c", opacity=0.35),
        line(
            "M60 330q40 12 72 2M44 446q40 14 80 4M36 560q40 12 84 0M96 226q36 8 76 4M200 160q60 -14 104 -4M330 176q50 14 120 10M396 290q46 12 92 0M404 400q50 14 98 2M402 520q52 14 108 2M250 156l-6 36M380 186l8 44M446 298l4 48M440 410l-4 52M470 530l4 56M96 338l-4 44M84 456l2 48",
            "#96665a",
            3.5,
            0.45,
        ),
        line(
            "M62 337q36 11 66 3M204 167q56 -13 96 -4M336 184q48 13 112 9M402 298q42 11 84 0M410 408q46 13 90 2M408 528q48 13 98 2M44 454q38 13 76 4",
            "#fff6dc",
            3,
            0.55,
        ),
        line("M146 340q14 6 28 4M132 430q20 8 40 4M128 520q20 8 40 4M176 268q12 8 26 8", "#4e4a5e", 3, 0.35),
        shape(
            "M100 170L180 70H420L470 190Q452 196 444 172Q428 186 416 156Q398 168 386 140Q366 152 354 126Q334 146 318 122Q296 140 280 120Q258 142 240 124Q222 156 204 140Q188 172 168 156Q152 192 136 178Q122 210 100 200Z",
            moss,
        ),
        shape(
            "M456 372Q484 352 520 366V410Q500 416 494 396Q480 408 474 388Q460 390 456 372ZM30 500Q70 486 96 510Q88 526 76 518Q66 542 54 524Q44 540 30 532Z",
            moss,
        ),
    )
    drawing = join(
        put(PINE, 190, 122, -0.4, -14),
        put(PINE, 400, 128, 0.3, 20),
        put(BUSH, 322, 92, 0.6),
        shape(outline, down("#ffe9bd", "#e6b986", "#a98672")),
        faces,
        line("M240 128q-6 30 2 56M354 130q6 26 -2 48M168 160q-6 24 0 44", "#4fa874", 3.5),
        put(BUSH, 250, 104, 0.45, -8),
        (put(BUSH, x, y, size) for x, y, size in [(60, 672, 1.1), (170, 676, 0.8), (400, 676, 0.8), (496, 672, 1.1)]),
    )
    picture("mountains/arch_back", 300, 680, drawing, detail=0.8)
    picture("mountains/arch_front", 280, 680, drawing, origin=(280, 0), detail=0.8)


def plants() -> None:
    chance = random.Random(4)

    def bloom(twigs: list[Point], count: int, spread: float, size: float) -> str:
        return join(
            put(
                FLOWER,
                x + chance.uniform(-spread, spread),
                y + chance.uniform(-spread, spread) * 0.7,
                chance.uniform(0.6, 1.1) * size,
                chance.uniform(0, 70),
            )
            for x, y in twigs
            for _ in range(count)
        )

    crown: list[Point] = [(52, 104), (84, 62), (132, 42), (178, 58), (212, 100), (110, 98), (166, 106)]
    picture(
        "mountains/plum",
        260,
        260,
        (oval(x, y, 42, 32, down("#ffc6d0", "#f2809c")) for x, y in crown),
        shape("M110 258Q130 226 120 190Q116 160 128 130L138 132Q132 164 140 190Q146 230 154 258Z", "#6b3f33"),
        line(
            "M126 176Q90 156 62 112M134 160Q170 146 204 106M132 134Q122 96 134 54M126 110L90 72M150 150Q172 110 176 70",
            "#6b3f33",
            6,
        ),
        bloom(crown, 6, 30, 0.95),
        detail=0.75,
    )
    twigs: list[Point] = [
        (390, 112),
        (345, 124),
        (290, 118),
        (224, 168),
        (184, 132),
        (96, 148),
        (86, 104),
        (322, 56),
        (272, 66),
        (214, 86),
        (140, 72),
        (66, 34),
    ]
    picture(
        "mountains/bough",
        420,
        240,
        line("M30 -10Q70 60 150 76T290 120", "#54302c", 14),
        line("M290 120Q340 130 392 112M150 76Q170 130 226 168M96 56Q80 110 96 150M220 90Q270 60 326 56", "#54302c", 7),
        bloom(twigs, 3, 17, 1.5),
        detail=0.8,
    )
    leaf = symbol(shape("M0 0Q26 -14 66 0Q26 10 0 0Z", down("#2f9670", "#0d4f52")))
    tuft = symbol(put(leaf, 0, 0, 1, -36), put(leaf, 0, 0, 1.1), put(leaf, 0, 0, 0.9, 36))
    tufts = [
        (84, 70, 0.9, -110),
        (152, 88, 0.95, -50),
        (94, 130, 1, -175),
        (142, 146, 1, -6),
        (118, 142, 0.8, -88),
        (102, 204, 1.1, 178),
        (134, 212, 1.1, -4),
    ]
    picture(
        "mountains/bamboo",
        240,
        260,
        line("M104 262Q100 150 84 66M132 262Q136 160 152 84M118 262V140", "#12605a", 8),
        line("M96 200h12M91 140h12M131 206h12M137 150h12M112 186h12", "#7cc890", 2.5),
        (put(tuft, *place) for place in tufts),
        detail=0.8,
    )
    picture("mountains/pine", 290, 300, put(PINE, 142, 295), detail=0.65)


def buildings() -> None:
    walls = [
        box(38, 70, 184, 98, down("#f0d6b4", "#fff8e6")),
        box(38, 70, 184, 12, "#6f1822", 0.3),
        box(28, 166, 204, 14, "#b9c4ae"),
        box(36, 72, 8, 94, LACQUER),
        box(216, 72, 8, 94, LACQUER),
    ]
    door = [
        box(110, 100, 40, 66, LACQUER),
        line("M130 101V165", "#7d1420", 2),
        dot(124, 136, 2.5, GOLD),
        dot(136, 136, 2.5, GOLD),
    ]
    couplets = [
        box(96, 100, 9, 54, "#e5322e"),
        box(155, 100, 9, 54, "#e5322e"),
        box(112, 87, 36, 9, "#e5322e"),
        line((f"M100.5 {y}v2M159.5 {y}v2" for y in range(106, 148, 10)), "#ffd866", 3),
        line("M119 91.5h2m8 0h2m8 0h2", "#ffd866", 3),
    ]
    windows = (
        dot(x, 120, 16, "#a5402c") + dot(x, 120, 13, GOLD) + shape(f"M{x} 110l10 10l-10 10l-10 -10Z", "#e5322e")
        for x in (70, 190)
    )
    picture(
        "mountains/house",
        260,
        180,
        walls,
        door,
        couplets,
        windows,
        put(LAMP, 22, 70),
        put(LAMP, 238, 70),
        roof(4, 256, 74, 52, TILES, SEAMS),
        detail=0.85,
    )
    posts = (
        box(x, y, 18, 280 - y, LACQUER) + box(x - 7, 264, 32, 26, "#c9d0b6")
        for x, y in [(44, 130), (318, 130), (120, 70), (242, 70)]
    )
    sign = [
        box(120, 74, 140, 44, LACQUER),
        shape("M158 82h64v28h-64Z", "#17666c", TRIM, 3),
        dot(190, 96, 9, GOLD),
        box(187, 93, 6, 6, "#17666c"),
    ]
    lamps = (put(LAMP, x, 159, size) for x, size in [(91, 1.3), (289, 1.3), (166, 1.5), (214, 1.5)])
    picture(
        "mountains/gateway",
        380,
        290,
        posts,
        box(44, 146, 292, 13, LACQUER),
        sign,
        line("M48 152H332", TRIM, 2),
        lamps,
        roof(6, 150, 140, 34, TILES, SEAMS),
        roof(230, 374, 140, 34, TILES, SEAMS),
        roof(76, 304, 74, 50, TILES, SEAMS),
        detail=0.75,
    )
    hung = (put(LAMP, 12 + 356 * step / 7, 22 + 176 * step / 7 * (1 - step / 7), 1.35) for step in range(1, 7))
    picture(
        "mountains/garland",
        380,
        200,
        line("M12 198V16M368 198V16", "#a5402c", 7),
        dot(12, 12, 7, GOLD),
        dot(368, 12, 7, GOLD),
        line("M12 22Q190 110 368 22", "#b5601c", 2.5),
        hung,
        detail=0.7,
    )


def make() -> None:
    distance()
    arch()
    plants()
    buildings()
