"""Words for what a seat may play, shared by the help and the error messages."""

from collections.abc import Iterable

from bluffstopp import Card, Pass, Phase, View

from ._claims import claim_code
from ._wording import either, pick, quoted


def true_cards(view: View) -> list[Card]:
    return sorted(play.card for play in view.true_plays())


def may_pass(view: View) -> bool:
    return view.seat is not None and Pass(view.seat) in view.legal_actions


def must_answer(view: View) -> bool:
    return view.phase is Phase.WINDOW and view.seat in view.to_act


def verbs(labels: Iterable[str], lang: str) -> list[str]:
    """Return the first word of each label, or the whole label if no other starts the same."""
    by_verb: dict[str, list[str]] = {}
    for label in labels:
        by_verb.setdefault(label.partition(" ")[0], []).append(label)
    return [quoted(f"{verb} …" if rest[1:] else rest[0], lang) for verb, rest in by_verb.items()]


def things_to_type(view: View, lang: str, labels: Iterable[str]) -> str:
    """Return one line with all that the seat can type. `labels` name the plugins' actions."""
    ways = []
    if true := true_cards(view):
        example = quoted(true[0].code.lower(), lang)
        ways.append(pick(lang, f"a card ({example})", f"ett kort ({example})"))
    if view.claims:
        example = bluff_example(view, lang)
        ways.append(pick(lang, f"a bluff ({example})", f"en bluff ({example})"))
    if may_pass(view):
        ways.append(quoted("pass", lang))
    if must_answer(view):
        ways += [quoted("ok", lang), quoted("bluffstopp", lang)]
    return either(ways + verbs(labels, lang), lang)


def bluff_example(
    view: View, lang: str, *, card: Card | None = None, claim: Card | None = None
) -> str:
    """Return a play that is legal now, in its shortest typed form and in quotes."""
    true = true_cards(view)
    spare = (held for held in view.hand if held not in true)
    card = card or next(spare, view.hand[0])
    unheld = [other for other in view.claims if other not in view.hand] or view.claims
    claim = claim or unheld[len(unheld) // 2]
    said = claim_code(claim, view.rules)
    return quoted(f"{card.code.lower()} {pick(lang, 'as', 'som')} {said}", lang)
