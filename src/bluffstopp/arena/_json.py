"""Results as JSON."""

from __future__ import annotations

import json
import math
from typing import TYPE_CHECKING

import attrs

from ._labels import specs_of

if TYPE_CHECKING:
    from ._results import Comparison, Result


def dumps(data: dict[str, object]) -> str:
    return json.dumps(data, indent=2, allow_nan=False)


def of_comparison(comparison: Comparison) -> dict[str, object]:
    return {
        "results": [of_result(result) for result in comparison.results],
        "changes": [_plain(change) for change in comparison.changes],
    }


def of_result(result: Result) -> dict[str, object]:
    actions: dict[str, dict[str, int]] = {}
    for plugin, action, times in result.plugin_actions:
        actions.setdefault(plugin, {})[action] = times
    return _plain(result, "rules", "_schedule") | {
        "rules": specs_of(result.rules),
        "plugin_actions": actions,
        "warnings": result.warnings,
    }


def _plain(value: attrs.AttrsInstance, *left_out: str) -> dict[str, object]:
    return attrs.asdict(value, filter=attrs.filters.exclude(*left_out), value_serializer=_scalar)


def _scalar(_owner: object, field: attrs.Attribute[object] | None, value: object) -> object:
    if field is not None and field.name == "seed":
        return str(value)  # JavaScript rounds large numbers.
    return None if isinstance(value, float) and math.isinf(value) else value
