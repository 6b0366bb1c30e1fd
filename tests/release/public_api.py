"""Lists the public API, one fact a line. Run it to see the lines for `public_api.txt`."""

import argparse
import ast
import enum
import importlib
import inspect
import re
from importlib.metadata import distribution
from pathlib import Path

import attrs

from bluffstopp import RuleHooks, Rules
from bluffstopp._cli._main import make_parser

ROOT = Path(__file__).parents[2]
# Only the library makes these, so their constructors are not part of the API.
MADE_BY_US = {"State", "View", "Chance", "Seat", "Env"}
MADE_BY_US |= {"Result", "Comparison", "Statistics", "Failure"}
WITHOUT_EXTRAS = ["bluffstopp"] + [
    f"bluffstopp.{name}"
    for name in ("variants", "testing", "codec", "table", "host", "frontends", "bots", "arena")
]
PACKAGES = [*WITHOUT_EXTRAS, "bluffstopp.rl"]


def pinned(*, rl):
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line.startswith("bluffstopp.rl.") == rl}


def public_names(packages=PACKAGES):
    for package in packages:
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
    if issubclass(cls, Exception) and is_ours(cls.__init__):
        arguments = len(inspect.signature(cls).parameters)
        fields = list(vars(cls(*["x"] * arguments)))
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


def error_codes():
    """Each code that the source gives to an `IllegalAction`."""
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(func, [ast.Constant(code), *_]):
                    if ast.unparse(func) in ("IllegalAction", "self.illegal"):
                        yield code
                case ast.Return(ast.Tuple([ast.Constant(code), _])) if file.stem == "_refusals":
                    yield code


def facts(packages):
    for path, value in public_names(packages):
        yield path
        if inspect.isclass(value):
            yield from members(path, value)
        elif inspect.isfunction(value):
            yield from parameters(path, value)
    if "bluffstopp" in packages:
        yield from (f"IllegalAction code {code}" for code in error_codes())
        for name, parser in commands().items():
            yield from (f"$ bluffstopp {name} {flag}" for flag in flags(parser))
        for point in distribution("bluffstopp").entry_points:
            if point.group != "pyinstaller40":
                yield f"[{point.group}] {point.name}"


def check_documented(packages):
    """Every public class and function has a docstring, and no `Any`."""
    for path, value in public_names(packages):
        if not (inspect.isclass(value) or inspect.isfunction(value)):
            continue
        assert value.__doc__, path
        parts = [part for name, part in vars(value).items() if not re.match("_(?!_init)", name)]
        hints = [getattr(part, "__annotations__", "") for part in (value, *parts) if is_ours(part)]
        hints += [field.type for field in attrs.fields(value)] if attrs.has(value) else []
        # numpy spells an array's unknown shape with Any.
        assert not re.search(r"(?<!ndarray\[tuple\[typing\.)\bAny\b", str(hints)), path


if __name__ == "__main__":
    print(*sorted(set(facts(PACKAGES))), sep="\n")
