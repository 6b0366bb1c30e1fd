"""Plays the same games in processes that hash text differently, as any two runs of Python do.

That finds a rule that depends on `hash("text")`, or on the order of a set.
"""

import contextlib
import hashlib
import os
import pickle
import random
import subprocess
import sys

from bluffstopp import Rules, apply, new_game, view_for
from bluffstopp.codec import dumps

from ._purity import impure
from ._styles import STYLES, choose

_HASH_SEEDS = (1, 2, 3, 4)
_GAMES, _STEPS = 8, 40
_SECONDS = 60
_INSIDE = "BLUFFSTOPP_CHECKING"
_PROGRAM = (
    "import pickle, sys; sys.path[:], rules = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import digest; print('\\n' + digest(pickle.loads(rules)))"
)


def is_inside_a_check() -> bool:
    """Return whether this is a child process, where importing a rule may call `check_plugin`."""
    return _INSIDE in os.environ


def check_other_processes(rules: Rules) -> None:
    """Raise `Fault` if the processes disagree. Do nothing if the rules cannot be sent to them."""
    if getattr(sys, "frozen", False) or not sys.executable:
        return
    try:
        job = pickle.dumps((sys.path, _pickled(rules)))
    except Exception:
        return
    digests: set[bytes] = set()
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError, subprocess.TimeoutExpired):
        for process in [stack.enter_context(_start(seed)) for seed in _HASH_SEEDS]:
            stack.callback(process.kill)
            output, _ = process.communicate(job, _SECONDS)
            digests.update(output.split()[-1:] if process.returncode == 0 else ())
    if len(digests) > 1:
        raise impure(
            "the same game went differently in another process, where text hashes differently. "
            "Do not use `hash`, and sort a set before its order decides anything"
        )


def _start(hash_seed: int) -> subprocess.Popen[bytes]:
    env = os.environ | {"PYTHONHASHSEED": str(hash_seed), _INSIDE: "1"}
    pipe, command = subprocess.PIPE, [sys.executable, "-P", "-c", _PROGRAM]
    return subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _pickled(rules: Rules) -> bytes:
    try:
        import cloudpickle
    except ImportError:
        return pickle.dumps(rules)  # The other process must then be able to import the plugins.
    # Pickle the plugins' modules by value: that of a test or a notebook may not be importable.
    classes = [type(plugin) for plugin in rules.all_plugins]
    names = {getattr(m, "__module__", "") for cls in classes for m in (cls, *vars(cls).values())}
    outside = {n for n in names if n and n.split(".")[0] not in {*sys.stdlib_module_names, *_OURS}}
    added = (outside & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value()
    with contextlib.ExitStack() as stack:
        for name in added:
            cloudpickle.register_pickle_by_value(sys.modules[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
        return bytes(cloudpickle.dumps(rules))


_OURS = ("bluffstopp", "attr", "attrs", "pluggy")


def digest(rules: Rules) -> str:
    """Return a hash of a few seeded games. It hashes JSON, in which sets have a fixed order."""
    total, tables = hashlib.sha256(), rules.player_counts()[:4]
    for number in range(_GAMES):
        rng = random.Random(number)
        state = new_game(tables[number % len(tables)], rules=rules, seed=number)
        for _ in range(_STEPS):
            if not state.to_act:
                break
            total.update(dumps(view_for(state, state.to_act[0])).encode())
            state = apply(state, choose(state, STYLES[number % 2], rng))
        total.update(dumps(state).encode())
    return total.hexdigest()
