"""Toy-like sounds, and a barrel organ's waltz."""

from kit.shapes import Array
from kit.sounds import BELL, noise, note, tune, write_sound

ORGAN = (1, 0.3, 0.45, 0.1, 0.12)
BEAT = 0.3
#: Each bar's bass, chord and three beats of tune. 0 is a rest.
WALTZ = (
    (48, (64, 67), (76, 79, 84)),
    (43, (64, 67), (83, 81, 79)),
    (50, (65, 69), (77, 81, 86)),
    (43, (65, 71), (83, 0, 79)),
    (48, (64, 67), (76, 79, 84)),
    (53, (65, 69), (88, 86, 81)),
    (43, (65, 71), (79, 83, 86)),
    (48, (64, 67), (84, 0, 0)),
)


def waltz() -> list[tuple[float, Array]]:
    parts = []
    for bar, (bass, chord, melody) in enumerate(WALTZ):
        start = bar * 3 * BEAT
        parts.append((start, note(bass, 2 * BEAT)))
        parts += [(start + beat * BEAT, 0.3 * note(pitch, BEAT, ORGAN)) for beat in (1, 2) for pitch in chord]
        parts += [
            (start + beat * BEAT, 0.6 * note(pitch, 1.8 * BEAT, ORGAN)) for beat, pitch in enumerate(melody) if pitch
        ]
    return parts


def write_all() -> None:
    sounds: dict[str, list[tuple[float, Array]]] = {
        "throw": [(0, noise(0.28, 700, 2600)), (0, 0.15 * note(60, 0.25, slide=14))],
        "clack": [(0, note(74, 0.07, slide=-5)), (0, noise(0.03, 1500, 5000))],
        "win": tune((79, 84, 88, 91), 0.07, 0.35, BELL),
        "bonus": tune((72, 76, 79, 84, 88, 91, 96), 0.055, 0.4, BELL),
        "miss": [(0, note(58, 0.28, slide=-5))],
        "tick": [(0, note(86, 0.08, BELL))],
        "go": tune((72, 79, 84), 0.09, 0.45, BELL),
        "over": [*tune((79, 76, 79, 84), 0.14, 0.4, BELL), *((0.62, note(pitch, 0.9, BELL)) for pitch in (76, 84, 88))],
        "waltz": waltz(),
    }
    for name, parts in sounds.items():
        write_sound(f"ring_toss/sounds/{name}.wav", *parts)
