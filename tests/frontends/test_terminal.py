import io
import re
import time

import pytest

from bluffstopp import Accept, Card, Challenge, InvalidInput, Pass, Play, hookimpl, load_rules
from bluffstopp.bots import HonestBot
from bluffstopp.frontends import Terminal
from bluffstopp.frontends._wording import locale_lang
from bluffstopp.table import FrontendError, Status, Table
from bluffstopp.testing import stacked_deck
from bluffstopp.variants import Drop

HANDS = ["2C 3C 4C 5C 6C 7C QH", "2D 3D 4D 5D 6D 7D KH", "2S 3S 4S 5S 6S 7S 8S"]
CLEAR = "\x1b[H\x1b[2J\x1b[3J"


class Script:
    def __init__(self, *actions):
        self.actions = list(actions)

    @hookimpl
    def choose_action(self):
        return self.actions.pop(0) if self.actions else None


def terminal(typed, out, **options):
    options = {"lang": "en", "pause": 0} | options
    return Terminal(stdin=io.StringIO(typed), stdout=out, **options)


def table_of(seats, rules=None, **options):
    rules = rules or load_rules()
    deck = stacked_deck(HANDS, "5H", rules=rules)
    return Table(seats, rules=rules, deck=deck, seed=1, **options)


def transcript(typed, rules=None, out=None, **options):
    out = out or io.StringIO()
    table = table_of([terminal(typed, out, **options), HonestBot(), HonestBot()], rules)
    assert table.run() is Status.WAITING
    return out.getvalue() if isinstance(out, io.StringIO) else out.buffer.getvalue().decode()


def test_a_piped_game_reads_like_a_real_one():
    assert transcript("9h\n?\n2c as 9h\nbluffstopp\nquit\n") == (
        """\
Bluffstopp · 3 players
Beat the last card in its suit, or pretend to. First out wins. Type ? for help.

You got 7 cards: 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ Q♥.
The opening card was 5♥.

  Cards    You: 7 · Player 1: 7 · Player 2: 7
  To beat  5♥ · 1 card in the pile
  Hand     2♣ 3♣ 4♣ 5♣ 6♣ 7♣  Q♥
Your turn: a card (“qh”), a bluff (“2c as 10h”) or “pass”.
> 9h
You do not hold 9♥. To bluff, name the card that you lay first: “2c as 9h”.
> ?
  qh, queen of hearts  play a true card: Q♥
  2c as 10h            lay any card and claim 6♥ to A♥
  pass, p              skip your turn
  hint                 ask the expert
  rules                show the rules in force
  quit                 leave the game
> 2c as 9h
You played 2♣ as 9♥.
Player 1 claimed K♥.

  Cards    You: 6 · Player 1: 6 · Player 2: 7
  Claim    K♥ · 3 cards in the pile
  Hand     3♣ 4♣ 5♣ 6♣ 7♣  Q♥
Believe it? Press Enter, or type “bluffstopp”.
> bluffstopp
You challenged Player 1: Bluffstopp! But it really was K♥.
You took the pile, 3 cards: 5♥ 2♣ K♥.
Player 1 got a free lead.
Player 1 claimed 2♦.

  Cards    You: 9 · Player 1: 5 · Player 2: 7
  Claim    2♦ · 1 card in the pile
  Hand     2♣ 3♣ 4♣ 5♣ 6♣ 7♣  5♥ Q♥ K♥
Believe it? Press Enter, or type “bluffstopp”.
> quit
"""
    )


def test_enter_accepts_but_never_passes_a_turn_that_could_be_played():
    table = table_of([terminal("\nqh\n\n\n", io.StringIO()), HonestBot(), HonestBot()])
    table.run()
    own = [type(action) for action in table.record.actions if action.seat == 0]
    assert own == [Play, Accept]


def test_enter_passes_after_an_ace():
    out, ace = io.StringIO(), Card.parse("AH")
    bluffer = Script(Play(0, Card.parse("2C"), ace))
    table = table_of([bluffer, terminal("\n\n", out), Script(Accept(2))])
    table.run()
    assert table.record.actions[-1] == Pass(1)
    assert "> \nNothing beats A♥. Press Enter to pass." in out.getvalue()


def test_red_and_black_suits_only_on_a_terminal_that_wants_colour(tty, monkeypatch):
    assert "\x1b" not in transcript("", out=type(tty)())
    monkeypatch.delenv("NO_COLOR")
    assert "\x1b" not in transcript("")
    coloured = transcript("", out=tty)
    assert "\x1b[0;31;107mQ♥" in coloured
    assert "\x1b[0;30;107m2♣" in coloured
    monkeypatch.setenv("TERM", "dumb")
    assert "\x1b" not in transcript("", out=type(tty)())


