"""One game of `bluffstopp play`: it runs the table, keeps it saved, and says how to resume."""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice

import attrs

from bluffstopp import Action, InvalidInput
from bluffstopp._core import impls_of
from bluffstopp.codec import Record
from bluffstopp.frontends import Terminal, narrate
from bluffstopp.frontends._keyboard import Narrator
from bluffstopp.frontends._screen import BOLD
from bluffstopp.frontends._terminal import keyboard_of
from bluffstopp.frontends._wording import locale_lang, pick, plain
from bluffstopp.table import FrontendHooks, Table, load_frontend

from ._arguments import command_line
from ._bluff_summary import unpunished_bluffs
from ._saves import SaveFile
from ._seating import Player, make_bot, make_frontend, names_of, to_meta

_YES = {"y", "yes", "j", "ja"}


class PlaySession:
    """Continues the game in `record` one action at a time, and saves it after each."""

    def __init__(
        self,
        args: argparse.Namespace,
        record: Record,
        players: Sequence[Player],
        plugins: Sequence[type],
        file: SaveFile | None,
        *,
        is_new: bool,
    ) -> None:
        self._start = attrs.evolve(record, meta=to_meta(players, record.meta))
        self._args, self._players, self._lang, self._file = args, players, args.lang, file
        self._made: list[Action] = []
        self._by_bots = 0  # Actions since a person's last.
        self._failure: Exception | None = None
        self._people = [seat for seat, player in enumerate(players) if not player.bot]
        names = names_of(players, args.lang)
        reader = self._people[0] if len(self._people) == 1 else None
        terminal = Terminal(lang=args.lang, names=names, pause=args.pause)
        self._keyboard = keyboard_of(terminal)
        self._screen = self._keyboard.screen
        self._narrator = Narrator(self._screen, args.lang, names, record.rules, reader)
        name = args.frontend
        cls = Terminal if name is None else load_frontend(name, plugins=plugins)
        self._is_terminal = cls is Terminal
        make = partial(make_frontend, name, cls, names, args.lang)
        first, another = (terminal, terminal.another) if self._is_terminal else (make(), make)
        hooks = {hook.spec.name: hook.call for hook in impls_of(first, name, FrontendHooks)}
        self._main_loop = hooks.get("main_loop")
        if self._people and not (self._main_loop or "choose_action" in hooks):
            raise InvalidInput(f"the frontend {name!r} has no choose_action hook")
        # A main loop serves all the people through their seats. Else each gets a frontend.
        frontends = iter(()) if self._main_loop else chain([first], iter(another, None))
        seats = [
            make_bot(player.bot, plugins, f"bot {record.seed} {seat} {len(record.actions)}")
            if player.bot
            else next(frontends, None)
            for seat, player in enumerate(players)
        ]
        spectators = [] if self._people else list(islice(frontends, 1))
        # At a new table, a frontend gets the deal through `observe`, and not as history.
        new = partial(Table, rules=record.rules, seed=record.seed, dealer=record.dealer)
        set_table = new if is_new else partial(Table.resume, record)
        self._table = set_table(seats, spectators=spectators, on_action=self._note)

    def play(self) -> bool:
        """Play until the end, a quit, or the bots' step limit. Return whether the game ended."""
        self._save()
        try:
            self._run()
        except KeyboardInterrupt:
            # Ctrl-C may have come after an action but before `on_action`, so ask the table.
            self._made[:] = self._table.record.actions[len(self._start.actions) :]
            self._save()
            self._keyboard.hide()
            self._screen.gap()  # The terminal has echoed "^C".
            self._say_how_to_resume()
            raise
        except BaseException as error:
            self._keyboard.hide()
            is_unheard = isinstance(error.__cause__ or error, BrokenPipeError)
            if self._file and self._file.holds_this_game() and not is_unheard:
                self._say_how_to_resume(is_behind=isinstance(error, OSError))
            raise
        self._keyboard.hide()
        if self._table.state.outcome is None:
            self._say_how_to_resume()
        return self._table.state.outcome is not None

    def offer_another_game(self) -> bool:
        """Reveal the unchallenged bluffs, and return whether the people want another game."""
        if not (self._people and self._is_terminal):
            return False
        self._screen.gap()
        for line in unpunished_bluffs(self._table.record, self._narrator):
            self._screen.say(line)
        self._screen.gap()
        en = "Another game? Type “yes” to play, or press Enter to leave."
        sv = "En gång till? Skriv ”ja” för att spela, eller tryck Enter för att sluta."
        self._screen.say(pick(self._lang, en, sv), BOLD)
        is_wanted = (self._keyboard.ask() or "").strip(" .!").lower() in _YES
        if is_wanted:
            self._screen.gap()
        return is_wanted

    def _save(self) -> None:
        if self._file:
            self._file.keep(self._start, self._made, self._table.state)

    def _note(self, action: Action) -> None:
        self._made.append(action)
        self._by_bots = 0 if action.seat in self._people else self._by_bots + 1
        try:
            self._save()
        except Exception as error:  # Raised later, or it would reach an app's `submit`.
            self._failure = error

    def _has_broken_off(self) -> bool:
        is_endless = self._by_bots >= self._args.max_steps and not self._table.state.outcome
        return is_endless or self._failure is not None

    def _advance(self) -> bool:
        """Ask for one action. Return `False` if none is due, or if a person gives none."""
        table, before = self._table, len(self._made)
        if not (to_act := table.state.to_act) or self._has_broken_off():
            return False
        table.run(1, [seat for seat in range(len(self._players)) if seat not in to_act])
        if len(self._made) == before and not self._keyboard.has_quit:
            table.run(1, to_act[:1])
        if self._keyboard.has_quit:
            return False
        if len(self._made) == before and (bot := self._players[to_act[0]].bot):
            raise InvalidInput(f"the bot {bot!r} at seat {to_act[0]} chose no action")
        return len(self._made) > before

    def _run_app(self, main_loop: Callable[..., object]) -> None:
        table, public, told, due = self._table, self._table.seat(None), 0, 0.0

        def has_news() -> bool:
            # Only public news starts a pause, so that no delay betrays a secret action.
            nonlocal told, due
            told += len(events := public.events(told))
            if news := narrate(events, rules=self._start.rules):
                due = time.monotonic() + self._args.pause
            return bool(news)

        def step() -> bool:
            try:
                is_due = not has_news() and time.monotonic() >= due
                while is_due and self._advance():
                    # Let bots answer a claim at once, so that what a person is asked stays put.
                    is_due = any(s in self._people for s in table.state.to_act) or not has_news()
            except Exception as error:  # An app's traceback might show the hidden cards.
                self._failure = error
            return not self._has_broken_off()

        main_loop([table.seat(seat) for seat in self._people] or [public], step)

    def _run(self) -> None:
        table, max_steps = self._table, self._args.max_steps
        is_watched = self._is_terminal and not self._people
        table.run(0)
        if self._main_loop:
            self._run_app(self._main_loop)
        while not self._main_loop and self._advance():
            if is_watched:
                self._narrator.tell_counts(table.state, None)
        if self._failure:
            raise self._failure
        if self._has_broken_off():
            en = f"The game is unfinished after {max_steps} steps by bots (--max-steps)."
            sv = f"Spelet är inte avgjort efter {max_steps} drag av botar (--max-steps)."
            self._screen.gap()
            self._screen.say(pick(self._lang, en, sv))

    def _say_how_to_resume(self, *, is_behind: bool = False) -> None:
        screen, lang = self._screen, self._lang
        if self._file is None:
            en = "The game was not saved; --save FILE keeps the next one."
            screen.say(pick(lang, en, "Spelet sparades inte. Med --save FIL sparas nästa."))
            return
        words = ["--resume", self._file.name]
        words += [word for path in self._args.plugin for word in ("--plugin", path)]
        words += [] if self._is_terminal else ["--frontend", self._args.frontend]
        if lang != locale_lang():
            words += ["--lang", lang]
        en, sv = "The game is saved. To continue:", "Spelet är sparat. Fortsätt med:"
        if is_behind:
            en = "The last move could not be saved. Once the file can be written, continue with:"
            sv = "Det sista draget gick inte att spara. När filen går att skriva, fortsätt med:"
        screen.say(pick(lang, en, sv))
        print(plain(f"  bluffstopp play {command_line(words)}"))
