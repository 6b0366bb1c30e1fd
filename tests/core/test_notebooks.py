"""Rules whose code changes while the program runs."""

import pytest

from bluffstopp import Pass, PluginError, Rules, apply, hookimpl
from bluffstopp.testing import position

from support import rule

CELL = """
import attrs, bluffstopp as bs
@attrs.frozen
class Strikes:
    count: int
@attrs.frozen
class Counting:
    name = "counting"
    types = (Strikes,)
    has_secrets = {has_secrets}
    @bs.hookimpl
    def react(self, state, event):
        if isinstance(event, bs.Passed):
            yield bs.Remember(Strikes((state.memory(Strikes) or Strikes(0)).count + 1))
"""


@pytest.mark.parametrize("has_secrets", [True, False])
def test_a_memory_whose_class_was_defined_again(has_secrets):
    def start():
        exec(CELL.format(has_secrets=has_secrets), notebook)
        return position(["2C", "3C"], to_beat="5H", rules=Rules(notebook["Counting"]()))

    notebook = {"__name__": "__main__"}
    old, new = apply(start(), Pass(0)), start()
    with pytest.raises(PluginError, match=r"Strikes was defined again.*start a new game"):
        apply(old, Pass(1))
    assert apply(new, Pass(0)).memory(notebook["Strikes"]).count == 1


def autoreload(old, new):
    """What IPython does to a function whose file has changed."""
    old.__code__, old.__dict__ = new.__code__, new.__dict__


def test_a_hook_that_is_reloaded_with_other_arguments():
    plugin = rule(hand_size=lambda self: 3)
    assert Rules(plugin).hand_size(4) == 3
    autoreload(type(plugin).hand_size, hookimpl(lambda self, players: players))
    assert Rules(plugin).hand_size(4) == 4


def test_a_hook_that_is_reloaded_with_another_mark_and_equal_code():
    first, second = rule("a", hand_size=eval("lambda self: 3")), rule(hand_size=lambda self: 4)
    assert Rules(first, second).hand_size(2) == 4
    autoreload(type(first).hand_size, hookimpl(eval("lambda self: 3"), tryfirst=True))
    assert Rules(first, second).hand_size(2) == 3
