"""The palette of the paper-cut pictures, and a few words of SVG."""

from collections.abc import Iterable

from kit import write

GRADIENTS = {
    "gold": ("#ffe98f", "#ffc53d", "#f2951f"),
    "red": ("#ff6a45", "#e8302e", "#c41c2a"),
    "lacquer": ("#e23a30", "#a51827"),
    "jade": ("#5fd8bc", "#2db3a2", "#17807f"),
    "snow": ("#ffffff", "#eeeaff", "#c4c2f4"),
    "tiles": ("#1d3f6e", "#23688a"),
    "plaster": ("#b9788a", "#f6c9a8", "#ffe2bc"),
    "lamplight": ("#fff3b0", "#ffb648"),
    "pine": ("#237f8c", "#1b4a70"),
    "cream": ("#ffffff", "#fff0d6"),
    "cloud": ("#ffffff", "#fff5e4", "#ffd6b8"),
    "scale": ("#c81c2a", "#e8302e", "#ff6a45"),
    "night": ("#171a52", "#2b2c7c", "#5a46a0", "#c06aa8", "#ffb08c", "#ffd0a0", "#ffd0a0"),
    "dawn": ("#ffcf6a", "#ff9a4a"),
    "far": ("#7d62b8", "#d98cb4"),
    "near": ("#4a4a9e", "#8f72bc"),
}
RADIALS = {
    "silk": '<stop stop-color="#ffd070"/><stop offset="0.5" stop-color="#f6502f"/><stop offset="1" stop-color="#c01c2a"/>',
    "glow": '<stop stop-color="#fff"/><stop offset="0.35" stop-color="#fff" stop-opacity="0.42"/><stop offset="0.7" stop-color="#fff" stop-opacity="0.1"/><stop offset="1" stop-color="#fff" stop-opacity="0"/>',
}
GOLD, BRONZE, WINE, CREAM = "#ffcf55", "#c8691a", "#8c1420", "#fff1c6"


def _paint(paint: str) -> str:
    return f"url(#{paint})" if paint in GRADIENTS or paint in RADIALS else paint


def _element(start: str, fill: str, stroke: str, width: float, opacity: float) -> str:
    outline = f' stroke="{_paint(stroke)}" stroke-width="{width:g}"' if stroke else ""
    faded = f' opacity="{opacity:g}"' if opacity < 1 else ""
    return f'<{start} fill="{_paint(fill)}"{outline}{faded}/>'


def path(d: str, fill: str, stroke: str = "", width: float = 2, opacity: float = 1) -> str:
    return _element(f'path d="{d}"', fill, stroke, width, opacity)


def line(d: str, stroke: str, width: float = 2, opacity: float = 1) -> str:
    return path(d, "none", stroke, width, opacity)


def rect(
    x: float,
    y: float,
    w: float,
    h: float,
    fill: str,
    corner: float = 0,
    stroke: str = "",
    width: float = 2,
    opacity: float = 1,
) -> str:
    return _element(
        f'rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" rx="{corner:g}"', fill, stroke, width, opacity
    )


def disc(
    x: float, y: float, rx: float, fill: str, ry: float = 0, stroke: str = "", width: float = 2, opacity: float = 1
) -> str:
    return _element(
        f'ellipse cx="{x:.4g}" cy="{y:.4g}" rx="{rx:.4g}" ry="{ry or rx:.4g}"', fill, stroke, width, opacity
    )


def placed(parts: Iterable[str], x: float, y: float, scale: float | tuple[float, float] = 1, angle: float = 0) -> str:
    size = f"{scale[0]:g} {scale[1]:g}" if isinstance(scale, tuple) else f"{scale:g}"
    return f'<g transform="translate({x:.4g} {y:.4g}) rotate({angle:.4g}) scale({size})">{"".join(parts)}</g>'


def write_picture(file: str, width: int, height: int, parts: Iterable[str], zoom: float = 1) -> None:
    """`file` is from `scenes/`, and has no extension."""
    body, definitions = "\n  ".join(parts), []
    for name, colours in GRADIENTS.items():
        stops = "".join(
            f'<stop offset="{row / (len(colours) - 1):.2f}" stop-color="{colour}"/>'
            for row, colour in enumerate(colours)
        )
        definitions += [f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'] * (f"(#{name})" in body)
    definitions += [
        f'<radialGradient id="{name}">{stops}</radialGradient>'
        for name, stops in RADIALS.items()
        if f"(#{name})" in body
    ]
    size = f'width="{width * zoom:g}" height="{height * zoom:g}" viewBox="0 0 {width} {height}"'
    write(
        f"{file}.svg",
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} stroke-linecap="round" stroke-linejoin="round">\n  <defs>{"".join(definitions)}</defs>\n  {body}\n</svg>\n',
    )
