"""Short sounds, on a pentatonic scale."""

from kit.sounds import BELL, noise, note, tune, write_sound

from . import COVER, HOME


def write_all() -> None:
    folder = f"{HOME}/sounds"
    write_sound(f"{folder}/tap.wav", (0, note(79, 0.1, slide=5)))
    write_sound(f"{folder}/giggle.wav", *tune((84, 81, 84, 79, 81), 0.11, 0.13, (1, 0.3), 3))
    write_sound(f"{folder}/yawn.wav", (0, note(62, 0.5, slide=9)), (0.28, note(71, 0.7, slide=-12)))
    write_sound(f"{folder}/thud.wav", (0, note(48, 0.22, slide=-10)), (0, noise(0.12, 200, 1200)))
    write_sound(f"{folder}/fanfare.wav", *tune((72, 74, 76, 79, 81, 84, 88), 0.08, 0.6, BELL))
    write_sound(
        f"{folder}/crackle.wav",
        *((start, noise(0.08, 500 + start * 900, 7000)) for start in (0, 0.09, 0.15, 0.27, 0.33, 0.42, 0.56, 0.62)),
    )
    write_sound(
        f"{COVER}/sweep.wav",
        (0, noise(1, 300, 1800)[::-1][6000:]),
        (0.7, noise(0.7, 300, 1800)),
        (0.68, note(43, 1, BELL) * 0.35),
    )
