"""`Record`, which holds what is needed to replay a game, and its stored layout."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import final

import attrs

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp._core import Printer, plain_int, quote

from . import _documents
from ._converter import split_tag, take
from ._errors import DataError, errors_at
from ._files import check_path, replace_file
from ._formats import FORMAT, migrate_record
from ._tags import Tags, tags_for
from ._text import MAX_BYTES, check_size, from_text, to_text


class _Meta(Mapping[str, str]):
    """A record's `meta`: immutable like the record, and sorted so that equal ones get one text."""

    def __init__(self, items: Mapping[str, str]) -> None:
        if not isinstance(items, Mapping):
            raise bs.InvalidInput(f"meta must map text to text, not be {quote(items)}")
        for key, value in items.items():
            if not isinstance(key, str) or not isinstance(value, str):
                found = f"{quote(key)} to {quote(value)}"
                raise bs.InvalidInput(f"meta must map text to text, not {found}")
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


def _deck(cards: Iterable[bs.Card] | None) -> tuple[bs.Card, ...] | None:
    return None if cards is None else tuple(_core.check_list("deck", cards))


def _actions(actions: Iterable[bs.Action]) -> tuple[bs.Action, ...]:
    actions = tuple(_core.check_list("actions", actions))
    for index, action in enumerate(actions):
        if not isinstance(action, bs.Action):
            raise bs.InvalidInput(f"actions[{index}] must be an action, not {quote(action)}")
    return actions


