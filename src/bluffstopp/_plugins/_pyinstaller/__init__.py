"""Tells PyInstaller of the modules that are imported only by a plugin's name."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
