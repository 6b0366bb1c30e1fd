"""A whole game, as what it takes to play it again."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import final

import attrs

from .._core._actions import Action
from .._core._cards import Card
from .._core._chance import check_seed
from .._core._checks import check_list, check_number
from .._core._deal import check_dealer, check_deck, check_players, new_game
from .._core._engine import apply
from .._core._errors import InvalidInput, quote
from .._core._rules import Rules, check_rules
from .._core._state import State
from ._files import read_start, replace_file
from ._text import MAX_BYTES


class _Meta(Mapping[str, str]):
    """Immutable, so that a record is. Sorted, so that equal records get the same text."""

    def __init__(self, items: Mapping[str, str]) -> None:
        if not isinstance(items, Mapping):
            raise InvalidInput(f"meta must map text to text, not be {quote(items)}")
        for key, value in items.items():
            if not isinstance(key, str) or not isinstance(value, str):
                raise InvalidInput(
                    f"meta must map text to text, not {quote(key)} to {quote(value)}"
                )
        self._items = dict(sorted(items.items()))

    def __getitem__(self, key: str) -> str:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(tuple(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


def _meta(items: Mapping[str, str]) -> Mapping[str, str]:
    return _Meta(items)


def _deck(cards: Iterable[Card] | None) -> tuple[Card, ...] | None:
    return None if cards is None else tuple(check_list("deck", cards))


def _actions(actions: Iterable[Action]) -> tuple[Action, ...]:
    actions = tuple(check_list("actions", actions))
    for index, action in enumerate(actions):
        if not isinstance(action, Action):
            raise InvalidInput(f"actions[{index}] must be an action, not {quote(action)}")
    return actions


@final
@attrs.frozen(repr=False)
class Record:
    """A whole game: the arguments of `new_game`, and the actions. It holds every secret.

    Attributes:
        players: The number of seats.
        rules: The rules in force.
        seed: The seed of the game's luck.
        dealer: The dealer, if one was named.
        deck: The deck, if one was given.
        actions: Every action, hidden ones too, in order.
        meta: Your own notes, text to text: players' names, a date.
    """

    players: int
    rules: Rules
    seed: int
    dealer: int | None = None
    deck: tuple[Card, ...] | None = attrs.field(default=None, converter=_deck)
    actions: tuple[Action, ...] = attrs.field(default=(), converter=_actions)
    meta: Mapping[str, str] = attrs.field(default=_Meta({}), converter=_meta)

    def __attrs_post_init__(self) -> None:
        check_players(self.players, check_rules(self.rules))
        check_seed(self.seed)
        check_dealer(self.dealer, self.players)
        if self.deck is not None:
            check_deck(self.deck, self.rules)

    def states(self) -> Iterator[State]:
        """Replay the game lazily: the deal, and then the state after each action.

        Raises:
            IllegalAction: When the replay reaches an illegal action.
        """
        state = new_game(
            self.players, rules=self.rules, seed=self.seed, dealer=self.dealer, deck=self.deck
        )
        yield state
        for action in self.actions:
            state = apply(state, action)
            yield state

    def upto(self, n: int) -> Record:
        """The same game with only its first `n` actions."""
        check_number("n", n, 0, len(self.actions))
        return attrs.evolve(self, actions=self.actions[:n])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record as JSON, atomically: a crash leaves the old file or the new one, whole.

        A new file is readable by its owner alone; an old one keeps its permissions.

        Raises:
            DataError: An action is illegal or has no JSON form. Nothing is written.
            OSError: The file cannot be written.
        """
        from ._json import dumps  # It needs this class.

        replace_file(Path(path), dumps(self).encode())

    @staticmethod
    def load(
        path: str | os.PathLike[str], *, plugins: Iterable[type] = (), verify: bool = True
    ) -> Record:
        """Read a saved record.

        Args:
            path: The file.
            plugins: Plugin classes that are not installed.
            verify: Replay the game, and check that it ends as it did when it was saved.

        Raises:
            DataError: The file is damaged, too large or too new, or needs a missing plugin.
            OSError: The file cannot be read.
        """
        from ._json import load_record

        return load_record(read_start(Path(path), MAX_BYTES + 1), plugins, verify)

    def __repr__(self) -> str:
        # Not even the number of actions: some may be hidden.
        return f"<Record of {self.players} players, {self.rules!r}>"


def digest_of(state: State) -> str:
    """Where the cards, the turn and the outcome stand. Saved records depend on this text."""
    zones = (*state.hands, state.stock, state.pile, state.discards)
    lines = [" ".join(card.code for card in zone) for zone in zones]
    lines.append(state.to_beat.code if state.to_beat else "")
    lines.append(f"{state.phase.value} {state.turn_number} {state.on_turn}")
    places = state.outcome.places if state.outcome else ()
    lines += [" ".join(map(str, seats)) for seats in (state.to_act, state.finished, places)]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
