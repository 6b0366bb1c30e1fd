"""Seeded games under mixes of the fourteen variants of 0.1.0, and a digest of all that they show.

The files in `0.1.0/` were written by this script with that release installed, and are never
edited: `python -m release.games FOLDER`, from `tests/`. It uses only that release's public names.
"""

import hashlib
import json
import pickle
import sys
from pathlib import Path
from typing import ClassVar

import attrs

from bluffstopp import (
    Challenge,
    Play,
    Rules,
    apply,
    events_for,
    legal_actions,
    load_rules,
    view_for,
)
from bluffstopp.codec import Record, dumps
from bluffstopp.variants import ClearPile, DropRule

RECORDED = Path(__file__).with_name("0.1.0")
GAMES, STEPS = 80, 120
VARIANTS = [
    *("three-card-penalty", "penalty-counts:bluff=4,drop=1", "drop:notice=0.5", "jokers:count=4"),
    *("next-player-leads", "next-player-challenges", "must-follow", "no-passing", "pass-penalty"),
    *("free-opening", "clear-pile", "decks", "hand-size:cards=3", "play-on"),
]


@attrs.frozen
class LapDrop(DropRule):
    name: ClassVar[str] = "lap-drop"


@attrs.frozen
class Sweep(ClearPile):
    name: ClassVar[str] = "sweep"


def below(n, *key):
    """Not `random`, whose methods may change with Python."""
    return int.from_bytes(hashlib.sha256(repr(key).encode()).digest()) % n


def rules_of(number):
    """The base game, each variant alone, all together, and then mixes in any order."""
    if number <= len(VARIANTS):
        return load_rules(*VARIANTS[number - 1 : number] if number else ())
    chosen = [spec for spec in VARIANTS if number == 15 or below(5, number, spec) < 2]
    return load_rules(*sorted(chosen, key=lambda spec: below(1000, "order", number, spec)))


def record_of(number, rules=None):
    record = Record(2 + number % 5, rules or rules_of(number), seed=number)
    [state], actions = record.states(), []
    while state.to_act and len(actions) < STEPS:
        key = number, len(actions)
        legal = legal_actions(state, state.to_act[below(len(state.to_act), "seat", key)])
        choices = legal[-12:] if below(3, "kind", key) == 0 else legal
        action = choices[below(len(choices), "action", key)]
        if isinstance(action, Play) and (true := attrs.evolve(action, claim=action.card)) in legal:
            action = true
        if isinstance(action, Challenge) and below(3, "trust", key):
            action = legal[0]
        state = apply(state, action)
        actions.append(action)
    return attrs.evolve(record, actions=actions)


def digest(parts):
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:16]


def core_digests(number):
    record = record_of(number)
    legal, events, texts = [], [], [dumps(record), *map(dumps, record.actions)]
    for step, state in enumerate(record.states()):
        viewers = [*range(state.players), None]
        seen = [state.events, *(events_for(state, viewer) for viewer in viewers)]
        legal += [list(legal_actions(state, seat)) for seat in range(state.players)]
        events += map(repr, seen)
        viewer = viewers[step % len(viewers)]
        texts += [dumps(view_for(state, viewer)), *map(dumps, state.events + seen[1])]
        texts += [dumps(state)] if step % 4 == 0 or state.outcome else []
    return {"legal actions": digest(legal), "events": digest(events), "json": digest(texts)}


def rl_digests(number):
    return rl_digests_of(2 + number % 5, rules_of(number), number)


def rl_digests_of(players, rules, number):
    from bluffstopp.rl import env  # The other digests need no extra.

    game = env(players, rules)
    game.reset(seed=number)
    numbers, observations = [game.action_space("player_0").n], [game.layout]
    for step in range(STEPS):
        agent = game.agent_selection
        for other in (agent, game.possible_agents[step % players]):
            seen = game.observe(other)
            observations.append(seen["observation"].astype("<f4").tobytes().hex())
            numbers.append(seen["action_mask"].nonzero()[0].tolist())
        if game.terminations[agent]:
            break
        allowed = numbers[-2][-12:] if below(3, "kind", number, step) == 0 else numbers[-2]
        chosen = allowed[below(len(allowed), "action", number, step)]
        numbers.append(game.decode(agent, chosen))
        game.step(chosen)
    rewards = sorted(game.rewards.items())
    return {"numbers": digest(numbers), "observations": digest([*observations, rewards])}


def values_of(record):
    """The record, its last state and a view of it, and one action or event of each class."""
    states = list(record.states())
    lone = {type(v): v for v in (*record.actions, *(e for state in states for e in state.events))}
    return [record, states[-1], view_for(states[-1], 0), *lone.values()]


def subclass_values():
    return values_of(record_of(2, Rules(LapDrop(notice=1), Sweep())))


def pickled_values():
    return values_of(record_of(15).upto(9)) + values_of(record_of(15))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name, digests in (("core", core_digests), ("rl", rl_digests)):
        lines = [json.dumps(digests(number)) + "\n" for number in range(GAMES)]
        (folder / f"{name}.jsonl").write_text("".join(lines))
    (folder / "subclasses.jsonl").write_text("".join(dumps(v) + "\n" for v in subclass_values()))
    (folder / "values.pickle").write_bytes(pickle.dumps(pickled_values(), protocol=4))
