"""Words for what a seat may play, shared by the help and the error messages."""

from collections.abc import Iterable, Sequence

from bluffstopp import DECK, Card, Pass, Phase, View

from ._wording import either, pick, quoted, row


def true_cards(view: View) -> list[Card]:
    return sorted(play.card for play in view.true_plays())


def may_pass(view: View) -> bool:
    return view.seat is not None and Pass(view.seat) in view.legal_actions


def verbs(labels: Iterable[str], lang: str) -> list[str]:
    """How the plugins' actions begin."""
    parts = (label.partition(" ") for label in labels)
    return list(dict.fromkeys(quoted(verb + (rest and " …"), lang) for verb, _, rest in parts))


def things_to_type(view: View, lang: str, labels: Iterable[str]) -> str:
    """All that is possible now, in a line. `labels` are those of the plugins' actions."""
    ways = []
    if true := true_cards(view):
        example = quoted(true[0].code.lower(), lang)
        ways.append(pick(lang, f"a card ({example})", f"ett kort ({example})"))
    if view.claims:
        example = bluff_example(view, lang)
        ways.append(pick(lang, f"a bluff ({example})", f"en bluff ({example})"))
    if may_pass(view):
        ways.append(quoted("pass", lang))
    if view.phase is Phase.WINDOW:
        ways += [quoted("ok", lang), quoted("bluffstopp", lang)]
    return either(ways + verbs(labels, lang), lang)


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
    true = true_cards(view)
    spare = (held for held in view.hand if held not in true)
    card = card or next(spare, view.hand[0])
    unheld = [other for other in view.claims if other not in view.hand] or view.claims
    claim = claim or unheld[len(unheld) // 2]
    return quoted(f"{card.code} {pick(lang, 'as', 'som')} {claim.code}".lower(), lang)
