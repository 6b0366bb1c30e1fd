"""Text for claims. If the rules judge a claim by its rank alone, the text omits the suit."""

import functools
from collections.abc import Sequence

from bluffstopp import DECK, Card, Rank, Rules

from ._wording import either, pick, row


@functools.lru_cache(maxsize=64)
def judges_by_rank(rules: Rules) -> bool:
    """Return whether a card makes every claim of its rank true, and suits never matter."""
    for card in dict.fromkeys(rules.deck()):
        for rank in Rank:
            verdicts = {rules.is_truthful(card, claim) for claim in DECK if claim.rank is rank}
            if len(verdicts) > 1 or (rank is card.rank and verdicts == {False}):
                return False
    return True


def claim_words(claim: Card, rules: Rules, lang: str) -> str:
    return rules.describe_claim(claim, lang)


def claim_code(claim: Card, rules: Rules) -> str:
    """Return the shortest way to type the claim."""
    return (claim.code[:-1] if claim.rank and judges_by_rank(rules) else claim.code).lower()


def claim_range(claims: Sequence[Card], rules: Rules, lang: str) -> str:
    if judges_by_rank(rules):
        ranks = {claim.rank: claim_words(claim, rules, lang) for claim in claims}
        if len(ranks) == len(Rank):
            return pick(lang, "any rank", "valfri valör")
        return either(list(ranks.values()), lang)
    if tuple(claims) == DECK:
        return pick(lang, "one of the 52 cards", "något av de 52 korten")
    suits = dict.fromkeys(claim.suit for claim in claims)
    runs = [_run([claim for claim in claims if claim.suit is suit], lang) for suit in suits]
    return either(runs, lang)


def _run(claims: Sequence[Card], lang: str) -> str:
    first, last = claims[0], claims[-1]
    is_run = last.beats(first) and len(claims) == DECK.index(last) - DECK.index(first) + 1
    if is_run and len(claims) > 2:
        return pick(lang, f"{first} to {last}", f"{first} till {last}")
    return row(claims)
