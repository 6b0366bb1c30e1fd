import asyncio
import runpy
import shutil

import pytest

from bluffstopp import Challenge, load_rules
from bluffstopp.codec import Record

import virtual_time
from support import BLUFF, ROOT, table_of

ChatGame = runpy.run_path(str(ROOT / "examples/asyncio_host.py"))["ChatGame"]


def output(name, capsys):
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    return capsys.readouterr().out


def test_the_example_round_has_both_endings_and_a_game_has_a_winner(capsys):
    _, bluff, true, game = (
        output("example_round.py", capsys).replace("A whole", "The ex").split("The ex")
    )
    assert "Player 2 took the pile" in bluff
    assert "Player 3 got a free lead" in bluff
    assert "Player 3 took the pile" in true
    assert "Player 2 got a free lead" in true
    assert " won" in game


@pytest.mark.slow
def test_the_chat_example_runs(capsys):
    printed = output("asyncio_host.py", capsys)
    assert "“hello” is not a card" in printed
    assert " won" in printed


def chat(path, script, people=("Anna", "Bo"), bots=1, **options):
    """Run `script(game, sent)` while the game runs, and return the game."""
    sent = {seat: [] for seat in range(len(people))}

    async def send(seat, text):
        sent[seat].append(text)

    async def main():
        game = ChatGame(path, people, bots, send, **options)
        running = asyncio.create_task(game.run())
        await asyncio.sleep(0.1)
        await script(game, sent)
        running.cancel()
        return game

    return virtual_time.run(main())


def test_people_type_their_moves_and_are_told_only_their_own_cards(tmp_path):
    async def script(game, sent):
        await game.on_message(1, "pass")
        assert sent[1][-1] == "It is not your turn. Waiting for Anna."
        await game.on_message(0, f"{BLUFF.card} as {BLUFF.claim}")
        await asyncio.sleep(1)
        assert "Believe it?" in sent[1][-1] and str(BLUFF.card) not in "".join(sent[1])
        await game.on_message(1, "/challenge")
        await asyncio.sleep(1)
        assert "Bo challenged you" in sent[0][-1]

    table_of(None, None, None).record.save(path := tmp_path / "game.json")
    chat(path, script)
    assert Record.load(path).actions == (BLUFF, Challenge(1))


def test_a_player_is_told_of_a_timeout_and_a_late_challenge_hits_no_other_play(tmp_path):
    async def script(game, sent):
        await game.on_message(0, f"{BLUFF.card} as {BLUFF.claim}")
        await asyncio.sleep(12 + 1.5)
        assert any(text.startswith("Your time ran out.") for text in sent[1])
        await game.on_message(1, "/challenge")
        assert sent[1][-1] == "Too late: the game has moved on." or "Waiting" in sent[1][-1]

    table_of(None, None, None).record.save(path := tmp_path / "game.json")
    chat(path, script)
    assert Challenge(1) not in Record.load(path).actions


def test_several_cards_in_one_message_bring_no_question_about_adding_more(tmp_path):
    async def script(game, sent):
        first, second, *_ = game.table.seat(0).view().hand
        await game.on_message(0, f"{first} {second} as a")
        await asyncio.sleep(1)
        assert "claimed two aces" in sent[1][-1] and "Choose" not in "".join(sent[0])

    chat(tmp_path / "game.json", script, rules=load_rules("i-doubt-it"))


@pytest.mark.parametrize("has_left", [True, False])
def test_a_game_that_0_3_0_saved_ends_although_nobody_types(tmp_path, has_left):
    async def script(game, sent):
        if has_left:
            game.on_leave(0)
        while not game.table.state.outcome and len(game.table.record.actions) < len(before) + 30:
            await asyncio.sleep(100)

    path = shutil.copy(ROOT / "tests/release/0.3.0/asyncio_host.json", tmp_path / "game.json")
    before = Record.load(path).actions
    game = chat(path, script)
    assert Record.load(path).actions == game.table.record.actions != before
    assert game.table.record.actions[: len(before)] == before
