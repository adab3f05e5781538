"""Chimes in C major, and a few thumps."""

from kit.sounds import BELL, noise, note, tune, write_sound


def write_all() -> None:
    sounds = {
        "count": [(0.0, note(72, 0.3, BELL))],
        "go": tune((79, 84, 88), 0, 0.6),
        "coin": [(0.0, note(91, 0.08, BELL)), (0.05, note(96, 0.22, BELL))],
        "swish": [(0.0, noise(0.16, 900, 3200))],
        "bump": [(0.0, note(50, 0.25, slide=-14)), (0, noise(0.15, 150, 1400))],
        "dizzy": [(0.15 + 0.16 * row, note(91 - row, 0.14, BELL, 3) * (1 - row / 8)) for row in range(6)],
        "boost": [(0.0, note(55, 0.6, slide=26)), (0, noise(0.6, 700, 4000))],
        "power": tune((72, 76, 79, 84, 88), 0.06, 0.3),
        "outfit": [(0.0, note(67, 0.2, slide=14))],
        "finish": tune((67, 72, 76, 79, 76), 0.12, 0.4) + [(0.62, note(pitch, 0.9)) for pitch in (72, 79, 84)],
    }
    for name, parts in sounds.items():
        write_sound(f"runner/sounds/{name}.wav", *parts)
