"""The plugins that are at hand, each with its summary and options, or with why it is broken."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from bluffstopp._core import PluginError

from ._entry_points import find, installed, name_of
from ._rule_text import option_text


@attrs.frozen
class Listed:
    """One plugin. `origin` is its package or file. If it does not load, `fault` says why."""

    name: str
    origin: str
    summary: str = ""
    options: tuple[str, ...] = ()
    fault: str | None = None


def listing(group: str, own: Sequence[type], check: Callable[[type], object]) -> list[Listed]:
    """The `own` classes and the installed plugins, by name. `check` raises if one is broken."""
    sources = [(name_of(cls), Path(inspect.getfile(cls)).name, own) for cls in own]
    sources += [(plugin.name, plugin.package, ()) for plugin in installed(group)]
    listed = []
    for name, origin, supplied in sorted(sources, key=lambda source: source[0]):
        try:
            cls = find(group, name, supplied)  # By name, to notice two packages that claim it.
            check(cls)
            listed.append(Listed(name, origin, _summary(cls), _options(cls)))
        except PluginError as error:
            hook = f"hook {error.hook!r}: " if error.hook else ""
            listed.append(Listed(name, origin, fault=hook + error.problem))
        except Exception as error:
            listed.append(Listed(name, origin, fault=repr(error)))
    return listed


def _summary(cls: type) -> str:
    paragraph = inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0]
    return " ".join(paragraph.split()).replace("`", "")


def _options(cls: type) -> tuple[str, ...]:
    return tuple(
        f"{name} (required)" if option.default is option.empty else _with_default(name, option)
        for name, option in inspect.signature(cls).parameters.items()
        if option.kind not in (option.VAR_POSITIONAL, option.VAR_KEYWORD)
    )


def _with_default(name: str, option: inspect.Parameter) -> str:
    is_computed = option.default is attrs.NOTHING
    return name if is_computed else f"{name}={option_text(option.default)}"
