"""Who bluffed and got away with it, for the end of a game."""

from collections.abc import Iterator

import attrs

from bluffstopp import Card, Challenged, Phase, Played, Rules
from bluffstopp.codec import Record
from bluffstopp.frontends._keyboard import Narrator
from bluffstopp.frontends._wording import Names, pick, row

_SHOWN = 4  # How many of a seat's bluffs are listed: the latest ones.


@attrs.define
class _Play:
    seat: int
    claim: Card
    cards: tuple[Card, ...]
    is_bluff: bool
    is_challenged: bool = False


def unpunished_bluffs(record: Record, narrator: Narrator) -> Iterator[str]:
    """Yield a line for each seat about its bluffs that nobody challenged."""
    lang = narrator.lang
    names = Names(lang, narrator.names, narrator.reader)
    plays = _plays_of(record)
    for seat in range(record.players):
        bluffs = [play for play in plays if play.is_bluff and play.seat == seat]
        yield _summary(names.subject(seat), bluffs, record.rules, lang)


def _plays_of(record: Record) -> list[_Play]:
    rules = record.rules
    plays: list[_Play] = []
    for state in record.states():
        for event in state.events:
            if isinstance(event, Played) and event.card:
                is_bluff = not rules.is_truthful(event.card, event.claim)
                plays.append(_Play(event.seat, event.claim, (event.card,), is_bluff))
            elif isinstance(event, Challenged) and plays:
                plays[-1].is_bluff = event.bluff
                plays[-1].is_challenged = True
        if state.phase is Phase.WINDOW:  # A rule may add cards, or judge by more than the card.
            count = rules.open_cards(state)
            plays[-1].cards = state.pile[-count:]
            plays[-1].is_bluff = rules.is_bluff(state)
    return plays


def _summary(who: str, bluffs: list[_Play], rules: Rules, lang: str) -> str:
    if not bluffs:
        return pick(lang, f"{who} never bluffed.", f"{who} bluffade aldrig.")
    unpunished = [play for play in bluffs if not play.is_challenged]
    if len(bluffs) == 1:
        total = "1 bluff"
    else:
        total = pick(lang, f"{len(bluffs)} bluffs", f"{len(bluffs)} bluffar")
    en = f"{who} got away with {len(unpunished)} of {total}"
    sv = f"{who} kom undan med {len(unpunished)} av {total}"
    sentence = pick(lang, en, sv)
    if not unpunished:
        return f"{sentence}."
    listed = [_describe(play, rules, lang) for play in unpunished[-_SHOWN:]]
    if len(unpunished) > _SHOWN:
        listed.insert(0, "…")
    return f"{sentence}: {', '.join(listed)}."


def _describe(play: _Play, rules: Rules, lang: str) -> str:
    cards = row(play.cards)
    claim = rules.describe_claim(play.claim, lang, len(play.cards))
    return pick(lang, f"{cards} as {claim}", f"{cards} som {claim}")
