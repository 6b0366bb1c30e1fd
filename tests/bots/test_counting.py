import functools

from bluffstopp import Accept, Card, Challenge, Pass, Play
from bluffstopp.bots import CountingBot

from bots import games
from bots.games import true

C = Card.parse
choices = functools.partial(games.choices, CountingBot)


def test_plays_its_lowest_true_card():
    assert set(choices(["2H 7H KH", ""], "5H")) == {true(0, "7H")}


def test_plays_the_higher_of_its_last_two():
    assert set(choices(["7H KH", ""], "5H")) == {true(0, "KH")}


def test_sheds_its_lowest_card_under_a_claim_not_known_to_be_in_the_pile():
    before = [Play(0, C("KH"), C("10H")), Accept(1), Play(1, C("2D"), C("JH")), Accept(0)]
    plays = choices(["KH 9C 3S 4S", "2D AH"], "5H", *before, seeds=20)
    assert set(plays) == {Play(0, C("3S"), C(claim)) for claim in ("QH", "AH")}


def test_bluffs_its_last_card_only_if_it_cannot_pass():
    assert set(choices(["3S", ""], "5H")) == {Pass(0)}
    assert {play.card for play in choices(["3S", ""], "5H", variants="no-passing")} == {C("3S")}


def test_challenges_a_claim_that_it_knows_is_false():
    assert set(choices(["3S 4S", "9H"], "5H", Play(0, C("3S"), C("9H")))) == {Challenge(1)}
    assert set(choices(["3S 4S", "9H 2C"], "5H", Play(0, C("3S"), C("8H")))) == {Accept(1)}
    before = [Pass(0), Pass(1), Play(0, C("3S"), C("5H"))]
    assert set(choices(["3S 4S", ""], "5H", *before)) == {Challenge(1)}


def test_knows_that_another_copy_or_a_joker_may_make_a_claim_true():
    for variant in ("decks", "jokers"):
        play = Play(0, C("3S"), C("9H"))
        assert set(choices(["3S 4S", "9H 2C"], "5H", play, variants=variant)) == {Accept(1)}


def test_challenges_a_last_card():
    assert set(choices(["9H", "2C"], "5H", true(0, "9H"))) == {Challenge(1)}


def test_challenges_most_aces():
    answers = choices(["AH 4S", ""], "5H", true(0, "AH"), seeds=100)
    assert 60 < answers.count(Challenge(1)) < 90
