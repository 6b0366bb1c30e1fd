"""Bots: frontends with no screen. They get only their seat's views and events."""

from ._baselines import CountingBot, HonestBot, RandomBot
from ._expert._bot import Evaluation, ExpertBot
from ._tracker import CardTracker, sample_state

__all__ = [
    "CardTracker",
    "CountingBot",
    "Evaluation",
    "ExpertBot",
    "HonestBot",
    "RandomBot",
    "sample_state",
]
