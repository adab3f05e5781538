"""The chest, the snowy yard and the snowman."""

import numpy as np

from kit.shapes import Array, Shape, Vector, ball, both_sides, lathe, loft, torus, tube

from .sculpt import Clay, arc, oval

LACQUER, LIGHT_LACQUER, GOLD, LEMON, RED = "#0f6f7c", "#22a5a2", "#ffbe30", "#ffe680", "#e92f34"
SNOW, SHADE = "#fff8f0", "#b4bcf4"

CHEST_BONES: dict[str, tuple[str, Vector]] = {
    "chest": ("", (0, 0, 0)),
    "lid": ("chest", (0, 0.3, -0.21)),
    "hoard": ("chest", (0, 0.2, 0)),
}


def _vault(start: float, end: float, radius: float, colour: str) -> Shape:
    """A stretch of the lid, along x."""
    section = np.array(
        [(np.sin(a) * 0.82, np.cos(a)) for a in np.linspace(0, np.pi, 11)] + [(-0.02, -0.98), (-0.02, 0.98)]
    )
    stations = [(start, 0), (start, 0.92), (start + 0.012, 1), (end - 0.012, 1), (end, 0.92), (end, 0)]
    return loft(
        np.array([[(x, 0.31 + y * radius * s, z * radius * s) for y, z in section[::-1]] for x, s in stations]), colour
    )


def _ingot() -> Shape:
    boat = lathe([(0, 0), (0.05, 0), (0.08, 0.06), (0.06, 0.055), (0.042, 0.055), (0.03, 0.09), (0, 0.1)], GOLD, 12)
    return boat.bent(lambda p: (p[0] * 1.35, p[1] + p[0] ** 2 * 6, p[2] * 0.8)).painted(LEMON, lambda p: p[1] * 10)


def chest() -> list[Shape]:
    base = [
        ball((0.3, 0.15, 0.205), LACQUER, 16, 0.8).painted(LIGHT_LACQUER, lambda p: p[1] * 4 + 0.4).at(0, 0.16, 0),
        *(ball((0.32, 0.028, 0.225), GOLD, 16, 0.8).at(0, y, 0) for y in (0.03, 0.28)),
        *both_sides([ball((0.034, 0.14, 0.218), GOLD, 12, 0.8).at(0.2, 0.16, 0)]),
        *both_sides([torus(0.05, 0.013, GOLD, 10).turned(z=90).at(0.315, 0.17, 0)]),
    ]
    base.append(ball((0.285, 0.01, 0.19), "#7a1226", 12, 0.8).at(0, 0.305, 0))
    lid = [
        ball((0.27, 0.008, 0.175), "#b01c30", 12, 0.8).at(0, 0.303, 0),
        _vault(-0.305, 0.305, 0.212, LIGHT_LACQUER),
        *both_sides([_vault(0.165, 0.235, 0.228, GOLD)]),
        ball((0.085, 0.085, 0.022), GOLD, 14).at(0, 0.3, 0.23),
        ball((0.045, 0.045, 0.024), RED, 10).at(0, 0.3, 0.245),
    ]
    places = [
        (-0.17, 0.3, 0.07, 14),
        (0.16, 0.3, 0.08, -12),
        (0, 0.35, 0.03, 3),
        (-0.09, 0.34, -0.06, 20),
        (0.12, 0.34, -0.05, -20),
    ]
    hoard = [
        ball((0.27, 0.11, 0.18), "#f59a1c", 12).at(0, 0.29, 0),
        *(_ingot().scaled(1.15, 1.15, 1.15).turned(z=a).at(x, y + 0.03, z) for x, y, z, a in places),
    ]
    return [part.on(bone) for bone, parts in zip(CHEST_BONES, (base, lid, hoard), strict=True) for part in parts]


