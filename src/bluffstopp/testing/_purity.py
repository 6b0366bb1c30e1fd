"""Searches for impure hooks: those that depend on anything but their arguments."""

import contextlib
import copy
import inspect
import random
import sys
from collections.abc import Iterator, Sequence
from types import FrameType

from bluffstopp import IllegalAction, Rules, apply
from bluffstopp._core import mark_of, members_of

from ._trial import Fault, Trial, difference, sight_of, who

_ADVICE = (
    "A hook may depend on its arguments alone: use `chance` for randomness, `Remember` for memory."
)
_RANDOMNESS = "randomness of its own"
_CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "localtime", "gmtime", "strftime"}
_DATES = {"datetime.now", "datetime.utcnow", "datetime.today", "date.today"}


def impure(problem: str, step: int | None = None) -> Fault:
    return Fault(f"a hook is impure: {problem}. {_ADVICE}", step)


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
