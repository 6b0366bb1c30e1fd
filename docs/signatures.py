"""A griffe extension for the API pages: it shows attrs constructors, and hides private names."""

import re
import runpy
from pathlib import Path

import attrs
import griffe

_PIN = Path(__file__).parents[1] / "tests/release/public_api.py"
MADE_BY_US = runpy.run_path(str(_PIN))["MADE_BY_US"]  # Their constructors are not part of the API.


PRIVATE = re.compile(r"(?<!\w)_[A-Za-z]|attrs\.")


class Signatures(griffe.Extension):
    def on_attribute(self, *, attr: griffe.Attribute, **_: object) -> None:
        if PRIVATE.search(str(attr.value)):
            attr.value = None
        if PRIVATE.search(str(attr.annotation)):
            attr.annotation = None

    def on_class(self, *, cls: griffe.Class, **_: object) -> None:
        is_attrs = any("attrs" in str(decorator.value) for decorator in cls.decorators)
        if cls.name in MADE_BY_US:
            cls.members.pop("__init__", None)
        elif is_attrs and "__init__" not in cls.members:
            cls.set_member("__init__", griffe.Function("__init__", parameters=_parameters(cls)))
        if any(str(base).startswith("_") for base in cls.bases):  # Show the public base behind it.
            cls.bases = [base for parent in cls.resolved_bases for base in parent.bases]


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
