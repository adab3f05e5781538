"""Eyes and a mouth that bones open and close. Shut eyes wait inside the head until a clip brings them out."""

from dataclasses import dataclass

from kit.models import Move, Pose, keyed
from kit.shapes import Shape, Vector, both_sides

from .sculpt import SIDES, Clay, arc, oval, paired_bones

INK = "#3a1018"
STOWED = 0.09
GONE = 0.002


@dataclass(frozen=True)
class Eyes:
    head: Clay
    x: float
    y: float
    width: float
    height: float
    iris: str

    def bones(self) -> dict[str, tuple[str, Vector]]:
        place = self.head.front([(self.x, self.y - self.height * 0.2)])[0].round(3)
        stowed = place - (0, 0, STOWED)
        return paired_bones({"eye_left": ("head", place), "shut_left": ("head", stowed), "glad_left": ("head", stowed)})

    def shapes(self) -> list[Shape]:
        head, x, y, w, h = self.head, self.x, self.y, self.width, self.height
        inner = x - w * 0.12
        iris = head.patch(oval(inner, y, w * 0.82, h * 0.88), "#2a0c10", 0.014)
        lash = [w * 0.05, w * 0.12, w * 0.15, w * 0.06]
        ball = [
            head.patch(oval(x, y, w, h, 22), "#fffdf6"),
            iris.painted(self.iris, lambda p: (y - p[1]) / h * 1.25),
            head.patch(oval(inner, y + h * 0.06, w * 0.48, h * 0.52, 14), "#1c080c", 0.02, rings=2),
            head.line(arc(x, y, w, h, 170, -5), lash, INK, 0.012, 11),
        ]
        lid = [w * 0.07, w * 0.16, w * 0.16, w * 0.07]
        shut = head.line(arc(x, y - h * 0.1, w, h * 0.5, 195, 345), lid, INK).on("shut_left")
        glad = head.line(arc(x, y - h * 0.4, w, h * 0.8, 165, 15), lid, INK).on("glad_left")
        shapes = both_sides([part.on("eye_left") for part in ball] + [part.at(0, 0, -STOWED) for part in (shut, glad)])
        for side, sign in SIDES:
            for across, up, size in ((-0.28, 0.38, 0.3), (0.32, -0.38, 0.14)):
                spot = oval(inner * sign + w * across, y + h * up, w * size, w * size, 12)
                shapes.append(head.patch(spot, "#ffffff", 0.027, rings=1).on(f"eye_{side}"))
        return [shape.finished("unlit") for shape in shapes]


def open_mouth(clay: Clay, y: float, width: float, depth: float, dip: float) -> list[Shape]:
    """It hangs from a smile whose corners are at `y`, and whose middle is `dip` lower."""
    outline = [*arc(0, y, width, depth, 180, 360, 11), *arc(0, y, width, dip, 335, 205, 5)]
    tongue = oval(0, y - depth * 0.74, width * 0.52, depth * 0.22, 12)
    parts = [clay.patch(outline, "#7a1226"), clay.patch(tongue, "#ff7f8c", 0.014, rings=2)]
    return [part.on("mouth").finished("unlit") for part in parts]


def expression(shut: float, glad: float, mouth: float) -> Pose:
    """Each is from 0 to 1."""
    closed = min(1, max(shut, glad))
    lids = max(0, closed * 4 - 3)
    # Squashed, it would sink into the curve of the face.
    forward = keyed(mouth, (0, -0.03), (0.2, 0.03), (0.7, 0.03), (1, 0.004))
    pose = {"mouth": Move(scale=(0.7 + 0.3 * min(mouth, 1), max(mouth, 0.02), 1), shift=(0, 0, forward))}
    for side, _ in SIDES:
        pose[f"eye_{side}"] = Move(shift=(0, 0, -0.05 * lids), scale=(1, max(GONE, 1 - closed), 1))
        # They grow, and do not slide, so that a fade between clips always shows some eye.
        for lid, is_shown in (("shut", shut > glad), ("glad", shut <= glad)):
            pose[f"{lid}_{side}"] = Move(shift=(0, 0, STOWED), scale=(max(GONE, lids * is_shown),) * 3)
    return pose
