import errno
import io
import os
import re
import sys
from pathlib import Path

import attrs
import pytest

from bluffstopp import Pass, Rules, load_rules, new_game
from bluffstopp._cli._arguments import command_line
from bluffstopp._cli._saves import SaveFile
from bluffstopp.codec import Record, dumps

from cookbook import FOLDER

GAME = "play --seed 1 --bot honest --bot random"


class Typist(io.StringIO):
    """Calls `before` each time a line is asked for."""

    def __init__(self, text, before):
        super().__init__(text)
        self.before = before

    def readline(self, size):
        self.before()
        return super().readline(size)


def test_play_starts_at_once_against_experts(cli):
    result = cli("play")
    assert (result.status, result.err) == (0, "")
    assert "You: 7 · Expert 1: 7 · Expert 2: 7" in result.out


def test_a_seed_gives_the_same_game_and_no_seed_another(cli):
    watch = "play --watch --bot random --players 3 --max-steps 20"
    assert cli(f"{watch} --seed 4").out == cli(f"{watch} --seed 4").out
    assert cli(watch).out != cli(watch).out


def test_a_watched_game_ends_or_is_reported_unfinished(cli):
    watch = "play --watch --bot honest --bot honest --seed 1"
    assert re.search(r"Cards  Honest 0: \d.*Honest \d won!\n$", cli(watch).out, re.DOTALL)
    assert "unfinished after 5 steps" in cli(f"{watch} --max-steps 5").out


def test_the_step_limit_counts_from_a_persons_last_action(cli):
    result = cli("play --seed 1 --bot honest --max-steps 2", "pass\n\n" * 3)
    assert result.out.count("You passed") == 3
    assert "unfinished" not in result.out


def test_the_file_is_current_at_every_prompt(cli):
    saved = []
    typist = Typist("drop 3c\npass\n", lambda: saved.append(len(Record.load("g.json").actions)))
    cli("play --seed 1 --bot honest --bot honest --rule drop --save g.json", typist)
    assert saved == [0, 1, 4]  # The drop; then the pass, a play and an accept.


def test_nobody_moves_after_a_person_has_left(cli):
    result = cli("play --seed 1 --bot honest --bot honest --save g.json", "pass\n\nquit\n")
    assert result.out.endswith("To continue:\n  bluffstopp play --resume g.json\n")
    *_, state = Record.load("g.json").states()
    assert state.to_act[0] == 0


def test_ctrl_c(cli):
    def interrupt():
        raise KeyboardInterrupt

    result = cli(f"{GAME} --save g.json", Typist("", interrupt))
    assert (result.status, result.err) == (130, "")
    assert "--resume g.json" in result.out


def test_save_overwrites_nothing(cli):
    cli(f"{GAME} --save a.json", "pass\n")
    cli(f"{GAME} --save b.json")
    before = Path("a.json").read_bytes()
    for line in (f"{GAME} --save a.json", "play --resume b.json --save a.json"):
        result = cli(line, "pass\n")
        assert (result.status, result.out) == (1, "")
        assert "a.json already exists" in result.err
    assert Path("a.json").read_bytes() == before


def test_a_game_that_another_program_saved_meanwhile_is_left_alone(cli):
    result = cli(f"{GAME} --save g.json", Typist("pass\n", lambda: Path("g.json").write_text("x")))
    assert "something else has written to g.json" in result.err
    assert Path("g.json").read_text() == "x"


def test_resume_leaves_a_save_that_was_made_while_it_loaded(cli, monkeypatch):
    cli(f"{GAME} --save g.json")
    load = Record.load
    newer = attrs.evolve(load("g.json"), actions=[Pass(0)])

    def load_and_be_overtaken(path, **options):
        record = load(path, **options)
        newer.save(path)
        return record

    monkeypatch.setattr(Record, "load", load_and_be_overtaken)
    result = cli("play --resume g.json")
    assert result.status == 1 and "something else has written to g.json" in result.err
    assert load("g.json") == newer


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_what_another_program_writes_during_a_save_is_left_alone(cli, monkeypatch, step):
    real = getattr(os, step)

    def overtaken(*arguments):
        monkeypatch.setattr(os, step, real)
        real(*arguments)
        Path("g.json").write_text("theirs")

    monkeypatch.setattr(os, step, overtaken)
    result = cli(f"{GAME} --save g.json", "pass\n")
    assert result.status == 1 and "something else has written to g.json" in result.err
    assert Path("g.json").read_text() == "theirs"
    assert not list(Path().glob(".saving-*"))


