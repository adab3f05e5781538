"""What the scripts that make the samples' art share."""

from pathlib import Path

SCENES = Path(__file__).resolve().parents[2] / "scenes"


def write(path: str, content: str | bytes) -> None:
    """`path` is from `scenes/`."""
    file = SCENES / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
