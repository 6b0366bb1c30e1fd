"""Searches for impure hooks: those that depend on anything but their arguments."""

import contextlib
import copy
import hashlib
import inspect
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from types import FrameType

from bluffstopp import IllegalAction, Rules, apply, new_game, view_for
from bluffstopp._core import mark_of, members_of
from bluffstopp.codec import dumps

from ._checked_game import Fault, Trial, difference, sight_of, who
from ._random_play import STYLES, choose

_RANDOMNESS = "randomness of its own"
_CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "localtime", "gmtime", "strftime"}
_DATES = {"datetime.now", "datetime.utcnow", "datetime.today", "date.today"}
_HASH_SEEDS = (1, 2, 3, 4)
_GAMES, _STEPS, _SECONDS = 8, 40, 60  # For each of the other processes.
_INSIDE = "BLUFFSTOPP_CHECKING"
_OURS = ("bluffstopp", "attr", "attrs", "pluggy")
_PROGRAM = (
    "import pickle, sys; sys.path[:], rules = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import digest; print('\\n' + digest(pickle.loads(rules)))"
)


def impure(problem: str, step: int | None = None) -> Fault:
    advice = "Use only its arguments: `chance` for randomness, and `Remember` for memory."
    return Fault(f"a hook is impure: {problem}. {advice}", step)


def check_replay(trial: Trial, plugins: Sequence[object]) -> None:
    """Replay the game with new copies of the plugins, and raise `Fault` if anything differs."""
    with _watching(plugins, really=trial.number % 7 == 0) as calls:  # Watching is slow.
        state = trial.deal(Rules(*copy.deepcopy(trial.rules.plugins)), trial.deck)
        for step, first in enumerate(trial.states):
            try:
                state = apply(state, trial.actions[step - 1]) if step else state
            except IllegalAction as error:
                raise impure(f"an action was refused the second time ({error})", step) from None
            for viewer in trial.viewers:
                if found := difference(trial.sights[step][viewer], sight_of(state, viewer)):
                    raise impure(f"in two runs of one game, for {who(viewer)} {found}", step)
            if state != first or state.events != first.events:
                raise impure("two runs of one game gave different states", step)
            if calls:
                raise impure(calls[0], step)


@contextlib.contextmanager
def _watching(plugins: Sequence[object], *, really: bool) -> Iterator[list[str]]:
    """Collect the plugins' own calls to a clock or to outside randomness, if `really` is set.

    A replay misses calls whose result seldom changes, such as asking for the day of the week.
    """
    members = [member for plugin in plugins for member in members_of(plugin).values()]
    hooks = [inspect.unwrap(member) for member in members if callable(member) and mark_of(member)]
    files = {hook.__code__.co_filename for hook in hooks if inspect.isfunction(hook)}
    calls: list[str] = []
    seeded: list[object] = []  # Generators that a hook made with a seed of its choosing.

    def watch(frame: FrameType, event: str, function: object) -> None:
        caller = frame.f_back if event == "call" else frame
        if event not in ("call", "c_call") or not caller or caller.f_code.co_filename not in files:
            return
        if event == "call":
            used = _RANDOMNESS if _is_random(frame, seeded) else None
        else:
            used = _builtin_source(function, seeded)
        if used:
            calls.append(f"{caller.f_code.co_name} uses {used}")

    if not really or sys.getprofile() is not None:  # Never disturb a profiler.
        yield calls
        return
    sys.setprofile(watch)
    try:
        yield calls
    finally:
        sys.setprofile(None)


def _is_random(frame: FrameType, seeded: list[object]) -> bool:
    module = frame.f_globals.get("__name__")
    if module == "random":
        generator = frame.f_locals.get("self")
        if frame.f_code.co_name == "__init__" and frame.f_locals.get("x") is not None:
            seeded.append(generator)
        return generator not in seeded or isinstance(generator, random.SystemRandom)
    return module == "secrets" or (module == "uuid" and frame.f_code.co_name in ("uuid1", "uuid4"))


def _builtin_source(function: object, seeded: list[object]) -> str | None:
    name = getattr(function, "__qualname__", "")
    owner = getattr(function, "__self__", None)
    if (isinstance(owner, random.Random) and owner not in seeded) or name == "urandom":
        return _RANDOMNESS
    is_clock = getattr(function, "__module__", "") == "time" and name.removesuffix("_ns") in _CLOCKS
    return f"a clock ({name})" if is_clock or name in _DATES else None


def is_inside_a_check() -> bool:
    """Return whether this is a child process, where importing a rule may call `check_plugin`."""
    return _INSIDE in os.environ


def check_other_processes(rules: Rules) -> None:
    """Play in processes that hash text differently, to find a use of `hash` or of a set's order.

    Do nothing if the rules cannot be sent to them.
    """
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
