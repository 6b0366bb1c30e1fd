"""Finds likely mistakes in how a plugin is written.

They are only warnings: `Rules` must accept them, since released plugins may have them.
"""

import inspect
import typing
from collections.abc import Iterator, Sequence

import bluffstopp
from bluffstopp import Event, RuleHooks, RulePlugin
from bluffstopp._core import Impl, mark_of, members_of, signature_of, specs_of, types_of
from bluffstopp._plugins import resolved


def slips(plugin: RulePlugin, impls: Sequence[Impl]) -> Iterator[str]:
    members = members_of(plugin)
    for name, spec in specs_of(RuleHooks).items():
        member = members.get(name)
        if callable(member) and member is not spec.function and not mark_of(member):
            yield f"{name} is named like a hook, but is not marked with @hookimpl"
    for impl in impls:
        if impl.spec.name in ("react", "track") and "event" in impl.takes:
            declared = _declared_event(getattr(plugin, impl.method), plugin)
            if declared and not any(issubclass(Event, cls) for cls in declared):
                names = " | ".join(cls.__name__ for cls in declared)
                yield (
                    f"{impl.method} declares `event: {names}`, but gets every event: declare it "
                    "as Event, and test it with isinstance"
                )


def _declared_event(method: typing.Callable[..., object], plugin: RulePlugin) -> list[type]:
    """Return the event classes in the annotation of `event`, or none if it cannot be resolved."""
    annotation = signature_of(method).parameters["event"].annotation
    known = vars(bluffstopp) | {cls.__name__: cls for cls in types_of(plugin)}
    known |= getattr(inspect.unwrap(method), "__globals__", {})
    hint = resolved(annotation, known)
    classes = typing.get_args(hint) or [hint]
    return [cls for cls in classes if isinstance(cls, type) and issubclass(cls, Event)]
