from collections.abc import Iterator, Sequence
from typing import ClassVar

import attrs

import bluffstopp as bs
from bluffstopp import Chance, Effect, Rules, State, TurnResult, variants

RANKS = (bs.Rank.QUEEN, bs.Rank.KING, bs.Rank.ACE)
WORDS = {
    bs.Phrase.SUMMARY: (
        "Lay one to three cards as the table rank. Jokers are wild. The next player may challenge, "
        "and the loser fires a revolver with one bullet in six chambers. The last one alive wins.",
        "Lägg ett till tre kort som bordets valör. Jokrar är vilda. Nästa spelare får syna, och "
        "förloraren avfyrar en revolver med en kula i sex kammare. Den sista som lever vinner.",
    ),
    bs.Phrase.TO_BEAT: ("Last", "Senast"),
    bs.Phrase.FREE_LEAD: ("no claim", "inget sagt"),
    bs.Offence.BLUFF: ("pull the trigger", "tryck av"),
    bs.Offence.WRONG_CHALLENGE: ("pull the trigger", "tryck av"),
}


@attrs.frozen
class Table:
    lasting = True  # A new deal forgets any other memory, and would reload the revolvers.
    rank: bs.Rank
    pulls: tuple[int, ...]


@attrs.frozen
class Pulled(bs.PublicEvent):
    seat: bs.SeatNumber
    died: bool


@attrs.frozen
class LiarsDeck(bs.RuleHooks):
    """Liar's Deck: claim the table rank. Whoever loses a challenge plays Russian roulette."""

    name = "liars-deck"
    types = (Table, Pulled)
    conflicts = (
        *("match", "decks", "deal-all", "clear-pile", "next-player-leads", "three-strikes"),
        *("three-card-penalty", "penalty-counts", "rolled-penalty", "winner-sets-penalty"),
        *("burning-tens", "reversing-tens", "sevens-and-eights"),
    )
    has_secrets = False
    swedish: ClassVar = {"summary": "Påstå bordets valör. Den som förlorar spelar rysk roulett."}

    @bs.hookimpl
    def includes(self) -> list[bs.RulePlugin]:
        cards = [variants.Jokers(2), variants.HandSize(5), variants.FreeOpening()]
        plays = [variants.RankClaims(), variants.SeveralCards(3), variants.NoPassing()]
        return [*cards, *plays, variants.NextPlayerChallenges(), variants.PlayOn()]

    @bs.hookimpl
    def deck(self) -> list[bs.Card]:
        return [bs.Card(rank, suit) for rank in RANKS for suit in (list(bs.Suit) * 2)[:6]]

    @bs.hookimpl
    def claims(self, state: State) -> list[bs.Card]:
        return [card for card in bs.DECK if card.rank == _table(state).rank]

    @bs.hookimpl
    def may_accept(self, state: State) -> bool:
        holders = [s for s in state.still_in if state.rules.visible_hand_size(state, s, None)]
        return len(holders) > 1

    @bs.hookimpl
    def penalty_for(self, offence: bs.Offence) -> bs.Penalty | None:
        return bs.DrawCards(0) if offence in WORDS else None

    @bs.hookimpl
    def react(self, state: State, event: bs.Event, chance: Chance) -> Iterator[Effect]:
        if isinstance(event, bs.TurnStarted) and state.turn_in_deal == 1:
            yield bs.Remember(Table(RANKS[chance.below(3)], _table(state).pulls))

    @bs.hookimpl
    def turn_ending(self, state: State, result: TurnResult, chance: Chance) -> Iterator[Effect]:
        if (loser := result.loser) is not None:
            pulls = list(_table(state).pulls)
            died = chance.below(6 - pulls[loser]) == 0
            pulls[loser] += 1
            yield bs.Remember(Table(_table(state).rank, tuple(pulls)))
            yield bs.Emit(Pulled(loser, died))
            if died:
                yield bs.Eliminate(loser)
            yield bs.NewDeal(dealer=(loser - 1) % state.players)  # So that the loser leads.

    @bs.hookimpl
    def game_ending(self, state: State) -> Iterator[Effect]:
        if len(state.still_in) < 2:  # After a resignation, those who sit out may still be alive.
            yield bs.NewDeal(dealer=state.on_turn)

    @bs.hookimpl
    def describe(
        self, value: object, lang: str, names: Sequence[str], reader: int | None, rules: Rules
    ) -> str | None:
        you = "Du" if lang == "sv" else "You"
        names = [you if seat == reader else name for seat, name in enumerate(names)]
        if isinstance(value, Pulled):
            en, sv = ("BANG! Dead", "PANG! Död") if value.died else ("click", "klick")
            en, sv = f"pulled the trigger: {en}", f"tryckte av: {sv}"
            return f"{names[value.seat]} {sv if lang == 'sv' else en}."
        if isinstance(value, Table):
            rank = rules.describe_claim(bs.Card(value.rank, bs.Suit.CLUBS), lang)
            tally = ", ".join(f"{names[seat]} {n}/6" for seat, n in enumerate(value.pulls))
            en, sv = f"Table rank: {rank}. Pulls", f"Bordets valör: {rank}. Avtryck"
            return f"{sv if lang == 'sv' else en}: {tally}."
        return None

    @bs.hookimpl
    def reword(self, value: object, lang: str) -> str | None:
        if isinstance(value, bs.TurnStarted):
            return ""
        en, sv = WORDS.get(value, (None, None))
        return sv if lang == "sv" else en


def _table(state: State) -> Table:
    return state.memory(Table) or Table(RANKS[0], (0,) * state.players)
