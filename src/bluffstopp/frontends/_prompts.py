"""The question that a person is asked before choosing, the help text, and hints."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, cast

from bluffstopp import DECK, Accept, Card, Challenge, Event, Pass, Phase, Rank, Suit, View
from bluffstopp._core import typed_form
from bluffstopp.bots import ExpertBot
from bluffstopp.variants import Resign

from ._menu import Options
from ._wording import either, pick, quoted, row

_HINTS = 3  # How many moves a hint rates.
_SPELT_OUT = 5  # A prompt lists up to this many actions in full. With more, only their verbs.


def prompt_for(view: View[int | None], lang: str = "en", names: Sequence[str] | None = None) -> str:
    """Return one line that asks the seat for an action, with examples of what to type.

    [`parse_action`][bluffstopp.frontends.parse_action] reads the answer. The line is empty if the
    seat has no legal action. Arguments and errors are as for [`menu`][bluffstopp.frontends.menu].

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
    return question(Options(view, lang, names), has_enter=False)


def help_for(view: View[int | None], lang: str = "en", names: Sequence[str] | None = None) -> str:
    """Return a line for each thing that the seat can type now, and what it does.

    The rules' own actions are among them. There are no lines if the seat has no legal action.
    Arguments and errors are as for [`menu`][bluffstopp.frontends.menu].

    Examples:
        >>> from bluffstopp import view_for
        >>> from bluffstopp.frontends import help_for
        >>> from bluffstopp.testing import position
        >>> print(help_for(view_for(position(["3S 9H", "4C KH"], to_beat="7H"), 0)))
        9h, 9 of hearts: play a true card: 9♥
        3s as qh: lay any card and claim 8♥ to A♥
        pass, p: skip your turn
    """
    rows = help_rows(Options(view, lang, names))
    return "\n".join(f"{typed}: {effect}" for typed, effect in rows)


class _Way(NamedTuple):
    """One of the base game's moves: how the prompt offers it, and its row in the help."""

    offer: str
    typed: str
    effect: str


def _base_ways(options: Options) -> Iterator[_Way]:
    view, lang, standing = options.view, options.lang, options.menu.standing
    if true := sorted(play.card for play in view.true_plays()):
        typed = typed_form(true[0], lang)
        offer = f"{pick(lang, 'a card', 'ett kort')} ({quoted(typed, lang)})"
        effect = pick(lang, "play a true card: ", "lägg ett ärligt kort: ") + row(true)
        yield _Way(offer, f"{typed}, {true[0].spoken(lang)}", effect)
    if view.claims:
        typed = typed_bluff(options)
        offer = f"{pick(lang, 'a bluff', 'en bluff')} ({quoted(typed, lang)})"
        effect = pick(lang, "lay any card and claim ", "lägg vilket kort du vill och säg ")
        yield _Way(offer, typed, effect + claim_range(options))
    if options.may(Pass):
        yield _Way(quoted("pass", lang), "pass, p", pick(lang, "skip your turn", "stå över"))
    if options.may(Accept):
        effect = pick(lang, f"let {standing} stand", f"godta {standing}")
        yield _Way(quoted("ok", lang), "ok", effect)
    if options.may(Challenge):
        en = "turn the play over; whoever was wrong takes the penalty"
        effect = pick(lang, en, "syna; den som hade fel får straffet")
        yield _Way(quoted("bluffstopp", lang), "bluffstopp, b", effect)


def things_to_type(options: Options) -> list[str]:
    """Return all that the seat can type, in short. The base game's moves come first."""
    offers = [way.offer for way in _base_ways(options)]
    # Resigning is always possible, and nobody wants it suggested at every move.
    labels = [label for it, label in options.offers.labels.items() if not isinstance(it, Resign)]
    return offers + _verbs(labels, options.lang)


