"""Calls the plugins that implement each hook, and turns a failure into a `PluginError`.

Plugins are asked a question in the order that pluggy documents, but this module calls them itself.
pluggy builds a dict of arguments for each call, and avoiding that makes a step 10 to 24% faster. It
also lets an error name a wrapper that does not yield exactly once. The answers are the same.
"""

import copy
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar, cast

import attrs

from .._actions import Action
from .._effects import Effect, SecretMoves, Seen
from .._errors import PluginError
from .._events import Moved
from .._values import Offence, Penalty
from ._answer_checks import CHECKS, BadAnswer
from ._base_rules import BaseRules
from ._impls import Impl

T = TypeVar("T")

Addition: TypeAlias = tuple[tuple[str, Callable[..., T | None]], ...]
"""The plugins that implement an addition, as (name, hook), in the order of their names."""

Offers: TypeAlias = Addition[tuple[Action, ...]]
Changes: TypeAlias = Addition[Sequence[Effect]]

Parts: TypeAlias = Mapping[str, frozenset[str]]
"""For the name of each rule, the names of its parts and of theirs."""

_MAY_BE_UNANSWERED = ("penalty_for", "describe", "reword")
_NO_ANSWER = object()
_MUST_YIELD = "a wrapper must yield before it returns; to abstain, `return (yield)`"


class Dispatch:
    """The hooks of one rule set. `impls` come in the order of `Rules.all_plugins`."""

    def __init__(self, impls: Sequence[Impl], parts: Parts, base: BaseRules) -> None:
        self.impls, self.parts, self.base = impls, parts, base
        self.questions = _in_asking_order([impl for impl in impls if impl.spec.is_question], parts)
        self.ask = _asking(base, [_with_snapshot(impl) for impl in self.questions])
        self.ask_without_copy = _asking(base, self.questions)  # Not for a draft's state.
        self.plugins_by_hook: dict[str, set[str]] = {}
        for impl in impls:
            self.plugins_by_hook.setdefault(impl.spec.name, set()).add(impl.plugin)
        self.has_meanings = "meaning" in self.plugins_by_hook
        # The engine works out a turn's result only for the hooks that take it, as (rule, hook).
        self.taking_result = {(it.plugin, it.spec.name) for it in impls if "result" in it.takes}
        self.extra_actions: Offers = self._addition("extra_actions")
        self.required_actions: Offers = self._addition("required_actions")
        self.anytime_actions: Offers = self._addition("anytime_actions")
        self.perform: Changes = self._addition("perform")
        self.react: Changes = self._addition("react")
        self.turn_ending: Changes = self._addition("turn_ending")
        self.game_ending: Changes = self._addition("game_ending")
        self.imagine: Changes = self._addition("imagine")
        self.track: Addition[Sequence[Moved | SecretMoves | Seen]] = self._addition("track")
        self.offences: Addition[Sequence[tuple[str, Offence, Penalty]]] = self._addition("offences")
        self.note: Addition[object] = self._addition("note")
        self.trace_effect: Callable[..., None] | None = None  # Set only by `explain`.

    def answerers(self, hook: str) -> list[tuple[Impl | None, Callable[..., object]]]:
        """Return who is asked a question, in order, each with a function for its own answer.

        A wrapper's answer builds on those after it. The base game comes last, as `None`.
        """
        impls = [_with_snapshot(impl) for impl in self.questions if impl.spec.name == hook]
        answerers: list[tuple[Impl | None, Callable[..., object]]] = []
        for place, impl in enumerate(impls):
            if impl.options.wrapper:
                answerers.append((impl, getattr(_asking(self.base, impls[place:]), hook)))
            else:
                answerers.append((impl, guard(impl)))
        return [*answerers, (None, getattr(self.base, hook))]

    def blame(self, hooks: Iterable[str], problem: str) -> PluginError:
        """Return an error that names every plugin that has the first implemented of the `hooks`.

        It is for a bad result that no single plugin can be blamed for.
        """
        for hook in hooks:
            if names := [impl.plugin for impl in self.impls if impl.spec.name == hook]:
                break
        return PluginError(" + ".join(sorted(set(names))), hook, problem)

    def _addition(self, hook: str) -> Addition[Any]:
        impls = sorted(self.impls, key=lambda impl: impl.plugin)
        return tuple((impl.plugin, guard(impl)) for impl in impls if impl.spec.name == hook)


