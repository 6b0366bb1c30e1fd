"""Finds the `@hookimpl` methods of a rule or a frontend, and checks them against the specs."""

import functools
import inspect
import operator
import types
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import attrs
import pluggy

from .._errors import PluginError, choices
from ._specs import PROJECT

T = TypeVar("T")

_UNMARKED = (
    "the method is named like this hook, but is not marked with @hookimpl; "
    "add the marker, or rename the method"
)
_MOST_DECORATORS = 20
# For decorators that do not set `__wrapped__`: the attribute that holds the wrapped function.
_INNER: dict[type, str] = {
    **dict.fromkeys((staticmethod, classmethod, types.MethodType), "__func__"),
    **dict.fromkeys((functools.singledispatchmethod, functools.cached_property), "func"),
    **dict.fromkeys((functools.partial, functools.partialmethod), "func"),
    property: "fget",
}
# From Python 3.14, `inspect.signature` evaluates annotations unless it is told not to.
_FORMAT = getattr(inspect, "Format", None)
_LEAVE_ANNOTATIONS: dict[str, Any] = {"annotation_format": _FORMAT.FORWARDREF} if _FORMAT else {}


@attrs.frozen
class Spec:
    name: str
    function: Callable[..., object]
    arguments: tuple[str, ...]
    is_question: bool


@attrs.frozen
class Mark:
    """The options of one `@hookimpl`, under pluggy's names."""

    specname: str | None
    wrapper: bool
    hookwrapper: bool
    optionalhook: bool
    tryfirst: bool
    trylast: bool


@attrs.frozen
class Impl:
    """One hook of one plugin. `call` takes all the arguments of the spec, by position."""

    plugin: str
    method: str
    spec: Spec
    takes: tuple[str, ...]
    call: Callable[..., object]
    options: Mark


@functools.cache
def specs_of(hooks: type) -> dict[str, Spec]:
    return {
        name: Spec(
            name,
            spec,
            arguments=tuple(inspect.signature(spec).parameters)[1:],
            is_question=hasattr(spec, "is_question"),
        )
        for name, spec in vars(hooks).items()
        if not name.startswith("_")
    }


def impls_of(plugin: object, name: str, hooks: type) -> Iterator[Impl]:
    """Yield the plugin's hooks, sorted by method name. Raise `PluginError` for a malformed one."""
    specs = specs_of(hooks)
    for attribute, member in sorted(members_of(plugin).items()):
        options = mark_of(member)
        if options is None:
            if attribute in specs and _is_own_method(member, specs[attribute]):
                raise PluginError(name, attribute, _UNMARKED)
            continue
        hook = options.specname or attribute
        if hook not in specs and (options.optionalhook or not hasattr(type(plugin), attribute)):
            continue  # A later release's hook, or another plugin's that is kept in an attribute.
        if hook not in specs:
            raise PluginError(name, hook, f"there is no such hook.{choices(hook, specs, 'hooks')}")
        if isinstance(member, property | functools.cached_property):
            raise PluginError(name, hook, "a hook must be a method, not a property")
        method = getattr(plugin, attribute)
        if problem := _wrong_kind(member, method, options, specs[hook]):
            raise PluginError(name, hook, problem)
        takes = _arguments(member, method, name, specs[hook])
        call = _taking_all(method, takes, specs[hook])
        yield Impl(name, attribute, specs[hook], takes, call, options)


def _is_own_method(member: object, spec: Spec) -> bool:
    """Return whether `member` is a method, under any decorators, that replaces the spec's stub."""
    if isinstance(member, property | functools.cached_property):
        return False
    function = _layers(member)[-1]
    return inspect.isfunction(function) and function is not spec.function


def members_of(plugin: object) -> dict[str, object]:
    """Return what a plugin or its class defines or inherits, without running any property."""
    members: dict[str, object] = {}
    cls = plugin if isinstance(plugin, type) else type(plugin)
    for owner in cls.__mro__[-2::-1]:
        members |= vars(owner)
    if plugin is not cls:
        members |= getattr(plugin, "__dict__", {})
    return {name: member for name, member in members.items() if not name.startswith("__")}


def mark_of(member: object) -> Mark | None:
    """Return the options of the member's `@hookimpl`, even under other decorators, or `None`."""
    for layer in _layers(member):
        is_method = callable(layer) or hasattr(type(layer), "__get__")
        if is_method and getattr(layer, "__dict__", None) and (mark := _own_mark(layer)):
            return mark
    return None


