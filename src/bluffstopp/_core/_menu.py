"""The data that `bluffstopp.frontends.menu` returns. It is here so that `codec` can write it."""

from typing import final

import attrs

from ._actions import Action
from ._cards import Card


@final
@attrs.frozen
class ClaimOption:
    """A claim that the seat can make. Any held card may be played under it.

    Attributes:
        claim: The card to put in a `Play`.
        label: The claim in words, such as "Q♥" or "a queen". No other option has the same.
        true_for: The held cards that make the claim true, each once.
    """

    claim: Card
    label: str
    true_for: tuple[Card, ...]


@final
@attrs.frozen
class MoveOption:
    """A legal action that is not a play.

    Attributes:
        action: The action to submit.
        label: The action in words, such as "pass" or "drop 3♣". No other option has the same.
        card: The held card that the action is about, or `None`.
        is_anytime: Whether it is an anytime action, which the game does not wait for.
    """

    action: Action
    label: str
    card: Card | None
    is_anytime: bool


@final
@attrs.frozen
class Menu:
    """What a screen with buttons shows to one seat.

    Attributes:
        prompt: What the seat is asked, whom the game waits for, or how it ended.
        standing: The claim or card that stands, such as "Q♥" or "two queens". It is empty on a free
            lead.
        claims: The claims that the seat can make now, one for each meaning.
        moves: The seat's other legal actions, in order.
        notes: The words of the view's notes and open memories.
    """

    prompt: str
    standing: str
    claims: tuple[ClaimOption, ...]
    moves: tuple[MoveOption, ...]
    notes: tuple[str, ...]
