"""How strong each card is under the rules in force."""

import functools

import attrs

from bluffstopp import DECK, JOKER, BluffstoppError, Card, Rules, State

from ._race import power

RUNGS = 12
_TO_BEAT = (None, *DECK, JOKER)


class Ladder:
    """Which claims beat which, and which cards make them true.

    Attributes:
        above: For a card to beat (`None`: a free lead), the claims that may follow, weakest first.
        rung: For a claim, how easily it is beaten: from 0 (an ace) to `RUNGS` (a two).
        makers: For a claim, the numbers of the cards that make it true.
        followers: For a card to beat, the numbers of the cards that can follow it truthfully.
        card_rung: For a card, the best rung at which it is true.
        power: For a card, the `power` of that rung.
    """

    def __init__(self, rules: Rules, claims_above: tuple[tuple[Card, ...], ...]) -> None:
        deck, faces = rules.deck(), (*DECK, JOKER)
        above = dict(zip(_TO_BEAT, claims_above, strict=True))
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

    def __deepcopy__(self, _memo: object) -> "Ladder":
        return self  # It never changes.


def ladder_of(state: State) -> Ladder:
    """Return the ladder for `state`. It takes a state, as a rule's memory may affect claims."""
    above = []
    for card in _TO_BEAT:
        try:
            above.append(state.rules.claims(attrs.evolve(state, to_beat=card)))
        except BluffstoppError:  # A rule may fail on a card that cannot occur in its games.
            above.append(tuple(c for c in DECK if card is None or c.beats(card)))
    return _ladder(state.rules, tuple(above))


_ladder = functools.lru_cache(maxsize=32)(Ladder)
