"""`bluffstopp plugins`."""

import argparse
import json

import attrs

from bluffstopp import BluffstoppError, PluginFiles, Rules, _plugins, load_plugin_files, load_rules
from bluffstopp._core import impls_of
from bluffstopp._plugins import FRONTENDS, RULES, Listed, OptionInfo, finite, listing, option_text
from bluffstopp.frontends import Terminal
from bluffstopp.frontends._screen import BOLD, NOTICE, Screen
from bluffstopp.table import FrontendHooks

from ._plugin_output import output_to_stderr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON in place of the list")


def run(args: argparse.Namespace) -> int:
    with output_to_stderr():  # Listing the plugins imports them.
        files, failures = _load_files(args.plugin)
        rules = listing(RULES, files.rules)
        parts = {entry.info.name: _parts(entry.info.name, files) for entry in rules}
        frontends = list(map(_as_bot, listing(FRONTENDS, files.frontends, check=_check_frontend)))
    if args.json:
        described = [_data(entry, parts[entry.info.name]) for entry in rules]
        data = {"rules": described, "frontends": [_data(entry, []) for entry in frontends]}
        print(json.dumps({**data, "broken_files": list(map(str, failures))}, indent=2))
        return 0
    screen = Screen()
    for title, entries in (
        ("Rules, for --rule NAME:OPTION=VALUE,...", rules),
        ("Frontends, for --bot NAME:OPTION=VALUE,... or play --frontend NAME", frontends),
    ):
        width = min(max((len(entry.info.name) for entry in entries), default=0), 24)
        screen.gap()
        screen.say(title, BOLD)
        for entry in entries:
            label = f"  {entry.info.name:{width}}  "
            for text, style in _lines(entry, parts[entry.info.name] if entries is rules else []):
                screen.say(text, style, label=label)
                label = " " * len(label)
    for failure in failures:
        screen.gap()
        screen.say(f"BROKEN: {failure}", NOTICE)
    return 0


def _load_files(paths: list[str]) -> tuple[PluginFiles, list[BluffstoppError]]:
    """Return the files that load, and the others' errors. A file may import earlier ones."""
    files = PluginFiles()
    sound: list[str] = []
    failures = []
    for path in paths:
        try:
            files = load_plugin_files(*sound, path)
            sound.append(path)
        except BluffstoppError as error:
            failures.append(error)
    return files, failures


def _parts(name: str, files: PluginFiles) -> list[str]:
    try:
        return _plugins.rule_texts(Rules(*load_rules(name, plugins=files.rules).all_plugins[:-1]))
    except BluffstoppError:
        return []  # The rule is broken, or cannot be made without options.


def _lines(entry: Listed, parts: list[str]) -> list[tuple[str, str]]:
    if entry.fault:
        return [(f"BROKEN: {entry.fault} [{entry.origin}]", NOTICE)]
    lines = [f"{entry.info.summary} [{entry.origin}]".lstrip()]
    if entry.info.options:
        lines.append(f"options: {', '.join(map(_option, entry.info.options))}")
    if parts:
        lines.append(f"parts: {', '.join(parts)}")
    if entry.info.conflicts:
        lines.append(f"not with: {', '.join(entry.info.conflicts)}")
    return [(line, "") for line in lines]


def _option(option: OptionInfo) -> str:
    remarks = ["required"] if option.required else []
    if option.low is not None and option.high is not None:
        remarks.append(f"{option.low:g} to {option.high:g}")
    elif option.low is not None:
        remarks.append(f"from {option.low:g}")
    text = option.name if option.required else f"{option.name}={option_text(option.default)}"
    return f"{text} ({', '.join(remarks)})" if remarks else text


def _data(entry: Listed, parts: list[str]) -> dict[str, object]:
    return {
        "name": entry.info.name,
        "summary": entry.info.summary,
        "options": [_option_data(option) for option in entry.info.options],
        "parts": parts,
        "conflicts": entry.info.conflicts,
        "origin": entry.origin,
        "broken": entry.fault,
    }


def _option_data(option: OptionInfo) -> dict[str, object]:
    hint, default = option.type, option.default
    if default is not None and type(default) not in (bool, int, float, str):
        default = option_text(default)
    name = hint.__name__ if isinstance(hint, type) else str(hint).replace("typing.", "")
    return attrs.asdict(option, recurse=False) | {"type": name, "default": finite(default)}


def _as_bot(entry: Listed) -> Listed:
    """Hide the terminal's options: it is not a bot, so `--bot` takes none of them."""
    is_terminal = (entry.info.name, entry.origin) == (Terminal.name, "bluffstopp")
    return attrs.evolve(entry, info=attrs.evolve(entry.info, options=())) if is_terminal else entry


def _check_frontend(cls: type) -> None:
    """Check the hooks on an instance made without `__init__`, which may be slow."""
    list(impls_of(object.__new__(cls), _plugins.name_of(cls), FrontendHooks))
