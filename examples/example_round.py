"""The example round of the Swedish rules, with both its endings, and then a whole game."""

import bluffstopp as bs
from bluffstopp.bots import HonestBot
from bluffstopp.frontends import describe
from bluffstopp.testing import stacked_deck

NAMES = ["Player 1", "Player 2", "Player 3"]


def example_round(laid: str) -> None:
    """Player 1 says "10 i hjärter", player 2 says "Dam i hjärter", and player 3 challenges."""
    state = bs.new_game(3, deck=stacked_deck(hands=["10H", laid, ""], opening="5H"))
    actions: list[bs.Action] = [
        bs.Play(0, card=bs.Card.parse("10H"), claim=bs.Card.parse("10 i hjärter")),
        bs.Accept(1),
        bs.Accept(2),
        bs.Play(1, card=bs.Card.parse(laid), claim=bs.Card.parse("Dam i hjärter")),
        bs.Challenge(2),
    ]
    for event in bs.stream(state, actions, seat=None):  # As a spectator sees it.
        print(" ", describe(event, names=NAMES))


def whole_game() -> bs.State:
    state, bot = bs.new_game(3, seed=7), HonestBot(seed=1)
    while state.to_act:
        view = bs.view_for(state, state.to_act[0])
        state = bs.apply(state, bot.choose_action(view))
    return state


if __name__ == "__main__":
    print("The example round, when the queen is a bluff:")
    example_round(laid="3S")
    print("The example round, when the queen is true:")
    example_round(laid="QH")
    end = whole_game()
    print(f"A whole game, after {end.turn_number} turns:")
    print(" ", describe(bs.events_for(end, None)[-1], names=NAMES))
