"""Who bluffed and got away with it, for the end of a game."""

from collections.abc import Iterator

import attrs

from bluffstopp import Card, Challenged, Phase, Played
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
    rules, lang = record.rules, narrator.lang
    plays: list[_Play] = []
    for state in record.states():
        for event in state.events:
            if isinstance(event, Played) and event.card:
                is_bluff = not rules.is_truthful(event.card, event.claim)
                plays.append(_Play(event.seat, event.claim, (event.card,), is_bluff))
            elif isinstance(event, Challenged) and plays:
                plays[-1].is_bluff, plays[-1].is_challenged = event.bluff, True
        if state.phase is Phase.WINDOW:  # A rule may add cards, or judge by more than the card.
            plays[-1].cards = state.pile[-rules.open_cards(state) :]
            plays[-1].is_bluff = rules.is_bluff(state)
    names = Names(lang, narrator.names, narrator.reader)
    for seat in range(record.players):
        bluffs = [play for play in plays if play.is_bluff and play.seat == seat]
        free = [
            f"{row(play.cards)} {pick(lang, 'as', 'som')} "
            + rules.describe_claim(play.claim, lang, len(play.cards))
            for play in bluffs
            if not play.is_challenged
        ]
        who, count = names.subject(seat), len(bluffs)
        en = f"{who} got away with {len(free)} of {count} bluff{'' if count == 1 else 's'}"
        sv = f"{who} kom undan med {len(free)} av {count} bluff{'' if count == 1 else 'ar'}"
        shown = ", ".join(["…"] * (len(free) > _SHOWN) + free[-_SHOWN:])
        if not bluffs:
            yield pick(lang, f"{who} never bluffed.", f"{who} bluffade aldrig.")
        else:
            yield pick(lang, en, sv) + (f": {shown}." if shown else ".")
