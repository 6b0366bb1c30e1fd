"""The search for impure hooks."""

import contextlib
import copy
import inspect
import random
import sys
from collections.abc import Iterator
from types import FrameType

from bluffstopp import IllegalAction, Rules, apply

from ._trial import Fault, Trial, difference, sight_of, who

_ADVICE = (
    "A hook may depend on its arguments alone: use `chance` for randomness, `Remember` for memory."
)
_CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "localtime", "gmtime", "strftime"}
_DATES = {"datetime.now", "datetime.utcnow", "datetime.today", "date.today"}
_GLOBAL_RNG = getattr(random.random, "__self__", None)


def impure(problem: str, step: int | None = None) -> Fault:
    return Fault(f"a hook is impure: {problem}. {_ADVICE}", step)


def check_replay(trial: Trial, plugin: object) -> None:
    """Play the game again with new copies of the plugins. All must come out the same."""
    with _watching(plugin, really=trial.number % 7 == 0) as calls:  # Watching is slow.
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
def _watching(plugin: object, *, really: bool) -> Iterator[list[str]]:
    """Collects the plugin's own calls to a clock or to outside randomness.

    Replaying does not find those whose answer seldom changes, such as the day of the week.
    """
    methods = inspect.getmembers_static(type(plugin), inspect.isfunction)
    files = {m.__code__.co_filename for name, m in methods if hasattr(m, "bluffstopp_impl")}
    calls: list[str] = []

    def watch(frame: FrameType, event: str, function: object) -> None:
        caller = frame.f_back if event == "call" else frame
        if event not in ("call", "c_call") or not caller or caller.f_code.co_filename not in files:
            return
        if used := _python_source(frame) if event == "call" else _builtin_source(function):
            calls.append(f"{caller.f_code.co_name} uses {used}")

    if not really or sys.getprofile() is not None:  # Never disturb a profiler.
        yield calls
        return
    sys.setprofile(watch)
    try:
        yield calls
    finally:
        sys.setprofile(None)


def _python_source(frame: FrameType) -> str | None:
    module = frame.f_globals.get("__name__")
    if module == "random":
        generator = frame.f_locals.get("self")
        if generator is _GLOBAL_RNG or isinstance(generator, random.SystemRandom):
            return "randomness of its own"
    return "randomness of its own" if module == "secrets" else None


def _builtin_source(function: object) -> str | None:
    name = getattr(function, "__qualname__", "")
    if getattr(function, "__self__", 0) is _GLOBAL_RNG or name == "urandom":
        return "randomness of its own"
    is_clock = getattr(function, "__module__", "") == "time" and name.removesuffix("_ns") in _CLOCKS
    return f"a clock ({name})" if is_clock or name in _DATES else None
