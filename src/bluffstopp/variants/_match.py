from collections.abc import Generator, Iterator, Sequence
from typing import ClassVar, final

import attrs

import bluffstopp as bs

from ._words import subject


@final
@attrs.frozen
class Scores:
    """The standing in a [`Match`][bluffstopp.variants.Match]. Read it with `view.memory(Scores)`.

    Attributes:
        deals: How many deals have been scored.
        totals: Each seat's points so far, or `None` for a seat that is eliminated.
    """

    lasting: ClassVar[bool] = True

    deals: int
    totals: tuple[int | None, ...]


@final
@attrs.frozen
class DealScored(bs.PublicEvent):
    """A deal of a [`Match`][bluffstopp.variants.Match] ended, and was scored.

    Attributes:
        deal_number: Which deal it was.
        points: What each seat scored in it.
        totals: Each seat's points so far, or `None` for a seat that is eliminated.
    """

    deal_number: int
    points: tuple[int, ...]
    totals: tuple[int | None, ...]


@attrs.frozen
class Match(bs.RuleHooks):
    """Several deals are played. Each card that you are left with is a point, and fewest wins.

    Its name is `match`. The deal passes to the left. Those who would have won a deal as a game of
    its own score nothing, and the others score the cards that they seem to hold. Equal totals share
    the win. An eliminated player is out of the match, and comes last.

    Attributes:
        deals: How many deals are played, 2 to 100.

    Examples:
        >>> from bluffstopp import Accept, Card, Play, apply, load_rules
        >>> from bluffstopp.testing import position
        >>> from bluffstopp.variants import Scores
        >>> state = position(["2C", "3C 4C"], rules=load_rules("match:deals=5"))
        >>> state = apply(state, Play(0, Card.parse("2C"), claim=Card.parse("2C")))
        >>> state = apply(state, Accept(1))
        >>> state.deal_number, state.memory(Scores).totals
        (2, (0, 2))
    """

    name: ClassVar[str] = "match"
    types: ClassVar[tuple[type, ...]] = (Scores, DealScored)
    has_secrets: ClassVar[bool] = False
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Flera givar spelas. Varje kort du har kvar ger en poäng, och lägst vinner.",
        "deals": "Antal givar, 2 till 100.",
    }

    deals: int = attrs.field(default=3, validator=bs.between(2, 100))

    @bs.hookimpl
    def react(self, state: bs.State, event: bs.Event) -> list[bs.Effect] | None:
        # So that views have the scores from the start, and show who is out of the match.
        if isinstance(event, bs.Dealt | bs.Eliminated):
            return [bs.Remember(_scores(state))]
        return None

    @bs.hookimpl
    def game_ending(self, state: bs.State, outcome: bs.Outcome) -> Iterator[bs.Effect]:
        points = tuple(_points(state, outcome, seat) for seat in range(state.players))
        totals = tuple(
            None if before is None else before + scored
            for before, scored in zip(_scores(state).totals, points, strict=True)
        )
        yield bs.Remember(Scores(state.deal_number, totals))
        yield bs.Emit(DealScored(state.deal_number, points, totals))
        if state.deal_number < self.deals:
            yield bs.NewDeal(_next_dealer(state))

    # It wraps all other rules, so that none of them adds to the winners of the match.
    @bs.hookimpl(wrapper=True, tryfirst=True)
    def outcome(self, state: bs.State) -> Generator[None, bs.Outcome, bs.Outcome]:
        outcome_of_deal = yield
        scores = _scores(state)
        if scores.deals < state.deal_number:
            return outcome_of_deal  # This deal has yet to be scored by it.
        totals = {seat: total for seat, total in enumerate(scores.totals) if total is not None}
        ranked = sorted(totals, key=lambda seat: totals[seat])
        winners = [seat for seat in ranked if totals[seat] == totals[ranked[0]]]
        places = (*ranked, *reversed(state.eliminated))
        return bs.Outcome(winners[0] if winners else None, places, tuple(winners[1:]))

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        if not isinstance(value, Scores | DealScored):
            return None
        entries = []
        for seat, total in enumerate(value.totals):
            if total is not None:
                gain = f" (+{value.points[seat]})" if isinstance(value, DealScored) else ""
                entries.append(f"{subject(seat, lang, names, reader)}: {total}{gain}")
        table = " · ".join(entries)
        if isinstance(value, Scores):
            en = f"Points after {value.deals} of {self.deals} deals · {table}"
            sv = f"Poäng efter {value.deals} av {self.deals} givar · {table}"
        else:
            en = f"Deal {value.deal_number} of {self.deals} ended. Points · {table}"
            sv = f"Giv {value.deal_number} av {self.deals} är slut. Poäng · {table}"
        return sv if lang == "sv" else en

    @bs.hookimpl
    def reword(
        self, value: object, lang: str, names: Sequence[str], reader: int | None
    ) -> str | None:
        if not isinstance(value, bs.GameOver) or not value.outcome.winners:
            return None
        # The reader comes first, since "You" has a capital letter.
        winners = sorted(value.outcome.winners, key=lambda seat: seat != reader)
        *others, last = (subject(seat, lang, names, reader) for seat in winners)
        joiner, won = ("och", "vann matchen") if lang == "sv" else ("and", "won the match")
        who = f"{', '.join(others)} {joiner} {last}" if others else last
        return f"{who} {won}!"


def _scores(state: bs.State) -> Scores:
    kept = state.memory(Scores) or Scores(0, (0,) * state.players)
    totals = (None if seat in state.eliminated else it for seat, it in enumerate(kept.totals))
    return Scores(kept.deals, tuple(totals))


def _points(state: bs.State, outcome: bs.Outcome, seat: int) -> int:
    if seat in outcome.winners or seat in state.eliminated:
        return 0
    # As a spectator counts the hand. The true size would betray a card that was dropped in secret.
    return state.rules.visible_hand_size(state, seat, None)


def _next_dealer(state: bs.State) -> int:
    """Return the nearest seat to the dealer's left that is still in the match."""
    seats = [(state.dealer + step) % state.players for step in range(1, state.players + 1)]
    return next((seat for seat in seats if seat not in state.eliminated), state.dealer)
