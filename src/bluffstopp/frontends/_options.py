"""Words for what a seat may play, shared by the help and the error messages."""

from collections.abc import Sequence

from bluffstopp import DECK, Card, View

from ._wording import pick, quoted, row


def claim_range(claims: Sequence[Card], lang: str) -> str:
    if tuple(claims) == DECK:
        return pick(lang, "one of the 52 cards", "något av de 52 korten")
    first, last = claims[0], claims[-1]
    is_run = last.beats(first) and len(claims) == DECK.index(last) - DECK.index(first) + 1
    if is_run and len(claims) > 2:
        return pick(lang, f"{first} to {last}", f"{first} till {last}")
    return row(claims)


def bluff_example(
    view: View, lang: str, *, card: Card | None = None, claim: Card | None = None
) -> str:
    """A play that is legal now, as it is quickest to type."""
    card = card or next((held for held in view.hand if held not in view.claims), view.hand[0])
    claim = claim or next((c for c in view.claims if c not in view.hand), view.claims[0])
    return quoted(f"{card.code} {pick(lang, 'as', 'som')} {claim.code}".lower(), lang)