def _in_asking_order(impls: Sequence[Impl], parts: Parts) -> list[Impl]:
    """Return the hooks in the order of asking: pluggy's, but with each rule before its parts."""

    def wholes(part: Impl) -> list[Impl]:
        """Return the same hook from each rule that includes this rule, the outermost first."""
        found = [
            impl
            for impl in reversed(impls)
            if part.plugin in parts[impl.plugin]
            and (impl.spec, impl.options.wrapper) == (part.spec, part.options.wrapper)
        ]
        return sorted(found, key=lambda impl: -len(parts[impl.plugin]))

    def priority(place: int) -> tuple[bool, bool, int, int]:
        options = impls[place].options
        # A rule that lets all others go first keeps its parts behind it.
        is_held_back = any(each.options.trylast for each in (impls[place], *wholes(impls[place])))
        is_plain = not options.wrapper  # Wrappers come first.
        if options.trylast:
            return is_plain, is_held_back, 2, place
        group = 0 if options.tryfirst else 1
        return is_plain, is_held_back, group, -place

    ordered: dict[tuple[str, str], Impl] = {}
    for place in sorted(range(len(impls)), key=priority):
        for impl in (*wholes(impls[place]), impls[place]):
            ordered.setdefault((impl.plugin, impl.spec.name), impl)
    return list(ordered.values())


def _asking(base: BaseRules, impls: Sequence[Impl]) -> BaseRules:
    """Return a copy of the base rules in which each question goes to the plugins first."""
    answers = copy.copy(base) if impls else base
    for impl in reversed(impls):
        chain = _wrapper if impl.options.wrapper else guard
        setattr(answers, impl.spec.name, chain(impl, getattr(answers, impl.spec.name)))
    return answers


def _with_snapshot(impl: Impl) -> Impl:
    """Give the hook a copy of the state, since that of a draft changes (see `_draft`)."""
    call = impl.call
    if "state" not in impl.takes:
        return impl
    return attrs.evolve(impl, call=lambda state, *others: call(state._snapshot(), *others))


def guard(impl: Impl, ask_the_rest: Callable[..., object] | None = None) -> Callable[..., object]:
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
    """Return what `guard` does, for a hook that yields to get the answer of `ask_the_rest`."""
    start = cast(Callable[..., Generator[None, object, object]], impl.call)
    check = CHECKS[impl.spec.name]
    must_answer = impl.spec.name not in _MAY_BE_UNANSWERED

    def checked(answer: object, arguments: tuple[object, ...]) -> object:
        if answer is not None:
            return check(answer, *arguments)
        if must_answer:
            raise BadAnswer("a wrapper must return an answer, if only the one it was sent")
        return None

    def wrapped(*arguments: object) -> object:
        usual: object = _NO_ANSWER
        try:
            hook = start(*arguments)
            if next(hook, _NO_ANSWER) is _NO_ANSWER:
                raise BadAnswer(_MUST_YIELD)
            try:
                try:
                    usual = ask_the_rest(*arguments)
                except Exception as error:
                    hook.throw(error)
                else:
                    hook.send(usual)
            except StopIteration as returned:
                # The answer that the wrapper was sent has been checked already.
                return usual if returned.value is usual else checked(returned.value, arguments)
            raise BadAnswer("a wrapper must yield only once")
        except PluginError:
            raise
        except Exception as error:
            raise _failure(impl, error) from error

    return wrapped


def _failure(impl: Impl, error: Exception) -> PluginError:
    problem = str(error) if isinstance(error, BadAnswer) else f"it raised {type(error).__name__}"
    if isinstance(error, RecursionError):
        problem += ". A hook must not ask `rules` anything that depends on its own answer"
    return PluginError(impl.plugin, impl.spec.name, problem)
