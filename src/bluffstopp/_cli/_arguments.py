"""Argument types that several commands share. They accept common spellings, such as "0,5"."""

import argparse
import contextlib
import math
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence

from bluffstopp._core import LANGUAGES

_LANGUAGES = {"english": "en", "engelska": "en", "swedish": "sv", "svenska": "sv", "se": "sv"}


def number(kind: type[float], low: float, high: float = math.inf) -> Callable[[str], float]:
    def read(text: str) -> float:
        with contextlib.suppress(ValueError):
            if low <= (value := kind(text.replace(",", "."))) <= high:
                return value
        bounds = f"from {low} up" if high == math.inf else f"from {low} to {high}"
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a {whole}number {bounds}")

    return read


def add_language(parser: argparse.ArgumentParser) -> None:
    def read(text: str) -> str:
        name = text.strip().lower().replace("-", "_").partition("_")[0]  # Also "sv_SE.UTF-8".
        return _LANGUAGES.get(name, name)

    summary = "the language (default: that of the locale)"
    parser.add_argument("--lang", type=read, choices=LANGUAGES, help=summary)


def command_line(words: Sequence[str]) -> str:
    """Return the words as a command line, quoted for this system's shell."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
