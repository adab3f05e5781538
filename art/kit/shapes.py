"""Soft shapes with vertex colours. y is up, a character faces +z, and angles are degrees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import numpy.typing as npt
from scipy.interpolate import CubicSpline
from scipy.spatial.transform import Rotation

Array = npt.NDArray[np.float64]
Vector = Sequence[float] | Array


def turn(degrees: Vector) -> Rotation:
    """About z, then x, then y, as a Transform does."""
    return Rotation.from_euler("zxy", [degrees[2], degrees[0], degrees[1]], degrees=True)


def linear(colour: str) -> Array:
    srgb = np.array(list(bytes.fromhex(colour.removeprefix("#")))) / 255
    return np.asarray(np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


@dataclass(frozen=True)
class Shape:
    """Each method gives a new shape."""

    points: Array
    triangles: npt.NDArray[np.int64]
    colours: Array
    #: By bone, a weight for each point.
    weights: dict[str, Array] = field(default_factory=dict)
    finish: str = "matte"

    def at(self, x: float, y: float, z: float) -> "Shape":
        return replace(self, points=self.points + np.array([x, y, z]))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return replace(self, points=turn([x, y, z]).apply(self.points))

    def scaled(self, x: float, y: float, z: float) -> "Shape":
        triangles = self.triangles if x * y * z > 0 else self.triangles[:, ::-1]
        return replace(self, points=self.points * np.array([x, y, z]), triangles=triangles)

    def bent(self, move: Callable[[Array], Vector]) -> "Shape":
        return replace(self, points=np.array([move(point) for point in self.points]))

    def painted(self, colour: str, amount: Callable[[Array], float]) -> "Shape":
        """Mixes a colour in, by an amount from 0 to 1 at each point."""
        share = np.clip([[float(amount(point))] for point in self.points], 0, 1)
        return replace(self, colours=self.colours * (1 - share) + linear(colour) * share)

    def faceted(self) -> "Shape":
        corners = self.triangles.ravel()
        weights = {bone: weight[corners] for bone, weight in self.weights.items()}
        triangles = np.arange(len(corners)).reshape(-1, 3)
        return Shape(self.points[corners], triangles, self.colours[corners], weights, self.finish)

    def finished(self, finish: str) -> "Shape":
        """One of `models.FINISHES`."""
        return replace(self, finish=finish)

    def on(self, bone: str) -> "Shape":
        return replace(self, weights={bone: np.ones(len(self.points))})

    def along(self, anchors: dict[str, Vector], sharpness: float = 4) -> "Shape":
        """Bends with several bones, each of which holds most what is nearest to its anchor."""
        distances = {bone: np.linalg.norm(self.points - np.array(at), axis=1) for bone, at in anchors.items()}
        return replace(self, weights={bone: (far + 1e-4) ** -sharpness for bone, far in distances.items()})

    def normals(self) -> Array:
        first, second, third = self.points[self.triangles.T]
        sums = np.zeros_like(self.points)
        np.add.at(sums, self.triangles, np.cross(second - first, third - first)[:, None])
        return unit(sums + np.array([0, 1e-15, 0]))


def both_sides(shapes: Sequence[Shape]) -> list[Shape]:
    """Adds their mirror images. What is on a bone named for the left goes on that for the right."""

    def mirrored(shape: Shape) -> Shape:
        weights = {bone.replace("left", "right").replace("Left", "Right"): w for bone, w in shape.weights.items()}
        return replace(shape.scaled(-1, 1, 1), weights=weights)

    return [*shapes, *map(mirrored, shapes)]


def loft(rings: Array, colour: str) -> Shape:
    """Joins rings of points. A ring that is all one point closes an end."""
    count, sides = rings.shape[:2]
    index = np.arange(count * sides).reshape(count, sides)
    is_tip = np.ptp(rings, axis=1).max(axis=1) < 1e-6
    index[is_tip] = index[is_tip, :1]
    beside = np.roll(index, -1, axis=1)
    halves = [[index[:-1], beside[:-1], beside[1:]], [index[:-1], beside[1:], index[1:]]]
    triangles = np.concatenate([np.stack(half, axis=-1).reshape(-1, 3) for half in halves])
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    used, renumbered = np.unique(triangles, return_inverse=True)
    return Shape(rings.reshape(-1, 3)[used], renumbered.reshape(-1, 3), np.tile(linear(colour), (len(used), 1)))


def lathe(profile: Sequence[tuple[float, float]], colour: str, sides: int = 16) -> Shape:
    """Turns (radius, y) points, from the bottom up, about y. A point given twice makes a crease."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return loft(np.array([[[r * np.sin(a), y, r * np.cos(a)] for a in angles] for r, y in profile]), colour)


def ball(radii: float | Vector, colour: str, sides: int = 16, squareness: float = 0) -> Shape:
    """An ellipsoid, which as `squareness` nears 1 becomes a rounded box. For that, `sides` is a multiple of 4."""
    latitudes = np.linspace(0, np.pi, sides // 2 + 1)
    sphere = lathe([(np.sin(a), -np.cos(a)) for a in latitudes], colour, sides)
    points = np.round(sphere.points, 9)
    return replace(sphere, points=np.sign(points) * np.abs(points) ** (1 - squareness) * np.array(radii))


def box(size: Vector, colour: str) -> Shape:
    side = np.sqrt(0.5)
    prism = lathe([(0, -0.5), (side, -0.5), (side, 0.5), (0, 0.5)], colour, 4)
    return prism.turned(y=45).scaled(size[0], size[1], size[2]).faceted()


def torus(radius: float, thickness: float, colour: str, sides: int = 24) -> Shape:
    """It lies flat. `thickness` is the radius of its tube."""
    around = np.linspace(-np.pi, np.pi, 11)
    return lathe([(radius + thickness * np.cos(a), thickness * np.sin(a)) for a in around], colour, sides)


def tube(path: Sequence[Vector], radii: Sequence[float], colour: str, sides: int = 10, steps: int = 12) -> Shape:
    """A limb, horn or tail along a smooth curve, with round ends. The radii are spread evenly along it."""
    curve, places = CubicSpline(np.linspace(0, 1, len(path)), np.array(path)), np.linspace(0, 1, steps)
    centres, ahead = curve(places), unit(curve(places, 1))
    widths = np.interp(places, np.linspace(0, 1, len(radii)), radii)
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
    across, rings = np.eye(3)[np.abs(ahead[0]).argmin()], []
    caps = {0: [-np.pi / 2, -np.pi / 4, 0], steps - 1: [0, np.pi / 4, np.pi / 2]}
    for step, (centre, forward, width) in enumerate(zip(centres, ahead, widths, strict=True)):
        across = unit(across - forward * (across @ forward))
        circle = np.cos(angles) * across + np.sin(angles) * np.cross(forward, across)
        rings += [centre + width * (forward * np.sin(cap) + circle * np.cos(cap)) for cap in caps.get(step, [0])]
    return loft(np.array(rings), colour)


def cushion(outline: Sequence[tuple[float, float]], depth: float, colour: str) -> Shape:
    """A puffy cut-out that faces +z. The outline goes anticlockwise, and all of it can be seen from its centre."""
    flat = np.array([[x, y, 0] for x, y in outline])
    centre, layers = flat.mean(axis=0), [(0, -1), (0.8, -0.9), (1, -0.3), (1, 0.3), (0.8, 0.9), (0, 1)]
    return loft(np.array([centre + (flat - centre) * size + [0, 0, z * depth / 2] for size, z in layers]), colour)
