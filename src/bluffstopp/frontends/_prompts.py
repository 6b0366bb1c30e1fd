"""The question that a person is asked before choosing, the help text, and hints."""

from collections.abc import Sequence

from bluffstopp import Event, Phase, View
from bluffstopp._core import check_lang, check_view
from bluffstopp.bots import ExpertBot

from ._describe import describe
from ._options import Options, may_pass, must_answer, verbs
from ._wording import either, names_for, pick, quoted, row

_HINTS = 3  # How many moves a hint rates.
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
    return question(_checked(view, lang, names), has_enter=False)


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
    rows = help_rows(_checked(view, lang, names))
    return "\n".join(f"{left}: {right}" if right else left for left, right in rows)


def _checked(view: View, lang: str, names: Sequence[str] | None) -> Options:
    lang = check_lang(lang)
    return Options(check_view(view), lang, names_for(view.players, names, lang))


def question(options: Options, *, has_enter: bool) -> str:
    """Return the menu's prompt, and what to type.

    With `has_enter`, an empty line accepts, passes or declines to act.
    """
    view, lang = options.view, options.lang
    if not view.legal_actions:
        return ""
    labels, prompt = options.offers.labels(), options.menu.prompt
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
        required = [labels[move.action] for move in options.menu.moves if not move.is_anytime]
        return pick(lang, "Choose: {}.", "Välj: {}.").format(_list_options(required, lang))
    if view.phase is Phase.WINDOW:
        ways = either(
            [*[quoted("ok", lang)] * (not has_enter), quoted("bluffstopp", lang), *more], lang
        )
        en, sv = (
            ("Press Enter, or type", "Tryck Enter, eller skriv") if has_enter else ("Type", "Skriv")
        )
        return f"{prompt} {pick(lang, en, sv)} {ways}."
    if not view.claims and has_enter:
        ways = pick(lang, ", or type ", ", eller skriv ") + either(more, lang) if more else ""
        return f"{prompt} {pick(lang, 'Press Enter to pass', 'Tryck Enter för att passa')}{ways}."
    asked = prompt.removesuffix(".") if view.claims else pick(lang, "Your turn", "Din tur")
    return f"{asked}: {options.things_to_type()}."


def _list_options(labels: Sequence[str], lang: str) -> str:
    is_short = len(labels) <= _SPELT_OUT
    return either(
        [quoted(text, lang) for text in labels] if is_short else verbs(labels, lang), lang
    )


def help_rows(options: Options) -> list[tuple[str, str]]:
    rows = _window_help(options) if must_answer(options.view) else _turn_help(options)
    return rows + _plugin_help(options)


def _window_help(options: Options) -> list[tuple[str, str]]:
    lang, claim = options.lang, options.menu.standing
    en = "turn the play over; whoever was wrong takes the penalty"
    return [
        ("ok", pick(lang, f"let {claim} stand", f"godta {claim}")),
        ("bluffstopp, b", pick(lang, en, "syna; den som hade fel får straffet")),
    ]


def _turn_help(options: Options) -> list[tuple[str, str]]:
    view, lang, rows = options.view, options.lang, []
    if true := options.true_cards:
        how = f"{options.typed(true[0])}, {true[0].spoken(lang)}"
        rows.append((how, pick(lang, "play a true card: ", "lägg ett ärligt kort: ") + row(true)))
    if view.claims:
        claims = options.claim_range()
        en, sv = f"lay any card and claim {claims}", f"lägg vilket kort du vill och säg {claims}"
        rows.append((options.bluff(), pick(lang, en, sv)))
    if may_pass(view):
        rows.append(("pass, p", pick(lang, "skip your turn", "stå över")))
    return rows


def _plugin_help(options: Options) -> list[tuple[str, str]]:
    """Return a row for each verb of the plugins' actions, with all that may follow it."""
    view, lang, names = options.view, options.lang, options.names
    rows, endings = [], dict[str, list[str]]()
    for action, label in options.offers.labels().items():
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


def hint_lines(options: Options, events: Sequence[Event]) -> list[str]:
    """Return what the expert would do, knowing only what the seat has seen."""
    view, lang, labels = options.view, options.lang, options.offers.labels()
    expert = ExpertBot(seed=0)
    expert.game_started(view, events)
    evaluation = expert.evaluate(view)
    lines = []
    if (bluff := evaluation.bluff) is not None and view.seat != view.on_turn:
        en, sv = (
            f"The chance of a bluff is about {bluff:.0%}.",
            f"Chansen att det är en bluff är omkring {bluff:.0%}.",
        )
        lines.append(pick(lang, en, sv))
    moves: dict[str, float] = {}
    for action, chance in evaluation.chances.items():
        label = labels.get(action) or describe(action, lang, rules=view.rules)
        moves.setdefault(quoted(label, lang), chance)  # Claims of one meaning read the same.
    for move, chance in list(moves.items())[:_HINTS]:
        en, sv = f"{move}: about {chance:.0%} to win", f"{move}: omkring {chance:.0%} att vinna"
        lines.append(pick(lang, en, sv))
    return lines or [pick(lang, "The expert would let it be.", "Experten skulle låta bli.")]
