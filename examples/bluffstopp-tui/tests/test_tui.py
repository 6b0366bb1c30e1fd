import asyncio
import subprocess
import sys
from pathlib import Path

import pytest
from bluffstopp_tui import Dialog, Game, Option, Tui

from bluffstopp import Card, Pass, Play, Rules, load_rules
from bluffstopp.bots import HonestBot
from bluffstopp.table import Table, load_frontend
from bluffstopp.variants import Add, Done, Drop, HandSize, Resign

sys.path.append(str(Path(__file__).parents[2] / "rules"))  # The cookbook.

NAMES = ["[b]Ann[/x]", "[red]Bo"]


def play(script, rules=Rules(), *, people=1, lang="en"):
    """Run `script(pilot, table)` on a screen of 80 by 24, and return the game's actions."""
    table = Table([None, None if people == 2 else HonestBot(seed=1)], rules=rules, seed=1)
    seats = [table.seat(seat) for seat in range(people)]

    async def run():
        async with Game(seats, lambda: table.run(1), NAMES, lang).run_test(size=(80, 24)) as pilot:
            await settle(pilot)
            await script(pilot, table)

    asyncio.run(run())
    return table.record.actions


async def settle(pilot):
    for _ in range(4):  # Enough for the bot to answer and play.
        pilot.app.tick()
        await pilot.pause()


async def click(pilot, *labels):
    """Click options by their labels. A card of the hand has a `#` first."""
    for label in labels:
        [option] = [
            o
            for o in pilot.app.screen.query(Option)
            if "#" * o.has_class("card") + o.label == label
        ]
        assert await pilot.click(option)
        await settle(pilot)


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


def text(pilot):
    return "\n".join(str(widget.render()) for widget in pilot.app.screen.query("Static"))


def test_keys_play_a_card_and_names_stay_text():
    async def script(pilot, table):
        await press(pilot, "right", "enter", "right", "enter")
        assert "[b]Ann[/x]: " in text(pilot) and "You played" in text(pilot)

    assert play(script)[0] == Play(0, Card.parse("10D"), claim=Card.parse("JD"))


def test_q_finds_the_queens_and_leaving_is_confirmed():
    async def script(pilot, table):
        queens = [str(card) for card in table.seat(0).view().hand if card.code[0] == "Q"]
        assert len(queens) > 1
        for queen in queens:
            await press(pilot, "q")
            assert pilot.app.focused.label == queen
        for key in ("Q", "ctrl+c", "ctrl+q"):
            await press(pilot, key)
            assert "Leave the game?" in text(pilot)
            await press(pilot, "enter")
        assert pilot.app.return_code is None
        await pilot.press("Q", "right", "enter")
        assert pilot.app.return_code == 0 and not pilot.app.return_value

    play(script, load_rules("deal-all"))


def test_escape_unpicks_a_card_and_closes_the_rules():
    async def script(pilot, table):
        await press(pilot, "enter")
        assert pilot.app.screen.query(".chosen")
        await press(pilot, "escape")
        assert not pilot.app.screen.query(".chosen")
        await press(pilot, "question_mark")
        assert "Penalties:" in text(pilot) and "jokers" in text(pilot)
        await press(pilot, "escape")
        assert not isinstance(pilot.app.screen, Dialog)

    assert play(script, load_rules("jokers")) == ()


def test_a_drop_is_offered_before_a_card_is_picked():
    async def script(pilot, table):
        await click(pilot, "drop …", "#10♦")

    assert play(script, load_rules("drop")) == (Drop(0, Card.parse("10D")),)


def test_last_card_is_offered_again_after_the_play_is_complete():
    from last_card import LastCard

    async def script(pilot, table):
        view = table.seat(0).view()
        await click(pilot, f"#{view.hand[0]}", str(view.claims[0]), "done")
        assert pilot.app.focused.label == "last card" and len(table.record.actions) == 2

    play(script, load_rules("last-card,hand-size:2,several-cards,resign", plugins=[LastCard]))


