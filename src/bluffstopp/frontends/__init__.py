"""A terminal frontend, and the text that any other frontend needs, in Swedish and English.

The functions describe events and views, ask a player for an action, and read the answer, under any
rules. The guide [Write a frontend](../howto/frontend.md) builds a chat frontend from them.
"""

from ._describe import describe
from ._parse import parse_action
from ._prompts import help_for, prompt_for
from ._terminal import Terminal

__all__ = ["Terminal", "describe", "help_for", "parse_action", "prompt_for"]
