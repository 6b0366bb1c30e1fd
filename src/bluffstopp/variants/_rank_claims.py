from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class RankClaims(bs.RuleHooks):
    """Suits do not count. Claim any higher rank, and any card of that rank makes the claim true.

    Its name is `rank-claims`. To claim a rank, name any card of it. The other seats hear the same
    claim whichever you name.

    Examples:
        >>> from bluffstopp import Card, load_rules
        >>> from bluffstopp.testing import position
        >>> rules = load_rules("rank-claims")
        >>> print(*rules.claims(position(["2C", "3C"], to_beat="KH", rules=rules)))
        A♣ A♦ A♥ A♠
        >>> rules.is_truthful(Card.parse("AS"), Card.parse("AH"))
        True
    """

    name: ClassVar[str] = "rank-claims"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Färgen räknas inte. Påstå en högre valör; varje kort av den gör det sant.",
    }

    # Both hooks replace the base rule, so a rule with an exception to make is asked first.
    @bs.hookimpl(trylast=True)
    def claims(self, state: bs.State) -> list[bs.Card] | None:
        if state.to_beat is None or (rank := state.to_beat.rank) is None:
            return None
        return [card for card in state.rules.deck() if card.rank and card.rank > rank]

    @bs.hookimpl(trylast=True)
    def meaning(self, card: bs.Card) -> bs.Rank | None:
        return card.rank
