"""Lets the testing kit stand between the engine and the rules, in a copy of those rules."""

from collections.abc import Callable, Sequence
from functools import partial

from ._hooks._dispatch import Dispatch
from ._hooks._impls import Impl
from ._hooks._specs import RulePlugin
from ._rules import Rules, stored_rules

Ask = Callable[..., object]
OFFERING = ("extra_actions", "required_actions", "anytime_actions")
# The hooks whose effects change a game.
CHANGING = ("react", "perform", "turn_ending", "game_ending")


def dispatch_of(rules: Rules) -> Dispatch:
    return rules._hooks


def watched_rules(plugins: Sequence[RulePlugin], watch: Callable[[Impl], Impl]) -> Rules:
    """Return rules that equal `Rules(*plugins)`, but call `watch(hook)` in place of each hook."""
    hooks = (rules := stored_rules(*plugins))._hooks
    watched = Dispatch(list(map(watch, hooks.impls)), hooks.parts, hooks.base)
    object.__setattr__(rules, "_hooks", watched)
    return rules


def traced(rules: Rules, trace: Ask) -> Rules:
    """Return equal rules that call `trace(rule, hook, ask, *arguments)` in place of `ask`.

    They do so for each plugin's actions and effects, and for each question that a plugin has a hook
    for. All the plugins answer a question together, so its `rule` is `None`.
    """
    hooks = (copy := stored_rules(*rules.plugins))._hooks
    for hook in {impl.spec.name for impl in hooks.questions}:
        setattr(hooks.ask, hook, partial(trace, None, hook, getattr(hooks.ask, hook)))
    for hook in (*OFFERING, *CHANGING):
        asks = getattr(hooks, hook)
        setattr(hooks, hook, tuple((rule, partial(trace, rule, hook, ask)) for rule, ask in asks))
    hooks.ask_without_copy = hooks.ask
    # The table asks about every card of the deck, which would drown the questions that matter.
    vars(copy)["_claim_table"] = rules._claim_table
    return copy
