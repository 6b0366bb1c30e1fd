"""A terminal frontend, and the text that any other frontend needs, in Swedish and English.

`menu` and `narrate` give a screen its buttons and its log. For a chat, the other functions ask for
an action in words and read the answer. All work under any rules: see
[Write a frontend](../howto/frontend.md).
"""

from bluffstopp._core import ClaimOption, Menu, MoveOption

from ._describe import describe, narrate
from ._menu import menu
from ._parse import parse_action, parse_actions
from ._prompts import help_for, prompt_for
from ._terminal import Terminal

__all__ = [
    "ClaimOption",
    "Menu",
    "MoveOption",
    "Terminal",
    "describe",
    "help_for",
    "menu",
    "narrate",
    "parse_action",
    "parse_actions",
    "prompt_for",
]
