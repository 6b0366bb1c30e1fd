"""Calls the plugins that implement each hook, and turns a failure into a `PluginError`.

pluggy decides the order in which plugins are asked a question, but this module calls them itself.
pluggy builds a dict of arguments for each call, and avoiding that makes a step 10 to 24% faster. It
also lets an error name a wrapper that does not yield exactly once. The answers are the same.
"""

import copy
import functools
from collections.abc import Callable, Generator, Iterable, Sequence
from types import SimpleNamespace
from typing import TypeAlias, TypeVar, cast

import attrs
import pluggy

from .._actions import Action
from .._effects import Effect, SecretMoves, Seen
from .._errors import PluginError
from .._events import Moved
from .._values import Offence, Penalty
from ._answers import CHECKS, BadAnswer
from ._base_rules import BaseRules
from ._impls import Impl
from ._specs import PROJECT, RuleHooks, hookimpl

T = TypeVar("T")

Addition: TypeAlias = tuple[tuple[str, Callable[..., T | None]], ...]
"""The plugins that implement an addition, as (name, hook), in the order of their names."""

Offers: TypeAlias = Addition[tuple[Action, ...]]

_MAY_BE_UNANSWERED = ("penalty_for", "describe")
_RETURNED = object()


class Dispatch:
    """The hooks of one rule set. `impls` come in the order in which the plugins are listed."""

    def __init__(self, impls: Sequence[Impl], base: BaseRules) -> None:
        self.impls = impls
        questions = _in_asking_order([impl for impl in impls if impl.spec.is_question])
        self.ask = _asking(base, [_with_snapshot(impl) for impl in questions])
        self.ask_without_copy = _asking(base, questions)  # Skips the copy: not for a draft's state.
        self.plugins_by_hook: dict[str, set[str]] = {}
        for impl in impls:
            self.plugins_by_hook.setdefault(impl.spec.name, set()).add(impl.plugin)
        self.extra_actions = cast(Offers, self._addition("extra_actions"))
        self.required_actions = cast(Offers, self._addition("required_actions"))
        self.anytime_actions = cast(Offers, self._addition("anytime_actions"))
        self.imagine = cast(Addition[Sequence[Effect]], self._addition("imagine"))
        self.track = cast(Addition[Sequence[Moved | SecretMoves | Seen]], self._addition("track"))
        self.perform = cast(Addition[Sequence[Effect]], self._addition("perform"))
        self.react = cast(Addition[Sequence[Effect]], self._addition("react"))
        self.offences = cast(
            Addition[Sequence[tuple[str, Offence, Penalty]]], self._addition("offences")
        )
        self.note = self._addition("note")

    def blame(self, hooks: Iterable[str], problem: str) -> PluginError:
        """Return an error that names every plugin that has the first implemented of the `hooks`.

        It is for a bad result that no single plugin can be blamed for.
        """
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


def _in_asking_order(impls: Sequence[Impl]) -> list[Impl]:
    """Return the hooks of each question in reverse order of asking. Wrappers are asked first."""
    if not impls:
        return []
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(RuleHooks)

    by_marker: dict[object, Impl] = {}
    for impl in impls:
        # pluggy reads the argument names from what a function wraps. This one is never called.
        marker = functools.wraps(impl.spec.function, updated=())(lambda: (yield))
        manager.register(_OneHook(**{impl.spec.name: hookimpl(marker, **impl.options)}))
        by_marker[marker] = impl
    callers = [getattr(manager.hook, name) for name in {impl.spec.name for impl in impls}]
    return [by_marker[each.function] for caller in callers for each in caller.get_hookimpls()]


def _asking(base: BaseRules, impls: Sequence[Impl]) -> BaseRules:
    """Return a copy of the base rules in which each question goes to the plugins first."""
    answers = copy.copy(base) if impls else base
    for impl in impls:
        chain = _wrapper if impl.options["wrapper"] else _guard
        setattr(answers, impl.spec.name, chain(impl, getattr(answers, impl.spec.name)))
    return answers


def _with_snapshot(impl: Impl) -> Impl:
    """Give the hook a copy of the state, since that of a draft changes (see `_draft`)."""
    call = impl.call
    if "state" not in impl.takes:
        return impl
    return attrs.evolve(impl, call=lambda state, *others: call(state._snapshot(), *others))


def _guard(impl: Impl, ask_the_rest: Callable[..., object] | None = None) -> Callable[..., object]:
    """Return a function that calls the hook and checks its answer.

    If the hook returns `None`, the function returns the answer of `ask_the_rest`, if given.
    """
    call, check = impl.call, CHECKS[impl.spec.name]

    def guarded(*arguments: object) -> object:
        try:
            if (answer := call(*arguments)) is not None:
                return check(answer, *arguments)
        except PluginError:
            raise  # It came from another plugin, which this one asked.
        except Exception as error:
            raise _failure(impl, error) from error
        return ask_the_rest and ask_the_rest(*arguments)

    return guarded


def _wrapper(impl: Impl, ask_the_rest: Callable[..., object]) -> Callable[..., object]:
    start = cast(Callable[..., Generator[None, object, object]], impl.call)
    must_answer = impl.spec.name not in _MAY_BE_UNANSWERED

    def wrapped(*arguments: object) -> object:
        hook = start(*arguments)
        if next(hook, _RETURNED) is _RETURNED:
            raise BadAnswer("a wrapper must yield before it returns; to abstain, `return (yield)`")
        try:
            try:
                usual = ask_the_rest(*arguments)
            except Exception as error:
                hook.throw(error)
            else:
                hook.send(usual)
        except StopIteration as returned:
            if returned.value is None and must_answer:
                raise BadAnswer(
                    "a wrapper must return an answer, if only the one it was sent"
                ) from None
            return returned.value
        raise BadAnswer("a wrapper must yield only once")

    return _guard(attrs.evolve(impl, call=wrapped))


def _failure(impl: Impl, error: Exception) -> PluginError:
    problem = str(error) if isinstance(error, BadAnswer) else f"it raised {type(error).__name__}"
    return PluginError(impl.plugin, impl.spec.name, problem)
