"""A griffe extension for the API pages: it shows attrs constructors, and hides private names."""

import re
import runpy
from pathlib import Path

import attrs
import griffe

_API = runpy.run_path(str(Path(__file__).parents[1] / "tests/release/public_api.py"))
MADE_BY_US = _API["MADE_BY_US"]  # Their constructors are not part of the API.
PUBLIC = {path.rpartition(".")[2] for path, _ in _API["public_names"](_API["WITHOUT_EXTRAS"])}
PRIVATE = re.compile(r"(?<!\w)_[A-Za-z]|attrs\.")


class Signatures(griffe.Extension):
    def on_attribute(self, *, attr: griffe.Attribute, **_: object) -> None:
        if PRIVATE.search(str(attr.value)):
            attr.value = None
        if PRIVATE.search(str(attr.annotation)):
            attr.annotation = None
        _unlink_private_names(attr.value, attr.annotation)

    def on_function(self, *, func: griffe.Function, **_: object) -> None:
        _unlink_private_names(func.returns)
        for parameter in func.parameters:
            _unlink_private_names(parameter.annotation)
            parameter.default = _as_value(parameter.default)

    def on_class(self, *, cls: griffe.Class, **_: object) -> None:
        is_attrs = any("attrs" in str(decorator.value) for decorator in cls.decorators)
        if cls.name in MADE_BY_US:
            cls.members.pop("__init__", None)
        elif is_attrs and cls.name in PUBLIC and "__init__" not in cls.members:
            cls.set_member("__init__", griffe.Function("__init__", parameters=_parameters(cls)))
        _unlink_private_names(*cls.bases)
        if any(str(base).startswith("_") for base in cls.bases):  # Show the public base behind it.
            cls.bases = [base for parent in cls.resolved_bases for base in parent.bases]


def _unlink_private_names(*expressions: griffe.Expr | str | None) -> None:
    """A name with no page of its own would show its private path as a tooltip."""
    for expression in expressions:
        parts = expression.iterate(flat=True) if isinstance(expression, griffe.Expr) else ()
        names = [part for part in parts if isinstance(part, griffe.ExprName)]
        for name in reversed(names):
            is_member = isinstance(name.parent, griffe.ExprName) and name.name.isupper()
            if "._" not in name.canonical_path:
                continue
            if name.name not in PUBLIC or is_member:
                name.parent = None
            elif name.canonical_path == f"bluffstopp._core.{name.name}":
                name.parent = griffe.ExprName("bluffstopp")  # Link to it by its public path.


def _as_value(default: griffe.Expr | str | None) -> griffe.Expr | str | None:
    """Show the value of a private constant, since its name would tell a reader nothing."""
    if isinstance(default, griffe.ExprName) and "._" in default.canonical_path:
        return repr(griffe.dynamic_import(default.canonical_path))
    return default


def _parameters(cls: griffe.Class) -> griffe.Parameters:
    parameters = [griffe.Parameter("self", kind=griffe.ParameterKind.positional_or_keyword)]
    for field in attrs.fields(griffe.dynamic_import(cls.path)):
        if field.init and not field.name.startswith("_"):
            default = None if field.default is attrs.NOTHING else repr(field.default)
            parameters.append(
                griffe.Parameter(
                    field.name,
                    annotation=cls.all_members[field.name].annotation,
                    kind=griffe.ParameterKind.positional_or_keyword,
                    default=default,
                )
            )
    return griffe.Parameters(*parameters)
