"""Advice about a plugin that passed. A sound rule may get some, so none of it is a warning."""

import inspect
import typing
from collections.abc import Iterator

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp._plugins import resolved
from bluffstopp.bots._internal import unsampleable

from ._trial import reveals_of
from ._watcher import Watcher


def advice(plugin: bs.RulePlugin, watcher: Watcher, rules: bs.Rules) -> Iterator[str]:
    members = _core.members_of(plugin)
    for name, spec in _core.specs_of(bs.RuleHooks).items():
        member = members.get(name)
        if callable(member) and member is not spec.function and not _core.mark_of(member):
            yield f"{name} is named like a hook, but is not marked with @hookimpl"
    for impl in _core.impls_of(plugin, plugin.name, bs.RuleHooks):
        declared = _declared_events(plugin, impl.method) if "event" in impl.takes else []
        if declared and bs.Event not in declared:
            yield (
                f"{impl.method} declares `event: {' | '.join(cls.__name__ for cls in declared)}`, "
                "but gets every event: declare it as Event, and test it with isinstance"
            )
    for name in [cls.__name__ for cls in reveals_of([plugin]) if cls in watcher.too_public]:
        yield (
            f"{name} names a seat, yet shows hidden cards to all. If it is for that seat alone, "
            "subclass PrivateEvent; if it is for all, give it `shown_to: ClassVar[object] = ALL`"
        )
    may_hide = watcher.hides or reveals_of([plugin]) or watcher.uncalled(plugin)
    if plugin in unsampleable(rules) and not may_hide:
        yield (
            "it hid nothing in these games. If it never does, one line lets bots search under it: "
            "`has_secrets: ClassVar[bool] = False`"
        )


def _declared_events(plugin: bs.RulePlugin, name: str) -> list[type]:
    """Return the event classes in the annotation of `event`, or none if it cannot be resolved."""
    method = getattr(plugin, name)
    known = vars(bs) | {cls.__name__: cls for cls in _core.types_of(plugin)}
    known |= getattr(inspect.unwrap(method), "__globals__", {})
    hint = resolved(_core.signature_of(method).parameters["event"].annotation, known)
    classes = typing.get_args(hint) or [hint]
    return [cls for cls in classes if isinstance(cls, type) and issubclass(cls, bs.Event)]
