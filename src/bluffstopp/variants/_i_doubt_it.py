from collections.abc import Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs

from ._deal_all import DealAll
from ._free_opening import FreeOpening
from ._no_passing import NoPassing
from ._rank_claims import RankClaims
from ._several_cards import SeveralCards
from ._words import as_object

_RANKS = sorted(bs.Rank, key=lambda rank: rank != bs.Rank.ACE)  # Ace, two, three and so on.
_PHRASES = {
    bs.Phrase.SUMMARY: (
        "I Doubt It: get rid of your cards first. The whole deck is dealt. The first player lays "
        "one to four cards face down and says that they are aces. The next player says twos, and "
        "so on, with aces again after kings. Nobody may pass, so at times you must bluff. Anybody "
        "may challenge a play, and whoever wins the challenge goes next.",
        "I Doubt It: bli av med dina kort först. Hela leken delas ut. Den första lägger ett till "
        "fyra kort dolt och säger att de är ess. Nästa spelare säger tvåor, och så vidare, med ess "
        "igen efter kungar. Ingen får passa, så ibland måste du bluffa. Vem som helst kan syna, "
        "och den som vinner syningen lägger härnäst.",
    ),
    bs.Phrase.TO_BEAT: ("Last", "Senast"),
    bs.Phrase.FREE_LEAD: ("no claim", "inget sagt"),
}


@attrs.frozen
class IDoubtIt(bs.RuleHooks):
    """The whole deck is dealt. Lay up to four aces, next turn twos, and so on, with no passing.

    Its name is `i-doubt-it`. The game is also called Cheat, Bullshit or BS. It is made of the
    variants `deal-all`, `free-opening`, `rank-claims`, `several-cards` and `no-passing`. Each deal
    starts with aces. After a challenge the winner goes next, unless you add `next-player-leads`.

    Examples:
        >>> from bluffstopp import load_rules, new_game
        >>> state = new_game(4, rules=load_rules("i-doubt-it"), seed=1)
        >>> print(*state.rules.claims(state))
        A♣ A♦ A♥ A♠
    """

    name: ClassVar[str] = "i-doubt-it"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Allt delas ut. Lägg upp till fyra ess, nästa tur tvåor osv. Ingen får passa.",
    }

    @bs.hookimpl
    def includes(self) -> list[bs.RulePlugin]:
        return [DealAll(), FreeOpening(), RankClaims(), SeveralCards(most=4), NoPassing()]

    @bs.hookimpl(trylast=True)  # It always answers, so a rule with an exception is asked first.
    def claims(self, state: bs.State) -> list[bs.Card]:
        rank = _RANKS[(state.turn_in_deal - 1) % len(_RANKS)]
        return [card for card in state.rules.deck() if card.rank == rank]

    @bs.hookimpl
    def reword(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        if isinstance(value, bs.TurnStarted):
            whom = as_object(value.seat, lang, names, reader)
            en, sv = f"The turn went to {whom}.", f"Turen gick till {whom}."
        elif isinstance(value, bs.Phrase):
            en, sv = _PHRASES[value]
        else:
            return None
        return sv if lang == "sv" else en
