from importlib.metadata import distribution

import pytest

from bluffstopp import load_rules
from bluffstopp.testing import check_plugin

pytestmark = pytest.mark.slow

NAMES = sorted(distribution("bluffstopp").entry_points.select(group="bluffstopp.rules").names)
SPECS = [f"{name}:bluff=4,drop=1" if name == "penalty-counts" else name for name in NAMES]


@pytest.mark.parametrize("spec", SPECS)
def test_a_variant_passes(spec):
    check_plugin(*load_rules(spec).plugins)


def test_all_nineteen_pass_together():
    *others, last = load_rules(*(spec for spec in SPECS if spec != "i-doubt-it")).plugins
    assert len(others) == 18
    check_plugin(last, alongside=others, games=72)


@pytest.mark.parametrize("spec", [spec for spec in SPECS if spec != "match"])
def test_a_variant_is_right_in_a_match(spec):
    [plugin] = load_rules(spec).plugins
    short_deals = [] if spec in ("hand-size", "deal-all") else ["hand-size:2"]
    check_plugin(plugin, alongside=load_rules("match", *short_deals), games=14)
