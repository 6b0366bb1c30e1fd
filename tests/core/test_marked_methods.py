"""Whatever is marked with `@hookimpl` is honoured, or refused by name."""

import functools
import subprocess
import sys
from typing import ClassVar

import attrs
import pytest

from bluffstopp import Dealt, PluginError, Rules, hookimpl, new_game
from bluffstopp.table import Table

from support import rule


def plugin_with(hand_size):
    return attrs.frozen(type("Small", (), {"name": "small", "hand_size": hand_size}))()


@pytest.mark.parametrize(
    "method",
    [
        hookimpl(functools.cache(lambda self: 3)),
        functools.cache(hookimpl(lambda self, players: players + 1)),
        staticmethod(hookimpl(lambda players: 3)),
        hookimpl(classmethod(lambda cls: 3)),
        hookimpl(functools.partialmethod(lambda self, size: size, 3)),
    ],
)
def test_a_decorated_hook_is_honoured(method):
    assert len(new_game(2, rules=Rules(plugin_with(method))).hands[0]) == 3


@pytest.mark.parametrize(
    "method",
    [
        property(hookimpl(lambda self: 3)),
        hookimpl(functools.cache(lambda self: (yield)), wrapper=True),
    ],
)
def test_one_that_cannot_work_is_refused(method):
    with pytest.raises(PluginError, match="'small', hook 'hand_size'"):
        Rules(plugin_with(method))


@pytest.mark.parametrize("is_outermost", [True, False])
def test_an_observer_may_dispatch_on_the_event(is_outermost):
    class Listener:
        heard: ClassVar[list] = []

        def observe(self, event):
            pass

        observe = functools.singledispatchmethod(observe if is_outermost else hookimpl(observe))
        observe.register(Dealt, lambda self, event: self.heard.append(event.seat))
        observe = hookimpl(observe) if is_outermost else observe

    Table([Listener(), None]).run()
    assert Listener.heard == [0, 1]


def returns_early(self):
    return 3
    yield


def yields_twice(self):
    yield
    yield


@pytest.mark.parametrize(
    ("hook", "words"), [(returns_early, "before it returns"), (yields_twice, "only once")]
)
def test_a_wrapper_must_yield_once(hook, words):
    with pytest.raises(PluginError, match=f"'test-rule', hook 'hand_size'.*{words}"):
        new_game(2, rules=Rules(rule(options={"wrapper": True}, hand_size=hook)))


def test_an_annotation_may_name_what_only_a_type_checker_imports(tmp_path):
    # Before Python 3.14, annotations are evaluated at once unless the module says otherwise.
    future = "from __future__ import annotations" if sys.version_info < (3, 14) else ""
    program = f"""{future}
import attrs
from bluffstopp import hookimpl, installed_rules, load_rules
from bluffstopp.arena import tournament
from bluffstopp.bots import HonestBot
from bluffstopp.codec import dumps

@attrs.frozen
class Lazy:
    name = "lazy"
    suit: Suit | None = None
    other: Unknown | None = None
    size: int = 2
    @hookimpl
    def may_pass(self, state: State) -> Unknown: pass

class Bot(HonestBot):
    def __init__(self, *, seed: Unknown): super().__init__(seed=seed)
    @hookimpl
    def observe(self, event: Event): pass

rules = load_rules("lazy:size=3,suit=hearts", plugins=[Lazy])
print(dumps(rules), tournament([Bot, Bot], rules=rules, games=1).failed)
print("lazy" in [rule.name for rule in installed_rules(plugins=[Lazy])])
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stdout.endswith('{"suit":"H","other":null,"size":3}}]} 0\nTrue\n'), result.stderr
