"""One game of `bluffstopp play`: it runs the table, keeps it saved, and says how to resume."""

import argparse
import time
from collections.abc import Callable, Sequence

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
from bluffstopp.table._table import live_game_of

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
        self._args = args
        self._lang = args.lang
        self._players = players
        self._file = file
        self._start = attrs.evolve(record, meta=to_meta(players, record.meta))
        self._made: list[Action] = []  # The actions since `_start`.
        self._bot_actions_in_a_row = 0
        self._failure: Exception | None = None
        self._app_wants_another = False
        self._people = [seat for seat, player in enumerate(players) if player.is_human]

        self._names = names_of(players, args.lang)
        self._terminal = Terminal(lang=args.lang, names=self._names, pause=args.pause)
        self._keyboard = keyboard_of(self._terminal)
        self._screen = self._keyboard.screen
        reader = self._people[0] if len(self._people) == 1 else None
        self._narrator = Narrator(self._screen, args.lang, self._names, record.rules, reader)

        self._frontend_class: Callable[..., object] = Terminal
        if args.frontend is not None:
            self._frontend_class = load_frontend(args.frontend, plugins=plugins)
        self._is_terminal = self._frontend_class is Terminal
        frontend = self._terminal if self._is_terminal else self._another_frontend()
        impls = impls_of(frontend, args.frontend, FrontendHooks)
        hooks = {impl.spec.name: impl.call for impl in impls}
        self._main_loop = hooks.get("main_loop")
        can_seat_people = "main_loop" in hooks or "choose_action" in hooks
        if self._people and not can_seat_people:
            raise InvalidInput(f"the frontend {args.frontend!r} has no choose_action hook")
        self._table = self._set_table(record, frontend, plugins, is_new=is_new)

    def _another_frontend(self) -> object:
        if self._is_terminal:
            return self._terminal.another()
        return make_frontend(self._args.frontend, self._frontend_class, self._names, self._lang)

    def _set_table(
        self, record: Record, frontend: object, plugins: Sequence[type], *, is_new: bool
    ) -> Table:
        """Seat everybody. `frontend` serves the first person, or watches if there is none."""
        seats: list[object] = []
        for seat, player in enumerate(self._players):
            if player.bot:
                secret = f"bot {record.seed} {seat} {len(record.actions)}"
                seats.append(make_bot(player.bot, plugins, secret))
            elif self._main_loop:
                seats.append(None)  # A main loop serves all the people through their seats.
            elif seat == self._people[0]:
                seats.append(frontend)
            else:
                seats.append(self._another_frontend())
        is_spectator = not self._people and not self._main_loop
        spectators = [frontend] if is_spectator else []
        if not is_new:
            return Table.resume(record, seats, spectators=spectators, on_action=self._on_action)
        # At a new table, a frontend gets the deal through `observe`, and not as history.
        return Table(
            seats,
            rules=record.rules,
            seed=record.seed,
            dealer=record.dealer,
            spectators=spectators,
            on_action=self._on_action,
        )

    def play(self) -> bool:
        """Play until the end, a quit, or the bots' step limit. Return whether the game ended."""
        self._save()
        try:
            self._run()
        except KeyboardInterrupt:
            # Ctrl-C may have come after an action but before `on_action`, so ask the table.
            earlier = len(self._start.actions)
            self._made = list(self._table.record.actions[earlier:])
            self._save()
            self._keyboard.hide()
            self._screen.gap()  # The terminal has echoed "^C".
            self._say_how_to_resume()
            raise
        except BaseException as error:
            self._keyboard.hide()
            is_output_closed = isinstance(error.__cause__ or error, BrokenPipeError)
            if self._file and self._file.holds_this_game() and not is_output_closed:
                self._say_how_to_resume(is_behind=isinstance(error, OSError))
            raise
        self._keyboard.hide()
        has_ended = self._table.state.outcome is not None
        if not has_ended:
            self._say_how_to_resume()
        return has_ended

    def offer_another_game(self) -> bool:
        """Reveal the unchallenged bluffs, and return whether the people want another game."""
        if not self._people or not self._is_terminal:
            return self._app_wants_another
        self._screen.gap()
        for line in unpunished_bluffs(self._table.record, self._narrator):
            self._screen.say(line)
        self._screen.gap()
        en = "Another game? Type “yes” to play, or press Enter to leave."
        sv = "En gång till? Skriv ”ja” för att spela, eller tryck Enter för att sluta."
        self._screen.say(pick(self._lang, en, sv), BOLD)
        answer = self._keyboard.ask() or ""
        is_wanted = answer.strip(" .!").lower() in _YES
        if is_wanted:
            self._screen.gap()
        return is_wanted

    def _save(self) -> None:
        if self._file:
            self._file.keep(self._start, self._made, self._table.state)

    def _on_action(self, action: Action) -> None:
        self._made.append(action)
        if action.seat in self._people:
            self._bot_actions_in_a_row = 0
        else:
            self._bot_actions_in_a_row += 1
        try:
            self._save()
        except Exception as error:  # Raised later, or it would reach an app's `submit`.
            self._failure = error

    def _has_broken_off(self) -> bool:
        if self._failure is not None:
            return True
        is_at_limit = self._bot_actions_in_a_row >= self._args.max_steps
        return is_at_limit and self._table.state.outcome is None

    def _advance(self) -> bool:
        """Ask for one action. Return `False` if none is due, or if a person gives none."""
        to_act = self._table.state.to_act
        if not to_act or self._has_broken_off():
            return False
        # The other seats are asked first, in case one of them wants to act out of turn. But a seat
        # that is in the middle of a move gets to finish it.
        is_mid_move = live_game_of(self._table).log.seat_in_mid_move() == to_act[0]
        others = [seat for seat in range(len(self._players)) if seat not in to_act]
        has_acted = not is_mid_move and self._ask(others)
        if not has_acted and not self._keyboard.has_quit:
            has_acted = self._ask(to_act[:1])
        if self._keyboard.has_quit:
            return False
        bot = self._players[to_act[0]].bot
        if bot and not has_acted:
            raise InvalidInput(f"the bot {bot!r} at seat {to_act[0]} chose no action")
        return has_acted

    def _ask(self, seats: Sequence[int]) -> bool:
        """Let these seats make at most one action, and return whether one was made."""
        before = len(self._made)
        self._table.run(1, seats)
        return len(self._made) > before

    def _run_app(self, main_loop: Callable[..., object]) -> None:
        """Hand over to a frontend's own loop, which calls `step` to let the bots move."""
        table = self._table
        spectator = table.seat(None)
        events_seen = 0
        pause_ends = 0.0

        def pause_on_news() -> bool:
            """Start a pause if something new has happened, and return whether it had."""
            # Only public news starts a pause, so that no delay betrays a secret action.
            nonlocal events_seen, pause_ends
            events = spectator.events(events_seen)
            events_seen += len(events)
            if not narrate(events, rules=self._start.rules):
                return False
            pause_ends = time.monotonic() + self._args.pause
            return True

        def move_bots() -> None:
            if pause_on_news() or time.monotonic() < pause_ends:
                return
            while self._advance():
                # Let bots answer a claim at once, so that what a person is asked stays put.
                is_person_asked = any(seat in self._people for seat in table.state.to_act)
                if not is_person_asked and pause_on_news():
                    return

        def step() -> bool:
            try:
                move_bots()
            except Exception as error:  # An app's traceback might show the hidden cards.
                self._failure = error
            return not self._has_broken_off()

        seats = [table.seat(seat) for seat in self._people]
        self._app_wants_another = main_loop(seats or [spectator], step) is True

    def _run(self) -> None:
        self._table.run(0)  # This starts the frontends, and asks nobody to act.
        if self._main_loop:
            self._run_app(self._main_loop)
        else:
            is_watched = self._is_terminal and not self._people
            if is_watched:
                self._narrator.tell_notes_of_new_deal(self._table.state)
            while self._advance():
                if is_watched:
                    self._narrator.tell_counts(self._table.state, None)
                    self._narrator.tell_notes_of_new_deal(self._table.state)
            if self._is_terminal:
                self._narrator.tell_final_scores(self._table.state)
        if self._failure:
            raise self._failure
        if self._has_broken_off():
            max_steps = self._args.max_steps
            en = f"The game is unfinished after {max_steps} steps by bots (--max-steps)."
            sv = f"Spelet är inte avgjort efter {max_steps} drag av botar (--max-steps)."
            self._screen.gap()
            self._screen.say(pick(self._lang, en, sv))

    def _say_how_to_resume(self, *, is_behind: bool = False) -> None:
        if self._file is None:
            en = "The game was not saved; --save FILE keeps the next one."
            sv = "Spelet sparades inte. Med --save FIL sparas nästa."
            self._screen.say(pick(self._lang, en, sv))
            return
        if is_behind:
            en = "The last move could not be saved. Once the file can be written, continue with:"
            sv = "Det sista draget gick inte att spara. När filen går att skriva, fortsätt med:"
        else:
            en = "The game is saved. To continue:"
            sv = "Spelet är sparat. Fortsätt med:"
        self._screen.say(pick(self._lang, en, sv))

        words = ["--resume", self._file.name]
        for path in self._args.plugin:
            words += ["--plugin", path]
        if not self._is_terminal:
            words += ["--frontend", self._args.frontend]
        if self._lang != locale_lang():
            words += ["--lang", self._lang]
        print(plain(f"  bluffstopp play {command_line(words)}"))
