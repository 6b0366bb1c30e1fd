"""Events, actions and notes in words."""

import enum
import re
from collections.abc import Sequence
from typing import assert_never

import attrs

from bluffstopp import (
    Accept,
    Accepted,
    Action,
    Card,
    Challenge,
    Challenged,
    CoreAction,
    CoreEvent,
    Dealt,
    Drew,
    GameOver,
    InvalidInput,
    OpeningShown,
    Outcome,
    Pass,
    Passed,
    PileTaken,
    Play,
    Played,
    Rules,
    State,
    StockRefilled,
    TurnStarted,
    View,
    WentOut,
)

from ._wording import card_count, check_lang, check_names, default_name, pick, plain, row

_SEATS = 512  # A lone value does not tell how many play; eight decks seat fewer than this.
_DEFAULT_NAMES = {
    lang: tuple(default_name(seat, lang) for seat in range(_SEATS)) for lang in ("en", "sv")
}


def describe(
    value: object,
    lang: str = "en",
    names: Sequence[str] | None = None,
    *,
    rules: Rules = Rules(),
) -> str:
    """An event or a note as a sentence, or an action as what one would type to make it.

    It tells all that the value holds, so give it an event as the reader may see it. The text is
    one line with no control characters. It is not escaped for HTML.

    Args:
        value: An event, an action, or a plugin's note.
        lang: `"en"` or `"sv"`.
        names: A name for each seat. Without it, seat 0 is "Player 0".
        rules: Their `describe` hooks word the plugins' values. A value that no hook has words
            for is told by its class and fields.

    Raises:
        InvalidInput: An unknown language, too few names, or a value that is not the game's.
    """
    check_lang(lang)
    known = check_names(names)
    known = _DEFAULT_NAMES[lang] if known is None else known
    if not isinstance(rules, Rules):
        raise InvalidInput("rules must be made with Rules(...) or load_rules(...)")
    if isinstance(value, CoreAction):
        return _action(value, lang)
    if isinstance(value, CoreEvent):
        return pick(lang, *_event(value, lang, known))
    if isinstance(value, Card):
        return value.spoken(lang)
    if not attrs.has(type(value)) or isinstance(value, State | View | Rules):
        raise InvalidInput(f"describe takes an event, action or note, not {type(value).__name__}")
    if words := rules.describe(value, lang, known):
        return plain(words)
    return bare_action(value) if isinstance(value, Action) else _bare_event(value, known)


def _action(action: CoreAction, lang: str) -> str:
    match action:
        case Play(_, card, claim) if card == claim:
            return pick(lang, f"play {card}", f"lägg {card}")
        case Play(_, card, claim):
            return pick(lang, f"play {card} as {claim}", f"lägg {card} som {claim}")
        case Pass():
            return pick(lang, "pass", "passa")
        case Accept():
            return pick(lang, "accept", "godta")
        case Challenge():
            return pick(lang, "challenge", "syna")
        case _:
            assert_never(action)


def _name(names: Sequence[str], seat: int) -> str:
    if not 0 <= seat < len(names):
        raise InvalidInput(f"names has no name for seat {seat}")
    return names[seat]


