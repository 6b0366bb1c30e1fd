"""Imports optional dependencies, which only an extra installs."""

import importlib
from types import ModuleType

from bluffstopp._core import BluffstoppError


class MissingExtra(BluffstoppError, ImportError):
    pass


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or raise `MissingExtra` with a message that names the extra to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"this needs {error.name or module}, from bluffstopp's {extra!r} extra: "
            f'in a clone of bluffstopp, run pip install ".[{extra}]"'
        ) from None
