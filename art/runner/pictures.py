"""The sky, the interface and the effects."""

from kit.svg import DOWNWARDS, ROUNDED, box, element, paint, polygon, stop, write_svg

from .forms import star_outline
from .palette import AMBER, COCOA, CORAL, CREAM, FUR, GOLD, ICE, INK, PINK, TEAL, WHITE


def svg(path: str, width: int, height: int, body: str) -> None:
    write_svg(f"runner/art/{path}", width, height, body)


def gradient(kind: str, *stops: tuple[float, str, float]) -> str:
    """It is named `g`. Each stop has an offset, a colour and an opacity."""
    way = DOWNWARDS if kind == "linear" else {}
    return element(f"{kind}Gradient", "".join(stop(*each) for each in stops), id="g", **way)


def star(x: float, y: float, radius: float, colour: str) -> str:
    return polygon(((x + px, y - py) for px, py in star_outline(radius)), colour)


def pill(x: int, y: int, width: int, height: int, colour: str, radius: int = 0) -> str:
    return box(x, y, width, height, colour, radius or str(height / 2))


def disc(x: float, y: float, radius: float, colour: str) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=colour)


def line(path: str, colour: str, width: int) -> str:
    return element("path", d=path, **paint("none", colour, width), **ROUNDED)


def sky() -> None:
    svg(
        "sky/sky",
        16,
        256,
        gradient("linear", (0, "#3aa5f0", 1), (0.25, "#6fcbf7", 1), (0.42, "#c8f0f7", 1), (0.52, "#ffeedd", 1))
        + '<rect width="16" height="256" fill="url(#g)"/>',
    )
    puffs = "M40 120a34 34 0 0 1 4-68a52 52 0 0 1 98-14a40 40 0 0 1 62 22a30 30 0 0 1 8 60z"
    svg(
        "sky/cloud",
        250,
        130,
        gradient("linear", (0.45, WHITE, 1), (1, "#dcebff", 1))
        + f'<path d="{puffs}" transform="translate(0 4)" fill="url(#g)"/>',
    )
    peaks = ""
    for x, top, half in ((150, 60, 150), (650, 50, 150), (400, 95, 190), (275, 20, 150), (545, 75, 140)):
        cap, drop = half * 0.28, (260 - top) * 0.28
        peaks += f'<path d="M{x - half} 260L{x} {top}L{x + half} 260z" fill="url(#g)"/>'
        peaks += f'<path d="M{x - cap:.0f} {top + drop:.0f}L{x} {top}l{cap:.0f} {drop:.0f}l-24 -7l-17 17l-18 -19z" fill="{WHITE}"/>'
        peaks += f'<path d="M{x} {top}l{half * 0.6:.0f} {(260 - top) * 0.6:.0f}L{x + 16} {top + 125}z" fill="#7d80e0" opacity="0.17"/>'
    svg("sky/peaks", 800, 260, gradient("linear", (0, "#8f95ee", 1), (0.65, "#b3c6f5", 1), (1, "#e6eeee", 0)) + peaks)
    balloon = line("M32 96L42 124M68 96L58 124", COCOA, 2) + pill(39, 120, 22, 16, AMBER, 5)
    for half, colour in ((46, CORAL), (30, CREAM), (12, CORAL)):
        balloon += f'<path d="M{50 - half * 0.36:.0f} 104Q{50 - half} 74 {50 - half} 48a{half} 45 0 0 1 {2 * half} 0Q{50 + half} 74 {50 + half * 0.36:.0f} 104z" fill="{colour}"/>'
    svg("sky/balloon", 100, 140, balloon)


def interface() -> None:
    svg(
        "ui/button",
        340,
        124,
        pill(0, 0, 340, 124, INK)
        + pill(6, 6, 328, 112, AMBER)
        + pill(6, 6, 328, 98, GOLD)
        + line("M36 42Q44 22 70 21H120", "#fff0a8", 9),
    )
    svg(
        "ui/arrow",
        100,
        106,
        pill(0, 0, 100, 106, INK, 50)
        + disc(50, 56, 44, "#0e9490")
        + disc(50, 49, 43, TEAL)
        + line("M42 29L63 50L42 71", WHITE, 13),
    )
    svg("ui/plate", 72, 72, pill(0, 0, 72, 72, WHITE))
    svg(
        "ui/card",
        560,
        330,
        pill(0, 0, 560, 330, INK, 50)
        + pill(6, 6, 548, 318, "#efd3b0", 44)
        + pill(6, 6, 548, 304, CREAM, 44)
        + line("M60 166H500", "#efd3b0", 5),
    )
    svg(
        "ui/coin",
        84,
        84,
        disc(42, 42, 42, INK) + disc(42, 42, 37, GOLD) + disc(42, 42, 28, AMBER) + star(42, 43, 21, "#ffe678"),
    )
    half = f'<path d="M6 8Q26 2 34 22L12 36Q2 24 6 8z" fill="{CREAM}" stroke="{INK}" stroke-width="4" stroke-linejoin="round"/>'
    features = disc(19, 50, 8, CREAM) + disc(26, 41, 5, INK) + disc(25, 39, 1.8, WHITE) + disc(18, 51, 3.5, PINK)
    mirror = '<g transform="matrix(-1 0 0 1 76 0)">{}</g>'
    head = f'<ellipse cx="38" cy="43" rx="31" ry="25" fill="{FUR}" stroke="{INK}" stroke-width="4"/>'
    svg(
        "ui/pip",
        76,
        72,
        half
        + mirror.format(half)
        + head
        + features
        + mirror.format(features)
        + disc(38, 54, 10, CREAM)
        + disc(38, 50, 4, INK),
    )
    squares = "".join(
        f'<rect x="{12 + 13 * x}" y="{8 + 12 * y}" width="13" height="12" fill="{WHITE}"/>'
        for x in range(3)
        for y in range(3)
        if (x + y) % 2 == 0
    )
    svg("ui/flag", 60, 72, pill(6, 3, 50, 46, INK, 6) + line("M9 8V66", INK, 8) + squares)


def effects() -> None:
    svg("effects/sparkle", 48, 48, f'<path d="M24 0Q27 21 48 24Q27 27 24 48Q21 27 0 24Q21 21 24 0z" fill="{WHITE}"/>')
    svg("effects/confetti", 24, 24, pill(1, 6, 22, 12, WHITE, 3))
    svg("effects/puff", 48, 48, disc(18, 28, 15, WHITE) + disc(32, 28, 13, WHITE) + disc(25, 17, 13, WHITE))
    svg(
        "effects/glow",
        64,
        64,
        gradient("radial", (0, WHITE, 1), (0.5, WHITE, 0.6), (1, WHITE, 0)) + disc(32, 32, 32, "url(#g)"),
    )


def write_all() -> None:
    sky()
    interface()
    effects()
    edges = f'<path d="M3 0V64M125 0V64" stroke="{ICE}" stroke-width="6"/>'
    svg(
        "course/chevron",
        128,
        64,
        f'<rect width="128" height="64" fill="#14d6c8"/>{edges}' + line("M26 48L64 16L102 48", "#f6ffb0", 17),
    )
