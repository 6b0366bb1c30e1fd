"""Calls the hooks `track` and `imagine`, through which bots follow a rule that has secrets."""

from collections.abc import Sequence

from ._draft import Draft
from ._effects import SecretMoves, Seen
from ._errors import PluginError
from ._events import DealStarted, Event, Moved
from ._hooks._answer_checks import places_in
from ._hooks._plugin_checks import definer, is_lasting, types_of
from ._hooks._specs import RulePlugin
from ._rules import Rules, plugins_with
from ._state import State
from ._tracing import CHANGING
from ._values import AT_WINDOW, Hand


def secretive_rules(rules: Rules) -> list[RulePlugin]:
    """Return the plugins that can move cards or keep a memory, and lack `has_secrets = False`."""
    changing = plugins_with(rules, *CHANGING)
    return [plugin for plugin in changing if plugin.name not in rules._rules_without_secrets]


def is_tracked(rules: Rules, plugin: RulePlugin) -> bool:
    """Return whether the plugin has a `track` hook that covers its hooks with effects.

    An inherited `track` does not count if a subclass overrides one of those.
    """
    definers = {
        impl.spec.name: definer(type(plugin), impl.method)
        for impl in rules._hooks.impls
        if impl.plugin == plugin.name
    }
    changing = [definers[hook] for hook in CHANGING if hook in definers]
    return "track" in definers and all(issubclass(definers["track"], cls) for cls in changing)


def moves_told(
    rules: Rules, players: int, event: Event, seat: int | None
) -> list[tuple[str, Moved | SecretMoves | Seen]]:
    """Return all that the rules' `track` hooks report for the event, with the rule's name."""
    told = []
    for name, track in rules._hooks.track:
        for move in track(event, seat) or ():
            for place in places_in(move):
                if type(place) is Hand and place.seat >= players:
                    raise PluginError(name, "track", f"it named a seat outside 0 to {players - 1}")
            told.append((name, move))
    return told


def imagined(sample: State, seat: int | None, events: Sequence[Event]) -> State:
    """Return the sample after the effects of each rule's `imagine`."""
    if not sample.rules._hooks.imagine:
        return sample
    draft = Draft(sample)
    if sample._pause and sample._pause.step is AT_WINDOW:
        draft.step = AT_WINDOW
    this_deal = _of_this_deal(events) if sample.deal_number > 1 else events
    plugins = {plugin.name: plugin for plugin in sample.rules.all_plugins}
    for name, imagine in sample.rules._hooks.imagine:
        has_lasting_memory = any(map(is_lasting, types_of(plugins[name])))
        draft.consult(name, "imagine", imagine, seat, events if has_lasting_memory else this_deal)
    draft.events = ()
    return draft.state


def _of_this_deal(events: Sequence[Event]) -> Sequence[Event]:
    for place in reversed(range(len(events))):
        if isinstance(events[place], DealStarted):
            return events[place:]
    return events
