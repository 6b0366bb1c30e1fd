"""What the rules say of each card, whatever the state."""

import functools

import attrs

from bluffstopp import DECK, JOKER, BluffstoppError, Card, Rules, new_game

from ._race import power

RUNGS = 12


class Ladder:
    """Which claims beat which, and which cards make them true.

    Attributes:
        above: For a card to beat (`None`: a free lead), the claims that may follow, weakest first.
        rung: For a claim, how easily it is beaten: from 0 (an ace) to `RUNGS` (a two).
        makers: For a claim, the numbers of the cards that make it true.
        card_rung: For a card, the best rung at which it is true.
        power: For a card, the `power` of that rung.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        deck, faces = rules.deck(), (*DECK, JOKER)
        above = _claims_above(rules, players)
        most = max(len(above[face]) for face in faces) or 1
        self.rung = {face: RUNGS * len(above[face]) / most for face in faces}
        self.above = {
            to_beat: tuple(sorted(claims, key=self.rung.__getitem__, reverse=True))
            for to_beat, claims in above.items()
        }
        true = {c: {card for card in set(deck) if rules.is_truthful(card, c)} for c in above[None]}
        self.makers = {
            claim: tuple(n for n, card in enumerate(deck) if card in true.get(claim, [claim]))
            for claim in faces
        }
        self.followers = {
            to_beat: tuple(sorted({n for claim in claims for n in self.makers[claim]}))
            for to_beat, claims in above.items()
        }
        self.card_rung = {
            card: min((self.rung[c] for c in true if card in true[c]), default=RUNGS)
            for card in deck
        }
        self.power = {card: power(rung) for card, rung in self.card_rung.items()}


ladder_of = functools.lru_cache(maxsize=32)(Ladder)


def _claims_above(rules: Rules, players: int) -> dict[Card | None, tuple[Card, ...]]:
    to_beat = (None, *DECK, JOKER)
    above: dict[Card | None, tuple[Card, ...]] = {}
    state = new_game(players, rules=rules, seed=0)
    for card in to_beat:
        try:
            above[card] = rules.claims(attrs.evolve(state, to_beat=card))
        except BluffstoppError:  # A rule need not be ready for a card that cannot come up.
            above[card] = tuple(c for c in DECK if card is None or c.beats(card))
    return above
