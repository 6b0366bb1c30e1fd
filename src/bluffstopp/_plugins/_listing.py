"""Lists the available plugins, each with its summary and options, or with why it is broken."""

import inspect
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar, final

import attrs

from bluffstopp._core import PluginError, RuleHooks, Rules, check_lang, conflicts_of, impls_of

from ._entry_points import RULES, find, installed, name_of, supplied
from ._options import default_of, is_readable, options_of

T = TypeVar("T")


@final
@attrs.frozen
class OptionInfo:
    """The description of one option of a rule, with what a settings form needs to show it.

    Attributes:
        name: The name that [`load_rules`][bluffstopp.load_rules] knows the option by.
        type: Its declared type, such as `int` or `int | None`.
        default: The value that it has if it is not given, or `None` if it is `required`.
        low: The least allowed value, if the option uses [`between`][bluffstopp.between].
        high: The greatest allowed value, if there is one.
        help: What it means, from the `Attributes` of the rule's docstring. It may be empty.
        required: Whether it must be given.
    """

    name: str
    type: object
    default: object
    low: float | None
    high: float | None
    help: str
    required: bool = False


@final
@attrs.frozen
class RuleInfo:
    """The description of one rule, as [`installed_rules`][bluffstopp.installed_rules] returns it.

    Attributes:
        name: The name that [`load_rules`][bluffstopp.load_rules] knows the rule by.
        summary: The first paragraph of the rule's docstring.
        options: The options that can be set from text, in the order of the rule's fields.
        conflicts: The names of the available rules that cannot be combined with this one, sorted.
            It does not matter which of the two declares it, or whether a part of either does.
    """

    name: str
    summary: str
    options: tuple[OptionInfo, ...]
    conflicts: tuple[str, ...] = ()


def installed_rules(*, plugins: Iterable[type] = (), lang: str = "en") -> tuple[RuleInfo, ...]:
    """Return a description of each available rule, sorted by name.

    Use it to build a form on which players choose rules. It imports every installed rule. A broken
    one is left out, and the command `bluffstopp plugins` says why.

    Args:
        plugins: Further plugin classes, which need not be installed. Each replaces any installed
            rule of the same name.
        lang: `"en"` or `"sv"`. Swedish texts come from a rule's class-level `swedish`, if it has
            one: a dict with the key `"summary"` and a key for each option.

    Raises:
        InvalidInput: The language is unknown, or `plugins` holds something that is not a class.
        PluginError: Two classes in `plugins` have the same name.

    Examples:
        >>> from bluffstopp import installed_rules
        >>> rules = {rule.name: rule for rule in installed_rules()}
        >>> [(o.name, o.default, o.low, o.high) for o in rules["jokers"].options]
        [('count', 2, 1, 8)]
    """
    lang = check_lang(lang)
    by_name: dict[str, Listed] = {}
    for entry in listing(RULES, list(supplied(plugins).values()), lang):
        by_name.setdefault(entry.info.name, entry)
    return tuple(entry.info for entry in by_name.values() if entry.fault is None)


@attrs.frozen
class Listed:
    """One plugin. `origin` is its package or file. If it does not load, `fault` says why."""

    info: RuleInfo
    origin: str
    fault: str | None = None


def _check_rule(cls: type) -> None:
    """Raise if the rule is malformed.

    Hooks are checked on an instance. If the rule has required options, one is made without calling
    `__init__`.
    """
    try:
        plugin = cls()
    except (TypeError, ValueError):
        list(impls_of(object.__new__(cls), name_of(cls), RuleHooks))
    else:
        Rules(plugin)


def listing(
    group: str, own: Sequence[type], lang: str = "en", check: Callable[[type], None] = _check_rule
) -> list[Listed]:
    """Return the `own` classes and the installed plugins, sorted by name.

    `check` is called with each class, and must raise if the class is broken.
    """
    sources = [(name_of(cls), _file_of(cls), own) for cls in own]
    sources += [(plugin.name, plugin.package, ()) for plugin in installed(group)]
    listed = []
    working: dict[str, type] = {}
    for name, origin, classes in sorted(sources, key=lambda source: source[0]):
        try:
            cls = find(group, name, classes)  # By name, to notice two packages that claim it.
            check(cls)
            listed.append(Listed(info_of(cls, name, lang), origin))
            working.setdefault(name, cls)
        except PluginError as error:
            hook = f"hook {error.hook!r}: " if error.hook else ""
            listed.append(Listed(RuleInfo(name, "", ()), origin, hook + error.problem))
        except Exception as error:
            listed.append(Listed(RuleInfo(name, "", ()), origin, repr(error)))
    return _with_conflicts(listed, working) if group == RULES else listed


def _with_conflicts(listed: list[Listed], rules: dict[str, type]) -> list[Listed]:
    in_force = {name: _with_parts(cls) for name, cls in rules.items()}
    names = {name: set(map(name_of, classes)) for name, classes in in_force.items()}
    refused = {
        name: {other for cls in classes for other in conflicts_of(cls)}
        for name, classes in in_force.items()
    }

    def conflict(one: str, other: str) -> bool:
        return one != other and bool(refused[one] & names[other] or refused[other] & names[one])

    entries = []
    for entry in listed:
        if entry.fault is None:
            conflicts = tuple(other for other in rules if conflict(entry.info.name, other))
            entry = attrs.evolve(entry, info=attrs.evolve(entry.info, conflicts=conflicts))
        entries.append(entry)
    return entries


def _with_parts(cls: type) -> list[type]:
    """Return the rule's class and those of its parts, which no option can change."""
    try:
        plugin = cls()
    except (TypeError, ValueError):  # It has a required option, so its parts cannot be asked for.
        return [cls]
    return [type(rule) for rule in Rules(plugin).all_plugins]


def finite(value: T) -> T | None:
    """Return `value`, or `None` if it is a number that JSON cannot hold, such as infinity."""
    return None if isinstance(value, float) and not math.isfinite(value) else value


def info_of(cls: type, name: str, lang: str) -> RuleInfo:
    texts = texts_of(cls, lang)
    options = []
    for option in filter(is_readable, options_of(cls).values()):
        default = default_of(option)
        if default is attrs.NOTHING:
            default = None
        low = finite(option.bounds.low) if option.bounds else None
        high = option.bounds.high if option.bounds else None
        options.append(
            OptionInfo(
                name=option.name,
                type=option.type,
                default=default,
                low=low,
                high=high,
                help=texts.get(option.name, ""),
                required=option.default is attrs.NOTHING,
            )
        )
    return RuleInfo(name, texts["summary"], tuple(options))


def texts_of(cls: type, lang: str = "en") -> dict[str, str]:
    """Return the docstring's summary and the entries of its `Attributes` and `Args`, by name."""
    texts: dict[str, str] = {}
    for base in reversed(cls.__mro__):  # A subclass inherits its options' texts, but no summary.
        text = inspect.cleandoc(vars(base).get("__doc__") or "").replace("`", "")
        sections = "".join(re.findall(r"^(?:Attributes|Args):\n((?: +.*\n?)*)", text, re.MULTILINE))
        texts |= re.findall(r"^    (\w+): (.*(?:\n {5,}.*)*)", sections, re.MULTILINE)
        texts["summary"] = text.split("\n\n")[0]
        if lang == "sv" and isinstance(swedish := vars(base).get("swedish"), Mapping):
            texts |= swedish
    return {name: " ".join(str(each).split()) for name, each in texts.items()}


def _file_of(cls: type) -> str:
    return Path(getattr(inspect.getmodule(cls), "__file__", None) or cls.__module__).name
