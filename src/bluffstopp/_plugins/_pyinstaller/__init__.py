"""Tells PyInstaller about the modules that are imported only through entry points."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
