from collections.abc import Generator
from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Jokers(bs.RuleHooks):
    """Jokers join the deck. A joker makes any claim true and cannot be claimed.

    Its name is `jokers`. If the opening card is a joker, it stays in the pile and the first turn
    is a free lead.

    Attributes:
        count: How many, 1 to 8, however many decks there are.

    Examples:
        >>> from bluffstopp import JOKER, Card, load_rules
        >>> rules = load_rules("jokers")
        >>> len(rules.deck())
        54
        >>> rules.is_truthful(JOKER, Card.parse("QH"))
        True
    """

    name: ClassVar[str] = "jokers"
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Jokrar läggs till. En joker gör varje påstående sant, men kan inte påstås.",
        "count": "Antal jokrar, 1 till 8, oavsett antalet lekar.",
    }

    count: int = attrs.field(default=2, validator=bs.between(1, 8))

    @bs.hookimpl(wrapper=True)
    def deck(self) -> Generator[None, tuple[bs.Card, ...], tuple[bs.Card, ...]]:
        return (yield) + (bs.JOKER,) * self.count

    @bs.hookimpl(wrapper=True)
    def first_turn(self, state: bs.State) -> Generator[None, bs.Turn, bs.Turn]:
        turn = yield
        return bs.Turn(turn.seat, free_lead=True) if state.to_beat == bs.JOKER else turn

    @bs.hookimpl(tryfirst=True)
    def is_truthful(self, card: bs.Card) -> bool | None:
        return True if card == bs.JOKER else None
