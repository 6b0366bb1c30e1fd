"""Events, actions, notes and views in words."""

import functools
import itertools
from collections.abc import Sequence
from typing import assert_never

import attrs

from bluffstopp import (
    Accept,
    Action,
    Card,
    Challenge,
    CoreAction,
    CoreEvent,
    Eliminated,
    GameOver,
    InvalidInput,
    Moved,
    Pass,
    Phase,
    Play,
    Rules,
    State,
    View,
    variants,
)
from bluffstopp._core import check_lang
from bluffstopp.codec import Record

from ._bare import bare_action, bare_event
from ._claims import claim_words
from ._events import event_words
from ._names import Names
from ._rule_words import rule_lines
from ._wording import card_count, check_names, default_name, names_for, pick, plain, row

_SEATS = 512  # An event does not say how many play. Even eight decks seat fewer than this.
_DEFAULT_NAMES = {
    lang: tuple(default_name(seat, lang) for seat in range(_SEATS)) for lang in ("en", "sv")
}
LABEL_WIDTH = 9


def describe(
    value: object,
    lang: str = "en",
    names: Sequence[str] | None = None,
    *,
    rules: Rules = Rules(),
    reader: int | None = None,
) -> str:
    """Return an event or a note as a sentence, an action as one would type it, or a view as rows.

    The text reveals everything in `value`, so pass events as the reader may see them, such as
    those from [`events_for`][bluffstopp.events_for].

    Args:
        value: An event, an action, a view, rules, a card, or a plugin's note or memory.
        lang: `"en"` or `"sv"`.
        names: A name for each seat. Without it, seat 0 is "Player 0".
        rules: The rules whose `describe` hooks supply the text for plugins' values. If no hook
            does, the text is made from the value's class and fields. A view uses its own rules.
        reader: The seat to call "you" or "du".

    Returns:
        One line, or several for a view or for rules. The lines have no control characters, but
            are not escaped for HTML.

    Raises:
        InvalidInput: The language is unknown, there are too few names, `reader` is not a seat, or
            `value` is none of the things above. A state or a record is refused: describe a view.

    Examples:
        >>> from bluffstopp import Card, Play, apply, events_for, view_for
        >>> from bluffstopp.frontends import describe
        >>> from bluffstopp.testing import position
        >>> bluff = Play(0, Card.parse("3S"), Card.parse("QH"))
        >>> describe(bluff)
        'play 3♠ as Q♥'
        >>> state = apply(position(["3S 9H", "4C KH"], to_beat="7H", pile="7H"), bluff)
        >>> describe(events_for(state, 0)[0], reader=0)
        'You played 3♠ as Q♥.'
        >>> describe(events_for(state, 1)[0], "sv", ["Anna", "Bo"])
        'Anna lade ett kort och sa Q♥.'
        >>> print(describe(view_for(state, 1), reader=1))
        Cards    Player 0: 1 · You: 2
        Claim    Q♥ · 2 cards in the pile
        Hand     4♣  K♥
    """
    check_lang(lang)
    if isinstance(value, View):
        known: Sequence[str] = names_for(value.players, names, lang)
    else:
        known = _DEFAULT_NAMES[lang] if (given := check_names(names)) is None else given
    if not isinstance(rules, Rules):
        raise InvalidInput("rules must be made with Rules(...) or load_rules(...)")
    if reader is not None and (isinstance(reader, bool) or reader not in range(len(known))):
        raise InvalidInput(f"reader must be a seat from 0 to {len(known) - 1}, or None")
    return words_for(value, Names(lang, known, reader), rules)


def words_for(value: object, names: Names, rules: Rules) -> str:
    """Do the work of `describe`, for arguments that are already checked."""
    lang = names.lang
    if isinstance(value, CoreAction):
        return _action(value, lang, rules)
    if isinstance(value, CoreEvent | Eliminated | Moved):
        return pick(lang, *event_words(value, names, rules))
    if isinstance(value, Card):
        return value.spoken(lang)
    if isinstance(value, View):
        return "\n".join(f"{label:{LABEL_WIDTH}}{text}" for label, text in view_rows(value, names))
    if isinstance(value, Rules):
        return "\n".join(rule_lines(value, lang))
    cls: type = type(value)
    if not attrs.has(cls) or isinstance(value, State | Record):  # These hold every secret.
        raise InvalidInput(
            f"describe takes an event, action, note, view or rules, not {cls.__name__}"
        )
    if isinstance(value, Action):  # The text must parse again, and "you" would not.
        names = attrs.evolve(names, reader=None)
    for asked in (rules, _variant_of(cls)):
        if words := asked.describe(value, lang, names.for_plugin()):
            return plain(names.address(words))
    return bare_action(value, names) if isinstance(value, Action) else bare_event(value, names)


@functools.lru_cache(maxsize=64)
def _variant_of(cls: type) -> Rules:
    """Return rules with the built-in variant that owns `cls`, so callers need not pass it."""
    candidates = (getattr(variants, name) for name in variants.__all__)
    return Rules(*(owner() for owner in candidates if cls in getattr(owner, "types", ())))


def _action(action: CoreAction, lang: str, rules: Rules) -> str:
    match action:
        case Play(_, card, claim):
            said = claim_words(claim, rules, lang)
            if said == claim_words(card, rules, lang):
                return pick(lang, f"play {card}", f"lägg {card}")
            return pick(lang, f"play {card} as {said}", f"lägg {card} som {said}")
        case Pass():
            return pick(lang, "pass", "passa")
        case Accept():
            return pick(lang, "accept", "godta")
        case Challenge():
            return pick(lang, "challenge", "syna")
        case _:
            assert_never(action)


def view_rows(view: View, names: Names) -> list[tuple[str, str]]:
    """Return a label and a text for each thing that the seat sees on the table."""
    lang = names.lang
    pile = pick(lang, "{} in the pile", "{} i spelhögen").format(card_count(view.pile_size, lang))
    pile = pile if view.pile_size else pick(lang, "the pile is empty", "spelhögen är tom")
    to_beat = view.to_beat and claim_words(view.to_beat, view.rules, lang)
    if view.outcome:
        top = pick(lang, "Result", "Resultat"), words_for(GameOver(view.outcome), names, view.rules)
    elif Phase.WINDOW in (view.phase, view.interrupted):
        top = pick(lang, "Claim", "Sagt"), f"{to_beat} · {pile}"
    else:
        to_beat = to_beat or pick(lang, "nothing, a free lead", "inget, fritt utspel")
        top = pick(lang, "To beat", "Att slå"), f"{to_beat} · {pile}"
    rows = [(pick(lang, "Cards", "Kort"), counts(view.hand_sizes, names, view.eliminated)), top]
    shown = [m for m in view.memories if view.rules.describe(m, lang, names.for_plugin()) != ""]
    for note in (*view.notes, *shown):
        rows.append((pick(lang, "Note", "Obs"), words_for(note, names, view.rules)))
    suits = itertools.groupby(view.hand, lambda card: card.suit)
    hand = "  ".join(row(cards) for _, cards in suits)
    return [*rows, ("Hand", hand)] if hand else rows


def counts(sizes: Sequence[int], names: Names, eliminated: Sequence[int] = ()) -> str:
    out = pick(names.lang, "out", "ute")
    return " · ".join(
        f"{names.subject(seat)}: {out if seat in eliminated else size}"
        for seat, size in enumerate(sizes)
    )
