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
    *others, last = load_rules(*SPECS).plugins
    assert len(others) == 17
    check_plugin(last, alongside=others, games=72)
