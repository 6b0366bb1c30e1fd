"""The layout of format 1: rules, views, states and records. See `docs/reference/json.md`.

The field names here are what users have stored. They never change within a format.
"""

import re
from typing import TypeVar, cast

import attrs

from .._core._actions import Action, Play
from .._core._cards import Card, in_order
from .._core._chance import check_seed
from .._core._errors import IllegalAction, PluginError
from .._core._events import Event
from .._core._hookspecs import RulePlugin
from .._core._legal import NO_ACTIONS, LegalActions
from .._core._rules import Rules
from .._core._state import State, with_memory
from .._core._values import Outcome, Phase
from .._core._views import View
from . import _scalars
from ._consistency import check_state, check_view
from ._converter import Converter, converter_for
from ._errors import DataError, expected, reading, within
from ._record import Record, digest_of
from ._tags import Tags

T = TypeVar("T")

FORMAT = 1


@attrs.frozen(kw_only=True)
class _Table:
    """What a view and a state have in common."""

    to_beat: Card | None
    claimant: int | None
    passes: int
    on_turn: int
    turn_number: int
    phase: Phase
    to_act: tuple[int, ...]
    finished: tuple[int, ...]
    outcome: Outcome | None


@attrs.frozen(kw_only=True)
class _View(_Table):
    seat: int | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile_size: int
    notes: tuple[object, ...]
    claims: tuple[Card, ...]
    actions: tuple[Action, ...]  # Not the plays: they are each card of the hand with each claim.


@attrs.frozen(kw_only=True)
class _State(_Table):
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    pile: tuple[Card, ...]
    discards: tuple[Card, ...]
    draws: tuple[tuple[str, int], ...]
    memories: tuple[object, ...]
    events: tuple[Event, ...]


@attrs.frozen(kw_only=True)
class _Record:
    players: int
    dealer: int | None
    deck: tuple[Card, ...] | None
    actions: tuple[Action, ...]


def _filled(cls: type[T], source: object, **others: object) -> T:
    """A `cls` with the given fields, and the rest taken from `source` where it has them."""
    names = [field.name for field in attrs.fields(cast(type, cls)) if field.name not in others]
    return cls(**{name: getattr(source, name) for name in names if hasattr(source, name)}, **others)


def _converter(rules: Rules) -> Converter:
    return converter_for(Tags(tuple(type(plugin) for plugin in rules.plugins), closed=True))


def _write(layout: object, rules: Rules) -> dict[str, object]:
    return cast(dict[str, object], _converter(rules).form(type(layout)).write(layout))


def _read(data: dict[str, object], layout: type[T], rules: Rules) -> T:
    return cast(T, _converter(rules).form(layout).read(data))


def _take(data: dict[str, object], key: str) -> object:
    if key not in data:
        raise DataError(f"the field {key!r} is missing")
    return data.pop(key)


def _take_format(data: dict[str, object]) -> None:
    version = _take(data, "format")
    with reading("format"):
        if _scalars.whole(version) > FORMAT:
            raise DataError(
                f"this is a newer format than this release of bluffstopp reads ({FORMAT}); "
                "upgrade bluffstopp"
            )
        if version != FORMAT:
            raise expected(str(FORMAT), version)


def _take_seed(data: dict[str, object]) -> int:
    seed = _take(data, "seed")
    with reading("seed"):
        if isinstance(seed, str) and re.fullmatch(r"-?[0-9]{1,200}", seed):
            seed = int(seed)
        if isinstance(seed, float):
            raise DataError("this number may have been rounded; write the seed's digits as text")
        if type(seed) is not int:
            raise DataError('expected a whole number, best as text: "12345"')
        return check_seed(seed)


def write_rules(rules: Rules) -> dict[str, object]:
    # Defaults too, so that a plugin which changes one does not change a saved game.
    return {"rules": [{"name": p.name, "options": _write(p, rules)} for p in rules.plugins]}


