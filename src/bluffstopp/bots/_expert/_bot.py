"""The expert's hooks and its `evaluate` method. `Mind` makes the decisions."""

import copy
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, final

import attrs

from bluffstopp import Action, Event, InvalidInput, View, hookimpl
from bluffstopp._core import check_list, check_number, check_view, quote

from .._sampling import random_from, reseed
from ._decisions import Mind


@final
@attrs.frozen
class Evaluation:
    """The estimates that [`ExpertBot.evaluate`][bluffstopp.bots.ExpertBot.evaluate] returns.

    Attributes:
        chances: The chance of winning after each action that was rated, from 0 to 1, best first.
        bluff: The chance that the open play is a bluff, or `None` if no play is open.
    """

    chances: Mapping[Action, float]
    bluff: float | None


class ExpertBot:
    """The strongest built-in player.

    It counts cards, learns during a game how each opponent bluffs and challenges, asks the rules
    what a lost challenge would cost, and picks among the actions that give it the best chance to
    win. It tries a rule's own actions on sampled states, and takes those that leave it better off.
    [How the expert thinks](../expert.md) has the method and the results.

    Args:
        seed: The same seed gives the same choices.
        skill: From 0, where it plays as the counting bot, to 1, where it does its best.

    Raises:
        InvalidInput: `skill` is not a number from 0 to 1.

    Examples:
        Seat it at a [`Table`][bluffstopp.table.Table], or call its hooks yourself:

        >>> from bluffstopp import events_for, new_game, view_for
        >>> from bluffstopp.bots import ExpertBot
        >>> state = new_game(2, seed=1)
        >>> view = view_for(state, 0)
        >>> expert = ExpertBot(seed=1)
        >>> expert.game_started(view, events_for(state, 0))
        >>> expert.choose_action(view) in view.legal_actions
        True
    """

    name: ClassVar[str] = "expert"

    def __init__(self, *, seed: int | None = None, skill: float = 1.0) -> None:
        self._rng = random_from(seed)
        self._skill = check_number("skill", skill, 0.0, 1.0)
        self._start: View[int | None] | None = None
        self._mind: Mind | None = None
        # Events are read at the next choice, since another thread may be choosing when they come.
        self._unread: deque[Event] = deque()
        self._history: Sequence[Event] = ()

    @hookimpl
    def game_started(self, view: View[int | None], history: Sequence[Event]) -> None:
        """Forget any earlier game, and start from the seat's events in `history`."""
        reseed(self._rng, history)
        self._start, self._mind = view, None
        self._history, self._unread = tuple(history), deque()

    @hookimpl
    def observe(self, event: Event) -> None:
        """Learn from the seat's next event: where the cards are, and how the others play."""
        if self._start:
            self._unread.append(event)

    @hookimpl
    def choose_action(self, view: View) -> Action:
        """Return one of the actions that it rates best.

        `skill` is the chance that it does so. Otherwise it chooses as
        [`CountingBot`][bluffstopp.bots.CountingBot] would.
        """
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        mind = self._up_to_date(view)
        return mind.choose(view) if self._is_careful() else mind.choose_carelessly(view)

    @hookimpl
    def interject(self, view: View) -> Action | None:
        """Return an anytime action that improves its chance to win, or `None`."""
        return self._up_to_date(view).interject(view) if self._is_careful() else None

    def evaluate(self, view: View, actions: Iterable[Action] | None = None) -> Evaluation:
        """Return the bot's estimates for the seat of `view`, without changing the bot.

        It should have observed the game from that seat: at a table, or through `game_started` with
        the seat's events. Otherwise it judges from the view alone.

        Args:
            view: The seat's current view.
            actions: The legal actions to rate, however poor. By default, the few that it weighs.

        Raises:
            InvalidInput: `view` is not a view, or one of `actions` is not legal in it.

        Examples:
            >>> from bluffstopp import new_game, view_for
            >>> from bluffstopp.bots import ExpertBot
            >>> view, expert = view_for(new_game(2, seed=1), 0), ExpertBot(seed=1)
            >>> len(expert.evaluate(view, view.legal_actions).chances) == len(view.legal_actions)
            True
        """
        legal = check_view(view).legal_actions
        actions = None if actions is None else list(check_list("actions", actions))
        for action in actions or ():
            if action not in legal:
                raise InvalidInput(f"{quote(action)} is not among the view's legal actions")
        twin = copy.copy(self)
        twin._unread = self._unread.copy()  # noqa: SLF001
        twin._rng, twin._mind = copy.deepcopy((self._rng, self._mind))  # noqa: SLF001
        mind = twin._up_to_date(view)  # noqa: SLF001
        chances, bluff = mind.evaluate(view, actions) if legal else {}, mind.bluff(view)
        best_first = sorted(chances.items(), key=lambda item: -item[1])
        return Evaluation({action: min(1.0, max(0.0, p)) for action, p in best_first}, bluff)

    def _is_careful(self) -> bool:
        return self._skill == 1 or self._rng.random() < self._skill

    def _up_to_date(self, view: View[int | None]) -> Mind:
        start = self._start
        game = (view.seat, view.players, view.rules)
        if not start or (start.seat, start.players, start.rules) != game:
            start = view
            self._start, self._mind = start, None
            self._history, self._unread = (), deque()
        if self._mind is None:
            self._mind = Mind(start, self._history, self._rng)
            self._history = ()
        while self._unread:
            self._mind.observe(self._unread.popleft())
        return self._mind
