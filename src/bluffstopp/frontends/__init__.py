"""A game in the terminal, and words in Swedish and English for whoever writes another frontend."""

from ._describe import describe
from ._parse import parse_action
from ._prompts import help_for, prompt_for
from ._terminal import Terminal

__all__ = ["Terminal", "describe", "help_for", "parse_action", "prompt_for"]
