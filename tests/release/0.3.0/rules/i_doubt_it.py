from typing import ClassVar

import attrs

import bluffstopp as bs
from bluffstopp.variants import DealAll, FreeOpening, NoPassing, RankClaims, SeveralCards

RANKS = sorted(bs.Rank, key=lambda rank: rank != bs.Rank.ACE)  # Ace, two, three and so on.


@attrs.frozen
class IDoubtIt(bs.RuleHooks):
    """The whole deck is dealt. Lay up to four aces, next turn twos, and so on, with no passing."""

    name: ClassVar[str] = "i-doubt-it"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Allt delas ut. Lägg upp till fyra ess, nästa tur tvåor osv. Ingen får passa.",
    }

    @bs.hookimpl
    def includes(self) -> list[bs.RulePlugin]:
        return [DealAll(), FreeOpening(), RankClaims(), SeveralCards(most=4), NoPassing()]

    @bs.hookimpl(trylast=True)  # It always answers, so a rule with an exception is asked first.
    def claims(self, state: bs.State) -> list[bs.Card]:
        rank = RANKS[(state.turn_number - 1) % len(RANKS)]
        return [card for card in state.rules.deck() if card.rank == rank]
