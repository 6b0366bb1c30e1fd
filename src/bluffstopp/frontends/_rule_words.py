"""The rules in force, in words: the game, each variant, and what each offence costs."""

import functools
import random
from collections.abc import Iterator

from bluffstopp import (
    Challenge,
    Challenged,
    DrawCards,
    Drew,
    Event,
    Pass,
    Penalty,
    Phase,
    PileTaken,
    Rules,
    State,
    TakePile,
    TurnStarted,
    apply,
    new_game,
    view_for,
)
from bluffstopp._core import awaited_of
from bluffstopp._plugins import info_of, option_text, values_of

from ._wording import card_count, either, pick, plain

_DEALS = 64  # Enough trial games to see every penalty of a rule that rolls a die.
_GAME = (
    "Get rid of your cards first. On your turn, lay any card face down and claim a higher one in "
    "the suit of the card to beat, or pass. Anybody may call “Bluffstopp!” to check, and whoever "
    "wins that leads with any claim. So does the last claimant, when all the others have passed.",
    "Bli av med dina kort först. På din tur lägger du valfritt kort dolt och säger ett högre i "
    "samma färg som kortet att slå, eller passar. Vem som helst kan syna med ”Bluffstopp!”, och "
    "den som vinner syningen får fritt utspel. Det får också den som lade sist, när alla andra "
    "har passat.",
)


@functools.lru_cache(maxsize=64)
def rule_lines(rules: Rules, lang: str) -> tuple[str, ...]:
    lines = [pick(lang, *_GAME)]
    if rules.plugins:
        lines.append(pick(lang, "These variants go before that:", "Dessa varianter går före det:"))
    for plugin in rules.plugins:
        info, values = info_of(type(plugin), plugin.name, lang), values_of(plugin)
        given = [f"{name}={option_text(v)}" for name, v in values.items() if v is not None]
        options = f" ({', '.join(given)})" if given else ""
        lines.append(f"- {plugin.name}{options}: {info.summary}".removesuffix(": "))
    lines.append(pick(lang, "Penalties:", "Straff:"))
    players = min(rules.player_counts(), key=lambda count: abs(count - 3), default=2)
    seen = _challenge_penalties(rules, players)
    offences = [
        (pick(lang, "A bluff that is challenged", "En bluff som synas"), seen[True]),
        (pick(lang, "Challenging a true claim", "Att syna ett ärligt kort"), seen[False]),
    ]
    state = new_game(players, rules=rules, seed=0)
    for words, offence, default in rules.offences(lang):
        offences.append((words, {rules.penalty_for(state, state.on_turn, offence, default)}))
    lines += [f"- {words}: {_cost(costs, lang)}." for words, costs in offences if costs]
    return tuple(map(plain, lines))


def _cost(penalties: set[Penalty], lang: str) -> str:
    costs = [pick(lang, "take the pile", "ta upp spelhögen")] if TakePile() in penalties else []
    counts = sorted(penalty.count for penalty in penalties if isinstance(penalty, DrawCards))
    if counts == [0]:
        costs.append(pick(lang, "no cards", "inga kort"))
    elif counts:
        least = f"{counts[0]} {pick(lang, 'to', 'till')} " if counts[1:] else ""
        costs.append(f"{pick(lang, 'draw', 'dra')} {least}{card_count(counts[-1], lang)}")
    return either(costs, lang)


def _challenge_penalties(rules: Rules, players: int) -> dict[bool, set[Penalty]]:
    """Return the penalties seen in trial games, keyed by whether the challenged play was a bluff.

    Each game is played to its first challenge. Asking `penalty_for` is not enough, since a rule may
    decide the penalty only once there is a challenge.
    """
    seen: dict[bool, set[Penalty]] = {True: set(), False: set()}
    for seed in range(_DEALS):
        bluff, loser, penalty = None, None, DrawCards(0)
        for event in _events(new_game(players, rules=rules, seed=seed), seed):
            match event:
                case Challenged():
                    bluff, loser = event.bluff, event.claimant if event.bluff else event.seat
                case PileTaken(seat) if seat == loser and bluff is not None:
                    seen[bluff].add(TakePile())
                    break
                case Drew(seat, count) if seat == loser:
                    penalty = DrawCards(count)
                case TurnStarted() if bluff is not None:
                    seen[bluff].add(penalty)
                    break
    return seen


def _events(state: State, seed: int) -> Iterator[Event]:
    """Yield the events of a game where all plays are challenged. Odd seeds prefer true plays."""
    rng = random.Random(seed)
    for _ in range(10 * state.players):
        if not state.to_act:
            return
        view = view_for(state, seat := state.to_act[0])
        awaited = awaited_of(view.legal_actions)
        if view.phase is Phase.WINDOW:
            state = apply(state, Challenge(seat))
        elif view.phase is Phase.TURN and seed % 2:
            passes = [action for action in awaited if action == Pass(seat)]
            state = apply(state, [*view.true_plays(), *passes, *awaited][0])
        else:
            state = apply(state, rng.choice(awaited) if view.interrupted else awaited[0])
        yield from state.events
