"""Who bluffed and got away with it, for the end of a game."""

from collections.abc import Iterator

from bluffstopp import Challenged, Phase, Played
from bluffstopp.codec import Record
from bluffstopp.frontends._internal import Names, Narrator, claim_words, pick

_SHOWN = 4  # How many of a seat's bluffs are listed: the latest ones.


def unpunished_bluffs(record: Record, narrator: Narrator) -> Iterator[str]:
    """Yield a line for each seat about its bluffs that nobody challenged."""
    rules, lang = record.rules, narrator.lang
    plays: list[tuple[Played, bool, bool]] = []  # (play, was a bluff, was challenged)
    for state in record.states():
        for event in state.events:
            if isinstance(event, Played) and event.card:
                plays.append((event, not rules.is_truthful(event.card, event.claim), False))
            elif isinstance(event, Challenged) and plays:
                plays[-1] = plays[-1][0], event.bluff, True
        if state.phase is Phase.WINDOW:  # A rule may judge a play by more than its card.
            plays[-1] = plays[-1][0], rules.is_bluff(state), False
    names = Names(lang, narrator.names, narrator.reader)
    for seat in range(record.players):
        bluffs = [
            (play, caught) for play, is_bluff, caught in plays if is_bluff and play.seat == seat
        ]
        free = [
            f"{play.card} {pick(lang, 'as', 'som')} {claim_words(play.claim, rules, lang)}"
            for play, caught in bluffs
            if not caught
        ]
        who, count = names.subject(seat), len(bluffs)
        en = f"{who} got away with {len(free)} of {count} bluff{'' if count == 1 else 's'}"
        sv = f"{who} kom undan med {len(free)} av {count} bluff{'' if count == 1 else 'ar'}"
        shown = ", ".join(["…"] * (len(free) > _SHOWN) + free[-_SHOWN:])
        if not bluffs:
            yield pick(lang, f"{who} never bluffed.", f"{who} bluffade aldrig.")
        else:
            yield pick(lang, en, sv) + (f": {shown}." if shown else ".")