def _event(event: CoreEvent, lang: str, names: Sequence[str]) -> tuple[str, str]:
    """In English and in Swedish. The past tense suits both "you" and a name."""
    who = _name(names, event.seat) if hasattr(event, "seat") else ""
    match event:
        case Dealt():
            cards = _cards(event, lang)
            return f"{who} got {cards}.", f"{who} fick {cards}."
        case OpeningShown(card):
            return f"The opening card was {card}.", f"Startkortet blev {card}."
        case TurnStarted(to_beat=None):
            return f"{who} got a free lead.", f"{who} fick fritt utspel."
        case TurnStarted(to_beat=card):
            return (
                f"The turn went to {who}, with {card} to beat.",
                f"Turen gick till {who}, med {card} att slå.",
            )
        case Played(_, claim, None):
            return f"{who} claimed {claim}.", f"{who} lade ett kort och sa {claim}."
        case Played(_, claim, card) if card == claim:
            return f"{who} played {card}.", f"{who} lade {card}."
        case Played(_, claim, card):
            return f"{who} played {card} as {claim}.", f"{who} lade {card} som {claim}."
        case Passed():
            return f"{who} passed.", f"{who} passade."
        case Accepted():
            return f"{who} accepted.", f"{who} synade inte."
        case Challenged():
            return _challenge(event, who, _name(names, event.claimant))
        case PileTaken():
            cards = _cards(event, lang)
            return f"{who} took the pile, {cards}.", f"{who} tog upp spelhögen, {cards}."
        case Drew():
            cards = _cards(event, lang)
            return f"{who} drew {cards}.", f"{who} drog {cards}."
        case StockRefilled(count):
            cards = card_count(count, lang)
            return (
                f"The stock was refilled with {cards} from the pile.",
                f"Högen fylldes på med {cards} från spelhögen.",
            )
        case WentOut():
            return f"{who} went out.", f"{who} gick ut."
        case GameOver(outcome):
            return _outcome(outcome, names)
        case _:
            assert_never(event)


def _cards(event: Dealt | PileTaken | Drew, lang: str) -> str:
    return card_count(event.count, lang) + (f": {row(event.cards)}" if event.cards else "")


def _challenge(event: Challenged, who: str, whom: str) -> tuple[str, str]:
    en, sv = f"{who} challenged {whom}: Bluffstopp!", f"{who} synade {whom}: Bluffstopp!"
    card, claim = event.card, event.claim
    if event.bluff:
        return f"{en} It was {card}, not {claim}.", f"{sv} Det var {card}, inte {claim}."
    if card == claim:
        return f"{en} But it really was {card}.", f"{sv} Men det var faktiskt {card}."
    return (
        f"{en} But it was {card}, which counts as {claim}.",
        f"{sv} Men det var {card}, som gäller som {claim}.",
    )


def _outcome(outcome: Outcome, names: Sequence[str]) -> tuple[str, str]:
    if outcome.winner is None:
        return "The game ended with no winner.", "Spelet slutade utan vinnare."
    who = _name(names, outcome.winner)
    if len(outcome.places) < 3:
        return f"{who} won!", f"{who} vann!"
    *others, last = (_name(names, seat) for seat in outcome.places[1:])
    then = ", ".join(others)
    return f"{who} won, ahead of {then} and {last}!", f"{who} vann, före {then} och {last}!"


def bare_action(action: Action) -> str:
    """From the class and the fields alone: `SwapWith(0, other=2)` is "swap with 2"."""
    values = [_field(value) for name, value in _fields(action) if name != "seat"]
    return plain(" ".join([_title(action), *values]))


def _bare_event(event: object, names: Sequence[str]) -> str:
    fields = {name: value for name, value in _fields(event) if value is not None}
    seat, text = fields.get("seat"), _title(event)
    if type(seat) is int and 0 <= seat < len(names):
        del fields["seat"]
        text = f"{names[seat]}: {text}"
    else:
        text = text.capitalize()
    details = [f"{name.replace('_', ' ')} {_field(value)}" for name, value in fields.items()]
    return plain(f"{text} ({', '.join(details)})." if details else f"{text}.")


def _title(value: object) -> str:
    spaced = re.sub(r"(?<=[^\WA-Z])(?=[A-Z])", " ", type(value).__name__)
    return spaced.replace("_", " ").strip().lower()


def _fields(value: object) -> list[tuple[str, object]]:
    cls = type(value)
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    return [(field.name, getattr(value, field.name)) for field in fields]


def _field(value: object) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case enum.Enum():
            return str(value.name).lower().replace("_", " ")
        case tuple():
            return " ".join(map(_field, value)) or "none"
        case frozenset():
            return " ".join(sorted(map(_field, value))) or "none"
    if attrs.has(type(value)) and not isinstance(value, Card):
        return " ".join(_field(part) for _, part in _fields(value)) or _title(value)
    return str(value)
