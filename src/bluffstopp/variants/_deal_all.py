from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs

from ._words import subject


@attrs.frozen
class DealAll(bs.RuleHooks):
    """The whole deck is dealt, but for an opening card, so some may get a card more.

    Its name is `deal-all`. The last cards go from the stock to the seats on the dealer's left, in
    [`Moved`][bluffstopp.Moved] events. If another rule sets the hand size, the stock is dealt out
    only if it has fewer cards than there are players.

    Examples:
        >>> from bluffstopp import load_rules, new_game
        >>> state = new_game(4, rules=load_rules("deal-all"), seed=1)
        >>> [len(hand) for hand in state.hands], state.stock
        ([13, 13, 13, 12], ())
    """

    name: ClassVar[str] = "deal-all"
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Hela leken delas ut, utom ett eventuellt startkort. Några kan få ett kort mer.",
    }

    @bs.hookimpl(trylast=True)
    def hand_size(self, players: int, rules: bs.Rules) -> int:
        return (len(rules.deck()) - rules.has_opening_card()) // players

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> Iterator[bs.Effect]:
        if state.turn_in_deal or len(state.stock) >= len(state.still_in):
            return
        # The opening card must be off the stock first, if there is one.
        if isinstance(event, bs.OpeningShown) or not state.rules.has_opening_card():
            seat = state.dealer
            for card in state.stock:
                seat = state.left_of(seat)
                yield bs.Move([card], bs.Zone.STOCK, bs.Hand(seat), bs.Face.DOWN)

    @bs.hookimpl
    def reword(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        match value:
            case bs.Moved(bs.Zone.STOCK, bs.Hand(), 1, bs.Face.DOWN, None):
                return ""  # Another seat's extra card is as routine as the rest of its hand.
            case bs.Moved(bs.Zone.STOCK, bs.Hand(seat), 1, bs.Face.DOWN, (card,)):
                who = subject(seat, lang, names, reader)
                if lang == "sv":
                    return f"{who} fick ett kort till: {card}."
                return f"{who} got one more card: {card}."
        return None
