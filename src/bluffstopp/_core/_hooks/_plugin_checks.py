"""What a rule plugin and its values must look like."""

import functools
import inspect
import re
import weakref
from collections.abc import Iterable
from typing import get_args

import attrs

from .._actions import CoreAction
from .._errors import PluginError, quote
from .._events import CoreEvent, Event
from .._values import DrawCards, Hand, Offence, Outcome, TakePile, Turn
from ._impls import mark_of, members_of, specs_of
from ._specs import RuleHooks

_VALUES = (Outcome, Turn, Offence, TakePile, DrawCards, Hand)
CORE_TYPES: frozenset[type] = frozenset((*get_args(CoreAction), *get_args(CoreEvent), *_VALUES))
"""The classes that the core defines, so that no plugin lists them in its `types`."""

_NAME = re.compile(r"\w[\w.-]*")
_USED: weakref.WeakSet[type] = weakref.WeakSet()


@attrs.frozen
class _Frozen:
    pass


@functools.lru_cache(maxsize=512)
def is_frozen(cls: type) -> bool:
    """Return whether `cls` is a frozen attrs class. All of those share one `__setattr__`."""
    setter: object = cls.__setattr__
    return attrs.has(cls) and setter is _Frozen.__setattr__


def types_of(plugin: object) -> tuple[type, ...]:
    return tuple(getattr(plugin, "types", ()))


def is_lasting(cls: type) -> bool:
    """Return whether a memory of this class is kept from one deal to the next."""
    return getattr(cls, "lasting", False) is True


def defined_again(cls: type, listed: Iterable[type]) -> str | None:
    """Return what to tell the user if `cls` is another definition of a class that is `listed`."""
    name = cls.__module__, cls.__qualname__
    if not any(it is not cls and (it.__module__, it.__qualname__) == name for it in listed):
        return None
    return (
        f"the class {cls.__name__} was defined again, as when a notebook's cell is run twice, and "
        "the rule's `types` holds the other definition; define the rule again too, and start a new "
        "game with new Rules"
    )


def definer(cls: type, attribute: str) -> type:
    """Return the class from which `cls` gets this attribute, or `object` if it has none."""
    return next((base for base in cls.__mro__ if attribute in vars(base)), object)


def hides_nothing(plugin: object, methods: Iterable[str]) -> bool:
    """Return whether `has_secrets = False` holds for a plugin whose hooks are these `methods`.

    The promise covers only the class that makes it. It lapses in a subclass that adds or overrides
    a hook or `types`.
    """
    cls = type(plugin)
    if getattr(cls, "has_secrets", True) is not False:
        return False
    promiser = definer(cls, "has_secrets")
    return all(issubclass(promiser, definer(cls, name)) for name in (*methods, "types"))


def check_plugin_class(cls: type) -> str:
    """Return the plugin's name, or raise `PluginError`."""
    name = getattr(cls, "name", None)
    if not isinstance(name, str):
        problem = 'it needs a class-level name: `name: ClassVar[str] = "my-rule"`'
        raise PluginError(cls.__name__, None, problem)
    if not _NAME.fullmatch(name):
        problem = f"its name must be letters, digits, '-', '_' and '.', not {quote(name)}"
        raise PluginError(cls.__name__, None, problem)
    if not is_frozen(cls):
        raise PluginError(name, None, "it must be immutable: decorate it with @attrs.frozen")
    _check_fields(cls, name)
    _check_types(cls, name)
    _check_conflicts(cls, name)
    return name


def _check_fields(cls: type, name: str) -> None:
    """Refuse a field that has taken the place of a hook.

    attrs turns a method into the default of a field of the same name. And in a rule without any
    hook, such a field was meant as one. Any other option may be named like a hook, because saved
    games hold the names of options, and a later release may add a hook of any name.
    """
    for field in attrs.fields(cls):
        if field.name not in specs_of(RuleHooks):
            continue
        has_hooks = any(map(mark_of, members_of(cls).values()))
        if mark_of(field.default) or not has_hooks:
            raise PluginError(name, field.name, "a field is named like this hook; rename the field")


def _check_types(cls: type, name: str) -> None:
    for listing in ("types", "reveals"):
        listed = getattr(cls, listing, ())
        if not isinstance(listed, tuple | list) or not all(isinstance(t, type) for t in listed):
            raise PluginError(name, None, f"`{listing}` must be a ClassVar with a tuple of classes")
    for own in types_of(cls):
        if not is_frozen(own):
            raise PluginError(name, None, f"{own.__name__} must be decorated with @attrs.frozen")
        if any(field.name == "lasting" and field.default is True for field in attrs.fields(own)):
            advice = "write `lasting: ClassVar[bool] = True`"
            raise PluginError(name, None, f"`lasting` is a field of {own.__name__}: {advice}")
        if issubclass(own, Event) and inspect.isabstract(own):
            advice = "define seen_by, or subclass PublicEvent"
            raise PluginError(name, None, f"{own.__name__} must say who sees it: {advice}")


def _check_conflicts(cls: type, name: str) -> None:
    listed = getattr(cls, "conflicts", ())
    if not isinstance(listed, tuple | list) or not all(isinstance(each, str) for each in listed):
        problem = '`conflicts` must be a ClassVar with a tuple of rule names, such as ("my-rule",)'
        raise PluginError(name, None, problem)


def check_plugin_instance(plugin: object) -> str:
    """Return the plugin's name, or raise `PluginError`."""
    if isinstance(plugin, type):
        raise PluginError(plugin.__name__, None, f"pass an instance: {plugin.__name__}()")
    if isinstance(plugin, str):
        raise PluginError(plugin, None, "Rules takes plugins; load_rules takes their names")
    if isinstance(plugin, list | tuple):
        raise PluginError(type(plugin).__name__, None, "pass the plugins one by one: Rules(*these)")
    name = check_plugin_class(type(plugin))
    try:
        hash(plugin)
    except TypeError as error:
        problem = "its options must be immutable: use a tuple or a frozenset"
        raise PluginError(name, None, problem) from error
    _USED.add(type(plugin))
    return name


def used_plugin_classes() -> list[type]:
    """Return the class of every plugin that has been in a `Rules`. No game depends on this."""
    return list(_USED)