def _height(x: Array, z: Array) -> Array:
    """Level where the characters stand, with drifts round it and a bank that falls away behind."""
    away = np.clip(np.hypot(x / 2, (z - 0.3) / 2.2) - 0.85, 0, 1)
    drifts = 0.1 + 0.07 * np.sin(x * 2.1 + z * 1.3 + 1) + 0.06 * np.sin(x * 1.1 - z * 2.2)
    return np.asarray(away**2 * (3 - 2 * away) * drifts * 1.6 - np.clip(-z - 3.3, 0, 9) ** 2 * 0.8)


def _fir() -> list[Shape]:
    bough = lathe([(0, 0), (0.44, 0), (0.47, 0.06), (0.3, 0.3)], "#1f8a8c", 12)
    cap = lathe([(0.36, 0.13), (0.43, 0.16), (0.39, 0.25), (0.18, 0.5), (0.07, 0.63), (0, 0.66)], "#f6f4ff", 14)
    return [
        part.scaled(size, size, size).at(0, y, 0)
        for y, size in ((0.02, 1), (0.38, 0.78), (0.68, 0.56))
        for part in (bough, cap)
    ]


def yard() -> list[Shape]:
    x, z = np.meshgrid(np.sinh(np.linspace(-2.2, 2.2, 37)) * 2.6, [*np.linspace(-4.1, 4.3, 20), 8])
    points = np.stack([x, _height(x, z), z], axis=-1)
    grid = loft(points, SNOW)
    is_seam = np.ptp(grid.points[grid.triangles][:, :, 0], axis=1) > 5
    ground = Shape(grid.points, grid.triangles[~is_seam][:, ::-1], grid.colours)
    parts = [ground.painted(SHADE, lambda p: np.hypot(p[0] / 3.6, (p[2] + 0.2) / 3.2) * 1.15 - 0.35 - p[1] * 1.4)]
    for px, pz, size in ((2.15, -1.9, 0.62), (-3.3, -0.7, 0.95), (-3.9, -0.1, 0.6), (3.5, -0.2, 1)):
        parts += [
            part.scaled(size, size, size).at(px, float(_height(np.array(px), np.array(pz))), pz) for part in _fir()
        ]
    chance = np.random.default_rng(4)
    for row in range(46):
        sx, sz = chance.uniform(-2.8, 2.8), chance.uniform(-1.6, 2.4)
        scrap = lathe([(0.045, 0), (0, 0.004)], (RED, RED, GOLD)[row % 3], 4).turned(8, chance.uniform(0, 180))
        parts.append(scrap.at(sx, float(_height(np.array(sx), np.array(sz))) + 0.012, sz))
    return parts


def snowman() -> list[Shape]:
    head = Clay([((0, 0.72, 0), (0.24, 0.21, 0.22))])
    side = [
        head.patch(oval(0.085, 0.76, 0.022, 0.028, 8), "#35202e", rings=1),
        head.patch(oval(0.145, 0.69, 0.035, 0.022, 8), "#ffa9a9", rings=1),
        tube([(0.26, 0.42, 0), (0.42, 0.5, 0.03), (0.5, 0.64, 0.03)], [0.018], "#6e4030", 5, 4),
    ]
    return [
        ball((0.34, 0.31, 0.32), SNOW, 18).at(0, 0.27, 0),
        head.shape(SNOW, 18),
        *both_sides(side),
        head.line(arc(0, 0.68, 0.06, 0.04, 200, 340), [0.008], "#35202e", steps=5),
        tube([(0, 0.715, 0.2), (0, 0.715, 0.33)], [0.032, 0.008], "#ff8a26", 6, 2),
        torus(0.19, 0.048, RED, 14).at(0, 0.55, 0),
        tube([(0.1, 0.54, 0.2), (0.16, 0.36, 0.29)], [0.04, 0.05], RED, 6, 2),
        lathe([(0.185, 0), (0.17, 0.07), (0.1, 0.14), (0, 0.16)], RED, 14).at(0, 0.85, 0),
        torus(0.18, 0.025, GOLD, 14).at(0, 0.86, 0),
        ball(0.04, GOLD, 8).at(0, 1.03, 0),
    ]
