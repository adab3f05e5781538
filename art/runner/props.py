"""What Pip collects or runs into."""

from kit.models import write_model
from kit.shapes import Shape, ball, both_sides, box, cushion, lathe, torus

from .forms import star
from .palette import AMBER, BARK, CORAL, GOLD, INK, PINK, SKY, WHITE, WOOD


def coin() -> list[Shape]:
    rim = [(0.26, -0.035), (0.29, -0.07), (0.36, -0.05), (0.36, 0.05), (0.29, 0.07), (0.26, 0.035)]
    face = lathe([(0, -0.035), (0.27, -0.035), (0.27, 0.035), (0, 0.035)], AMBER, 14).faceted()
    return [
        part.finished("gloss")
        for part in (lathe(rim, GOLD, 14).turned(x=90), face.turned(x=90), star(0.2, 0.15, "#ffe678"))
    ]


def barrier() -> list[Shape]:
    def board(y: float) -> list[Shape]:
        stripes = [box((0.28, 0.34, 0.1), (CORAL, WHITE)[row % 2]).at(0.28 * row - 0.56, 0, 0) for row in range(5)]
        return [
            stripe.bent(lambda p: (min(max(p[0] + p[1] * 0.6 * (abs(p[0]) < 0.69), -0.7), 0.7), p[1], p[2])).at(
                0, y, 0.08
            )
            for stripe in stripes
        ]

    post = [
        box((0.13, 1.25, 0.13), INK).at(0.5, 0.62, 0),
        ball((0.15, 0.08, 0.32), INK, 8, 0.5).at(0.5, 0.06, 0),
        ball(0.13, GOLD, 10).at(0.5, 1.35, 0),
    ]
    return [*board(0.5), *board(1), *both_sides(post)]


def crates() -> list[Shape]:
    side = [box((1, 0.15, 0.08), WOOD).at(0, y, 0.48) for y in (-0.43, 0.43)]
    side += [box((0.15, 1, 0.15), WOOD).at(0.44, 0, 0.44), box((1.15, 0.14, 0.05), WOOD).turned(z=45).at(0, 0, 0.47)]
    lid = [box((0.27, 0.06, 0.9), WOOD).at(x, 0.47, 0) for x in (-0.3, 0, 0.3)]
    crate = [box((0.9, 0.9, 0.9), BARK), *lid, *(part.turned(y=angle) for angle in range(0, 360, 90) for part in side)]
    apples = [
        ball(0.15, CORAL, 8).at(x, y, z)
        for x, y, z in (
            (-0.28, 1.2, 0.25),
            (0.02, 1.2, 0.3),
            (0.3, 1.2, 0.15),
            (-0.15, 1.2, -0.05),
            (0.14, 1.2, -0.12),
            (0, 1.41, 0.1),
        )
    ]
    return [part.scaled(1.2, 1.05, 1).turned(y=8).at(0, 0.54, 0) for part in crate] + apples


def shield() -> list[Shape]:
    right = [(0, -0.5), (0.26, -0.32), (0.4, -0.05), (0.42, 0.34), (0.2, 0.38)]
    outline = [*right, (0, 0.48), *((-x, y) for x, y in right[:0:-1])]
    return [cushion(outline, 0.14, WHITE), cushion(outline, 0.24, SKY).scaled(0.8, 0.8, 1), star(0.19, 0.32, WHITE)]


def ghost() -> list[Shape]:
    sheet = lathe([(0, -0.3), (0.36, -0.32), (0.34, 0.1), (0.28, 0.3), (0.15, 0.42), (0, 0.45)], WHITE)
    hem = [ball(0.12, WHITE, 8).at(0, -0.32, 0.26).turned(y=angle) for angle in range(0, 360, 45)]
    half = [ball((0.055, 0.08, 0.03), INK, 8).at(0.12, 0.12, 0.31), ball((0.05, 0.03, 0.02), PINK, 8).at(0.21, 0, 0.28)]
    face = [*both_sides(half), ball((0.045, 0.055, 0.02), INK, 8).at(0, -0.04, 0.345)]
    arms = both_sides([ball((0.15, 0.08, 0.08), WHITE, 8).turned(z=35).at(0.38, 0, 0)])
    return [sheet, *hem, *arms, *face, *(part.turned(y=180) for part in face)]


def dizzy_stars() -> list[Shape]:
    stars = [star(0.17, 0.1, GOLD).turned(x=-20).at(0, 0, 0.6).turned(y=angle) for angle in range(0, 360, 72)]
    return [part.finished("unlit") for part in (*stars, torus(0.6, 0.012, WHITE))]


def write_all() -> None:
    for make in (coin, barrier, crates, shield, ghost, dizzy_stars):
        write_model(f"runner/art/course/{make.__name__}.glb", make())
