from kit.sounds import BELL, noise, note, tune, write_sound


def make() -> None:
    write_sound("sorter/sounds/throw.wav", (0, noise(0.2, 900, 3000)), (0, 0.3 * note(62, 0.2, (1,), slide=14)))
    write_sound(
        "sorter/sounds/gulp.wav",
        (0, note(58, 0.12, slide=-12)),
        (0.08, note(79, 0.2, BELL)),
        (0.16, note(84, 0.3, BELL)),
    )
    write_sound(
        "sorter/sounds/spit.wav", (0, note(50, 0.35, (1, 0.7, 0.6, 0.5), slide=-7)), (0, noise(0.15, 200, 1200))
    )
    write_sound("sorter/sounds/tick.wav", (0, note(88, 0.07, BELL)))
    write_sound("sorter/sounds/level.wav", *tune((67, 72, 76), 0.09, 0.3))
    fanfare = [(0, 72), (0.12, 76), (0.24, 79), (0.36, 84), (0.6, 79), (0.72, 84), (0.72, 88)]
    write_sound("sorter/sounds/finish.wav", *((start, note(pitch, 0.55)) for start, pitch in fanfare))
