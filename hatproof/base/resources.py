"""The folders that ship with the package."""

from pathlib import Path


def shipped(name: str) -> Path:
    """A wheel holds the folder inside the package; a checkout has it beside the package."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