def test_ctrl_c_just_after_a_save_is_not_taken_for_another_program(cli, monkeypatch):
    replace = os.replace

    def interrupted(*paths):
        monkeypatch.setattr(os, "replace", replace)
        replace(*paths)
        raise KeyboardInterrupt

    typist = Typist("pass\n", lambda: monkeypatch.setattr(os, "replace", interrupted))
    result = cli(f"{GAME} --save g.json", typist)
    assert (result.status, result.err) == (130, "")
    assert Record.load("g.json").actions == (Pass(0),)


def test_resume_restores_the_seats_and_keeps_saving(cli):
    cli("play --seed 1 --humans 2 --bot honest --name North --save g.json", "\npass\n")
    result = cli("play --resume g.json", "\npass\n")
    assert "North: 7 · You: 7 · Honest 2: 7" in result.out
    record = Record.load("g.json")
    assert record.actions[:2] == (Pass(0), Pass(1))
    seats = {"seat.0": "human", "seat.1": "human", "seat.2": "bot:honest"}
    assert record.meta == seats | {"name.0": "North"}


def test_resume_into_a_new_file_leaves_the_old(cli):
    cli(f"{GAME} --save a.json")
    cli("play --resume a.json --save b.json", "pass\n")
    assert Record.load("a.json").actions == ()
    assert Record.load("b.json").actions[0] == Pass(0)
    assert cli("play --resume b.json --save ./b.json").status == 0


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ("--bot random", "human bot:random bot:random"),
        ("--humans 2", "human human bot:random"),
        ("--watch --bot honest --max-steps 1", "bot:honest bot:honest bot:honest"),
    ],
)
def test_resume_can_seat_others(cli, options, seats):
    cli(f"{GAME} --save g.json")
    cli(f"play --resume g.json {options}")
    assert list(Record.load("g.json").meta.values()) == seats.split()


def test_a_record_from_the_library_resumes_and_keeps_its_meta(cli):
    Record(2, Rules(), 1, meta={"date": "today"}).save("g.json")
    assert "You: 7 · Honest 1: 7" in cli("play --resume g.json --bot honest").out
    assert Record.load("g.json").meta["date"] == "today"


@pytest.mark.parametrize(
    ("meta", "status", "text"),
    [
        ({"name.1": "\x1b[2Jx"}, 0, "Honest 1: 7"),
        ({"name.1": "x" * 5000}, 0, "Honest 1: 7"),
        ({"seat.1": "bot:terminal"}, 1, "is not a bot"),
        ({"seat.1": "bot:mine.py"}, 1, "no frontend named 'mine.py'"),
        ({"seat.1": "bot:\x1b[2J"}, 1, "no frontend named"),
        ({"seat.1": "ghost"}, 1, "who sat at seat 1"),
    ],
)
def test_meta_is_not_trusted(cli, meta, status, text):
    cli(f"{GAME} --save g.json")
    record = Record.load("g.json")
    attrs.evolve(record, meta={**record.meta, **meta}).save("g.json")
    result = cli("play --resume g.json")
    assert result.status == status
    assert text in result.out + result.err
    assert "\x1b" not in result.out + result.err + cli("replay g.json").out


def test_a_rule_and_a_bot_from_a_file(cli):
    line = "play --plugin mine.py --rule knocking --bot Seedless --seed 1 --save g.json"
    result = cli(line, "knock\npass\n")
    assert "You: knocked." in result.out
    assert "Seedless 1 claimed" in result.out
    assert "--resume g.json --plugin mine.py" in result.out
    assert "mine" not in Path("g.json").read_text()
    assert "--plugin" in cli("play --resume g.json").err
    assert "Player 0: knocked." in cli("replay g.json --plugin mine.py").out


def test_a_missing_bot_of_a_saved_game_points_to_the_remedy(cli):
    cli("play --plugin mine.py --bot Seedless --save g.json")
    assert "--plugin" in cli("play --resume g.json").err


def test_bots_get_seeds_of_their_own(cli):
    seeds = re.findall(
        r"seed (\d+)", cli("play --plugin mine.py --bot Teller --players 3 --seed 1").out
    )
    assert len({*seeds, "1"}) == 3


def test_a_crashing_bot_shows_its_cards_to_no_player(cli):
    played = cli("play --plugin mine.py --bot Crasher --save g.json", "pass\n")
    assert played.status == 1
    assert re.search(r"mine.py, line \d+: KeyError\n", played.err)
    assert Record.load("g.json").actions == (Pass(0),)
    assert "secret" in cli("play --plugin mine.py --bot Crasher --watch").err


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--players 1", 2, "from 2 up"),
        ("--players 9", 1, "at most 7 fit"),
        ("--humans 99999999999", 1, "too many"),
        ("--players 2 --humans 3", 1, "too few"),
        ("--humans 2 --watch", 2, "not allowed"),
        ("--pause nan", 2, "from 0 to 60"),
        ("--lang de", 2, "invalid choice"),
        ("--rule dorp", 1, "Did you mean 'drop'?"),
        ("--bot honset", 1, "Did you mean 'honest'?"),
        ("--bot Mute --watch --plugin mine.py", 1, "chose no action"),
        ("--name 2", 1, "not a number"),
        ("--name A --name a", 1, "same --name"),
        ("--bot honest --save none/g.json", 1, "none/g.json: No such file"),
        ("--resume none.json", 1, "none.json: No such file"),
        ("--resume mine.py", 1, "mine.py: "),
        ("--resume g.json --seed 0", 1, "--seed cannot go with --resume"),
        ("--plugin none.py", 1, "none.py"),
    ],
)
def test_bad_options_end_cleanly(cli, options, status, message):
    result = cli(f"play {options}")
    assert result.status == status
    assert message in result.err


