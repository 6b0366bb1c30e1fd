"""Counting what happens in one game."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import bluffstopp as bs
from bluffstopp._core import plugins_with, types_of

Key: TypeAlias = str | tuple[str, int] | tuple[str, str]
"""The key of a count: a name such as "turns", a name and a number, or a plugin and its action."""


class GameCounter:
    """The counts of one game. `players` holds the player at each seat."""

    def __init__(self, rules: bs.Rules, players: Sequence[int]) -> None:
        self._rules = rules
        self._players = players
        self._plugin_actions = plugin_actions(rules)
        self._judges_whole_plays = bool(plugins_with(rules, "is_bluff", "open_cards"))
        self._claimant = 0  # The player who made the last play.
        self._is_bluff = False  # Whether the last play is counted as a bluff.
        self.counts: Counter[Key] = Counter()

    def count_action(self, action: bs.Action, after: bs.State) -> None:
        player = self._players[action.seat]
        self.counts["steps"] += 1
        match action:
            case bs.Play():
                self._claimant = player
                self._is_bluff = False
                self.counts["plays", player] += 1
                self._judge(not self._rules.is_truthful(action.card, action.claim))
            case bs.Challenge():
                self.counts["challenges", player] += 1
                if self._is_bluff:
                    self.counts["catches", player] += 1
                    self.counts["caught", self._claimant] += 1
            case _ if type(action) in self._plugin_actions:
                self.counts[self._plugin_actions[type(action)]] += 1
        if self._judges_whole_plays and after.phase is bs.Phase.WINDOW:
            self._judge(self._rules.is_bluff(after))

    def _judge(self, is_bluff: bool) -> None:
        """Count the last play as a bluff or not. A rule may change that until it is answered."""
        if is_bluff and not self._is_bluff:
            self.counts["bluffs", self._claimant] += 1
        elif self._is_bluff and not is_bluff:
            self.counts["bluffs", self._claimant] -= 1
        self._is_bluff = is_bluff

    def count_end(self, last: bs.State, first_seat: int) -> None:
        """Count how the game ended, or that it met the step limit."""
        counts = self.counts
        counts["games"] = 1
        counts["not failed"] = 1
        # Unfinished games count too. They are the longest, so the mean would be too low without.
        counts["turns"] = last.turn_number
        if last.outcome is None:
            counts["unfinished"] = 1
            return
        winners = last.outcome.winners
        if not winners:
            counts["drawn"] = 1
        for seat in winners:
            counts["winners"] += 1
            counts["wins", self._players[seat]] += 1
            counts["seat wins", seat] += 1
        if first_seat in winners:
            counts["first won"] = 1


def counts_of_failed_game() -> Counter[Key]:
    """A failed game counts as played and won by nobody.

    Its moves are dropped, because a game that killed its worker cannot report them.
    """
    return Counter({"games": 1, "failed": 1})


def plugin_actions(rules: bs.Rules) -> dict[type, tuple[str, str]]:
    """Map each of the plugins' action classes to its plugin's name and its own name."""
    actions: dict[type, tuple[str, str]] = {}
    for plugin in rules.all_plugins:
        for cls in types_of(plugin):
            if issubclass(cls, bs.Action):
                actions[cls] = (plugin.name, cls.__name__)
    return actions
