"""Chimes on a pentatonic scale."""

from kit.sounds import BELL, noise, note, tune, write_sound


def make() -> None:
    write_sound(
        "fortune/art/sounds/bag.wav",
        (0, note(86, 0.2, BELL)),
        (0.07, note(93, 0.45, BELL)),
        (0, noise(0.12, 4000, 9000)),
    )
    write_sound(
        "fortune/art/sounds/egg.wav",
        (0, noise(0.07, 900, 5000) * 3),
        (0.1, note(79, 0.14, slide=7)),
        (0.24, note(83, 0.24, slide=8)),
    )
    write_sound("fortune/art/sounds/bell.wav", (0, note(69, 1, BELL)), (0, note(76.1, 0.7, BELL) * 0.4))
    write_sound(
        "fortune/art/sounds/gong.wav",
        (0, note(50, 1.4, BELL, -0.4)),
        (0, note(57.3, 1.1, BELL) * 0.5),
        (0, noise(0.5, 300, 2400)),
    )
    run = tune((62, 64, 66, 69, 71, 74, 78, 81), 0.07, 0.6)
    write_sound("fortune/art/sounds/chest.wav", *run, (0.56, note(86, 0.8, BELL)))
