"""A host's own file of rules, for the web example's `--plugin`."""

import enum
from typing import ClassVar

import attrs

import bluffstopp as bs
from bluffstopp.variants import Resignation, SeveralCards


class Choice(enum.Enum):
    ANY_SUIT = 1
    HIGHER = 2


@attrs.frozen
class BySuit(bs.RuleHooks):
    """Only the suit makes a claim true.

    Attributes:
        may_claim: What may be claimed.
        is_loud: Whether claims are shouted.
    """

    name: ClassVar[str] = "by-suit"
    may_claim: Choice = Choice.ANY_SUIT
    is_loud: bool = True

    @bs.hookimpl
    def meaning(self, card):
        return card.suit

    @bs.hookimpl
    def claims(self):
        return list(bs.DECK) if self.may_claim is Choice.ANY_SUIT else None


@attrs.frozen
class Suits(bs.RuleHooks):
    """A whole game, in which one may resign."""

    name: ClassVar[str] = "suits"

    @bs.hookimpl
    def includes(self):
        return [BySuit(), SeveralCards(most=3), Resignation()]
