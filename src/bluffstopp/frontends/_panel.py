"""What a person sees before choosing: the table, the question, and the help."""

import itertools

from bluffstopp import Action, Phase, View

from ._narrator import Narrator
from ._options import bluff_example, claim_range, may_pass, things_to_type, true_cards, verbs
from ._parse import BASE_WORDS
from ._phrases import Offers
from ._screen import BOLD
from ._wording import card_count, either, pick, quoted, row


def show_question(view: View, narrator: Narrator, shown: View | None) -> None:
    """With the table, unless it was `shown` just now, for the play that the seat is to beat."""
    is_next = shown and shown.phase is Phase.WINDOW and shown.turn_number + 1 == view.turn_number
    if not (shown and is_next and _table_of(shown) == _table_of(view)):
        _show_table(view, narrator)
    narrator.screen.say(_question(view, narrator), BOLD)


def _table_of(view: View) -> object:
    return view.hand, view.hand_sizes, view.to_beat, view.pile_size, view.notes


def _show_table(view: View, narrator: Narrator) -> None:
    lang, screen = narrator.lang, narrator.screen
    pile = pick(lang, "{} in the pile", "{} i spelhögen").format(card_count(view.pile_size, lang))
    pile = pile if view.pile_size else pick(lang, "the pile is empty", "spelhögen är tom")
    if view.phase is Phase.WINDOW:
        top = pick(lang, "Claim", "Sagt"), f"{view.to_beat} · {pile}"
    else:
        to_beat = view.to_beat or pick(lang, "nothing, a free lead", "inget, fritt utspel")
        top = pick(lang, "To beat", "Att slå"), f"{to_beat} · {pile}"
    suits = itertools.groupby(view.hand, lambda card: card.suit)
    rows = [
        (pick(lang, "Cards", "Kort"), narrator.counts(view.hand_sizes)),
        top,
        *((pick(lang, "Note", "Obs"), narrator.words(note)) for note in view.notes),
        ("Hand", "  ".join(row(cards) for _, cards in suits)),
    ]
    screen.gap()
    for label, text in rows:
        screen.say(text, label=f"  {label:9}")


def _question(view: View, narrator: Narrator) -> str:
    lang = narrator.lang
    labels = _labels(view, narrator).values()
    more = verbs(labels, lang)
    if view.phase is Phase.WINDOW:
        options = either([quoted("bluffstopp", lang), *more], lang)
        last = "" if view.hand_sizes[view.on_turn] else pick(lang, "Last card! ", "Sista kortet! ")
        return last + pick(
            lang,
            f"Believe it? Press Enter, or type {options}.",
            f"Tror du på det? Tryck Enter, eller skriv {options}.",
        )
    if not view.claims:
        options = pick(lang, ", or type ", ", eller skriv ") + either(more, lang) if more else ""
        return pick(
            lang,
            f"Nothing beats {view.to_beat}. Press Enter to pass{options}.",
            f"Inget slår {view.to_beat}. Tryck Enter för att passa{options}.",
        )
    options = things_to_type(view, lang, labels)
    return pick(lang, f"Your turn: {options}.", f"Din tur: {options}.")


def show_help(view: View, narrator: Narrator) -> None:
    lang = narrator.lang
    rows = _window_help(view, lang) if view.phase is Phase.WINDOW else _turn_help(view, lang)
    rows += _plugin_help(view, narrator)
    rows.append((pick(lang, "quit", "sluta"), pick(lang, "leave the game", "lämna spelet")))
    width = min(max(len(left) for left, _ in rows), 20)
    for left, right in rows:
        narrator.screen.say(right, label=f"  {left:{width}}  ")


def _window_help(view: View, lang: str) -> list[tuple[str, str]]:
    return [
        ("ok, Enter", pick(lang, f"let {view.to_beat} stand", f"godta {view.to_beat}")),
        (
            "bluffstopp, b",
            pick(
                lang,
                "turn the card over; whoever was wrong takes the penalty",
                "syna kortet; den som hade fel får straffet",
            ),
        ),
    ]


def _turn_help(view: View, lang: str) -> list[tuple[str, str]]:
    rows = []
    if true := true_cards(view):
        how = f"{true[0].code.lower()}, {true[0].spoken(lang)}"
        rows.append((how, pick(lang, "play a true card: ", "lägg ett ärligt kort: ") + row(true)))
    if view.claims:
        claims = claim_range(view.claims, lang)
        en, sv = f"lay any card and claim {claims}", f"lägg vilket kort du vill och säg {claims}"
        rows.append((bluff_example(view, lang)[1:-1], pick(lang, en, sv)))
    if may_pass(view):
        rows.append(("pass, p", pick(lang, "skip your turn", "stå över")))
    return rows


def _plugin_help(view: View, narrator: Narrator) -> list[tuple[str, str]]:
    """A row for each verb, with all that may follow it."""
    endings: dict[str, list[str]] = {}
    for action, label in _labels(view, narrator).items():
        verb, _, rest = label.partition(" ")
        endings.setdefault(verb, []).append(narrator.words(action) if verb[0] == "#" else rest)
    alone = pick(narrator.lang, "(by itself)", "(utan tillägg)")
    return [
        (
            verb if verb[0] == "#" or rests == [""] else f"{verb} …",
            " / ".join(rest or alone for rest in rests),
        )
        for verb, rests in endings.items()
    ]


def _labels(view: View, narrator: Narrator) -> dict[Action, str]:
    return Offers(view, narrator.lang, narrator.names).labels(BASE_WORDS)
