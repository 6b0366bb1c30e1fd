"""Explains why an action is illegal. A message holds only what the acting seat may know."""

from ._actions import Accept, Action, Challenge, CoreAction, Pass, Play
from ._cards import DECK, Card
from ._checks import check_seat
from ._errors import IllegalAction, InvalidInput, quote
from ._legal import LegalActions, actions_of
from ._state import State
from ._values import Phase

_AWAITED = {
    Phase.TURN: "take its turn",
    Phase.WINDOW: "accept or challenge",
    Phase.CHOICE: "make a choice",
}
# What a player is told, in English and in Swedish.
_CAUSES = {
    "not-an-action": ("That is not a move.", "Det är inget drag."),
    "no-such-seat": ("There is no such seat.", "Den platsen finns inte."),
    "game-over": ("The game is over.", "Spelet är slut."),
    "not-to-act": ("It is not your turn.", "Det är inte din tur."),
    "wrong-phase": ("The game waits for another move.", "Spelet väntar på ett annat drag."),
    "card-not-held": ("You do not hold that card.", "Du har inte det kortet."),
    "illegal-claim": ("You cannot make that claim now.", "Du kan inte påstå det nu."),
    "must-play": ("The rules do not let you pass now.", "Reglerna låter dig inte passa nu."),
    "must-challenge": ("You must challenge this play.", "Du måste syna den här läggningen."),
    "not-offered": ("That move is not possible now.", "Det draget går inte att göra nu."),
    "wrong-seat": ("You cannot act for that seat.", "Du kan inte göra drag för den platsen."),
    "stale": ("Too late: the game has moved on.", "För sent: spelet har gått vidare."),
    # The code "wrong-phase", in each phase.
    "turn": ("There is no play to answer now.", "Det finns inget att syna eller godta nu."),
    "window": ("First accept or challenge the play.", "Godta eller syna läggningen först."),
    "choice": ("First make the choice that is asked of you.", "Gör först valet som du har fått."),
}


def refusal_in(lang: str, code: str, message: str | None = None) -> IllegalAction:
    """Return an error for a player, in `lang`. Without a `message`, it has that of its code."""
    error = IllegalAction(code, message or _CAUSES[code][lang == "sv"])
    error._lang = lang
    return error


def refusal_words(error: IllegalAction, lang: str) -> tuple[str, tuple[int, ...]]:
    """Return what to tell a player of the error, and the seats that the game waits for."""
    if error._lang == lang or error.code not in _CAUSES:
        return str(error), ()
    return _CAUSES[error._cause or error.code][lang == "sv"], error._awaited


def refusal(state: State, action: object) -> IllegalAction:
    if not isinstance(action, Action):
        return not_an_action(action)
    try:
        seat = check_seat(action.seat, state.players)
    except InvalidInput as problem:
        return IllegalAction("no-such-seat", str(problem))
    if state.phase is Phase.OVER:
        return IllegalAction("game-over", "the game is over, so no action is legal")
    legal = actions_of(state, seat)
    if seat not in state.to_act and (not legal or isinstance(action, CoreAction)):
        who = " or ".join(f"seat {other}" for other in state.to_act)
        what = _AWAITED[state.phase]
        error = IllegalAction("not-to-act", f"seat {seat} is not to act; {who} is to {what}")
        error._awaited = state.to_act
        return error
    code, cause = _cause(state, action)
    error = IllegalAction(code, f"{cause}; seat {seat} may {_options(legal)}")
    if code == "wrong-phase":
        error._cause = state.phase.value
    return error


def not_an_action(value: object) -> IllegalAction:
    message = f"expected an action such as Play or Pass, not {quote(value)}"
    return IllegalAction("not-an-action", message)


def _cause(state: State, action: Action) -> tuple[str, str]:
    if isinstance(action, CoreAction) and state.phase is Phase.CHOICE:
        return "wrong-phase", "a rule requires a choice first"
    if type(action) in (Play, Pass) and state.phase is Phase.WINDOW:
        return "wrong-phase", f"the claim {state.to_beat} is waiting for an answer"
    if type(action) is Accept and state.phase is Phase.WINDOW:
        return "must-challenge", "the rules forbid accepting this play"
    if type(action) in (Accept, Challenge):
        return "wrong-phase", "no play is open to challenge"
    if type(action) is Pass and state.to_beat is None:
        return "must-play", "a free lead cannot be passed"
    if type(action) is Pass:
        return "must-play", "the rules forbid a pass now"
    if type(action) is not Play:
        return "not-offered", f"no rule offers that {type(action).__name__} now"
    if not isinstance(action.card, Card):
        return "card-not-held", _not_a_card("card", action.card)
    if action.card not in state.hands[action.seat]:
        return "card-not-held", f"{action.card} is not in the hand"
    if not isinstance(action.claim, Card):
        return "illegal-claim", _not_a_card("claim", action.claim)
    on = "a free lead" if state.to_beat is None else state.to_beat
    return "illegal-claim", f"{action.claim} cannot be claimed on {on}"


def _not_a_card(field: str, value: object) -> str:
    return f"the {field} must be a Card, not {quote(value)} (Card.parse reads text)"


def _options(legal: LegalActions) -> str:
    options = []
    if legal._claims:
        claims = "any card" if legal._claims == DECK else _one_of(legal._claims)
        options.append(f"play {_one_of(legal._cards)} claiming {claims}")
    for cls in dict.fromkeys(type(action) for action in legal._others):
        base = cls in (Pass, Accept, Challenge)
        options.append(cls.__name__.lower() if base else f"use {cls.__name__}")
    return ", or ".join(options)


def _one_of(cards: tuple[Card, ...]) -> str:
    return ("one of " if len(cards) > 1 else "") + " ".join(map(str, cards))
