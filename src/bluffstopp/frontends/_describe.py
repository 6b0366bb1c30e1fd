"""Events, actions, notes and views in words."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import assert_never

import attrs

import bluffstopp as bs
from bluffstopp import _core, variants
from bluffstopp._core import check_lang, check_list, check_rules, refusal_words
from bluffstopp.codec import Record

from ._event_words import event_words
from ._fallback_words import bare_action, bare_event
from ._rule_words import rule_lines
from ._wording import (
    Names,
    all_of,
    card_count,
    check_names,
    default_name,
    names_for,
    pick,
    plain,
    row,
)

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
    rules: bs.Rules = bs.Rules(),
    reader: int | None = None,
) -> str:
    """Return an event or a note as a sentence, an action as one would type it, or a view as rows.

    The text reveals everything in `value`, so pass events as the reader may see them, such as
    those from [`events_for`][bluffstopp.events_for].

    Args:
        value: An event, an action, a view, rules, a card, a plugin's note or memory, or an
            `IllegalAction`. An error is told in plain words, for the player who acted.
        lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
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
        >>> from bluffstopp import Card, IllegalAction, Play, apply, events_for, view_for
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
        >>> describe(IllegalAction("card-not-held", "2♦ is not in the hand"), "sv-SE")
        'Du har inte det kortet.'
    """
    if isinstance(value, bs.View):
        names = names_for(value.players, names, check_lang(lang))
    return words_for(value, _checked(lang, names, rules, reader), rules)


def narrate(
    events: Iterable[bs.Event],
    lang: str = "en",
    names: Sequence[str] | None = None,
    *,
    rules: bs.Rules = bs.Rules(),
    reader: int | None = None,
) -> list[str]:
    """Return the lines of a log: a sentence for each event that is not routine.

    Routine events are an accepted claim, another seat's deal, a turn that is no free lead, and
    whatever a rule words as `""`. No state is kept, so events can be told as they come.

    Pass the events as the reader may see them, since the lines reveal all that they hold, and the
    game's `rules`, which say what a claim means. The other arguments and the errors are those of
    [`describe`][bluffstopp.frontends.describe].

    Examples:
        >>> from bluffstopp import Accepted, Card, Passed, Played, load_rules
        >>> from bluffstopp.frontends import narrate
        >>> events = [Played(1, Card.parse("QH")), Accepted(0), Passed(0)]
        >>> narrate(events, names=["Anna", "Bo"], rules=load_rules("rank-claims"), reader=0)
        ['Bo claimed a queen.', 'You passed.']
    """
    called = _checked(lang, names, rules, reader)
    lines = []
    for event in check_list("events", events):
        if not isinstance(event, bs.Event):
            raise bs.InvalidInput(f"narrate takes events, not {type(event).__name__}")
        match event:
            case bs.Accepted() | bs.Dealt(cards=None) | bs.TurnStarted(to_beat=bs.Card()):
                continue
        if _rule_words(event, called, rules) != "":
            lines.append(words_for(event, called, rules))
    return lines


def _checked(lang: str, names: Sequence[str] | None, rules: bs.Rules, reader: int | None) -> Names:
    lang = check_lang(lang)
    given = check_names(names)
    known = _DEFAULT_NAMES[lang] if given is None else given
    check_rules(rules)
    if reader is not None and (isinstance(reader, bool) or reader not in range(len(known))):
        raise bs.InvalidInput(f"reader must be a seat from 0 to {len(known) - 1}, or None")
    return Names(lang, known, reader)


def words_for(value: object, names: Names, rules: bs.Rules) -> str:
    """Do the work of `describe`, for arguments that are already checked."""
    lang = names.lang
    if isinstance(value, bs.CoreAction):
        return _action(value, lang, rules)
    if isinstance(value, bs.CoreEvent):
        reworded = _rule_words(value, names, rules)
        return plain(reworded) if reworded else pick(lang, *event_words(value, names, rules))
    if isinstance(value, bs.Card):
        return value.spoken(lang)
    if isinstance(value, bs.View):
        return "\n".join(
            f"{label:{LABEL_WIDTH - 1}} {text}" for label, text in view_rows(value, names)
        )
    if isinstance(value, bs.Rules):
        return "\n".join(map(plain, rule_lines(value, lang)))
    if isinstance(value, bs.IllegalAction):
        words, awaited = refusal_words(value, lang)
        return f"{plain(words)} {waiting_for(awaited, names)}" if awaited else plain(words)
    cls: type = type(value)
    if not attrs.has(cls) or isinstance(value, bs.State | Record):  # These hold every secret.
        raise bs.InvalidInput(
            f"describe takes an event, action, note, view, rules or refusal, not {cls.__name__}"
        )
    if isinstance(value, bs.Action):  # The text must parse again, and "you" would not.
        names = attrs.evolve(names, reader=None)
    if own_words := _rule_words(value, names, rules):
        return plain(own_words)
    return bare_action(value, names) if isinstance(value, bs.Action) else bare_event(value, names)


def waiting_for(seats: Sequence[int], names: Names) -> str:
    who = all_of([names.name(seat) for seat in seats], names.lang)
    return pick(names.lang, f"Waiting for {who}.", f"Väntar på {who}.")


def _rule_words(value: object, names: Names, rules: bs.Rules) -> str | None:
    """Return what a rule says of the value: `None` if it says nothing, and `""` to hide it."""
    if isinstance(value, bs.CoreEvent):
        return rules.reword(value, names.lang, names.names, names.reader)
    cls: type = type(value)
    asked = value, names.lang, list(names.names), names.reader
    words = rules.describe(*asked)
    return _variant_of(cls).describe(*asked) if words is None else words


@functools.lru_cache(maxsize=64)
def _variant_of(cls: type) -> bs.Rules:
    """Return rules with the built-in variant that owns `cls`, so callers need not pass it."""
    candidates = (getattr(variants, name) for name in variants.__all__)
    return bs.Rules(*(owner() for owner in candidates if cls in getattr(owner, "types", ())))


def _action(action: bs.CoreAction, lang: str, rules: bs.Rules) -> str:
    match action:
        case bs.Play(_, card, claim):
            said = rules.describe_claim(claim, lang)
            if rules.meaning(claim) == rules.meaning(card):
                return pick(lang, f"play {card}", f"lägg {card}")
            return pick(lang, f"play {card} as {said}", f"lägg {card} som {said}")
        case bs.Pass():
            return pick(lang, "pass", "passa")
        case bs.Accept():
            return pick(lang, "accept", "godta")
        case bs.Challenge():
            return pick(lang, "challenge", "syna")
        case _:
            assert_never(action)


def view_rows(view: bs.View[int | None], names: Names) -> list[tuple[str, str]]:
    """Return a label and a text for each thing that the seat sees on the table."""
    lang = names.lang
    rows = [
        (pick(lang, "Cards", "Kort"), counts(view.hand_sizes, names, view.eliminated)),
        _middle_row(view, names),
        *((pick(lang, "Note", "Obs"), note) for note in note_words(view, names)),
    ]
    if view.hand:
        rows.append(("Hand", _hand_words(view)))
    return rows


def _middle_row(view: bs.View[int | None], names: Names) -> tuple[str, str]:
    """Return the row that tells what lies on the table, or how the game ended."""
    lang, rules = names.lang, view.rules
    if view.outcome:
        return pick(lang, "Result", "Resultat"), words_for(bs.GameOver(view.outcome), names, rules)
    if view.pile_size:
        cards = card_count(view.pile_size, lang)
        pile = pick(lang, f"{cards} in the pile", f"{cards} i spelhögen")
    else:
        pile = pick(lang, "the pile is empty", "spelhögen är tom")
    standing = standing_words(view, lang)
    if bs.Phase.WINDOW in (view.phase, view.interrupted):
        return pick(lang, "Claim", "Sagt"), f"{standing} · {pile}"
    label = rules.reword(bs.Phrase.TO_BEAT, lang) or pick(lang, "To beat", "Att slå")
    if not standing:
        free_lead = pick(lang, "nothing, a free lead", "inget, fritt utspel")
        standing = rules.reword(bs.Phrase.FREE_LEAD, lang) or free_lead
    return plain(label), plain(f"{standing} · {pile}")


def _hand_words(view: bs.View[int | None]) -> str:
    goes_by_rank = isinstance(view.rules.meaning(view.rules.deck()[0]), bs.Rank)
    if goes_by_rank:
        return row(sorted(view.hand, key=_core.height))
    suits = itertools.groupby(view.hand, lambda card: card.suit)
    return "  ".join(row(cards) for _, cards in suits)


def standing_words(view: bs.View[int | None], lang: str) -> str:
    return view.rules.describe_claim(view.to_beat, lang, view.open_cards) if view.to_beat else ""


def note_words(view: bs.View[int | None], names: Names) -> tuple[str, ...]:
    """Return the words of the notes and the open memories, but for those that a rule hides."""
    shown = [memory for memory in view.memories if _rule_words(memory, names, view.rules) != ""]
    return tuple(words_for(note, names, view.rules) for note in (*view.notes, *shown))


def counts(sizes: Sequence[int], names: Names, eliminated: Sequence[int] = ()) -> str:
    out = pick(names.lang, "eliminated", "utslagen")
    return " · ".join(
        f"{names.subject(seat)}: {out if seat in eliminated else size}"
        for seat, size in enumerate(sizes)
    )
