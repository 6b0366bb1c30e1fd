import errno
import json
import os
import pickle
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
import pytest
from hypothesis.vendor.pretty import pretty

from bluffstopp import (
    DECK,
    Card,
    Challenge,
    DrawCards,
    InvalidInput,
    Pass,
    Rules,
    legal_actions,
    load_rules,
    new_game,
)
from bluffstopp.codec import DataError, Record, dumps, loads

from support import playout, rule

RULES = load_rules("drop", "three-card-penalty")
START = new_game(3, rules=RULES, seed=2**70, dealer=1)
ACTIONS, STATES = zip(*playout(START, 1, 40), strict=True)
RECORD = Record(3, RULES, 2**70, dealer=1, actions=ACTIONS, meta={"north": "Spelare Å \ud800"})


@pytest.fixture
def file(tmp_path):
    RECORD.upto(3).save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_a_record_replays_from_the_deal_on():
    assert tuple(RECORD.states()) == (START, *STATES)
    assert tuple(RECORD.upto(2).states()) == (START, *STATES[:2])
    for n in (-1, 41, True):
        with pytest.raises(InvalidInput, match="from 0 to 40"):
            RECORD.upto(n)


def test_a_record_is_a_value_whose_repr_tells_nothing():
    assert {pickle.loads(pickle.dumps(RECORD))} == {RECORD}
    assert Record(2, Rules(), 1, deck=list(DECK), meta={"a": "b"}).meta == {"a": "b"}
    assert repr(RECORD) == repr(Record(3, RULES, 1))
    with pytest.raises(TypeError):
        RECORD.meta["north"] = "x"


def test_save_and_load(file):
    RECORD.save(str(file))
    assert Record.load(file) == RECORD
    assert list(file.parent.iterdir()) == [file]


def retyped(data):
    for action in data["actions"]:
        if "claim" in action:
            action["card"] = Card.parse(action["card"]).spoken("sv").upper()
            action["claim"] = str(Card.parse(action["claim"]))
    return data | {"seed": 2**70}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_as_people_save_it_gives_the_same_game(file, encoding):
    record = attrs.evolve(RECORD, meta={"north": "Å"})
    text = json.dumps(
        retyped(json.loads(dumps(record))), indent="\t", sort_keys=True, ensure_ascii=False
    )
    file.write_bytes((text + "\n").replace("\n", "\r\n").encode(encoding))
    assert Record.load(file) == loads("\ufeff" + text, Record) == record


def test_verify_notices_a_changed_plugin(file):
    old, new = (rule(penalty_for=lambda self: DrawCards(self.count)) for _ in range(2))
    type(old).count, type(new).count = 1, 2
    play = legal_actions(new_game(2, seed=1), 0)[0]
    Record(2, Rules(old), 1, actions=[play, Challenge(1)]).save(file)
    assert Record.load(file, plugins=[type(old)]).rules == Rules(old)
    with pytest.raises(DataError, match="a rule plugin has changed"):
        Record.load(file, plugins=[type(new)])
    assert Record.load(file, plugins=[type(new)], verify=False).actions == (play, Challenge(1))


def test_a_record_that_could_not_be_loaded_is_not_saved(file):
    with pytest.raises(DataError, match=r"actions\[40\]"):
        attrs.evolve(RECORD, actions=(*ACTIONS, Pass(9))).save(file)
    assert Record.load(file) == RECORD.upto(3)


def test_an_endless_file_is_refused():
    with pytest.raises(DataError, match="32 MiB"):
        Record.load("/dev/zero")


class Failing:
    def __init__(self, file, method, error):
        self.file, self.method, self.error = file, method, error

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        if self.method == "close":
            raise self.error

    def __getattr__(self, name):
        if name == self.method:
            self.file.write(b"half")
            raise self.error
        return getattr(self.file, name)


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "Disk full"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", ["open", "write", "flush", "chmod", "fsync", "close", "replace"])
def test_a_failure_at_any_step_leaves_the_old_file_and_no_litter(file, monkeypatch, step, error):
    def fail(*_, **__):
        raise error

    old, fdopen = file.read_bytes(), os.fdopen
    if step in ("write", "flush", "close"):
        monkeypatch.setattr(os, "fdopen", lambda *args: Failing(fdopen(*args), step, error))
    else:
        monkeypatch.setattr(Path if step == "chmod" else os, step, fail)
    if step == "chmod" and isinstance(error, OSError):  # Some file systems have no modes.
        attrs.evolve(RECORD, meta={"new": "yes"}).save(file)
        assert (list(file.parent.iterdir()), Record.load(file).meta) == ([file], {"new": "yes"})
        return
    with pytest.raises(type(error)) as caught:
        RECORD.save(file)
    assert isinstance(error, KeyboardInterrupt) or caught.value.filename == str(file)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], old)


def test_the_data_is_synced_before_the_rename_and_the_folder_after(file, monkeypatch):
    def fsync(descriptor):
        synced.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), len(Record.load(file).actions)))
        if synced[-1][0]:
            raise OSError(errno.EIO, "I/O error")

    synced = []
    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="I/O error"):
        RECORD.save(file)
    assert synced == [(False, 3), (True, 40)]
    assert list(file.parent.iterdir()) == [file]