def _take_rules(data: dict[str, object], tags: Tags) -> Rules:
    listed = _take(data, "rules")
    if not isinstance(listed, list):
        raise within("rules", expected("a list", listed))
    plugins: dict[str, RulePlugin] = {}
    for index, entry in enumerate(listed):
        with reading("rules", index):
            entry = _scalars.check_keys(entry, ("name", "options"), ["name"])
        with reading("rules", index, "name"):
            name = _scalars.text(entry["name"])
            cls = tags.plugin(name)
            if name in plugins:
                raise DataError(f"the rule {name!r} is listed twice")
        with reading("rules", index, "options"):
            form = converter_for(Tags((cls,), closed=True)).form(cls)
            plugins[name] = cast(RulePlugin, form.read(entry.get("options", {})))
    return Rules(*plugins.values())


def read_rules(data: dict[str, object], tags: Tags) -> Rules:
    return _take_rules(_scalars.check_keys(data, ["rules"], ["rules"]), tags)


def write_view(view: View) -> dict[str, object]:
    legal = view.legal_actions
    listed = legal._others if isinstance(legal, LegalActions) else legal
    actions = tuple(action for action in listed if type(action) is not Play)
    return _write(_filled(_View, view, actions=actions), view.rules) | write_rules(view.rules)


def read_view(data: dict[str, object], tags: Tags) -> View:
    rules = _take_rules(data, tags)
    found = _read(data, _View, rules)
    hand, claims, legal = in_order(found.hand), in_order(set(found.claims)), NO_ACTIONS
    if found.seat is not None and found.seat in found.to_act:
        legal = LegalActions(found.seat, tuple(dict.fromkeys(hand)), claims, found.actions)
    view = _filled(View, found, rules=rules, hand=hand, claims=claims, legal_actions=legal)
    check_view(view, found.actions)
    return view


def write_state(state: State) -> dict[str, object]:
    rules = state.rules
    # By tag, not as the state orders them, which depends on where their classes live.
    tag_of = _converter(rules).tags.tag_of
    memories = tuple(sorted(state._memories, key=lambda memory: tag_of(type(memory))))
    fields = _write(_filled(_State, state, draws=state._draws, memories=memories), rules)
    return {"format": FORMAT, **write_rules(rules), "seed": str(state._seed), **fields}


def read_state(data: dict[str, object], tags: Tags) -> State:
    _take_format(data)
    rules, seed = _take_rules(data, tags), _take_seed(data)
    found = _read(data, _State, rules)
    memories: tuple[object, ...] = ()
    for index, memory in enumerate(found.memories):
        memories = with_memory(memories, memory)
        if len(memories) <= index or not attrs.has(type(memory)) or isinstance(memory, Card):
            raise DataError(
                "expected one value of each of the plugins' types", f"memories[{index}]"
            )
    state = _filled(
        State,
        found,
        rules=rules,
        players=len(found.hands),
        hands=tuple(map(in_order, found.hands)),
        memories=memories,
        seed=seed,
        draws=tuple(sorted(found.draws)),
    )
    check_state(state)
    return state


def write_record(record: Record) -> dict[str, object]:
    return {
        "format": FORMAT,
        "meta": dict(record.meta),
        **write_rules(record.rules),
        "seed": str(record.seed),
        **_write(_filled(_Record, record), record.rules),
        "digest": _replayed(record),
    }


def read_record(data: dict[str, object], tags: Tags, *, verify: bool = True) -> Record:
    _take_format(data)
    rules, seed, meta = _take_rules(data, tags), _take_seed(data), _take(data, "meta")
    digest = _take(data, "digest") if verify else data.pop("digest", None)
    found = _read(data, _Record, rules)
    with reading():
        record = _filled(Record, found, rules=rules, seed=seed, meta=meta)
    if verify and _replayed(record) != digest:
        raise DataError(
            "the game does not end where it did when it was saved: the record was edited, or a "
            "rule plugin has changed (Record.load with verify=False opens it anyway)",
            "digest",
        )
    return record


def _replayed(record: Record) -> str:
    """The digest of the record's end."""
    done = -1
    try:
        for state in record.states():  # noqa: B007
            done += 1
    except IllegalAction as error:
        raise DataError(f"{error} [{error.code}]", f"actions[{done}]") from error
    except PluginError as error:
        raise DataError(str(error), f"actions[{done}]" if done >= 0 else "rules") from error
    return digest_of(state)