def test_without_unicode():
    out = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    text = transcript("☃\n", out=out, lang="sv")
    assert "Att sla  5H | 1 kort i spelhogen" in text
    assert '"?" ar varken' in text


def test_a_long_hand_wraps_in_its_column(tty, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    text = transcript("", out=tty)
    assert max(map(len, text.splitlines())) < 30
    assert "  Hand     2♣ 3♣ 4♣ 5♣ 6♣ 7♣\n           Q♥\n" in text
    assert "Player 1: 7 ·\n" in text
    assert "(“2c as 10h”)" in text


def test_a_huge_line_is_one_slip():
    text = transcript("x" * 50_000 + "\nqh\n")
    assert text.count("over 200 characters") == 1
    assert "You played Q♥." in text


@pytest.mark.parametrize(
    ("locale", "word"),
    [({"LANG": "sv_SE.UTF-8"}, "Din tur"), ({"LANG": "sv_FI", "LC_ALL": "de_DE"}, "Your turn")],
)
def test_the_language_follows_the_locale(monkeypatch, locale, word):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, locale.get(name, ""))
    assert word in transcript("", lang=None)


def test_a_strangers_rule_needs_no_terminal_code(show):
    text = transcript("?\nshow card 3c 2\n", show())
    assert "  Note     Mood (level 3).\n" in text
    assert "2♣ 1 / 2♣ 2 / 3♣ 1 / 3♣ 2" in text
    assert "You: card shown (other 2, card 3♣)." in text


@pytest.mark.parametrize(
    ("lang", "pattern", "sentence"),
    [
        ("en", "{who} showed a card.", "N showed a card."),
        ("en", "{who} hasn't said it.", "N hasn't said it."),
        ("en", "{whom} said {who} was slow.", "E said N was slow."),
        ("en", "{whom} saw {who}'s card.", "E saw N's card."),
        ("sv", "{whom} såg {who} visa.", "E såg N visa."),
        ("sv", "{whom} såg {who}s kort.", "E såg Ns kort."),
        ("sv", "Sedan visade {who} ett kort.", "Sedan visade N ett kort."),
    ],
)
def test_a_rule_that_does_not_ask_for_the_reader_gets_the_name(show, lang, pattern, sentence):
    assert sentence in transcript(
        "show 2c 1\n", show(event=pattern), lang=lang, names=["N", "E", "S"]
    )


def test_a_hidden_drop_shows_as_no_line_and_no_pause(tty, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: clock.append(clock.pop() + seconds))

    class Thinker(Script):
        @hookimpl
        def choose_action(self):
            time.sleep(0.25)
            return super().choose_action()

    class Timed(type(tty)):
        def write(self, text):
            return super().write(f"[{clock[0]}]{text}")

    def seen(*first):
        clock[0], out = 0.0, Timed()
        seats = [Thinker(*first, Pass(0)), terminal("", out, pause=1), None]
        table = table_of(seats, load_rules("drop:notice=0"))
        table.run()
        assert table.record.actions == (*first, Pass(0))
        return out.getvalue()

    assert seen(Drop(0, Card.parse("2C"))) == seen()
    assert "[2.0]Player 0 passed" in seen()


def hot_seat(typed, out, rules=None):
    first = terminal(typed, out)
    table = table_of([first, first.another(), HonestBot()], rules)
    table.run()
    return table


def test_no_screen_shows_two_peoples_secrets(tty):
    typed = "\ndrop 2c\n3c as 9h\n\n\ndrop 2d\n3d as 10h\n\n\n"
    table = hot_seat(typed, tty, load_rules("drop:notice=1"))
    assert Drop(1, Card.parse("2D")) in table.record.actions
    *screens, last = tty.getvalue().split(CLEAR)
    assert len(screens) == 6
    assert not re.search("[♣♦]", last)
    for screen in screens:
        if "Over to" in screen:
            assert not re.search("[♣♦]|drop[p ]|glimpsed|You", screen)
        else:
            own, others = ("♣", "♦") if screen.startswith("Player 0") else ("♦", "♣")
            assert own in screen
            assert others not in screen
    assert "You glimpsed Player 0" in screens[3]
    assert "You glimpsed Player 1" in screens[5]