def _cached_for_functions(read: Callable[[Any], T]) -> Callable[[Any], T]:
    """Cache what `read` learns of a function, since every new table inspects the same bots."""
    cached = functools.lru_cache(maxsize=512)(lambda function, *_version: read(function))

    def read_once(value: object) -> T:
        if not inspect.isfunction(value):
            return read(value)
        # A notebook's autoreload keeps the function, and gives it new code that may compare equal.
        code = getattr(_layers(value)[-1], "__code__", None)
        return cached(value, code, id(code))

    return read_once


@_cached_for_functions
def _own_mark(layer: object) -> Mark | None:
    # How pluggy stores a mark is private, so let it register a plain function that carries ours.
    def unnamed() -> None: ...

    vars(unnamed).update({k: v for k, v in vars(layer).items() if not str(k).startswith("__")})
    manager, plugin = pluggy.PluginManager(PROJECT), types.SimpleNamespace(unnamed=unnamed)
    manager.register(plugin)
    for caller in manager.get_hookcallers(plugin) or ():
        [it] = caller.get_hookimpls()
        specname = None if caller.name == "unnamed" else caller.name
        return Mark(specname, it.wrapper, it.hookwrapper, it.optionalhook, it.tryfirst, it.trylast)
    return None


def _layers(member: object) -> list[object]:
    """Return the member and then what each of its decorators wraps, from the outside in."""
    layers = [member]
    while len(layers) < _MOST_DECORATORS:
        layer = layers[-1]
        inner, own = _INNER.get(type(layer)), getattr(layer, "__dict__", {})
        wrapped = getattr(layer, inner) if inner else own.get("__wrapped__")
        if wrapped is None:
            break
        layers.append(wrapped)
    return layers


def _wrong_kind(member: object, method: object, options: Mark, spec: Spec) -> str | None:
    layers = _layers(member)
    if not callable(method):
        return "a hook must be a method"
    if inspect.iscoroutinefunction(layers[-1]) or inspect.isasyncgenfunction(layers[-1]):
        return "a hook cannot be async"
    if options.hookwrapper:
        return "use wrapper=True, not pluggy's old hookwrapper=True"
    if options.wrapper and not spec.is_question:
        return "only a question of the rules can have a wrapper"
    yields = any(map(inspect.isgeneratorfunction, layers))
    if options.wrapper and not yields:
        return "a wrapper must yield, to get the answer of the other rules"
    if yields and any(hasattr(layer, "cache_info") for layer in layers):
        return "a hook that yields cannot be cached: its second answer would be empty"
    return None


def _arguments(
    member: object, method: Callable[..., object], plugin: str, spec: Spec
) -> tuple[str, ...]:
    if isinstance(member, functools.singledispatchmethod):  # Its signature may still list `self`.
        method = member.func.__get__(method, type)
    parameters = _parameters(method)
    for name, parameter in parameters.items():
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
            raise PluginError(plugin, spec.name, f"{name!r} must be a plain argument, without *")
        if name not in spec.arguments:
            known = choices(name, spec.arguments, "arguments")
            raise PluginError(plugin, spec.name, f"there is no argument {name!r}.{known}")
    return tuple(parameters)


def _parameters(method: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    if inspect.ismethod(method) and inspect.isfunction(method.__func__):
        return _parameters_after_self(method.__func__)
    return signature_of(method).parameters


@_cached_for_functions
def _parameters_after_self(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    return signature_of(types.MethodType(function, function)).parameters


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """Return `inspect.signature`, even if an annotation names what only a type checker imports."""
    return inspect.signature(function, **_LEAVE_ANNOTATIONS)


def _taking_all(
    method: Callable[..., object], takes: tuple[str, ...], spec: Spec
) -> Callable[..., object]:
    """Return a function that takes all the spec's arguments and passes on those in `takes`."""
    if takes == spec.arguments:
        return method
    places = [spec.arguments.index(name) for name in takes]
    if not places:
        return lambda *arguments: method()
    if len(places) == 1:
        [place] = places
        return lambda *arguments: method(arguments[place])
    wanted = operator.itemgetter(*places)
    return lambda *arguments: method(*wanted(arguments))
