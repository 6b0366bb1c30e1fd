import copy
import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bluffstopp import DECK, JOKER, Card, InvalidInput, Rank, Suit

from support import card, cards

QUEEN = Card(Rank.QUEEN, Suit.HEARTS)


@pytest.mark.parametrize(
    "text",
    [
        *("Dam i hjärter", "hjärter dam", "HJÄRTER DAM", "dam i hjarter", "hjärterdam"),
        *("hjärter-dam", "damen i hjärter", "hjaerter dam", "queen of hearts", "a queen of hearts"),
        *("The Queen of Hearts", "QH", "qh", " q h\n", "♥Q", "Q♥", "♥️ Q", "♡D", "Q hjärter"),
        unicodedata.normalize("NFD", "Dam i hjärter"),
        "dam\N{NO-BREAK SPACE}i hjärter",
    ],
)
def test_the_queen_of_hearts_has_many_names(text):
    assert Card.parse(text) is QUEEN


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *(("TH", "10H"), ("10 i hjärter", "10H"), ("♠10", "10S"), ("KD", "KD"), ("as", "AS")),
        *(("klöver åtta", "8C"), ("klover atta", "8C"), ("spaderäss", "AS"), ("ruter7", "7D")),
        *(("tvåan i ruter", "2D"), ("♣Kn", "JC"), ("a of spades", "AS"), ("A♠", "AS")),
        *(("Joker", "JOKER"), ("a joker", "JOKER"), ("en sexa i spader", "6S")),
    ],
)
def test_other_spellings(text, code):
    assert Card.parse(text).code == code


def test_every_card_is_read_as_it_is_written_or_spoken():
    for each in (*DECK, JOKER):
        for text in (each.code, str(each), each.spoken("en"), each.spoken("sv")):
            assert Card.parse(text) is each
        assert eval(repr(each)) is each


def test_cards_are_spoken_in_both_languages():
    assert [c.spoken("sv") for c in cards("10H AC")] == ["10 i hjärter", "ess i klöver"]
    assert (QUEEN.spoken(), QUEEN.code, str(QUEEN)) == ("queen of hearts", "QH", "Q♥")
    with pytest.raises(InvalidInput, match="'en' or 'sv'"):
        QUEEN.spoken("de")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *(("DK", "ambiguous"), ("DH", "English rank"), ("HQ", "English rank"), ("1H", "2-10")),
        *(("", "no rank"), ("dam", "no suit"), ("kn", "no suit"), ("hjärter", "no rank")),
        *(("dam kung i ruter", "more than one rank"), ("♥♠Q", "more than one suit")),
        *(("dam i hjärtr", "Did you mean 'hjärter'"), ("11 i ruter", "'11' is neither")),
        *(("joker i ruter", "no rank or suit"), ("Q" * 10**6, "over 100"), (12, "from text")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_a_card_says_why(text, why):
    with pytest.raises(InvalidInput, match=why) as caught:
        Card.parse(text)
    assert len(str(caught.value)) < 300


@given(st.text("adhkqsi 10♥ä\u0308²\x1b\u202e", max_size=6))
def test_any_text_is_a_card_or_a_printable_error(text):
    try:
        assert Card.parse(text) in (*DECK, JOKER)
    except InvalidInput as error:
        assert str(error).isprintable()


def test_cards_are_ordered_immutable_values():
    assert tuple(sorted(cards("JOKER 2S AC 10C 9C"))) == cards("9C 10C AC 2S JOKER")
    assert tuple(Card(rank, suit) for suit in sorted(Suit) for rank in sorted(Rank)) == DECK
    assert pickle.loads(pickle.dumps(QUEEN)) == copy.deepcopy(QUEEN) == QUEEN != "QH"
    with pytest.raises(AttributeError):
        QUEEN.rank = Rank.ACE
    with pytest.raises(InvalidInput, match="a Rank and a Suit"):
        Card("Q", "hearts")


def test_a_card_beats_lower_ones_of_its_suit():
    assert [other for other in (*DECK, JOKER) if card("4D").beats(other)] == list(cards("2D 3D"))
    assert not any(JOKER.beats(other) for other in (*DECK, JOKER))