def typed_bluff(options: Options, card: Card | None = None, claim: Card | None = None) -> str:
    """Return a play that is legal now, as it is typed. If it can be, it is a bluff."""
    view, lang = options.view, options.lang
    if card is None:
        true = [play.card for play in view.true_plays()]
        card = next((held for held in view.hand if held not in true), view.hand[0])
    if claim is None:
        false = [other for other in view.claims if not view.rules.is_truthful(card, other)]
        unheld = [other for other in false if other not in view.hand]
        best = unheld or false or view.claims
        claim = best[len(best) // 2]
    meaning = options.meaning(claim)
    if isinstance(meaning, Card | Rank | Suit):
        said = typed_form(meaning, lang)
    else:
        said = view.rules.describe_claim(claim, lang)
    return f"{typed_form(card, lang)} {pick(lang, 'as', 'som')} {said}"


def claim_range(options: Options) -> str:
    """Return all that may be claimed, such as "8♥ to A♥" or "a king or an ace"."""
    lang = options.lang
    ranks: dict[int, str] = {}
    cards: dict[Suit, dict[int, str]] = {}
    others = []
    for option in options.menu.claims:
        match options.meaning(option.claim):
            case Rank() as rank if rank not in ranks:
                ranks[rank] = option.label
            case Card(rank=Rank() as rank, suit=Suit() as suit):
                cards.setdefault(suit, {})[rank] = option.label
            case _:
                others.append(option.label)
    if len(ranks) == len(Rank):
        return pick(lang, "any rank", "valfri valör")
    if sum(map(len, cards.values())) == len(DECK):
        return pick(lang, "one of the 52 cards", "något av de 52 korten")
    runs = [words for run in (ranks, *cards.values()) for words in _run_words(run, lang)]
    return either([*runs, *others], lang)


def _run_words(labels: dict[int, str], lang: str) -> list[str]:
    """Return the labels in order of rank, or a span such as "8♥ to A♥" if they have no gap."""
    ranks = sorted(labels)
    is_unbroken = len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1
    if is_unbroken:
        return [f"{labels[ranks[0]]} {pick(lang, 'to', 'till')} {labels[ranks[-1]]}"]
    return [labels[rank] for rank in ranks]


def question(options: Options, *, has_enter: bool) -> str:
    """Return the menu's prompt, and what to type.

    With `has_enter`, an empty line accepts, passes or declines to act.
    """
    view, lang, prompt = options.view, options.lang, options.menu.prompt
    if not view.legal_actions:
        return ""
    if view.seat not in view.to_act:
        labels = _listed([move.label for move in options.menu.moves], lang)
        en, sv = (", or press Enter", " eller trycka Enter") if has_enter else ("", "")
        en = f"Out of turn, you may type {labels}{en}."
        return pick(lang, en, f"Utanför din tur kan du skriva {labels}{sv}.")
    if view.phase is Phase.CHOICE:
        labels = _listed([move.label for move in options.menu.moves if not move.is_anytime], lang)
        return pick(lang, f"Choose: {labels}.", f"Välj: {labels}.")
    ways = things_to_type(options)
    if view.claims:
        return f"{prompt.removesuffix('.')}: {either(ways, lang)}."
    if not has_enter or not (options.may(Pass) or options.may(Accept)):
        return f"{prompt} {pick(lang, 'Type', 'Skriv')} {either(ways, lang)}."
    to_pass = pick(lang, " to pass", " för att passa") if options.may(Pass) else ""
    others = pick(lang, ", or type ", ", eller skriv ") + either(ways[1:], lang) if ways[1:] else ""
    return f"{prompt} {pick(lang, 'Press', 'Tryck')} Enter{to_pass}{others}."


def _listed(labels: Sequence[str], lang: str) -> str:
    whole = [quoted(label, lang) for label in labels]
    return either(whole if len(labels) <= _SPELT_OUT else _verbs(labels, lang), lang)


def _by_verb(labels: Iterable[str]) -> dict[str, list[list[str]]]:
    by_verb: dict[str, list[list[str]]] = {}
    for words in (label.split(" ") for label in labels):
        by_verb.setdefault(words[0], []).append(words)
    return by_verb


def _verbs(labels: Iterable[str], lang: str) -> list[str]:
    """Return the labels in quotes, with those of one verb cut to the words that they share."""
    found = []
    for alike in _by_verb(labels).values():
        start = " ".join(_shared_start(alike))
        found.append(quoted(f"{start} …" if alike[1:] else start, lang))
    return found


def _shared_start(alike: list[list[str]]) -> list[str]:
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*alike, strict=False))
    return [words[0] for words in shared]


def help_rows(options: Options) -> list[tuple[str, str]]:
    """Return a row for each base move, and for each verb of a rule with all that may follow it."""
    lang, rows = options.lang, [(way.typed, way.effect) for way in _base_ways(options)]
    alone = pick(lang, "(by itself)", "(utan tillägg)")
    for alike in _by_verb(options.offers.labels.values()).values():
        start = _shared_start(alike)
        if len(alike) == 1:
            effect = pick(lang, "a move of this game; see “rules”", "ett drag här; se ”regler”")
            rows.append((" ".join(start), effect))
        else:
            endings = [" ".join(words[len(start) :]) or alone for words in alike]
            rows.append((f"{' '.join(start)} …", " / ".join(endings)))
    return rows


def hint_lines(options: Options, events: Sequence[Event]) -> list[str]:
    """Return what the expert would do, knowing only what the seat has seen."""
    view, lang = options.view, options.lang
    expert = ExpertBot(seed=0)
    expert.game_started(view, events)
    evaluation = expert.evaluate(cast(View, view))  # Only a player asks for a hint.
    lines = []
    if (bluff := evaluation.bluff) is not None and view.seat != view.on_turn:
        en = f"The chance of a bluff is about {bluff:.0%}."
        lines.append(pick(lang, en, f"Chansen att det är en bluff är omkring {bluff:.0%}."))
    moves: dict[str, float] = {}
    for action, chance in evaluation.chances.items():
        moves.setdefault(quoted(options.label(action), lang), chance)  # Some claims read alike.
    for move, chance in list(moves.items())[:_HINTS]:
        en, sv = f"{move}: about {chance:.0%} to win", f"{move}: omkring {chance:.0%} att vinna"
        lines.append(pick(lang, en, sv))
    return lines or [pick(lang, "The expert would let it be.", "Experten skulle låta bli.")]
