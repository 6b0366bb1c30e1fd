"""The environment's numbers and public names are those of 0.1.0."""

import json

import pytest

from release.games import GAMES, RECORDED, rl_digests
from release.public_api import check_documented, facts, pinned

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("number", range(GAMES))
def test_action_numbers_and_observations_have_not_moved(number):
    recorded = (RECORDED / "rl.jsonl").read_text(encoding="utf-8").splitlines()
    assert rl_digests(number) == json.loads(recorded[number])


def test_the_public_api_is_the_pinned_one():
    assert set(facts(["bluffstopp.rl"])) == pinned(rl=True)
    check_documented(["bluffstopp.rl"])
