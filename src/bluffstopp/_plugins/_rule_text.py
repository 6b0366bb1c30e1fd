"""Reads rules from text such as `"drop:penalty=4,notice=0"`, and writes them as text."""

from collections.abc import Iterable

import attrs

from bluffstopp._core import InvalidInput, PluginError, RulePlugin, Rules, quote

from . import _entry_points
from ._options import default_of, options_of, pair_text, read_options, split_at_commas, values_of

MAX_LENGTH = 1000


def load_rules(*specs: str, plugins: Iterable[type] = ()) -> Rules:
    """Return the rules that are named in text, such as `"drop:penalty=4,notice=0"`.

    An option is read according to the type of its field. It can be a number, `true` or `false`,
    text, a path, a card, a member of an enum, a literal or `none`. For a tuple or a frozenset, join
    several of these with `+`. Put double quotes around a text that has a comma: `title="a, b"`.

    Args:
        *specs: Each is a rule's name, followed by a colon and `option=value` pairs if it sets
            options. Case and hyphens in names do not matter, and a rule's only option needs no
            name. One text may list several rules, separated by commas.
        plugins: Further plugin classes, which need not be installed. Each replaces any installed
            rule of the same name.

    Raises:
        InvalidInput: A name, an option or its value is wrong.
        PluginError: A plugin is broken or listed twice, or two packages claim its name.

    Examples:
        >>> from bluffstopp import load_rules
        >>> load_rules("jokers", "drop:penalty=4,notice=0")
        Rules(Jokers(count=2), DropRule(penalty=4, notice=0.0))
        >>> load_rules("hand-size:5, jokers:1")
        Rules(HandSize(cards=5), Jokers(count=1))
    """
    own = _entry_points.supplied(plugins)
    return Rules(*(_load(*each, own) for spec in specs for each in _split(spec, own)))


def _split(spec: str, own: dict[str, type]) -> list[tuple[str, str]]:
    """Return the name and the option text of each rule in `spec`, which may list several."""
    if not isinstance(spec, str):
        raise InvalidInput(f"a rule is named by text such as 'drop:penalty=4', not {quote(spec)}")
    if len(spec) > MAX_LENGTH:
        raise InvalidInput(f"the rule {quote(spec)} is over {MAX_LENGTH} characters long")
    rules: list[tuple[str, str]] = []
    for part in split_at_commas(spec) or [spec]:
        name, _, text = (each.strip() for each in part.partition(":"))
        # A comma can also come before another option, or inside a number such as 0,5.
        if rules and ("=" in name or not name[:1].isalpha()):
            rules[-1] = rules[-1][0], f"{rules[-1][1]},{part}"
        else:
            rules.append((_entry_points.resolve_name(_entry_points.RULES, name, own), text))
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
        message = error.args[0] if error.args else repr(error)  # attrs' validators add args.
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
    return _entry_points.installed_named(_entry_points.RULES, name).broken(problem, hook)


def rule_texts(rules: Rules) -> list[str]:
    """Return each plugin as text for `load_rules`, leaving out options that have their default."""
    texts = []
    for plugin in rules.plugins:
        defaults = {option.name: default_of(option) for option in options_of(type(plugin)).values()}
        options = [
            pair_text(name, value)
            for name, value in values_of(plugin).items()
            if value != defaults[name]
        ]
        texts.append(f"{plugin.name}:{','.join(options)}" if options else plugin.name)
    return texts
