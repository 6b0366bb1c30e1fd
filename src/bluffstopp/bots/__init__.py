"""Bots: frontends with no screen. They get only their seat's views and events."""

from ._counting import CountingBot
from ._expert._bot import ExpertBot
from ._honest import HonestBot
from ._random import RandomBot
from ._tracker import CardTracker, sample_state

__all__ = ["CardTracker", "CountingBot", "ExpertBot", "HonestBot", "RandomBot", "sample_state"]
