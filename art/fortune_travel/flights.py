"""The routes that the dragon flies. y is up, and x counts from the detector that plays the flight."""

import math
from dataclasses import dataclass
from itertools import pairwise

from kit.svg import Point


@dataclass(frozen=True)
class Flight:
    points: list[Point]
    seconds: float
    #: The handles of the curve of distance over time, as shares of the whole.
    pace: tuple[float, float]
    #: The point at which the dragon snaps at a bag.
    strike: int | None
    #: Where the detector is in the first block, for `AsAuthored`; or, for `AtDetector`, less the detector's height.
    origin: Point = (0, -500)

    def handles(self) -> list[Point]:
        """Each point, between its two Bézier handles."""
        found: list[Point] = []
        for index, (x, y) in enumerate(self.points):
            before, after = self.points[max(index - 1, 0)], self.points[min(index + 1, len(self.points) - 1)]
            back, ahead = math.dist(before, (x, y)), math.dist(after, (x, y))
            run = (x - before[0]) / (back or 1) + (after[0] - x) / (ahead or 1)
            rise = (y - before[1]) / (back or 1) + (after[1] - y) / (ahead or 1)
            for reach in (-(back or ahead), 0, ahead or back):
                step = reach * 0.36 / math.hypot(run, rise)
                found.append((round(x + run * step), round(y + rise * step)))
        return found

    def lengths(self) -> list[int]:
        """From the start to each later point."""
        handles, total, found = self.handles(), 0.0, []
        for index in range(len(self.points) - 1):
            xs, ys = zip(*handles[3 * index + 1 : 3 * index + 5], strict=True)
            samples = [(bezier(step / 30, *xs), bezier(step / 30, *ys)) for step in range(31)]
            total += sum(math.dist(*pair) for pair in pairwise(samples))
            found.append(round(total))
        return found

    def time_at(self, point: int, body: float) -> float:
        """When the neck of a dragon of this length gets there."""
        lengths = self.lengths()
        share = lengths[point - 1] / (lengths[-1] + body)
        step = next(step for step in range(1001) if bezier(step / 1000, 0, *self.pace, 1) >= share)
        return round(step / 1000 * self.seconds, 2)


def bezier(t: float, start: float, leaving: float, arriving: float, end: float) -> float:
    return (1 - t) ** 3 * start + 3 * t * (1 - t) ** 2 * leaving + 3 * t * t * (1 - t) * arriving + t**3 * end


# fmt: off
REST = Flight([(-100, 480), (100, 545), (300, 465), (500, 545), (700, 480), (860, 510)], 0, (0, 0), None, (0, 0))
FLIGHTS = {
    "common_1": Flight(
        [(-130, 1220), (-50, 1000), (-130, 770), (-80, 550), (110, 450), (290, 410), (470, 460), (620, 540), (650, 730),
         (590, 930), (690, 1220)], 5.9, (0.38, 0.42), 4, (375, 0)),
    "common_2": Flight(
        [(20, -60), (20, 150), (85, 320), (230, 390), (390, 385), (545, 440), (600, 560), (525, 675), (370, 705),
         (215, 665), (150, 550), (225, 425), (400, 365), (600, 420), (740, 600), (750, 860), (820, 1220)],
        7.1, (0.36, 0.46), 13, (1125, 0)),
    "common_3": Flight(
        [(-170, 1220), (-140, 950), (0, 790), (30, 570), (190, 470), (350, 540), (430, 680), (600, 750), (670, 940),
         (620, 1220)], 5.5, (0.4, 0.4), 4, (2025, 0)),
    "common_4": Flight(
        [(-110, -60), (-110, 200), (10, 400), (50, 610), (210, 740), (380, 690), (440, 500), (590, 330), (620, -60)],
        5.5, (0.38, 0.4), 4, (2725, 0)),
    "common_5": Flight(
        [(-130, 1220), (-40, 950), (-10, 640), (180, 490), (390, 530), (460, 690), (365, 830), (220, 790), (205, 610),
         (350, 450), (550, 370), (670, 180), (700, -60)], 5.5, (0.38, 0.48), 9, (3425, 0)),
    "friend": Flight(
        [(-180, 1220), (-170, 960), (-50, 780), (130, 700), (310, 810), (490, 790), (600, 600), (760, 460), (940, 530),
         (990, 710), (870, 820), (750, 720), (830, 530), (1050, 460), (1250, 620), (1280, 900), (1350, 1220)],
        11, (0.3, 0.52), None, (2025, 0)),
    "thread": Flight(
        [(-200, -60), (-190, 170), (-90, 370), (80, 450), (270, 440), (460, 440), (610, 520), (630, 700), (510, 830),
         (440, 1000), (520, 1220)], 5.5, (0.34, 0.42), 3),
    "leap": Flight(
        [(-60, -60), (-30, 220), (110, 430), (250, 620), (215, 830), (60, 850), (10, 690), (170, 570), (380, 610),
         (540, 720), (670, 590), (660, 270), (720, -60)], 5.5, (0.4, 0.48), 7),
}
# fmt: on
