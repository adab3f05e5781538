"""Builds the font and writes it into each sample that uses it."""

from io import BytesIO
from itertools import product

from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.timeTools import timestampFromString
from fontTools.pens.ttGlyphPen import TTGlyphPen

import kit

from .glyphs import GLYPHS
from .outline import trace
from .pen import draw
from .spacing import SPACE_ADVANCE, Spaced, kerning, space

FAMILY = "Myriorama Rounded"
SAMPLES = ["fortune", "runner", "ring_toss", "sorter"]
# Capitals sit in the middle of the line, so that a centred label looks centred.
ASCENT, DESCENT = 960, 240
TIMESTAMP = timestampFromString("Fri Jan  1 00:00:00 2027")
MISSING = "W 70 M 0 -40 V 610 H 400 V -40 H 0"


def name(character: str) -> str:
    return str(UV2AGL.get(ord(character), f"uni{ord(character):04X}"))


def kerning_feature(glyphs: dict[str, Spaced]) -> str:
    letters = [character for character in GLYPHS if character.isalpha()]
    pairs = [*product(letters, [*letters, ".", ",", "…", "’"]), *product("’", letters)]
    amounts = [(name(a), name(b), kerning(glyphs[name(a)], glyphs[name(b)])) for a, b in pairs]
    rules = " ".join(f"pos {a} {b} {amount};" for a, b, amount in amounts if amount)
    return f"languagesystem DFLT dflt; languagesystem latn dflt; feature kern {{ {rules} }} kern;"


def build() -> bytes:
    glyphs = {".notdef": space("", draw(MISSING))}
    glyphs |= {name(character): space(character, draw(GLYPHS[character])) for character in sorted(GLYPHS)}
    outlines = {".notdef": None, "space": TTGlyphPen(None).glyph()}
    for glyph_name, glyph in glyphs.items():
        pen = TTGlyphPen(None)
        trace(pen, glyph.ink)
        outlines[glyph_name] = pen.glyph()

    builder = FontBuilder(1000, isTTF=True)
    builder.updateHead(created=TIMESTAMP, modified=TIMESTAMP)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(character): name(character) for character in [" ", *GLYPHS]})
    builder.setupGlyf(outlines)
    metrics = {key: (glyph.advance, builder.font["glyf"][key].xMin) for key, glyph in glyphs.items()}
    builder.setupHorizontalMetrics(metrics | {"space": (SPACE_ADVANCE, 0)})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable(
        {
            "familyName": FAMILY,
            "styleName": "Regular",
            "uniqueFontIdentifier": f"{FAMILY} 1.000",
            "fullName": FAMILY,
            "psName": FAMILY.replace(" ", ""),
            "version": "Version 1.000",
        },
        mac=False,
    )
    builder.setupOS2(
        version=4,
        fsType=0,
        fsSelection=0xC0,  # Regular, and use the typographic metrics.
        sTypoAscender=ASCENT,
        sTypoDescender=-DESCENT,
        usWinAscent=ASCENT,
        usWinDescent=DESCENT,
        sxHeight=550,
        sCapHeight=720,
    )
    builder.setupPost(keepGlyphNames=False)
    builder.addOpenTypeFeatures(kerning_feature(glyphs))
    file = BytesIO()
    builder.save(file)
    return file.getvalue()


if __name__ == "__main__":
    font = build()
    for sample in SAMPLES:
        kit.write(f"{sample}/art/Rounded.ttf", font)
