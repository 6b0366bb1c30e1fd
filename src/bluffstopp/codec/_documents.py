"""The stored layout of rules, views and states. That of records is in `_record`.

Users have stored these field names, so they never change within a format. See
`docs/reference/json.md`.
"""

import re
from typing import TypeVar, cast

import attrs

from bluffstopp import Action, Card, Event, Outcome, Phase, RulePlugin, Rules, State, View, _core
from bluffstopp._core import NO_ACTIONS, LegalActions, Pause

from . import _scalars
from ._consistency import check_state, check_view
from ._converter import Converter, converter_for, take
from ._errors import DataError, errors_at, expected, within
from ._formats import FORMAT, migrate_state, migrate_view
from ._tags import Tags, tags_for, with_parts
from ._text import depth_limited

T = TypeVar("T")


@attrs.frozen(kw_only=True)
class _Table:
    """What a view and a state have in common."""

    to_beat: Card | None
    claimant: int | None
    passes: int
    on_turn: int
    turn_number: int
    deal_number: int
    turn_in_deal: int
    phase: Phase
    to_act: tuple[int, ...]
    finished: tuple[int, ...]
    outcome: Outcome | None
    eliminated: tuple[int, ...]
    interrupted: Phase | None
    pause: Pause | None


@attrs.frozen(kw_only=True)
class ViewFields(_Table):
    """A view as it is stored.

    Attributes:
        actions: The legal actions except the plays, which are each card of `hand` with each of
            `claims`.
        anytime: How many of `actions`, counted from the end, the game does not wait for.
    """

    seat: int | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    pile_size: int
    notes: tuple[object, ...]
    claims: tuple[Card, ...]
    actions: tuple[Action, ...]
    anytime: int
    memories: tuple[object, ...]
    open_cards: int


@attrs.frozen(kw_only=True)
class StateFields(_Table):
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    stock: tuple[Card, ...]
    pile: tuple[Card, ...]
    discards: tuple[Card, ...]
    draws: tuple[tuple[str, int], ...]
    memories: tuple[object, ...]
    events: tuple[Event, ...]
    unanswered: bool
    from_format_1: bool


def copy_fields(cls: type[T], source: object, **others: object) -> T:
    """Return a `cls` with the fields in `others`, and the rest copied from `source`."""
    names = [field.alias for field in attrs.fields(cast(type, cls))]
    known = {name: getattr(source, name) for name in names if hasattr(source, name)}
    known |= {name: value for name, value in _core.private_fields(source).items() if name in names}
    return cls(**known | others)


def converter_of(rules: Rules) -> Converter:
    return converter_for(Tags(tuple(map(type, _core.check_rules(rules).all_plugins)), closed=True))


def write_fields(layout: object, rules: Rules) -> dict[str, object]:
    with depth_limited():
        return cast(dict[str, object], converter_of(rules).form(type(layout)).write(layout))


def read_fields(data: dict[str, object], layout: type[T], rules: Rules) -> T:
    return cast(T, converter_of(rules).form(layout).read(data))


def take_seed(data: dict[str, object]) -> int:
    seed = take(data, "seed")
    with errors_at("seed"):
        if isinstance(seed, str) and re.fullmatch(r"-?[0-9]{1,200}", seed):
            seed = int(seed)
        if isinstance(seed, float):
            raise DataError("this number may have been rounded; write the seed's digits as text")
        if type(seed) is not int:
            raise DataError('expected a whole number, best as text: "12345"')
        return _core.check_seed(seed)


def write_rules(rules: Rules) -> dict[str, object]:
    # Write default options too, so that a saved game is unaffected if a default changes.
    return {"rules": [{"name": p.name, "options": write_fields(p, rules)} for p in rules.plugins]}