@pytest.mark.parametrize("texts", ["match:deals=2,play-on,resign,hand-size:2", "liars-deck,resign"])
def test_enter_alone_plays_a_game_of_several_deals(texts):
    from liars_deck import LiarsDeck

    async def script(pilot, table):
        for _ in range(80):
            if table.state.deal_number > 1 or table.state.outcome:
                return
            assert "let it be" not in text(pilot)
            await press(pilot, "enter")
        pytest.fail(f"the first deal did not end: {text(pilot)}")

    play(script, load_rules(texts, plugins=[LiarsDeck]))


def test_the_mouse_passes_in_swedish():
    async def script(pilot, table):
        assert "Din tur." in text(pilot) and f"Överst: {table.state.to_beat}" in text(pilot)
        await click(pilot, "passa")

    assert play(script, lang="sv")[0] == Pass(0)


def test_26_cards_and_52_claims_fit():
    async def script(pilot, table):
        await click(pilot, "#Q♥")
        options = pilot.app.screen.query(Option)
        assert len(options) == 26 + 52 + 1
        assert all(pilot.app.screen.region.contains_region(o.region) for o in options)
        assert all(o.content_size.width >= len(o.label) for o in options)
        assert (
            [o.label for o in pilot.app.screen.query(".true")]
            == ["Q♥"]
            == [pilot.app.focused.label]
        )
        await pilot.press("down", "down", "enter")

    assert play(script, load_rules("deal-all,free-opening,drop")) == (Drop(0, Card.parse("QH")),)


def test_several_cards_lie_under_one_claim():
    async def script(pilot, table):
        await click(pilot, "#3♣", "a 3", "#3♦", "add 3♦", "done")
        assert "two 3s" in text(pilot)

    actions = play(script, load_rules("deal-all,free-opening,rank-claims,several-cards"))
    assert actions[1:3] == (Add(0, Card.parse("3D")), Done(0))


@pytest.mark.parametrize("choice", ["last card", "let it be"])
def test_the_bots_wait_for_an_offer_out_of_turn(choice):
    from last_card import LastCard, SayLastCard

    async def script(pilot, table):
        view = table.seat(0).view()
        await click(pilot, f"#{view.hand[0]}", str(view.claims[0]))
        assert len(table.record.actions) == 1
        assert pilot.app.focused.label == "last card"
        await click(pilot, choice)
        assert len(table.record.actions) > 2

    actions = play(script, Rules(HandSize(2), LastCard()))
    assert (SayLastCard(0) in actions) == (choice == "last card")


def test_a_standing_offer_stops_nobody_and_the_end_is_told():
    async def script(pilot, table):
        await click(pilot, "pass")
        assert len(table.record.actions) > 1
        await click(pilot, "resign")
        await press(pilot, "enter")  # The focus starts on "no".
        assert not table.state.outcome
        await click(pilot, "resign", "yes")
        assert text(pilot).count("[red]Bo won") == 1
        await click(pilot, "play again")
        assert pilot.app.return_value is True

    assert play(script, load_rules("resign"))[-1] == Resign(0)


def test_two_people_see_no_hand_until_the_keyboard_has_changed_hands():
    async def script(pilot, table):
        for seat, name in enumerate(NAMES):
            assert not pilot.app.screen.query(".card") and "got 7 cards" not in text(pilot)
            await press(pilot, "enter", "enter")
            assert not pilot.app.screen.query(".card") and f"Over to {name}" in text(pilot)
            await press(pilot, "space")
            hand = [option.label for option in pilot.app.screen.query(".card")]
            assert hand == [str(card) for card in table.seat(seat).view().hand]
            await click(pilot, "pass")

    assert play(script, people=2) == (Pass(0), Pass(1))


def test_the_command_runs_it_by_name_until_the_game_breaks_off():
    assert load_frontend("tui") is Tui
    line = "-m bluffstopp play --frontend tui --watch --pause 0 --max-steps 5 --lang en"
    done = subprocess.run([sys.executable, *line.split()], input=b"", capture_output=True)
    assert done.returncode == 0 and b"unfinished after 5 steps" in done.stdout
    assert b"Pile: " in done.stderr  # Textual draws there.
