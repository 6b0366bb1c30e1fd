"""Maps classes to their JSON `type` tags, and back. A tag never holds an import path."""

import contextlib
import functools
import re
import sys
from collections.abc import Iterable, Iterator

import attrs

from bluffstopp import InvalidInput, RulePlugin, _core, _plugins
from bluffstopp._core import CORE_TYPES, choices, definer, quote, types_of

from ._errors import DataError


def kebab(cls: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__).lower()


_CORE = {kebab(cls): cls for cls in CORE_TYPES}
_CORE_TAGS = {cls: tag for tag, cls in _CORE.items()}


@attrs.frozen
class Tags:
    """The tags of the core and of `plugins`. Unless `closed`, other plugins are searched too.

    `parts` are rules that `plugins` include. A supplied or installed rule may have the same name.
    """

    plugins: tuple[type, ...] = ()
    closed: bool = False
    parts: tuple[type, ...] = ()

    def tag_of(self, cls: type) -> str:
        if cls in _CORE_TAGS:
            return _CORE_TAGS[cls]
        owners = _without_heirs([plugin for plugin in self.plugins if cls in types_of(plugin)])
        if not owners and not self.closed:
            owners = [_defined_owner(cls)]
        if not owners:
            raise _unlisted(cls, self.neighbours(cls))
        return min(_own_tag(owner, cls) for owner in owners)

    def class_of(self, tag: str, wanted: tuple[type, ...]) -> type:
        """Return the class of `tag`. If it is unknown, the error suggests tags of `wanted` ones."""
        if tag in _CORE:
            return _CORE[tag]
        name, colon, _ = tag.partition(":")
        if colon and not self.closed and (given := self._given(tag)):
            return given
        known = _tags_of(self.plugin(name)) if colon else _CORE
        if tag not in known:
            fit = [other for other, cls in known.items() if issubclass(cls, wanted)]
            raise DataError(f"there is no type {quote(tag)}.{choices(tag, fit, 'types')}")
        return known[tag]

    def _given(self, tag: str) -> type | None:
        """Return the type of a supplied plugin or its parts, if `tag` names one."""
        plugin_name, _, type_name = tag.partition(":")
        given = (*self.plugins, *self.parts)
        for plugin in given:
            if _plugins.name_of(plugin) == plugin_name:
                _core.check_plugin_class(plugin)
                if tag in _tags_of(plugin):
                    return _tags_of(plugin)[tag]
        if plugin_name in _plugins.supplied(self.plugins):
            return None
        # The tag may name the type by another plugin that lists it.
        for plugin in given:
            for cls in types_of(plugin):
                if kebab(cls) == type_name and plugin_name in map(_plugins.name_of, _owners(cls)):
                    return cls
        return None

    def names(self) -> set[str]:
        """Return the names of the supplied and the installed rules."""
        installed = _plugins.installed(_plugins.RULES)
        return {*_plugins.supplied(self.plugins), *(rule.name for rule in installed)}

    def plugin(self, name: str) -> type:
        if self.closed and name not in _plugins.supplied(self.plugins):
            raise DataError(f"the rules of this game have no plugin {quote(name)}")
        try:
            return _plugins.find(_plugins.RULES, name, self.plugins)
        except InvalidInput as error:
            for part in self.parts:
                if _plugins.name_of(part) == name:
                    return part
            raise DataError(f"{error} Install its package, or supply its class.") from error

    def neighbours(self, cls: type) -> list[type]:
        """Return the classes that the annotations of `cls` may name without importing them."""
        plugins = (*self.plugins, *self.parts) or ([] if cls in _CORE_TAGS else _owners(cls))
        return [own for plugin in plugins for own in types_of(plugin)]


def _without_heirs(plugins: list[type]) -> list[type]:
    """Leave out each plugin that inherits its `types` from another of them."""

    def is_heir(plugin: type) -> bool:
        return any(base is not plugin and _inherits(plugin, base) for base in plugins)

    return [plugin for plugin in plugins if not is_heir(plugin)]


def _own_tag(plugin: type, cls: type) -> str:
    return next(tag for tag, own in _tags_of(plugin).items() if own is cls)


@functools.lru_cache(maxsize=256)
def _tags_of(plugin: type) -> dict[str, type]:
    name = _plugins.name_of(plugin)
    tags = {f"{name}:{kebab(cls)}": cls for cls in types_of(plugin)}
    if len(tags) < len(set(types_of(plugin))):
        raise DataError(f"two of the types of the plugin {name!r} have the same name")
    return tags


@functools.lru_cache(maxsize=256)
def _defined_owner(cls: type) -> type:
    """Return the plugin that lists `cls` in its `types`, for a value that comes without rules.

    Plugins are not registered, so every class is searched. Of several, prefer one that declares
    `types` itself; then one in the module of `cls`; then one that has been in a rule set; then the
    one that was defined first.
    """
    owners = _owners(cls)
    if not owners:
        listed = (own for used in _core.used_plugin_classes() for own in types_of(used))
        raise _unlisted(cls, listed)

    def is_used(plugin: type) -> bool:
        return any(_inherits(used, plugin) for used in _core.used_plugin_classes())

    def remoteness(plugin: type) -> tuple[object, ...]:
        defined = list(getattr(sys.modules.get(plugin.__module__), "__dict__", ()))
        place = defined.index(plugin.__name__) if plugin.__name__ in defined else len(defined)
        is_elsewhere = plugin.__module__ != cls.__module__
        return "types" not in vars(plugin), is_elsewhere, not is_used(plugin), place

    return min(owners, key=remoteness)


def _inherits(plugin: type, base: type) -> bool:
    """Return whether `plugin` is `base`, or inherits its `types` from it."""
    return issubclass(plugin, base) and definer(plugin, "types") is definer(base, "types")


def _owners(cls: type) -> list[type]:
    return [
        plugin
        for plugin in _all_classes()
        if "__attrs_attrs__" in vars(plugin)
        and isinstance(getattr(plugin, "name", None), str)
        and isinstance(listed := getattr(plugin, "types", None), tuple | list)
        and any(own is cls for own in listed)
    ]


def _all_classes() -> Iterator[type]:
    seen, waiting = {id(object)}, [object]
    for base in waiting:
        for cls in type.__subclasses__(base):
            if id(cls) not in seen:
                seen.add(id(cls))
                waiting.append(cls)
                yield cls


def _unlisted(cls: type, listed: Iterable[type]) -> DataError:
    cause = _core.defined_again(cls, listed) or "no plugin lists it in its `types`"
    return DataError(f"{cls.__name__} has no JSON form: {cause}")


def with_parts(plugins: Iterable[RulePlugin]) -> list[RulePlugin]:
    """Return `plugins` and one part of each class, also of those that a listed rule replaces."""
    found = list(plugins)
    for whole in found:
        found += [part for part in _core.own_parts_of(whole) if type(part) not in map(type, found)]
    return found


@functools.lru_cache(maxsize=256)
def _default_parts(plugin: type) -> tuple[type, ...]:
    # A rule may need options, or be broken. That matters only if the data names it.
    with contextlib.suppress(Exception):
        if _core.is_frozen(plugin):
            return tuple(map(type, with_parts([plugin()])[1:]))
    return ()


def tags_for(plugins: Iterable[type]) -> Tags:
    classes = tuple(_plugins.supplied(plugins).values())
    return Tags(classes, parts=tuple(part for cls in classes for part in _default_parts(cls)))
