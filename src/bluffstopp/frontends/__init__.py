"""A game in the terminal, and words in Swedish and English for whoever writes another frontend."""

from ._describe import describe
from ._parse import parse_action
from ._terminal import Terminal

__all__ = ["Terminal", "describe", "parse_action"]
