"""Routes each hook to the plugins that implement it, and blames the one that fails.

pluggy decides the order of a question's hooks, but unless one of them is a wrapper, this module
calls them itself. pluggy's call builds a dict of arguments each time, and going round it makes a
step 10 to 24% faster. The answers are the same.
"""

import copy
import functools
from collections.abc import Callable, Generator, Iterable, Sequence
from types import SimpleNamespace
from typing import TypeAlias, TypeVar, cast

import pluggy

from .._actions import Action
from .._effects import Effect, SecretMoves
from .._errors import PluginError
from .._events import Moved
from ._answers import CHECKS, BadAnswer
from ._base_rules import BaseRules
from ._impls import Impl, Spec
from ._specs import PROJECT, RuleHooks, hookimpl

T = TypeVar("T")

Addition: TypeAlias = tuple[tuple[str, Callable[..., T | None]], ...]
"""The plugins that implement an addition, as (name, hook), in the order of their names."""

Offers: TypeAlias = Addition[tuple[Action, ...]]

_MAY_BE_UNANSWERED = ("penalty_for", "describe")
_LAST = cast(pluggy.HookimplOpts, {"trylast": True})


class Dispatch:
    """The hooks of one rule set. `impls` come in the order in which the plugins are listed."""

    def __init__(self, impls: Sequence[Impl], base: BaseRules) -> None:
        self.impls = impls
        self.ask = _questions([impl for impl in impls if impl.spec.is_question], base)
        self.extra_actions = cast(Offers, self._addition("extra_actions"))
        self.required_actions = cast(Offers, self._addition("required_actions"))
        self.anytime_actions = cast(Offers, self._addition("anytime_actions"))
        self.imagine = cast(Addition[Sequence[Effect]], self._addition("imagine"))
        self.track = cast(Addition[Sequence[Moved | SecretMoves]], self._addition("track"))
        self.perform = cast(Addition[Sequence[Effect]], self._addition("perform"))
        self.react = cast(Addition[Sequence[Effect]], self._addition("react"))
        self.note = self._addition("note")

    def blame(self, hooks: Iterable[str], problem: str) -> PluginError:
        """An error for an answer that the plugins gave together, on the first hook that has any."""
        for hook in hooks:
            if names := [impl.plugin for impl in self.impls if impl.spec.name == hook]:
                break
        return PluginError(" + ".join(sorted(set(names))), hook, problem)

    def _addition(self, hook: str) -> Addition[object]:
        impls = sorted(self.impls, key=lambda impl: impl.plugin)
        return tuple((impl.plugin, _guard(impl)) for impl in impls if impl.spec.name == hook)


class _OneHook(SimpleNamespace):
    def __dir__(self) -> list[str]:
        return list(vars(self))  # pluggy inspects every name, which is slow.


def _questions(impls: Sequence[Impl], base: BaseRules) -> BaseRules:
    """The base rules, with each question that a plugin implements put to the plugins first."""
    if not impls:
        return base
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(RuleHooks)

    def register(spec: Spec, call: Callable[..., object], options: pluggy.HookimplOpts) -> None:
        # pluggy reads the argument names from what a function wraps.
        call = functools.wraps(spec.function, updated=())(call)
        manager.register(_OneHook(**{spec.name: hookimpl(call, **options)}))

    for impl in impls:
        guard = _guard_wrapper if impl.options["wrapper"] else _guard
        register(impl.spec, guard(impl), impl.options)
    answers = copy.copy(base)
    for spec in {impl.spec.name: impl.spec for impl in impls}.values():
        # Of several that ask to be last, the one registered last is.
        register(spec, _forward(getattr(base, spec.name)), _LAST)
        setattr(answers, spec.name, _by_position(getattr(manager.hook, spec.name), spec))
    return answers


def _forward(method: Callable[..., object]) -> Callable[..., object]:
    return lambda *arguments: method(*arguments)


def _by_position(caller: pluggy.HookCaller, spec: Spec) -> Callable[..., object]:
    line, names = caller.get_hookimpls()[::-1], spec.arguments
    if any(impl.wrapper for impl in line):
        return lambda *arguments: caller(**dict(zip(names, arguments, strict=True)))

    def first_answer(*arguments: object) -> object:
        for impl in line:
            if (answer := impl.function(*arguments)) is not None:
                return answer
        return None

    return first_answer


def _with_snapshot(impl: Impl) -> Callable[..., object]:
    """The hook, given a copy of the state, since a draft's state changes (see `_draft`)."""
    call = impl.call
    if not impl.spec.is_question or "state" not in impl.takes:
        return call
    return lambda state, *others: call(state._snapshot(), *others)


def _guard(impl: Impl) -> Callable[..., object]:
    call, check = _with_snapshot(impl), CHECKS[impl.spec.name]

    def guarded(*arguments: object) -> object:
        try:
            answer = call(*arguments)
            return None if answer is None else check(answer, *arguments)
        except PluginError:
            raise  # It came from another plugin, which this one asked.
        except Exception as error:
            raise _failure(impl, error) from error

    return guarded


def _guard_wrapper(impl: Impl) -> Callable[..., object]:
    call = cast(Callable[..., Generator[None, object, object]], _with_snapshot(impl))
    check = CHECKS[impl.spec.name]

    def guarded(*arguments: object) -> Generator[None, object, object]:
        try:
            answer = yield from call(*arguments)
            if answer is None and impl.spec.name in _MAY_BE_UNANSWERED:
                return None
            if answer is None:
                raise BadAnswer("a wrapper must return an answer, if only the one it was sent")
            return check(answer, *arguments)
        except PluginError:
            raise
        except Exception as error:
            raise _failure(impl, error) from error

    return guarded


def _failure(impl: Impl, error: Exception) -> PluginError:
    problem = str(error) if isinstance(error, BadAnswer) else f"it raised {type(error).__name__}"
    return PluginError(impl.plugin, impl.spec.name, problem)
