"""Works out what a seat can choose from, for any frontend."""

import contextlib
from collections import Counter
from collections.abc import Sequence

import attrs

import bluffstopp as bs
from bluffstopp._core import (
    ClaimOption,
    Menu,
    MoveOption,
    check_lang,
    check_view,
    non_plays,
    plugins_with,
)
from bluffstopp.bots._internal import state_at_sight

from ._describe import note_words, standing_words, words_for
from ._wording import Names, all_of, names_for, pick


def menu(view: bs.View, lang: str = "en", names: Sequence[str] | None = None) -> Menu:
    """Return all that a screen with buttons needs to ask a seat, under any rules.

    A play is any card of `view.hand` under any of the menu's `claims`. Claims are one option where
    the same cards make them true, unless the choice changes what may be claimed next.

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
    lang = check_lang(lang)
    called = Names(lang, names_for(check_view(view).players, names, lang), view.seat)
    claims, moves = _claim_options(view, lang), _move_options(view, called)
    return Menu(
        prompt=_prompt(view, called, claims, moves),
        standing=standing_words(view, lang),
        claims=claims,
        moves=moves,
        notes=note_words(view, called),
    )


def _prompt(
    view: bs.View, names: Names, claims: Sequence[ClaimOption], moves: Sequence[MoveOption]
) -> str:
    lang = names.lang
    if view.outcome:
        return words_for(bs.GameOver(view.outcome), names, view.rules)
    if view.seat not in view.to_act:
        who = all_of([names.name(seat) for seat in view.to_act], lang)
        return pick(lang, f"Waiting for {who}.", f"Väntar på {who}.")
    if view.phase is bs.Phase.CHOICE:
        has_cards = [move.card is not None for move in moves if not move.is_anytime]
        if all(has_cards):
            return pick(lang, "Choose a card.", "Välj ett kort.")
        if any(has_cards):
            return pick(lang, "Choose a card or a move.", "Välj ett kort eller ett drag.")
        return pick(lang, "Choose a move.", "Välj ett drag.")
    if view.phase is bs.Phase.WINDOW:
        last = "" if view.hand_sizes[view.on_turn] else pick(lang, "Last card! ", "Sista kortet! ")
        return last + pick(lang, "Believe it?", "Tror du på det?")
    if not view.claims:
        standing = standing_words(view, lang)
        return pick(lang, f"Nothing beats {standing}.", f"Inget slår {standing}.")
    if len(claims) == 1 and plugins_with(view.rules, "claims"):  # What stands may not tell which.
        said = claims[0].label
        return pick(lang, f"The claim must be {said}. Your turn.", f"Du ska säga {said}. Din tur.")
    return pick(lang, "Your turn.", "Din tur.")


def _claim_options(view: bs.View, lang: str) -> tuple[ClaimOption, ...]:
    rules = view.rules
    deck = dict.fromkeys(rules.deck())
    true = {claim: tuple(c for c in deck if rules.is_truthful(c, claim)) for claim in view.claims}
    uses = Counter(true.values())
    state = state_at_sight(view) if len(uses) < len(true) else None
    by_effect: dict[object, bs.Card] = {}
    for claim, cards in true.items():
        following = _claims_after(state, claim) if state and uses[cards] > 1 else None
        by_effect.setdefault((cards, following), claim)
    claims = list(by_effect.values())
    labels = _told_apart([rules.describe_claim(claim, lang) for claim in claims], claims)
    return tuple(
        ClaimOption(claim, label, tuple(card for card in true[claim] if card in view.hand))
        for claim, label in zip(claims, labels, strict=True)
    )


def _claims_after(state: bs.State, claim: bs.Card) -> tuple[bs.Card, ...] | bs.Card:
    """Return what may be claimed next if all accept `claim`, or else `claim`, to keep it apart."""
    seat, turn = state.on_turn, state.turn_number
    # The state is a guess. It lacks what a rule keeps secret, and that rule may then fail.
    with contextlib.suppress(bs.BluffstoppError):
        state = bs.apply(state, bs.Play(seat, state.hands[seat][0], claim))
        for _ in range(10 * state.players):  # A rule may ask for choices without end.
            if state.outcome:
                return ()
            if state.turn_number > turn and state.phase is bs.Phase.TURN:
                return state.rules.claims(state)
            state = bs.apply(state, bs.legal_actions(state, state.to_act[0])[0])
    return claim


def _move_options(view: bs.View, names: Names) -> tuple[MoveOption, ...]:
    actions, anytime = non_plays(view.legal_actions), set(view.anytime_actions)
    numbers = [f"#{number}" for number in range(1, len(actions) + 1)]
    labels = _told_apart([words_for(action, names, view.rules) for action in actions], numbers)
    fields = {cls: _held_field(cls, actions, view.hand) for cls in set(map(type, actions))}
    return tuple(
        MoveOption(action, label, getattr(action, fields[type(action)], None), action in anytime)
        for action, label in zip(actions, labels, strict=True)
    )


def laying(view: bs.View, names: Names, play: bs.Play, more: Sequence[bs.Card]) -> list[bs.Action]:
    """Return the actions that lay the play's card and then `more` under one claim.

    They are found by trying on a guessed state, so no rule is named. If the rules do not allow all
    the cards, there is one action for each card that they do allow.
    """
    actions: list[bs.Action] = [play]
    with contextlib.suppress(bs.BluffstoppError):  # As in `_claims_after`.
        state = bs.apply(state_at_sight(view), play)
        for card in (*more, None):  # After the cards comes the action that says "no more".
            moves = _move_options(bs.view_for(state, play.seat), names) if state.interrupted else ()
            about = [move.action for move in moves if move.card is card and not move.is_anytime]
            tried = {action: bs.apply(state, action) for action in about}
            count = len(actions) + (card is not None)
            if not (fitting := [a for a in tried if view.rules.open_cards(tried[a]) == count]):
                break
            state = tried[fitting[0]]
            actions.append(fitting[0])
    return actions


def _held_field(cls: type[bs.Action], actions: Sequence[bs.Action], hand: Sequence[bs.Card]) -> str:
    """Return the first field of `cls` that names a held card and never any other, or `""`.

    A guess at somebody else's card is not about the hand, even where it names a card in it.
    """
    for field in attrs.fields(cls):
        values = {getattr(action, field.name) for action in actions if type(action) is cls}
        if (named := values - {None}) and named.issubset(hand):
            return str(field.name)
    return ""


def _told_apart(labels: Sequence[str], marks: Sequence[object]) -> list[str]:
    """Return the labels, each with its mark if another label is the same."""
    uses = Counter(labels)
    pairs = zip(labels, marks, strict=True)
    return [f"{label} ({mark})" if uses[label] > 1 else label for label, mark in pairs]
