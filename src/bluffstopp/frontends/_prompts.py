"""The question that a person is asked before choosing, and the help text."""

from collections.abc import Sequence

from bluffstopp import Phase, View
from bluffstopp._core import check_lang, check_view

from ._claims import claim_range, claim_words
from ._describe import describe
from ._options import bluff_example, may_pass, must_answer, things_to_type, true_cards, verbs
from ._phrases import Offers
from ._wording import either, names_for, pick, quoted, row

_SPELT_OUT = 5  # A prompt lists up to this many actions in full. With more, only their verbs.


def prompt_for(view: View, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """Return one line that asks the seat for an action, with examples of what to type.

    [`parse_action`][bluffstopp.frontends.parse_action] reads the answer.

    Args:
        view: The view of the seat to ask.
        lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
        names: A name for each seat. Without it, seat 0 is "Player 0".

    Returns:
        The question, or `""` if the seat has no legal action.

    Raises:
        InvalidInput: The language is unknown, there are too few names, or `view` is not a view.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.frontends import prompt_for
        >>> from bluffstopp.testing import position
        >>> state = position(["3S 9H", "4C KH"], to_beat="7H")
        >>> prompt_for(view_for(state, 0))
        'Your turn: a card (“9h”), a bluff (“3s as qh”) or “pass”.'
        >>> prompt_for(view_for(state, 1))
        ''
    """
    lang = check_lang(lang)
    return question(view, lang, _checked(view, lang, names), has_enter=False)


def help_for(view: View, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """Return a line for each thing that the seat can type now, and what it does.

    Args:
        view: The view of the seat that asked for help.
        lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
        names: A name for each seat. Without it, seat 0 is "Player 0".

    Returns:
        The lines, rules' own actions included, or `""` if the seat has no legal action.

    Raises:
        InvalidInput: The language is unknown, there are too few names, or `view` is not a view.

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.frontends import help_for
        >>> from bluffstopp.testing import position
        >>> print(help_for(view_for(position(["3S 9H", "4C KH"], to_beat="7H"), 0)))
        9h, 9 of hearts: play a true card: 9♥
        3s as qh: lay any card and claim 8♥ to A♥
        pass, p: skip your turn
    """
    lang = check_lang(lang)
    rows = help_rows(view, lang, _checked(view, lang, names))
    return "\n".join(f"{left}: {right}" if right else left for left, right in rows)


def _checked(view: View, lang: str, names: Sequence[str] | None) -> Sequence[str]:
    return names_for(check_view(view).players, names, lang)


def question(view: View, lang: str, names: Sequence[str], *, has_enter: bool) -> str:
    """Return the prompt. With `has_enter`, an empty line accepts, passes or declines to act."""
    if not view.legal_actions:
        return ""
    labels = Offers(view, lang, names).labels()
    more = verbs(labels.values(), lang)
    if view.seat not in view.to_act:
        ways = _list_options(list(labels.values()), lang)
        en, sv = (", or press Enter", " eller trycka Enter") if has_enter else ("", "")
        return pick(
            lang,
            f"Out of turn, you may type {ways}{en}.",
            f"Utanför din tur kan du skriva {ways}{sv}.",
        )
    if view.phase is Phase.CHOICE:
        required = [text for action, text in labels.items() if action not in view.anytime_actions]
        return pick(lang, "Choose: {}.", "Välj: {}.").format(_list_options(required, lang))
    if view.phase is Phase.WINDOW:
        ways = either(
            [*[quoted("ok", lang)] * (not has_enter), quoted("bluffstopp", lang), *more], lang
        )
        last = "" if view.hand_sizes[view.on_turn] else pick(lang, "Last card! ", "Sista kortet! ")
        en, sv = (
            ("Press Enter, or type", "Tryck Enter, eller skriv") if has_enter else ("Type", "Skriv")
        )
        return last + pick(lang, f"Believe it? {en} {ways}.", f"Tror du på det? {sv} {ways}.")
    if not view.claims and view.to_beat and has_enter:
        ways = pick(lang, ", or type ", ", eller skriv ") + either(more, lang) if more else ""
        to_beat = claim_words(view.to_beat, view.rules, lang)
        return pick(
            lang,
            f"Nothing beats {to_beat}. Press Enter to pass{ways}.",
            f"Inget slår {to_beat}. Tryck Enter för att passa{ways}.",
        )
    ways = things_to_type(view, lang, labels.values())
    return pick(lang, f"Your turn: {ways}.", f"Din tur: {ways}.")


def _list_options(labels: Sequence[str], lang: str) -> str:
    is_short = len(labels) <= _SPELT_OUT
    return either(
        [quoted(text, lang) for text in labels] if is_short else verbs(labels, lang), lang
    )


def help_rows(view: View, lang: str, names: Sequence[str]) -> list[tuple[str, str]]:
    rows = _window_help(view, lang) if must_answer(view) else _turn_help(view, lang)
    return rows + _plugin_help(view, lang, names)


def _window_help(view: View, lang: str) -> list[tuple[str, str]]:
    assert view.to_beat is not None
    claim = claim_words(view.to_beat, view.rules, lang)
    en = "turn the play over; whoever was wrong takes the penalty"
    return [
        ("ok", pick(lang, f"let {claim} stand", f"godta {claim}")),
        ("bluffstopp, b", pick(lang, en, "syna; den som hade fel får straffet")),
    ]


def _turn_help(view: View, lang: str) -> list[tuple[str, str]]:
    rows = []
    if true := true_cards(view):
        how = f"{true[0].code.lower()}, {true[0].spoken(lang)}"
        rows.append((how, pick(lang, "play a true card: ", "lägg ett ärligt kort: ") + row(true)))
    if view.claims:
        claims = claim_range(view.claims, view.rules, lang)
        en, sv = f"lay any card and claim {claims}", f"lägg vilket kort du vill och säg {claims}"
        rows.append((bluff_example(view, lang)[1:-1], pick(lang, en, sv)))
    if may_pass(view):
        rows.append(("pass, p", pick(lang, "skip your turn", "stå över")))
    return rows


def _plugin_help(view: View, lang: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """Return a row for each verb of the plugins' actions, with all that may follow it."""
    rows, endings = [], dict[str, list[str]]()
    for action, label in Offers(view, lang, names).labels().items():
        verb, _, rest = label.partition(" ")
        if verb.startswith("#"):
            rows.append((verb, describe(action, lang, names, rules=view.rules)))
        else:
            endings.setdefault(verb, []).append(rest)
    alone = pick(lang, "(by itself)", "(utan tillägg)")
    for verb, rests in endings.items():
        if rests == [""]:
            rows.append((verb, pick(lang, "a move that a rule adds", "ett drag från en variant")))
        else:
            rows.append((f"{verb} …", " / ".join(rest or alone for rest in rests)))
    return rows
