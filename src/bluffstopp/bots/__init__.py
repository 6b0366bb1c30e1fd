"""Computer players, and tools for writing your own.

A bot is a frontend with no screen: it gets only its seat's views and events. The guide
[Write a bot](../howto/bot.md) shows how to make one, track the cards and search.
"""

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
