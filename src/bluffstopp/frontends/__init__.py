"""A game in the terminal, and words in Swedish and English for whoever writes another frontend."""

from ._describe import describe
from ._parse import parse_action

__all__ = ["describe", "parse_action"]