def test_the_screens_between_people_are_the_same_with_and_without_a_drop(tty):
    def others_see(drop):
        out = type(tty)()
        hot_seat(f"\n{drop}3c as 9h\n\n", out, load_rules("drop:notice=0"))
        return out.getvalue().split(CLEAR)[2:]

    assert others_see("drop 2c\n") == others_see("")


def test_a_private_event_just_before_the_screen_is_cleared_is_told_again(tty):
    hot_seat("\npass\n\npass\n\n", tty, load_rules("pass-penalty"))
    screens = tty.getvalue().split(CLEAR)
    drawn = re.search("You drew 1 card: .*", screens[1])[0]
    assert screens[1].endswith(f"{drawn}\n")
    assert drawn in screens[5]


def test_ctrl_c_leaves_no_hand_on_a_shared_screen(tty):
    class Interrupted(io.StringIO):
        def readline(self, size):
            if line := super().readline(size):
                return line
            raise KeyboardInterrupt

    first = Terminal(lang="en", pause=0, stdin=Interrupted("\n"), stdout=tty)
    with pytest.raises(KeyboardInterrupt):
        table_of([first, first.another(), None]).run()
    assert tty.getvalue().endswith(CLEAR)


def test_a_shared_game_ends_on_a_screen_for_all(tty):
    first = terminal("\n2c as 9h\n\n\n", tty)
    rules = load_rules("hand-size:cards=1")
    deck = stacked_deck(["2C", "2D"], "5H", rules=rules)
    assert Table([first, first.another()], rules=rules, deck=deck).run() is Status.OVER
    assert "Last card!" in tty.getvalue()
    assert tty.getvalue().split(CLEAR)[-1] == "Player 0 went out.\n\nPlayer 0 won!\n"


def test_one_terminal_refuses_two_seats():
    out = io.StringIO()
    both = terminal("", out)
    with pytest.raises(FrontendError) as info:
        table_of([both, both, None]).run()
    assert "another()" in str(info.value.__cause__)
    assert not ("♣" in out.getvalue() and "♦" in out.getvalue())


def test_a_spectator_sees_no_hand():
    out = io.StringIO()
    table_of([HonestBot(seed=n) for n in range(3)], spectators=[terminal("", out)]).run()
    assert "won!" in out.getvalue()
    assert not re.search("You|played|cards:", out.getvalue())


def test_a_resumed_game_recalls_only_the_last_round():
    table = table_of([HonestBot(), HonestBot(), HonestBot()])
    table.run(18)
    out = io.StringIO()
    Table.resume(table.record, [terminal("", out), None, None]).run()
    assert "opening card" not in out.getvalue()
    assert "Player 1 claimed 3♦.\nPlayer 2 passed.\nYou passed." in out.getvalue()


@pytest.mark.parametrize("option", [{"lang": "de"}, {"names": "North"}, {"pause": float("nan")}])
def test_bad_options(option):
    with pytest.raises(InvalidInput, match=next(iter(option))):
        Terminal(**option)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [("yes", Accept), ("Ja.", Accept), ("nej", Challenge), ("Bluff!", Challenge)],
)
def test_the_question_of_a_window_takes_yes_and_no(answer, kind):
    table = table_of([terminal(f"{answer}\npass\n{answer}\n", io.StringIO()), HonestBot(), None])
    table.run()
    first, _, last = table.record.actions[:3]
    assert (first, last) == (Pass(0), kind(0))


def test_a_hint_rates_moves_that_can_be_typed_and_the_rules_are_listed():
    text = transcript("hint\nregler\n", load_rules("rank-claims"))
    assert len(re.findall(r"^  “(?:play .*|pass)”: about \d+% to win$", text, re.MULTILINE)) == 3
    assert "\n  - rank-claims: " in text


@pytest.mark.parametrize(
    ("settings", "lang"),
    [
        ("LANG=en_US.UTF-8 LANGUAGE=sv:en", "sv"),
        ("LANG=sv_SE.UTF-8 LANGUAGE=en_GB:sv", "en"),
        ("LANG=en_US.UTF-8 LANGUAGE=fi:sv_FI", "sv"),
        ("LANG=sv_SE.UTF-8 LANGUAGE=", "sv"),
        ("LC_ALL=C LANGUAGE=sv", "en"),
        ("LC_CTYPE=sv_SE.UTF-8", "en"),
    ],
)
def test_the_language_is_chosen_as_gettext_does(settings, lang, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for setting in settings.split():
        monkeypatch.setenv(*setting.split("="))
    assert locale_lang() == lang
