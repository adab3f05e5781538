"""The palette of the paper-cut pictures, and the gradients that a paint may name."""

import re
from collections.abc import Iterable

from kit.svg import DOWNWARDS, ROUNDED, element, stop, write_svg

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
    "silk": (stop(None, "#ffd070"), stop(0.5, "#f6502f"), stop(1, "#c01c2a")),
    "glow": (stop(None, "#fff"), stop(0.35, "#fff", 0.42), stop(0.7, "#fff", 0.1), stop(1, "#fff", 0)),
}
GOLD, BRONZE, WINE, CREAM = "#ffcf55", "#c8691a", "#8c1420", "#fff1c6"


def _definition(name: str) -> str:
    if name in RADIALS:
        return element("radialGradient", "".join(RADIALS[name]), id=name)
    colours = GRADIENTS[name]
    stops = (stop(f"{row / (len(colours) - 1):.2f}", colour) for row, colour in enumerate(colours))
    return element("linearGradient", "".join(stops), id=name, **DOWNWARDS)


def write_picture(file: str, width: int, height: int, parts: Iterable[str], zoom: float = 1) -> None:
    """`file` is from `scenes/`, and has no extension. A fill or a stroke may be the name of a gradient."""
    names = [*GRADIENTS, *RADIALS]
    body = re.sub(f'(fill|stroke)="({"|".join(names)})"', r'\1="url(#\2)"', "\n  ".join(parts))
    definitions = "".join(_definition(name) for name in names if f"(#{name})" in body)
    text = f"\n  <defs>{definitions}</defs>\n  {body}\n"
    write_svg(file, width * zoom, height * zoom, text, viewBox=f"0 0 {width} {height}", **ROUNDED)
