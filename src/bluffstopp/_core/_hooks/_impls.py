"""Finds the `@hookimpl` methods of a plugin, rule or frontend, and checks them against specs."""

import functools
import inspect
import operator
from collections.abc import Callable, Iterator

import attrs
import pluggy

from .._errors import PluginError, choices
from ._specs import PROJECT

_MARKS = pluggy.PluginManager(PROJECT)  # Only reads markers: nothing is ever registered here.


@attrs.frozen
class Spec:
    name: str
    function: Callable[..., object]
    arguments: tuple[str, ...]
    is_question: bool
    is_reserved: bool  # Whether a plugin may use the name for nothing else.


@attrs.frozen
class Impl:
    """One hook of one plugin. `call` takes all the arguments of the spec, by position."""

    plugin: str
    method: str
    spec: Spec
    takes: tuple[str, ...]
    call: Callable[..., object]
    options: pluggy.HookimplOpts


@functools.cache
def specs_of(hooks: type) -> dict[str, Spec]:
    return {
        name: Spec(
            name,
            spec,
            arguments=tuple(inspect.signature(spec).parameters)[1:],
            is_question=marks["firstresult"],
            is_reserved=not hasattr(spec, "is_added"),
        )
        for name, spec in vars(hooks).items()
        if (marks := _MARKS.parse_hookspec_opts(hooks, name))
    }


@functools.cache
def reserved_names(hooks: type) -> frozenset[str]:
    return frozenset(name for name, spec in specs_of(hooks).items() if spec.is_reserved)


def impls_of(plugin: object, name: str, hooks: type) -> Iterator[Impl]:
    specs, reserved = specs_of(hooks), reserved_names(hooks)
    for attribute in dir(plugin):
        if attribute.startswith("__"):
            continue
        options = _MARKS.parse_hookimpl_opts(plugin, attribute)
        if options is None:
            method = inspect.getattr_static(plugin, attribute) if attribute in reserved else None
            if inspect.isfunction(method) and method is not specs[attribute].function:
                raise PluginError(name, attribute, "the method is not marked with @hookimpl")
            continue
        hook = options["specname"] or attribute
        if hook not in specs and not hasattr(type(plugin), attribute):
            continue  # Another plugin's hook, kept in an attribute.
        if hook not in specs:
            raise PluginError(name, hook, f"there is no such hook.{choices(hook, specs, 'hooks')}")
        method = getattr(plugin, attribute)
        if problem := _wrong_kind(method, options, specs[hook]):
            raise PluginError(name, hook, problem)
        takes = _arguments(method, name, specs[hook])
        call = _taking_all(method, takes, specs[hook])
        yield Impl(name, attribute, specs[hook], takes, call, options)


def _wrong_kind(method: object, options: pluggy.HookimplOpts, spec: Spec) -> str | None:
    if inspect.iscoroutinefunction(method) or inspect.isasyncgenfunction(method):
        return "a hook cannot be async"
    if options["hookwrapper"]:
        return "use wrapper=True, not pluggy's old hookwrapper=True"
    if options["wrapper"] and not spec.is_question:
        return "only a question of the rules can have a wrapper"
    if options["wrapper"] and not inspect.isgeneratorfunction(method):
        return "a wrapper must yield, to get the answer of the other rules"
    return None


def _arguments(method: Callable[..., object], plugin: str, spec: Spec) -> tuple[str, ...]:
    parameters = inspect.signature(method).parameters
    for name, parameter in parameters.items():
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
            raise PluginError(plugin, spec.name, f"{name!r} must be a plain argument, without *")
        if name not in spec.arguments:
            known = choices(name, spec.arguments, "arguments")
            raise PluginError(plugin, spec.name, f"there is no argument {name!r}.{known}")
    return tuple(parameters)


def _taking_all(
    method: Callable[..., object], takes: tuple[str, ...], spec: Spec
) -> Callable[..., object]:
    if takes == spec.arguments:
        return method
    places = [spec.arguments.index(name) for name in takes]
    if len(places) < 2:
        return lambda *arguments: method(*[arguments[place] for place in places])
    wanted = operator.itemgetter(*places)
    return lambda *arguments: method(*wanted(arguments))
