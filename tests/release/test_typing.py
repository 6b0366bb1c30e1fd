"""What a user's type checker makes of the library. Each `type: ignore` must be needed."""

import subprocess
import sys

import pytest

from release import user_code

PROGRAM = """
from collections.abc import Generator, Iterator
from typing import ClassVar, assert_never, assert_type

import attrs

from bluffstopp import *
from bluffstopp.codec import Record, loads
from bluffstopp.table import FrontendHooks


def tell(event: CoreEvent) -> None:
    match event:
        case Played(seat, claim, card):
            assert_type((seat, claim, card), tuple[int, Card, Card | None])
            assert_type(event.seen_by(0), Played)
        case Dealt() | Drew() | PileTaken():
            assert_type(event.cards, tuple[Card, ...] | None)
        case GameOver(outcome):
            assert_type(outcome.winner, int | None)
        case OpeningShown() | TurnStarted() | Passed() | Accepted() | Challenged():
            pass
        case StockRefilled() | WentOut() | Eliminated() | Moved() | DealStarted():
            pass
        case _:
            assert_never(event)


def forgets_one(action: CoreAction) -> None:
    match action:
        case Play() | Pass() | Accept():
            pass
        case _:
            assert_never(action)  # type: ignore[arg-type]


@attrs.frozen
class Count:
    n: int


@attrs.frozen
class Good(RuleHooks):
    name: ClassVar[str] = "good"
    cards: int = attrs.field(default=3, validator=between(1, 9))

    @hookimpl
    def penalty_for(self, offence: Offence) -> Penalty | None:
        return DrawCards(self.cards)

    @hookimpl(wrapper=True)
    def next_turn(self) -> Generator[None, Turn, Turn]:
        return (yield)

    @hookimpl
    def react(self, state: State) -> Iterator[Effect]:
        assert_type(state.memory(Count), Count | None)
        yield Move([JOKER], Zone.STOCK, Hand(0))
        yield Move([JOKER], "stock", Hand(0))  # type: ignore[arg-type]


@attrs.frozen
class Bad(RuleHooks):
    name: ClassVar[str] = "bad"

    @hookimpl
    def penalty_for(self) -> int:  # type: ignore[override]
        return 3

    @hookimpl
    def claims(self) -> list[str]:  # type: ignore[override]
        return ["QH"]


class BadBot(FrontendHooks):
    @hookimpl
    def choose_action(self) -> str:  # type: ignore[override]
        return "pass"


state = new_game(2, rules=Rules(Good()))
assert_type(view_for(state, None).note(Count), Count | None)
assert_type(state.rules.claims(state), tuple[Card, ...])
assert_type(next(stream(state, [], seat=ALL)), Event)
assert_type(loads("", Event), Event)
assert_type(loads("", Record), Record)
Rules(Count(1))  # type: ignore[arg-type]
Play(0, "3S", JOKER)  # type: ignore[arg-type]
state.on_turn = 1  # type: ignore[misc]
"""


@pytest.mark.slow
def test_types_narrow_and_catch_wrong_answers(tmp_path):
    (tmp_path / "user.py").write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--strict", "user.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_code_that_the_type_checkers_read_also_runs():
    user_code.test_everything()
