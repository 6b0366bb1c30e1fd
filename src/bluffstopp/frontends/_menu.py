"""Works out what a seat can choose from, for any frontend."""

import contextlib
from collections.abc import Sequence

import attrs

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp._core import ClaimOption, Menu, MoveOption
from bluffstopp.bots._sampling import state_at_sight

from ._action_matching import Offers
from ._describe import note_words, standing_words, waiting_for, words_for
from ._wording import Names, names_for, pick


def menu(view: bs.View[int | None], lang: str = "en", names: Sequence[str] | None = None) -> Menu:
    """Return all that a screen with buttons needs to ask a seat, under any rules.

    A play is any card of `view.hand` under any of the menu's `claims`. Claims that have the same
    [meaning][bluffstopp.Rules.meaning] are one option.

    Args:
        view: The view of a seat or a spectator. The menu tells nothing beyond it.
        lang: `"en"`, `"sv"`, or a tag such as `"sv-SE"`.
        names: A name for each seat. Without it, seat 0 is "Player 0".

    Raises:
        InvalidInput: The language is unknown, there are too few names, or `view` is not a view.

    Examples:
        >>> from bluffstopp import load_rules, view_for
        >>> from bluffstopp.frontends import menu
        >>> from bluffstopp.testing import position
        >>> state = position(["3S KH", "2C"], to_beat="QD", rules=load_rules("rank-claims"))
        >>> shown = menu(view_for(state, 0))
        >>> shown.prompt, shown.standing, [move.label for move in shown.moves]
        ('Your turn.', 'a queen', ['pass'])
        >>> for option in shown.claims:
        ...     print(option.label, *option.true_for)
        a king K♥
        an ace
        >>> menu(view_for(state, 1), "sv", ["Anna", "Bo"]).prompt
        'Väntar på Anna.'
    """
    return Options(view, lang, names).menu


class Options:
    """A seat's menu, and what else it takes to ask for a typed action and to read it."""

    def __init__(self, view: bs.View[int | None], lang: str, names: Sequence[str] | None) -> None:
        self.view = _core.check_view(view)
        self.lang = _core.check_lang(lang)
        called = Names(self.lang, names_for(view.players, names, self.lang), view.seat)
        self.offers = Offers(view, called)
        claims = _claim_options(view, self.lang, [*dict.fromkeys(map(self.announced, view.claims))])
        anytime = set(view.anytime_actions)
        moves = tuple(
            MoveOption(action, self.label(action), card, action in anytime)
            for action, card in _held_cards(view).items()
        )
        self.menu = Menu(
            prompt=_prompt(view, called, claims, moves),
            standing=standing_words(view, self.lang),
            claims=claims,
            moves=moves,
            notes=note_words(view, called),
        )

    def label(self, action: bs.Action) -> str:
        rules = self.view.rules
        return self.offers.labels.get(action) or words_for(action, Names(self.lang, ()), rules)

    def meaning(self, claim: bs.Card) -> object:
        return self.view.rules.meaning(claim)

    def announced(self, claim: bs.Card) -> bs.Card:
        """Return the claim of the menu's option that stands for this legal claim."""
        return _core.announced_claim(self.view.rules, claim, self.view.claims)

    def may(self, cls: type[bs.Action]) -> bool:
        return any(type(move.action) is cls for move in self.menu.moves)


def _prompt(
    view: bs.View[int | None],
    names: Names,
    claims: Sequence[ClaimOption],
    moves: Sequence[MoveOption],
) -> str:
    lang = names.lang
    if view.outcome:
        return words_for(bs.GameOver(view.outcome), names, view.rules)
    if view.seat not in view.to_act:
        return waiting_for(view.to_act, names)
    if view.phase is bs.Phase.CHOICE:
        has_cards = [move.card is not None for move in moves if not move.is_anytime]
        if all(has_cards):
            return pick(lang, "Choose a card.", "Välj ett kort.")
        if any(has_cards):
            return pick(lang, "Choose a card or a move.", "Välj ett kort eller ett drag.")
        return pick(lang, "Choose a move.", "Välj ett drag.")
    if view.phase is bs.Phase.WINDOW:
        last = "" if view.hand_sizes[view.on_turn] else pick(lang, "Last card! ", "Sista kortet! ")
        if not any(type(move.action) is bs.Accept for move in moves):
            return last + pick(lang, "You must challenge.", "Du måste syna.")
        return last + pick(lang, "Believe it?", "Tror du på det?")
    if not view.claims:
        standing = standing_words(view, lang)
        return pick(lang, f"Nothing beats {standing}.", f"Inget slår {standing}.")
    if len(claims) == 1 and _core.plugins_with(view.rules, "claims"):  # It may not be obvious.
        said = claims[0].label
        return pick(lang, f"The claim must be {said}. Your turn.", f"Du ska säga {said}. Din tur.")
    return pick(lang, "Your turn.", "Din tur.")


def _claim_options(
    view: bs.View[int | None], lang: str, claims: list[bs.Card]
) -> tuple[ClaimOption, ...]:
    rules = view.rules
    held = dict.fromkeys(view.hand)
    labels = [rules.describe_claim(claim, lang) for claim in claims]
    options = []
    for claim, label in zip(claims, labels, strict=True):
        # Two claims can mean the same and still differ, if a wild card makes only one of them true.
        is_ambiguous = labels.count(label) > 1
        true_for = tuple(card for card in held if rules.is_truthful(card, claim))
        options.append(
            ClaimOption(claim, f"{label} ({claim})" if is_ambiguous else label, true_for)
        )
    return tuple(options)


def laying(view: bs.View[int | None], play: bs.Play, more: Sequence[bs.Card]) -> list[bs.Action]:
    """Return the actions that lay the play's card and then `more` under one claim.

    They are found by trying on a guessed state, so no rule is named. If the rules do not allow all
    the cards, there is one action for each card that they do allow.
    """
    actions: list[bs.Action] = [play]
    # The state is a guess. It lacks what a rule keeps secret, so that rule may fail.
    with contextlib.suppress(bs.BluffstoppError):
        state = bs.apply(state_at_sight(view), play)
        for card in (*more, None):  # After the cards comes the action that says "no more".
            now = bs.view_for(state, play.seat)
            cards = _held_cards(now) if state.interrupted else {}
            about = [a for a in cards if cards[a] is card and a not in now.anytime_actions]
            tried = {action: bs.apply(state, action) for action in about}
            count = len(actions) + (card is not None)
            if not (fitting := [a for a in tried if view.rules.open_cards(tried[a]) == count]):
                break
            state = tried[fitting[0]]
            actions.append(fitting[0])
    return actions


def _held_cards(view: bs.View[int | None]) -> dict[bs.Action, bs.Card | None]:
    """Return each legal action that is not a play, with the held card that it is about.

    That card is in the first field that names a held card and never any other. So a guess at
    somebody else's card is not about the hand, even where it names a card in it.
    """
    cards: dict[bs.Action, bs.Card | None] = dict.fromkeys(_core.non_plays(view.legal_actions))
    for cls in set(map(type, cards)):
        for field in reversed(attrs.fields(cls)):
            values = {a: getattr(a, field.name) for a in cards if type(a) is cls}
            if (named := set(values.values()) - {None}) and named.issubset(view.hand):
                cards |= values
    return cards
