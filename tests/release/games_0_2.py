"""Seeded games under `resign` and the cookbook of 0.2.0, and a digest of all that they show.

The files in `0.2.0/` were written by this script with that release installed, and are never
edited: `PYTHONPATH=release/0.2.0/rules python -m release.games_0_2 FOLDER`, from `tests/`. It uses
only that release's public names. `0.2.0/rules/` is the cookbook as it was released.
"""

import importlib
import importlib.util
import json
import pickle
import re
import sys
from pathlib import Path

import attrs

from bluffstopp import Play, RuleHooks, apply, events_for, legal_actions, load_rules, view_for
from bluffstopp.codec import Record, dumps

from release.games import VARIANTS, below, digest, rl_digests_of, values_of

RECORDED = Path(__file__).with_name("0.2.0")
FILES = sorted((RECORDED / "rules").glob("*.py"))
STEPS = 70
RARITY = {"Resign": 25, "Search": 6, "Accuse": 4, "Challenge": 3, "Sneak": 3, "PickUp": 3}


def rules_in(modules):
    classes = [v for module in modules for v in vars(module).values() if isinstance(v, type)]
    return [cls for cls in classes if RuleHooks in cls.__bases__]


def import_released(file):
    """Under a name of its own, so that today's file can be imported beside it."""
    spec = importlib.util.spec_from_file_location(f"released_{file.stem}", file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


RELEASED = rules_in(import_released(file) for file in FILES)
TODAYS = rules_in(importlib.import_module(file.stem) for file in FILES)
NAMES = ["resign", *(cls.name for cls in RELEASED)]


def mix(name, number):
    """The rule among a few variants, in any order."""
    chosen = [name, *(s for s in ("resign", *VARIANTS) if below(5, name, number, s) == 0)]
    return " ".join(sorted(set(chosen), key=lambda spec: below(10**6, name, number, spec)))


GAMES = [
    *((4, name) for name in NAMES),
    *((2, name.replace("turn-limit", "turn-limit:turns=9")) for name in NAMES),
    *((4, f"{name} hand-size:cards=2") for name in NAMES),
    *((3 + number, mix(name, number)) for name in NAMES for number in range(2)),
    (4, "cheat hand-size:cards=13 free-opening"),
    (5, " ".join(["resign", *VARIANTS])),
    (4, "three-strikes winner-sets-penalty reversing-tens play-on resign"),
    (4, "trump aces-lead rolled-penalty last-card hand-size:cards=3"),
    (3, "sneak secret-swap drop take-the-pile"),
]


def pick(options, *key):
    return options[below(len(options), *key)]


def pick_action(state, *key):
    """First a kind of action and then one of that kind, or plays would crowd out the rest."""
    legal = [action for seat in range(state.players) for action in legal_actions(state, seat)]
    kinds = list(dict.fromkeys(type(action) for action in legal))
    usual = [kind for kind in kinds if below(RARITY.get(kind.__name__, 1), kind.__name__, key) == 0]
    kind = Play if Play in kinds and below(2, "play", key) else pick(usual or kinds, "kind", key)
    actions = [action for action in legal if type(action) is kind]
    if kind is Play and below(2, "honest", key):
        actions = [play for play in actions if play.card == play.claim] or actions
    return pick(actions, "action", key)


def record_of(players, text, plugins, steps=STEPS):
    seed = below(10**6, players, text)
    record = Record(players, load_rules(*text.split(), plugins=plugins), seed=seed)
    [state], actions = record.states(), []
    while state.to_act and len(actions) < steps:
        actions.append(pick_action(state, seed, len(actions)))
        state = apply(state, actions[-1])
    return attrs.evolve(record, actions=actions)


def without_open_cards(text):
    """The one thing that a view has gained since, which it writes only where it is not 1."""
    return re.sub(r', ?"open_cards": ?[2-9]', "", text)


def without_partner(view):
    """Today's `partners` has a note that tells each seat its partner, and is otherwise the same."""
    return attrs.evolve(view, notes=tuple(n for n in view.notes if type(n).__name__ != "Partner"))


def core_digests(record):
    legal, events, views, texts = [], [], [], [dumps(record), *map(dumps, record.actions)]
    for step, state in enumerate(record.states()):
        viewers = [*range(state.players), None]
        seen = [state.events, *(events_for(state, viewer) for viewer in viewers)]
        legal += [list(legal_actions(state, seat)) for seat in range(state.players)]
        events += map(repr, seen)
        texts += map(dumps, state.events + seen[1])
        if step % 3 == 0 or state.outcome:
            texts.append(dumps(state))
            view = without_partner(view_for(state, pick(viewers, step)))
            views.append(without_open_cards(dumps(view)))
    parts = {"legal actions": legal, "events": events, "json": texts, "views": views}
    return {name: digest(part) for name, part in parts.items()}


def rl_digests(record):
    return rl_digests_of(record.players, record.rules, record.seed)


def saved_values(name, plugins):
    record, state, view, *lone = values_of(record_of(4, name, plugins, steps=25))
    return [record, state, without_partner(view), *lone]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name, digests in (("core", core_digests), ("rl", rl_digests)):
        found = {f"{n} {text}": digests(record_of(n, text, RELEASED)) for n, text in GAMES}
        lines = [json.dumps({"game": game, **parts}) + "\n" for game, parts in found.items()]
        (folder / f"{name}.jsonl").write_text("".join(lines))
    # A pickle names its classes' modules, so these come from the files under their own names.
    values = {name: saved_values(name, TODAYS) for name in NAMES}
    (folder / "values.pickle").write_bytes(pickle.dumps(values, protocol=4))
    saves = [json.dumps([name, *map(dumps, values[name])]) + "\n" for name in NAMES]
    (folder / "saves.jsonl").write_text("".join(saves))
