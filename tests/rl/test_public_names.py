import pytest

from release.public_api import check_documented, facts, pinned

pytestmark = pytest.mark.slow


def test_the_public_api_is_the_pinned_one():
    assert set(facts(["bluffstopp.rl"])) == pinned(rl=True)
    check_documented(["bluffstopp.rl"])
