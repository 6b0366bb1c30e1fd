"""Bots: frontends with no screen. They get only their seat's views and events."""

from ._counting import CountingBot
from ._honest import HonestBot
from ._random import RandomBot

__all__ = ["CountingBot", "HonestBot", "RandomBot"]