def take_rules(data: dict[str, object], tags: Tags) -> Rules:
    listed = take(data, "rules")
    if not isinstance(listed, list):
        raise within("rules", expected("a list", listed))
    entries: dict[str, tuple[int, object]] = {}
    for index, entry in enumerate(listed):
        with errors_at("rules", index):
            entry = _scalars.check_keys(entry, ("name", "options"), ["name"])
        with errors_at("rules", index, "name"):
            if (name := _scalars.text(entry["name"])) in entries:
                raise DataError(f"the rule {name!r} is listed twice")
        entries[name] = index, entry.get("options", {})
    known = tags.names() if entries else set()
    plugins: dict[str, RulePlugin] = {}
    # An unknown name may be that of a part of another listed rule, so read the known ones first.
    for name in sorted(entries, key=lambda name: name not in known):
        index, options = entries[name]
        if name not in known:
            parts = map(type, with_parts(plugins.values()))
            tags = attrs.evolve(tags, parts=(*tags.parts, *parts))
        with errors_at("rules", index, "name"):
            cls = tags.plugin(name)
        with errors_at("rules", index, "options"):
            form = converter_for(Tags((cls, *tags_for([cls]).parts), closed=True)).form(cls)
            plugins[name] = cast(RulePlugin, form.read(options))
    return _core.stored_rules(*(plugins[name] for name in entries))


def read_rules(data: dict[str, object], tags: Tags) -> Rules:
    return take_rules(_scalars.check_keys(data, ["rules"], ["rules"]), tags)


def _by_tag(memories: tuple[object, ...], rules: Rules) -> tuple[object, ...]:
    """Sort memories by tag. A state's own order would change if a class moved to another module."""
    tag_of = converter_of(rules).tags.tag_of
    return tuple(sorted(memories, key=lambda memory: tag_of(type(memory))))


def _checked_memories(found: tuple[object, ...]) -> tuple[object, ...]:
    memories: tuple[object, ...] = ()
    for index, memory in enumerate(found):
        memories = _core.with_memory(memories, memory)
        if len(memories) <= index or not attrs.has(type(memory)) or isinstance(memory, Card):
            place = f"memories[{index}]"
            raise DataError("expected one value of each of the plugins' types", place)
    return memories


def write_view(view: View[int | None]) -> dict[str, object]:
    layout = copy_fields(
        ViewFields,
        view,
        actions=_core.non_plays(view.legal_actions),
        anytime=len(view.anytime_actions),
        memories=_by_tag(view.memories, view.rules),
    )
    return write_fields(layout, view.rules) | write_rules(view.rules)


def read_view(data: dict[str, object], tags: Tags) -> View:
    migrate_view(data)
    rules = take_rules(data, tags)
    found = read_fields(data, ViewFields, rules)
    hand = _core.in_order(found.hand)
    claims = _core.in_order(set(found.claims))
    legal = NO_ACTIONS
    if found.seat is not None and (claims or found.actions):
        cards = tuple(dict.fromkeys(hand))
        legal = LegalActions(found.seat, cards, claims, found.actions, found.anytime)
    memories = _checked_memories(found.memories)
    view = copy_fields(
        View, found, rules=rules, hand=hand, claims=claims, legal_actions=legal, memories=memories
    )
    check_view(view, found.pause, found.actions, found.anytime)
    return view


def write_state(state: State) -> dict[str, object]:
    rules, seed = state.rules, _core.private_fields(state)["seed"]
    layout = copy_fields(StateFields, state, memories=_by_tag(_core.memories_of(state), rules))
    fields = write_fields(layout, rules)
    return {"format": FORMAT, **write_rules(rules), "seed": str(seed), **fields}


def read_state(data: dict[str, object], tags: Tags) -> State:
    migrate_state(data)
    rules, seed = take_rules(data, tags), take_seed(data)
    found = read_fields(data, StateFields, rules)
    state = copy_fields(
        State,
        found,
        rules=rules,
        players=len(found.hands),
        hands=tuple(map(_core.in_order, found.hands)),
        memories=_checked_memories(found.memories),
        seed=seed,
        draws=tuple(sorted(found.draws)),
    )
    check_state(state, found.pause, found.draws)
    return state