def test_a_new_file_is_private_and_an_old_one_keeps_its_mode_and_links(file):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.chmod(0o640)
    (link := file.with_name("link.json")).symlink_to(file)
    RECORD.save(link)
    assert (link.is_symlink(), stat.S_IMODE(file.stat().st_mode)) == (True, 0o640)
    assert Record.load(file) == RECORD


def test_a_bad_place_is_named_and_left_alone(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for place in (tmp_path / "missing" / "game.json", tmp_path, tmp_path / "pipe"):
        with pytest.raises(OSError) as caught:
            RECORD.save(place)
        assert caught.value.filename == str(place)
    assert (tmp_path / "pipe").is_fifo()


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(file, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "busy")] * 2, os.replace

    def scanned(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", scanned)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    RECORD.upto(0).save(file)
    assert (Record.load(file), refusals) == (RECORD.upto(0), [])


def test_a_read_only_file_is_not_replaced(file):
    old = file.read_bytes()
    file.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        RECORD.upto(0).save(file)
    assert file.read_bytes() == old


def test_the_next_save_removes_what_a_killed_one_left(file):
    program = (
        "import os, sys; from bluffstopp.codec import Record; record = Record.load(sys.argv[1]);"
        "os.replace = lambda *_: os._exit(9); record.save(sys.argv[1])"
    )
    subprocess.run([sys.executable, "-c", program, file])
    assert len(list(file.parent.iterdir())) == 2
    RECORD.save(file)
    assert list(file.parent.iterdir()) == [file]


def test_a_save_leaves_alone_another_that_is_under_way(file, monkeypatch):
    other, replace = file.with_name("other.json"), os.replace

    def meanwhile(*paths):
        monkeypatch.setattr(os, "replace", replace)
        RECORD.save(other)
        replace(*paths)

    monkeypatch.setattr(os, "replace", meanwhile)
    RECORD.upto(0).save(file)
    assert (Record.load(file), Record.load(other)) == (RECORD.upto(0), RECORD)


def leave_litter(path, monkeypatch):
    """Return the temporary file of a save that could neither finish nor clean up."""

    def killed(*_):
        raise SystemExit

    before = set(path.parent.iterdir())
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(os, "replace", killed)
        patch.setattr(Path, "unlink", killed)
        RECORD.upto(0).save(path)
    [litter] = set(path.parent.iterdir()) - before
    return litter


def test_the_litter_of_another_game_goes_once_it_is_a_minute_old(file, monkeypatch):
    old, new = (leave_litter(file.with_name("other.json"), monkeypatch) for _ in range(2))
    for litter, age in ((old, 70), (new, 50)):
        os.utime(litter, (time.time() - age,) * 2)
    RECORD.save(file)
    assert set(file.parent.iterdir()) == {file, new}


def test_a_save_removes_no_file_that_it_did_not_make(file, monkeypatch):
    litter = leave_litter(file, monkeypatch)
    names = [
        ".saving-notes.txt",
        ".saving-game.json-notes",
        f".saving-game.json-{'0' * 16}",
        f".saving-game.json-{'0' * 16}-{'0' * 16}",
        f"{litter.name}.bak",
    ]
    for name in names:
        file.with_name(name).write_text("mine")
        os.utime(file.with_name(name), (0, 0))
    RECORD.save(file)
    assert {path.name for path in file.parent.iterdir()} == {file.name, *names}


def test_a_save_that_another_took_for_litter_is_made_again(file, monkeypatch):
    replace = os.replace

    def meanwhile(*paths):
        monkeypatch.setattr(os, "replace", replace)
        RECORD.save(file)
        replace(*paths)

    monkeypatch.setattr(os, "replace", meanwhile)
    RECORD.upto(0).save(file)
    assert (list(file.parent.iterdir()), Record.load(file)) == ([file], RECORD.upto(0))


def test_concurrent_saves_of_one_file_all_succeed_and_leave_it_whole(file):
    def save_and_load(n):
        RECORD.upto(n % 4).save(file)
        return Record.load(file)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_load, range(40))) <= {RECORD.upto(n) for n in range(4)}
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    ("step", "error"), [("open", PermissionError), ("replace", FileNotFoundError)]
)
def test_a_lasting_refusal_is_not_tried_again(file, monkeypatch, step, error):
    def refuse(*paths):
        tries.append(paths)
        assert len(tries) == 1
        raise error(errno.EACCES, "refused")

    tries = []
    with monkeypatch.context() as patch, pytest.raises(error, match=r"refused.*game\.json"):
        patch.setattr(os, step, refuse)
        RECORD.save(file)


def test_a_name_of_the_greatest_length_can_be_saved(tmp_path):
    RECORD.save(path := tmp_path / ("🂡" * 63))
    assert Record.load(path) == RECORD


def test_a_pretty_printer_shows_no_seed():
    assert pretty(Record(2, Rules(), seed=12345)) == "<Record of 2 players, Rules()>"
