"""The parts of the cover's dragon. Its head, legs and tail are the travel dragon's, drawn larger."""

import re

from kit import SCENES, write
from kit.svg import box, line, path, placed

from . import COVER
from .paper import BRONZE, WINE, write_picture
from .village import cloud

BORROWED = ("head", "jaw", "mane", "ruff", "whisker", "leg", "tail")
ZOOM = 2
#: One length of the body, which joins up with itself.
HIDE_WIDTH, HIDE_HEIGHT = 240, 400


def _hide() -> list[str]:
    fin = [
        path("M58 10C56 -44 0 -86 -76 -94C-46 -62 -42 -30 -56 10Z", "gold", BRONZE, 5),
        line("M12 0Q2 -42 -36 -70", "#fff6c4", 5, 0.8),
    ]
    scale = [
        path("M34 -29H0C-48 -29 -48 29 0 29H34Z", "scale", "#ffb05a", 3.5),
        line("M-8 -17Q-24 -12 -25 0", "#ffa080", 3.5, 0.7),
    ]
    scales = [
        placed(scale, column * 30, y + 29 * (column % 2)) for column in range(-2, 11) for y in range(104, 340, 58)
    ]
    return [
        *(placed(fin, x, 102) for x in range(-60, 400, 120)),
        f'<clipPath id="back">{box(-10, 104, 260, 220, "#000")}</clipPath><g clip-path="url(#back)">',
        box(-10, 104, 260, 220, "red"),
        *scales,
        box(-10, 280, 260, 44, WINE, opacity=0.22),
        "</g>",
        *(box(x, 316, 48, 76, "gold", 14, BRONZE, 4) for x in range(-48, 288, 48)),
        line("M-10 340H250", "#fff6c4", 12, 0.55),
        line("M-10 104H250M-10 316H250", WINE, 7),
    ]


def write_all() -> None:
    for part in BORROWED:
        picture = (SCENES / f"fortune/art/dragon/{part}.svg").read_text()
        write(
            f"{COVER}/dragon/{part}.svg",
            re.sub(r'(width|height)="(\d+)"', lambda size: f'{size[1]}="{int(size[2]) * ZOOM}"', picture, count=2),
        )
    write_picture(f"{COVER}/dragon/hide", HIDE_WIDTH, HIDE_HEIGHT, _hide())
    write_picture(f"{COVER}/cloud", 276, 134, cloud("cloud", "#f0a868"))
    write_picture(f"{COVER}/dawn", 4, 32, [box(0, 0, 4, 32, "dawn")])