def test_the_command_to_resume_keeps_the_language(cli):
    result = cli("play --bot honest --save g.json --lang sv")
    assert result.out.endswith("bluffstopp play --resume g.json --lang sv\n")


def test_options_as_people_type_them(cli):
    result = cli(
        "play --bot Expert:skill=0,5 --rule Jokers,drop --lang SV --pause 0,5 --save g.json"
    )
    assert "2 spelare · jokers · drop" in result.out
    assert Record.load("g.json").meta["seat.1"] == "bot:expert:skill=0.5"
    assert cli("play --resume g.json").status == 0
    assert "skill must be a number from 0" in cli("play --bot expert:skill=2").err


def test_the_end_tells_of_bluffs_and_offers_another_game(cli):
    line = "play --seed 1 --bot honest --rule hand-size:1 --rule free-opening --save g.json"
    [held] = new_game(2, rules=load_rules("hand-size:1", "free-opening"), seed=1).hands[0]
    result = cli(line, f"{held.code} as 2c\nyes\nquit\n")
    assert f"You got away with 1 of 1 bluff: {held} as 2♣.\nHonest 1 never bluffed." in result.out
    assert "--resume g-2.json" in result.out
    first, second = Record.load("g.json"), Record.load("g-2.json")
    assert (len(first.actions), second.dealer, first.seed != second.seed) == (2, 0, True)


def test_a_bluff_of_several_cards_is_told_whole(cli):
    rules = "rank-claims,several-cards,hand-size:3,free-opening"
    result = cli(f"play --seed 1 --bot honest --rule {rules} --lang en", "10d 10h 3s as 10\n\n")
    assert "You got away with 1 of 1 bluff: 3♠ 10♥ 10♦ as three 10s." in result.out
    assert "Type “yes” to play, or press Enter to leave." in result.out


def test_the_saved_text_is_what_dumps_gives(cli):
    cli("play --watch --bot random --rule drop --seed 1 --max-steps 9 --save g.json")
    cli("play --resume g.json --max-steps 9")
    record = Record.load("g.json")
    assert (Path("g.json").read_text(), len(record.actions)) == (dumps(record), 18)


def test_a_full_disk_names_the_file_and_the_way_on(cli, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    result = cli(
        f"{GAME} --save g.json", Typist("pass\n", lambda: monkeypatch.setattr(os, "fsync", full))
    )
    assert (result.status, "g.json: No space left" in result.err) == (1, True)
    assert "could not be saved" in result.out and "--resume g.json" in result.out


def test_a_bot_that_exits_is_an_error_and_may_import_a_file_beside_it(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("bots").mkdir()
    Path("bots/beside_quitter.py").write_text("from sys import exit")
    Path("bots/quitter.py").write_text(
        "import beside_quitter\nfrom bluffstopp import hookimpl\n"
        "class Quitter:\n    @hookimpl\n    def choose_action(self): beside_quitter.exit()"
    )
    result = cli("play --watch --plugin bots/quitter.py --bot Quitter")
    assert (result.status, "SystemExit" in result.err, "quitter.py, line 5" in result.err) == (
        1,
        True,
        True,
    )


def test_on_windows_the_command_to_resume_has_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(["--resume", r"C:\my games\g.json"]) == r'--resume "C:\my games\g.json"'


def test_the_next_game_keeps_a_date_in_the_name(tmp_path):
    first = SaveFile(str(tmp_path / "friday-2026-12-25.json"), resumed_from=None)
    second = first.following()
    Path(second.name).touch()
    names = [Path(file.name).name for file in (second, second.following())]
    assert names == ["friday-2026-12-25-2.json", "friday-2026-12-25-3.json"]


def test_a_person_is_asked_to_say_last_card_before_a_bot_may_catch_them(cli):
    rules = "--rule last-card --rule rank-claims,several-cards,free-opening,hand-size:2"
    line = f"play --plugin {FOLDER / 'last_card.py'} {rules} --seed 1"
    out = cli(line, "6c\ndone\nlast card\nquit\n").out
    assert "You said: Last card!" in out
    assert "caught" not in out
