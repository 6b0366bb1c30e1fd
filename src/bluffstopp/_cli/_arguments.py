"""Argument types that several commands share. They accept common spellings, such as "0,5"."""

import argparse
import contextlib
import math
import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence

from bluffstopp._core import LANGUAGES

_LANGUAGE_CODES = {"english": "en", "engelska": "en", "swedish": "sv", "svenska": "sv", "se": "sv"}


def number(kind: type[float], low: float, high: float = math.inf) -> Callable[[str], float]:
    """Return an argument type that reads an `int` or a `float` from `low` to `high`."""

    def read(text: str) -> float:
        with contextlib.suppress(ValueError):
            value = kind(text.replace(",", "."))
            if low <= value <= high:
                return value
        bounds = f"from {low} up" if high == math.inf else f"from {low} to {high}"
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a {whole}number {bounds}")

    return read


def add_language(parser: argparse.ArgumentParser) -> None:
    def read(text: str) -> str:
        locale = text.strip().lower().replace("-", "_")
        language, _, _ = locale.partition("_")  # So that "sv_SE.UTF-8" works too.
        return _LANGUAGE_CODES.get(language, language)

    parser.add_argument(
        "--lang", type=read, choices=LANGUAGES, help="the language (default: that of the locale)"
    )


def command_line(words: Sequence[str]) -> str:
    """Return the words as a command line, quoted for this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline(words)
    return shlex.join(words)