@final
@attrs.frozen(repr=False, eq=False)
class Record:
    """A whole game: the arguments of [`new_game`][bluffstopp.new_game], and the actions.

    It holds every secret, so keep it on the host. It is immutable: use `attrs.evolve` to get one
    with other `meta`. The actions are not checked for legality until the game is replayed.

    Attributes:
        players: The number of seats.
        rules: The rules in force.
        seed: The seed of the game's randomness.
        dealer: The seat that dealt, or `None` for the last seat.
        deck: The deck, top first, or `None` if it was shuffled by the seed.
        actions: Every action, hidden ones too, in order.
        meta: Your own notes, with text as keys and values: players' names, a date.

    Raises:
        InvalidInput: An argument has the wrong type, or does not fit the rules.

    Examples:
        >>> from bluffstopp import Pass, Rules
        >>> from bluffstopp.codec import Record
        >>> Record(3, Rules(), seed=1, actions=[Pass(0), Pass(1)])
        <Record of 3 players, Rules()>
    """

    players: int = attrs.field(converter=plain_int)
    rules: bs.Rules
    # Printers such as rich list the fields themselves, and skip only those with `repr=False`.
    seed: int = attrs.field(converter=plain_int, repr=False)
    dealer: int | None = attrs.field(default=None, converter=attrs.converters.optional(plain_int))
    deck: tuple[bs.Card, ...] | None = attrs.field(default=None, converter=_deck, repr=False)
    actions: tuple[bs.Action, ...] = attrs.field(default=(), converter=_actions, repr=False)
    meta: Mapping[str, str] = attrs.field(default=_Meta({}), converter=_Meta, repr=False)
    # True for a game that was first saved in format 1. It keeps its claims as they were named.
    _from_format_1: bool = attrs.field(default=False, kw_only=True, repr=False)

    def __attrs_post_init__(self) -> None:
        _core.check_players(self.players, _core.check_rules(self.rules))
        _core.check_seed(self.seed)
        _core.check_dealer(self.dealer, self.players)
        if self.deck is not None:
            _core.check_deck(self.deck, self.rules)

    def states(self) -> Iterator[bs.State]:
        """Replay the game, one state at a time.

        Yields:
            The state after the deal, and then the state after each action.

        Raises:
            IllegalAction: The replay has reached an illegal action.
            PluginError: A rule plugin failed.

        Examples:
            >>> from bluffstopp import Pass, Rules
            >>> from bluffstopp.codec import Record
            >>> record = Record(3, Rules(), seed=1, actions=[Pass(0), Pass(1)])
            >>> [state.on_turn for state in record.states()]
            [0, 1, 2]
        """
        state = _core.first_state(
            self.players,
            self.rules,
            self.seed,
            self.dealer,
            self.deck,
            from_format_1=self._from_format_1,
        )
        yield state
        for action in self.actions:
            state = bs.apply(state, action)
            yield state

    def upto(self, n: int) -> Record:
        """Return a record of the same game with only its first `n` actions.

        Args:
            n: How many actions to keep. With 0, only the deal is left.

        Raises:
            InvalidInput: `n` is negative, or more than the number of actions.

        Examples:
            >>> from bluffstopp import Pass, Rules
            >>> from bluffstopp.codec import Record
            >>> Record(3, Rules(), seed=1, actions=[Pass(0), Pass(1)]).upto(1).actions
            (Pass(seat=0),)
        """
        n = _core.check_number("n", n, 0, len(self.actions))
        return attrs.evolve(self, actions=self.actions[:n])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file as JSON.

        The write is atomic: a crash leaves the old file or the new one, whole. The game is
        replayed first, to check its actions and to store a digest of how it ends.

        Args:
            path: The file to create or replace. A new file is readable by its owner alone; an old
                one keeps its permissions.

        Raises:
            DataError: An action is illegal or has no JSON form. Nothing is written.
            OSError: The file cannot be written, or is read-only.

        Examples:
            >>> from bluffstopp.table import Table
            >>> Table([None, None]).record.save("game.json")
        """
        replace_file(check_path(path), to_text(write_record(self)).encode())

    @staticmethod
    def load(
        path: str | os.PathLike[str], *, plugins: Iterable[type] = (), verify: bool = True
    ) -> Record:
        """Return the record that is saved in a file.

        Args:
            path: A file that [`save`][bluffstopp.codec.Record.save] wrote.
            plugins: Plugin classes that the game needs and that are not installed.
            verify: Whether to replay the game, and check that it ends as it did when it was saved.

        Raises:
            DataError: The file is damaged, too large or too new, or needs a missing plugin.
            PluginError: A plugin that the file names is broken.
            OSError: The file cannot be read.

        Examples:
            >>> from bluffstopp import Rules
            >>> from bluffstopp.codec import Record
            >>> Record(3, Rules(), seed=1, meta={"host": "Bo"}).save("game.json")
            >>> Record.load("game.json").meta
            {'host': 'Bo'}
        """
        with check_path(path).open("rb") as file:
            tag, fields = split_tag(from_text(file.read(MAX_BYTES + 1)))
        if tag != "record":
            raise DataError(f"expected a 'record', not a {quote(tag)}", "type")
        return read_record(fields, tags_for(plugins), verify=verify)

    # pytest lists the fields that differ, secrets included, unless the class has its own `__eq__`.
    def __eq__(self, other: object) -> bool:
        return self._values() == other._values() if type(other) is Record else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values())

    def _values(self) -> tuple[object, ...]:
        return attrs.astuple(self, recurse=False)

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(repr(self))  # Else a pretty printer lists the fields, the seed included.

    def __repr__(self) -> str:
        # Leave out the number of actions, since it would reveal hidden ones.
        return f"<Record of {self.players} players, {self.rules!r}>"


def digest_of(state: bs.State) -> str:
    """Return a hash of the cards, the turn and the outcome. Records store it: never change it."""
    zones = (*state.hands, state.stock, state.pile, state.discards)
    lines = [" ".join(card.code for card in zone) for zone in zones]
    lines.append(state.to_beat.code if state.to_beat else "")
    lines.append(f"{state.phase.value} {state.turn_number} {state.on_turn}")
    places = state.outcome.places if state.outcome else ()
    lines += [" ".join(map(str, seats)) for seats in (state.to_act, state.finished, places)]
    winners = state.outcome.winners if state.outcome else ()
    if state.eliminated or winners != places[:1]:  # Only then, so older digests still match.
        lines += [" ".join(map(str, seats)) for seats in (state.eliminated, winners)]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


@attrs.frozen(kw_only=True)
class RecordFields:
    """The fields of a record that the converter handles. `write_record` adds the others."""

    players: int
    dealer: int | None
    deck: tuple[bs.Card, ...] | None
    from_format_1: bool
    actions: tuple[bs.Action, ...]


def write_record(record: Record) -> dict[str, object]:
    return {
        "type": "record",
        "format": FORMAT,
        "meta": dict(record.meta),
        **_documents.write_rules(record.rules),
        "seed": str(record.seed),
        **_documents.write_fields(_documents.copy_fields(RecordFields, record), record.rules),
        "digest": _replayed(record),
    }


def read_record(data: dict[str, object], tags: Tags, *, verify: bool = True) -> Record:
    migrate_record(data)
    rules, seed = _documents.take_rules(data, tags), _documents.take_seed(data)
    meta = take(data, "meta")
    digest = take(data, "digest") if verify else data.pop("digest", None)
    found = _documents.read_fields(data, RecordFields, rules)
    with errors_at():
        record = _documents.copy_fields(Record, found, rules=rules, seed=seed, meta=meta)
    if verify and _replayed(record) != digest:
        raise DataError(
            "the game does not end where it did when it was saved: the record was edited, or a "
            f"rule plugin has changed.{_advice(record)} verify=False opens it anyway.",
            "digest",
        )
    return record


def _advice(record: Record) -> str:
    """Return a sentence on which files to keep, if the game has rules from outside the library."""
    modules = {rule.name: type(rule).__module__ for rule in record.rules.all_plugins}
    outside = [name for name, module in modules.items() if not module.startswith("bluffstopp.")]
    if not outside:
        return ""
    return f" Open the game with the version of {' and '.join(outside)} that it was saved under."


def _replayed(record: Record) -> str:
    """Replay the record, and return the digest of its last state."""
    done = -1
    try:
        for state in record.states():  # noqa: B007
            done += 1
    except bs.IllegalAction as error:
        problem = f"{error} [{error.code}]"
        if advice := _advice(record):
            problem += f".{advice}"
        raise DataError(problem, f"actions[{done}]") from error
    except bs.PluginError as error:
        raise DataError(str(error), f"actions[{done}]" if done >= 0 else "rules") from error
    return digest_of(state)


class GrowingRecord:
    """Encodes a game after every action, without replaying it or encoding old actions again."""

    def __init__(self, record: Record) -> None:
        self._converter = _documents.converter_of(record.rules)
        data = write_record(record)
        del data["digest"]
        self._start = to_text(data).removesuffix("]}")  # Leave the list of actions open.
        self._has_actions = bool(record.actions)
        self._added: list[str] = []

    def encode(self, made: Sequence[bs.Action], end: bs.State) -> bytes:
        """Return the JSON. `made` is every action since the record, and `end` the last state."""
        for action in made[len(self._added) :]:
            comma = "," if self._has_actions or self._added else ""
            self._added.append(comma + to_text(self._converter.write_tagged(action)))
        text = f'{self._start}{"".join(self._added)}],"digest":"{digest_of(end)}"}}'
        check_size(len(text), MAX_BYTES)
        return text.encode()
