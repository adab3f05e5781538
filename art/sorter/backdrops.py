"""A strip of scenery and one of ground for each level. Both repeat sideways, and neither is inked."""

from random import Random

from .drawing import (
    BROWN,
    CREAM,
    GAME,
    GOLD,
    PINK,
    RED,
    SAND,
    TEAL,
    UPDATE,
    WHITE,
    YELLOW,
    Picture,
    box,
    dot,
    line,
    oval,
    path,
    placed,
    solid,
    star_outline,
)

WIDTH = 1000


def _strip(file: str, top: int, height: int, shapes: list[str]) -> None:
    """x = 0 is the middle of the screen, and y = 0 is the horizon."""
    copies = [f'<use href="#strip" x="{shift}"/>' for shift in (-WIDTH, WIDTH)]
    Picture(-WIDTH // 2, top, WIDTH, height, [*copies, '<g id="strip">', *shapes, "</g>"]).save(file)


def _band(y: float, swell: float, waves: int, colour: str, depth: float = 900) -> str:
    half = WIDTH / waves / 2
    return path(
        f"M-500 {y}q{half / 2:g} {-swell} {half:g} 0" + f"t{half:g} 0" * (2 * waves - 1) + f"v{depth}H-500Z", colour
    )


def _scattered(shapes: list[str], top: int, bottom: int, count: int) -> list[str]:
    chance = Random(count)
    spots = [(-500 + WIDTH * (place * 0.618 % 1), top + (bottom - top) * place / count) for place in range(count)]
    return [
        placed(chance.choice(shapes), x=round(x), y=round(y), size=round(chance.uniform(0.8, 1.2), 1)) for x, y in spots
    ]


def _tree(leaves: str, light: str) -> str:
    crown = [
        dot(x, y, radius, leaves) for x, y, radius in [(0, -250, 72), (-56, -190, 58), (58, -186, 60), (0, -170, 60)]
    ]
    marks = [
        line(f"M{x} {y}q9 12 18 0", light, 5)
        for x, y in [(-30, -270), (14, -240), (-76, -196), (52, -190), (-40, -226)]
    ]
    return "".join(
        [*crown, *marks, path("M-15 0L-8-170H8L15 0Z", "#c08a62"), line("M0-110L-34-156M0-130L30-166", "#c08a62", 9)]
    )


def _flower(colour: str) -> str:
    petals = [placed(dot(0, -8, 6, colour), turn=turn) for turn in range(0, 360, 72)]
    return line("M0 0V20", "#6dbd5a") + "".join(petals) + dot(0, 0, 4.5, GOLD)


def _park() -> None:
    fence = [path(f"M{x} 0V-50l10-12 10 12V0Z", CREAM) for x in range(-495, 500, 40)]
    bush = "".join(dot(x, y, radius, "#72cd7c") for x, y, radius in [(-44, 0, 36), (0, -14, 46), (46, 0, 34)])
    _strip(
        f"{GAME}/park/scenery",
        -440,
        470,
        [
            _band(-190, 110, 2, "#b4ebd6"),
            _band(-110, -90, 2, "#a3e3a8"),
            placed(_tree("#ffe08a", "#fff3c4"), x=500, y=-40, size=0.7),
            placed(_tree("#6fcf8a", "#a3e8a8"), x=-350, y=-4, size=1.25),
            placed(_tree("#ffc2cd", "#ffe6e6"), x=362, y=-4, size=1.15),
            box(-500, -42, 1000, 9, 0, "#f0e4c4"),
            *fence,
            *(placed(bush, x=x) for x in (-420, -250, 290)),
        ],
    )
    tuft = line("M-9 0l-4-11M0 0v-16M9 0l4-11", "#8fd060", 5)
    _strip(
        f"{GAME}/park/ground",
        -20,
        780,
        [
            _band(0, 14, 2, "#b9e672"),
            _band(205, 26, 2, "#a8dd68"),
            _band(262, 18, 2, "#ffe9b5"),
            _band(470, -22, 2, "#a8dd68"),
            _band(640, 40, 3, "#92d264"),
            *_scattered([tuft, tuft, _flower(WHITE)], 30, 210, 24),
            *_scattered([oval(0, 0, 12, 5, SAND)], 290, 420, 16),
            *_scattered([tuft, _flower(WHITE), _flower(PINK), _flower(YELLOW)], 480, 740, 34),
        ],
    )


def _house(x: int, width: int, height: int, wall: str, roof: str) -> str:
    lit = Random(x)
    panes = [
        box(across - 14, y, 28, 38, 12, lit.choice(["#ffeaa0", "#ffeaa0", roof]))
        for across in (-32, 32)
        for y in range(26 - height, -100, 62)
    ]
    gable = path(f"M{-width / 2 - 10} {-height}l34-54H{width / 2 - 24}l34 54Z", roof) + box(
        20, -height - 76, 20, 30, 3, roof
    )
    awning = [
        path(f"M{-60 + 20 * stripe}-84h20v22a10 10 0 0 1-20 0Z", CREAM if stripe % 2 else roof) for stripe in range(6)
    ]
    return placed(
        box(-width / 2, -height, width, height + 30, 0, wall),
        gable,
        *panes,
        box(-50, -66, 100, 52, 6, "#ffeaa0"),
        *awning,
        x=x,
    )


def _town() -> None:
    skyline = [
        box(x, -height, 92, height, 8, "#f7b9ac")
        for x, height in zip(range(-500, 500, 100), [300, 380, 260, 320, 230, 280, 340, 250, 360, 290], strict=True)
    ]
    flags = [
        placed(
            path("M-13 0H13L0 28Z", [CREAM, TEAL, YELLOW, RED][step % 4]),
            x=40 * step,
            y=round(-338 - 1.6 * step**2 * 0.8),
            turn=-3.6 * step,
        )
        for step in range(-7, 8)
    ]
    _strip(
        f"{GAME}/town/scenery",
        -500,
        530,
        [
            *skyline,
            line("M-320-420Q0-256 320-420", "#d98f9c", 3),
            *flags,
            _house(-160, 160, 190, "#ffd6b0", "#f2a48e"),
            _house(0, 160, 150, "#f9c3c8", "#e596ae"),
            _house(160, 160, 200, "#ffe0a8", "#f0ad80"),
            _house(500, 190, 250, "#ffd6b0", "#f2a48e"),
            _house(-325, 170, 380, "#f29fa6", "#cf7ba0"),
            _house(325, 170, 380, "#93d3cb", "#64aeb8"),
        ],
    )
    cobble = box(-22, -7, 44, 14, 7, "#f0c4ae")
    _strip(
        f"{GAME}/town/ground",
        -20,
        780,
        [
            box(-500, 0, 1000, 800, 0, "#fbdcc0"),
            box(-500, 0, 1000, 14, 0, "#e5ae9f"),
            *_scattered([cobble], 36, 400, 50),
            box(-500, 420, 1000, 400, 0, "#a596c4"),
            box(-500, 420, 1000, 26, 0, "#e5ae9f"),
            *(box(x, 590, 110, 16, 8, CREAM) for x in range(-455, 500, 200)),
        ],
    )


def _beach() -> None:
    frond = path("M0 0Q60-64 140 4L112-4 104 8 82-8 70 6 52-8 38 4Z", "#4fc48a")
    palm = line("M0 0Q-14-170 36-320", "#d9a06c", 24) + placed(
        *(placed(frond, turn=turn) for turn in (-160, -115, -65, -20, 25, 165)),
        dot(-12, 12, 14, BROWN),
        dot(14, 14, 14, BROWN),
        x=36,
        y=-324,
    )
    boat = path("M-36 0H36L24 16H-24Z", RED) + path("M2-4V-70L38-4ZM-4-4V-52L-30-4Z", WHITE)
    lighthouse = (
        oval(0, 6, 80, 22, "#8bd9a0")
        + solid("M-24 0L-15-120H15L24 0Z", WHITE, box(-30, -40, 60, 24, 0, RED), box(-30, -90, 60, 24, 0, RED), edge=0)
        + box(-13, -142, 26, 22, 0, YELLOW)
        + path("M-21-140L0-162 21-140Z", RED)
    )
    _strip(
        f"{UPDATE}/beach/scenery",
        -480,
        510,
        [
            placed(lighthouse, x=325, y=-180),
            box(-500, -180, 1000, 220, 0, "#6fd6ea"),
            _band(-120, 12, 8, "#86e2ec"),
            _band(-56, -14, 5, "#a8eeec"),
            *_scattered([line("M-18 0q9 8 18 0q9 8 18 0", WHITE)], -164, -30, 18),
            placed(boat, x=470, y=-170),
            placed(palm, x=-365, y=20),
        ],
    )
    starfish = path(star_outline(5, 15, 7), "#ff9c8a") + line(star_outline(5, 15, 7), "#ff9c8a", 5)
    shell = path("M0 10L-16-4Q0-24 16-4Z", WHITE) + line("M0 7V-9M-2 6L-8-5M2 6L8-5", PINK, 2)
    grains = dot(0, 0, 3, "#efc680") + dot(12, 6, 2, "#efc680")
    _strip(
        f"{UPDATE}/beach/ground",
        -20,
        780,
        [
            _band(-6, 20, 5, WHITE),
            _band(14, 26, 5, "#f5d595"),
            _band(46, 22, 5, "#ffe9b0"),
            _band(440, 40, 2, "#fcdf9f"),
            *_scattered([starfish, shell, grains, grains, grains], 70, 740, 64),
        ],
    )


def make() -> None:
    _park()
    _town()
    _beach()
