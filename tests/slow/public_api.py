"""Lists the public API, one fact a line. Run it to see the lines for `public_api.txt`."""

import argparse
import enum
import importlib
import inspect
import runpy
from importlib.metadata import distribution
from pathlib import Path

import attrs

from bluffstopp import RuleHooks, Rules
from bluffstopp._cli._main import make_parser

# The API pages show no constructor for these either.
MADE_BY_US = runpy.run_path(str(Path(__file__).parents[2] / "docs/signatures.py"))["MADE_BY_US"]
PACKAGES = ["bluffstopp"] + [
    f"bluffstopp.{name}"
    for name in ("variants", "testing", "codec", "table", "frontends", "bots", "arena", "rl")
]


def public_names():
    for package in PACKAGES:
        module = importlib.import_module(package)
        yield from ((f"{package}.{name}", getattr(module, name)) for name in module.__all__)


def is_ours(value):
    return getattr(value, "__module__", "").startswith("bluffstopp")


def parameters(path, function):
    """A line for each, so that a new optional argument only adds a line."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(listed):
        kinds = {parameter.KEYWORD_ONLY: "keyword", parameter.VAR_POSITIONAL: "*"}
        default = parameter.default
        if default is parameter.empty:
            default = ""
        elif isinstance(default, int | float | str | tuple | Rules | None):
            default = f"={default!r}"
        else:
            default = "=..."
        yield f"{path}({kinds.get(parameter.kind, place)}: {parameter.name}{default})"


def members(path, cls):
    if issubclass(cls, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in cls)
        return
    # Classes whose instances only the library makes may change how they are made.
    if cls.__name__ not in MADE_BY_US and is_ours(cls.__init__):
        yield from parameters(path, cls.__init__)
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    bases = [cls, *(base for base in cls.__mro__ if is_ours(base) and base is not RuleHooks)]
    for name in sorted({*fields, *(name for base in bases for name in vars(base))}):
        member = getattr(cls, name, None)
        # Which hooks a variant implements is its own affair.
        if name.startswith("_") or (RuleHooks in cls.__bases__ and hasattr(RuleHooks, name)):
            continue
        yield f"{path}.{name}"
        if inspect.isfunction(member):
            yield from parameters(f"{path}.{name}", member)


def commands():
    [listed] = [a for a in make_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    return listed.choices


def flags(parser):
    return [flag for action in parser._actions for flag in action.option_strings if flag != "-h"]


def facts():
    for path, value in public_names():
        yield path
        if inspect.isclass(value):
            yield from members(path, value)
        elif inspect.isfunction(value):
            yield from parameters(path, value)
    for name, parser in commands().items():
        yield from (f"$ bluffstopp {name} {flag}" for flag in flags(parser))
    for point in distribution("bluffstopp").entry_points:
        yield f"[{point.group}] {point.name}"


if __name__ == "__main__":
    print(*sorted(facts()), sep="\n")
