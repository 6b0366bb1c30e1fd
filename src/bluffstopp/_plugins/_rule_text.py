"""Rules from text and back: `"drop:penalty=4,notice=0"`."""

from collections.abc import Iterable

import attrs

from bluffstopp._core import InvalidInput, PluginError, RulePlugin, Rules, quote

from . import _entry_points
from ._options import default_of, option_text, options_of, read_options, values_of

MAX_LENGTH = 1000


def load_rules(*specs: str, plugins: Iterable[type] = ()) -> Rules:
    """Rules from text, such as `load_rules("jokers", "drop:penalty=4,notice=0")`.

    Args:
        *specs: Each is a rule's name, and after a colon its options. An option is read by the
            type of its field: a number, `true` or `false`, text, a card, a member of an enum, a
            literal, `none`, or several of these joined by `+` for a tuple or a frozenset. Case
            and hyphens do not matter, a rule's only option needs no name, and one text may list
            several rules with commas.
        plugins: Plugin classes that are not installed. They go before installed ones.

    Raises:
        InvalidInput: A name, an option or its value is wrong.
        PluginError: The plugin is broken, or two packages claim its name.
    """
    own = _entry_points.supplied(plugins)
    return Rules(*(_load(*each, own) for spec in specs for each in _split(spec, own)))


def _split(spec: str, own: dict[str, type]) -> list[tuple[str, str]]:
    """The name and the options of each rule in `spec`, which may list several."""
    if not isinstance(spec, str):
        raise InvalidInput(f"a rule is named by text such as 'drop:penalty=4', not {quote(spec)}")
    if len(spec) > MAX_LENGTH:
        raise InvalidInput(f"the rule {quote(spec)} is over {MAX_LENGTH} characters long")
    rules: list[tuple[str, str]] = []
    for part in spec.split(","):
        name, _, text = (each.strip() for each in part.partition(":"))
        # After a rule's colon, a part is a new rule only if it is no option and no decimals.
        if rules and ("=" in name or not name[:1].isalpha()):
            rules[-1] = rules[-1][0], f"{rules[-1][1]},{part}"
        else:
            rules.append((_entry_points.meant(_entry_points.RULES, name, own), text))
    return rules


def _load(name: str, text: str, own: dict[str, type]) -> RulePlugin:
    cls = _entry_points.find(_entry_points.RULES, name, own.values())
    try:
        options = options_of(cls)
        values = read_options(options, text)
        for option in options.values():
            if option.default is attrs.NOTHING and option.name not in values:
                raise InvalidInput(f"the option {option.name} must be given")
        plugin: RulePlugin = cls(**values)
    except (ValueError, TypeError) as error:
        message = error.args[0] if error.args else repr(error)  # attrs' validators pass more.
        raise InvalidInput(f"rule {name!r}: {message}") from error
    except Exception as error:
        raise _broken(name, own, f"making it raised {type(error).__name__}: {error}") from error
    try:
        Rules(plugin)
    except PluginError as error:
        raise _broken(name, own, error.problem, error.hook) from error
    return plugin


def _broken(name: str, own: dict[str, type], problem: str, hook: str | None = None) -> PluginError:
    if name in own:
        return PluginError(name, hook, problem)
    return _entry_points.announced(_entry_points.RULES, name).broken(problem, hook)


def rule_texts(rules: Rules) -> list[str]:
    """Each plugin as `load_rules` reads it, with the options that differ from their defaults."""
    texts = []
    for plugin in rules.plugins:
        defaults = {option.name: default_of(option) for option in options_of(type(plugin)).values()}
        options = [
            f"{name}={option_text(value)}"
            for name, value in values_of(plugin).items()
            if value != defaults[name]
        ]
        texts.append(f"{plugin.name}:{','.join(options)}" if options else plugin.name)
    return texts
