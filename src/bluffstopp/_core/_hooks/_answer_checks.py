"""Checks of what plugins answer. Each returns the answer in the form that the engine uses.

An answer may hold hidden cards, so an error message names its type and never its value.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from types import GeneratorType
from typing import TYPE_CHECKING, TypeVar, get_args

from .. import _effects
from .._actions import Action, CoreAction
from .._cards import Card, Rank, Suit, in_order
from .._effects import Effect, Emit, Forget, Move, NewDeal, Remember, SecretMoves, Seen
from .._events import Event, Moved
from .._values import DrawCards, Face, Hand, Offence, Outcome, Penalty, TakePile, Turn, Zone
from ._plugin_checks import defined_again, is_frozen, types_of

if TYPE_CHECKING:
    from .._rules import Rules
    from .._state import State

T = TypeVar("T")

MAX_ITEMS = 10_000
_YIELDS_AND_RETURNS = (
    "it both yields and returns a value, and the value would be lost; "
    "write `yield from [...]` in place of `return [...]`"
)
_BASE_ACTIONS = frozenset(get_args(CoreAction))


class BadAnswer(Exception):
    """An answer that cannot be used. Whoever catches it raises a `PluginError` naming the hook."""


def _wrong(value: object, expected: str) -> BadAnswer:
    found = "None" if value is None else type(value).__name__
    if found == "generator":
        found = "a generator: a question that yields needs @hookimpl(wrapper=True)"
    return BadAnswer(f"expected {expected}, got {found}")


def _one(value: object, cls: type[T], expected: str) -> T:
    if not isinstance(value, cls):
        raise _wrong(value, expected)
    return value


def _many(answer: object, expected: str, *, ordered: bool = False) -> Sequence[object]:
    items: Sequence[object]
    if type(answer) is GeneratorType:  # First, since the test for `Iterable` below is slow.
        items = items_of(answer)
    elif not isinstance(answer, (list, tuple)):
        if ordered and isinstance(answer, (set, frozenset)):
            raise BadAnswer(f"expected a list of {expected}: a set has no fixed order")
        if not isinstance(answer, Iterable) or isinstance(answer, (str, bytes)):
            raise _wrong(answer, f"a list of {expected}")
        items = items_of(answer)
    else:
        items = answer
    if len(items) > MAX_ITEMS:
        raise BadAnswer(f"it answered with more than {MAX_ITEMS} {expected}")
    return items


def items_of(answer: Iterable[T]) -> list[T]:
    """Return the items of a lazy answer, but at most one more than is allowed."""
    if type(answer) is not GeneratorType:
        return list(itertools.islice(answer, MAX_ITEMS + 1))
    items: list[T] = []
    try:
        while len(items) <= MAX_ITEMS:
            items.append(next(answer))
    except StopIteration as end:
        if end.value:
            raise BadAnswer(_YIELDS_AND_RETURNS) from None
    return items


def _count(answer: object, least: int) -> int:
    if (count := _whole_number(answer)) < least:
        raise BadAnswer(f"the number must be at least {least}")
    return count


def _whole_number(answer: object, *_: object) -> int:
    if type(answer) is not int:
        raise _wrong(answer, "a whole number")
    return answer


def _seat(answer: object, state: State, *_: object) -> int:
    if type(answer) is not int:
        raise _wrong(answer, "a seat")
    if not 0 <= answer < state.players:
        raise BadAnswer(f"it named a seat outside 0 to {state.players - 1}")
    return answer


def _seats(answer: object, state: State) -> list[int]:
    return [_seat(seat, state) for seat in _many(answer, "seats")]


def _yes_or_no(answer: object, *_: object) -> bool:
    return _one(answer, bool, "True or False")


def _text(answer: object, *_: object) -> str:
    return _one(answer, str, "text")


def _cards(answer: object) -> tuple[Card, ...]:
    return in_order([_one(card, Card, "a Card") for card in _many(answer, "cards")])


def _turn(answer: object, state: State, *_: object) -> Turn:
    turn = _one(answer, Turn, "a Turn")
    _seat(turn.seat, state)
    _one(turn.free_lead, bool, "True or False for free_lead")
    return turn


def _outcome(answer: object, state: State) -> Outcome:
    outcome = _one(answer, Outcome, "an Outcome")
    places, co_winners = (
        tuple(_seats(_many(seats, "seats", ordered=True), state))
        for seats in (outcome.places, outcome.co_winners)
    )
    if outcome.winner is None and co_winners:
        raise BadAnswer("co-winners need a winner")
    winner = None if outcome.winner is None else _seat(outcome.winner, state)
    outcome = Outcome(winner, places, co_winners)
    if any(len(set(seats)) < len(seats) for seats in (places, outcome.winners)):
        raise BadAnswer("it named a seat twice")
    return outcome


def _penalty(answer: object, *_: object) -> Penalty:
    if not isinstance(answer, (TakePile, DrawCards)):
        raise _wrong(answer, "TakePile() or DrawCards(n)")
    return answer


def _value(value: T, *_: object) -> T:
    cls: type = type(value)
    if not is_frozen(cls):
        raise _wrong(value, "an instance of a frozen attrs class")
    try:
        hash(value)
    except TypeError:
        raise BadAnswer(f"{cls.__name__} cannot be hashed: use tuples and frozensets") from None
    return value


def _meaning(answer: object, card: Card) -> object:
    if answer is card or answer is card.rank or answer is card.suit:
        return answer
    if isinstance(answer, Card | Rank | Suit):
        raise BadAnswer(f"it answered with another {type(answer).__name__.lower()} than the card's")
    cls: type = type(answer)
    if not is_frozen(cls):
        raise _wrong(answer, "card.rank, card.suit, or an instance of one of its `types`")
    return _value(answer)


def _actions(answer: object, _state: State, seat: int) -> tuple[object, ...]:
    actions = _many(answer, "actions", ordered=True)
    for action in actions:
        if not isinstance(action, Action) or type(action) in _BASE_ACTIONS:
            raise _wrong(action, "an Action of the plugin's own")
        if action.seat != seat or type(action.seat) is not int:
            raise BadAnswer(f"it offered seat {seat} an action of another seat")
    try:
        return tuple(dict.fromkeys(actions))
    except TypeError:
        raise BadAnswer("an action cannot be hashed: use tuples and frozensets") from None


def _effect(effect: object, state: State) -> Effect:
    if isinstance(effect, Remember):
        if isinstance(_value(effect.value), Card):
            raise _wrong(effect.value, "a value of the plugin's own class in Remember")
    elif isinstance(effect, Emit):
        if not isinstance(_value(effect.event), Event):
            raise _wrong(effect.event, "an Event in Emit")
    elif isinstance(effect, _effects.Penalize):
        _seat(effect.seat, state)
        _one(effect.offence, Offence, "an Offence in Penalize")
        _penalty(effect.default)
    elif isinstance(effect, Move):
        for card in effect.cards:
            _one(card, Card, "a Card in Move")
        for place in (effect.source, effect.target):
            if not isinstance(place, Zone):
                _seat(_one(place, Hand, "Hand(seat) or a Zone in Move").seat, state)
        if effect.face is not None:
            _one(effect.face, Face, "Face.UP, Face.DOWN or None in Move")
    elif isinstance(effect, _effects.Eliminate):
        _seat(effect.seat, state)
    elif isinstance(effect, NewDeal):
        _seat(effect.dealer, state)
    elif isinstance(effect, Forget):
        if not is_frozen(_one(effect.cls, type, "the class of a memory in Forget")):
            raise BadAnswer("Forget takes the class of a memory, which is a frozen attrs class")
    elif isinstance(effect, Turn):
        raise BadAnswer("a Turn is no effect; say who goes next in the hook next_turn")
    elif not isinstance(effect, _effects.EndTurn):
        raise _wrong(effect, f"an effect ({', '.join(cls.__name__ for cls in get_args(Effect))})")
    return effect


def _effects_in(answer: object, state: State) -> list[Effect]:
    return [_effect(effect, state) for effect in _many(answer, "effects", ordered=True)]


def _changes_in_a_turn(answer: object, state: State, *_: object) -> list[Effect]:
    effects = _effects_in(answer, state)
    if NewDeal in map(type, effects):
        raise BadAnswer("NewDeal is allowed only from the hooks turn_ending and game_ending")
    return effects


def _changes_after_a_turn(answer: object, state: State, *_: object) -> list[Effect]:
    if isinstance(answer, Turn):
        raise BadAnswer("it answered with a Turn; say who goes next in the hook next_turn")
    effects = _effects_in(answer, state)
    # A game from format 1 must replay as it was played, and there the effect did nothing.
    if _effects.EndTurn in map(type, effects) and not state._from_format_1:
        raise BadAnswer(
            "EndTurn cannot end a turn that has already ended; to skip a seat, name the seat "
            "after it in the hook next_turn"
        )
    return effects


def check_effects(rules: Rules, name: str, effects: Sequence[Effect], *, is_guess: bool) -> None:
    """Raise `BadAnswer` if the effects do not fit what the rule `name` has declared."""
    for effect in effects:
        if type(effect) is not Remember or type(effect.value) in rules._types:
            continue
        if problem := defined_again(type(effect.value), rules._types):  # Its memory would be lost.
            raise BadAnswer(problem)
    if name in rules._rules_without_secrets and not is_guess:
        _check_nothing_is_hidden(rules, name, effects)


def _check_nothing_is_hidden(rules: Rules, name: str, effects: Sequence[Effect]) -> None:
    """Raise `BadAnswer` if the effects of the rule `name` would hide something.

    The class of each memory must be in the rule's `types`. Each move needs a face, or an event that
    a spectator sees and that the rule's `track` reports as that move.
    """
    silent: Counter[object] = Counter()
    for effect in effects:
        if isinstance(effect, Remember):
            if type(effect.value) not in types_of(rules._rules_without_secrets[name]):
                problem = f"{type(effect.value).__name__} must be listed in its `types`"
                raise BadAnswer(f"it has has_secrets = False, so {problem}")
        elif isinstance(effect, Move) and effect.face is None:
            silent[effect.source, effect.target] += len(effect.cards)
    if silent and (track := dict(rules._hooks.track).get(name)):
        public = [effect.event.seen_by(None) for effect in effects if isinstance(effect, Emit)]
        for event in filter(None, public):
            for told in track(event, None) or ():
                if isinstance(told, Moved):
                    silent[told.source, told.target] -= told.count
    if any(silent.values()):
        raise BadAnswer("it has has_secrets = False, so a Move needs Face.UP or Face.DOWN")


def _imagined(answer: object, state: State, *_: object) -> list[Effect]:
    effects = _changes_in_a_turn(answer, state)
    for effect in effects:
        if not isinstance(effect, Move | Remember | Forget):
            raise _wrong(effect, "Remember, Forget or Move, since nothing happens in a sample")
    return effects


def places_in(told: Moved | SecretMoves | Seen) -> tuple[Hand | Zone, ...]:
    return (told.place,) if isinstance(told, Seen) else (told.source, told.target)


def _tracked(answer: object, *_: object) -> Sequence[object]:
    moves = _many(answer, "moves", ordered=True)
    for move in moves:
        if not isinstance(move, (Moved, SecretMoves, Seen)):
            raise _wrong(move, "Moved, SecretMoves or Seen")
        for place in places_in(move):
            if type(place) is not Zone:
                _count(_one(place, Hand, "Hand(seat) or a Zone").seat, 0)
        if isinstance(move, Seen):
            _cards(move.cards)
        elif isinstance(move, Moved):
            count = _count(move.count, 0)
            if move.cards is not None and len(_cards(move.cards)) != count:
                raise BadAnswer("a Moved must have as many cards as its count says, or None")
    return moves


def _parts(answer: object) -> Sequence[object]:
    parts = _many(answer, "rules", ordered=True)
    for part in parts:
        if isinstance(part, type):
            raise BadAnswer(f"a part must be an instance: {part.__name__}()")
        if not isinstance(getattr(part, "name", None), str):
            raise _wrong(part, "an instance of a rule")
    return parts


def _offences(answer: object, *_: object) -> Sequence[object]:
    offences = _many(answer, "offences", ordered=True)
    for each in offences:
        match each:
            case (str(), Offence(), TakePile() | DrawCards()):
                continue
        raise _wrong(each, "(words, an Offence, its default penalty)")
    return offences


# The check for each hook. It takes the answer and then the arguments of the hook.
CHECKS: dict[str, Callable[..., object]] = {
    "deck": _cards,
    "hand_size": _whole_number,
    "has_opening_card": _yes_or_no,
    "first_turn": _turn,
    "claims": lambda answer, _: tuple(dict.fromkeys(_cards(answer))),
    "may_pass": _yes_or_no,
    "challengers": _seats,
    "may_accept": _yes_or_no,
    "meaning": _meaning,
    "is_truthful": _yes_or_no,
    "open_cards": lambda answer, _: _count(answer, 1),
    "is_bluff": _yes_or_no,
    "outcome": _outcome,
    "penalty_for": _penalty,
    "next_seat": _seat,
    "next_turn": _turn,
    "leader": _seat,
    "is_over": _yes_or_no,
    "visible_hand_size": lambda answer, *_: _count(answer, 0),
    "describe": _text,
    "reword": _text,
    "includes": _parts,
    "extra_actions": _actions,
    "required_actions": _actions,
    "anytime_actions": _actions,
    "imagine": _imagined,
    "track": _tracked,
    "perform": _changes_in_a_turn,
    "react": _changes_in_a_turn,
    "turn_ending": _changes_after_a_turn,
    "game_ending": _changes_after_a_turn,
    "offences": _offences,
    "note": _value,
}
