"""One game of `bluffstopp play`: it runs the table, keeps it saved, and says how to resume."""

from collections.abc import Sequence

import attrs

from bluffstopp import Action, InvalidInput, events_for
from bluffstopp.codec import Record
from bluffstopp.frontends import Terminal
from bluffstopp.frontends._internal import (
    BOLD,
    Narrator,
    has_free_lead,
    keyboard_of,
    locale_lang,
    pick,
    plain,
)
from bluffstopp.table import Table

from ._arguments import command_line
from ._bluffs import unpunished_bluffs
from ._saves import SaveFile
from ._seating import Player, names_of, to_meta

_YES = {"y", "yes", "j", "ja"}


class PlaySession:
    """Continues the game in `record` one action at a time, and saves it after each."""

    def __init__(
        self,
        record: Record,
        players: Sequence[Player],
        seats: Sequence[object],
        terminal: Terminal,
        lang: str,
        file: SaveFile | None,
        *,
        is_new: bool,
    ) -> None:
        self._start = attrs.evolve(record, meta=to_meta(players, record.meta))
        self._players, self._lang, self._file = players, lang, file
        self._made: list[Action] = []
        self._is_watched = terminal not in seats
        self._keyboard = keyboard_of(terminal)
        self._screen = self._keyboard.screen
        people = [seat for seat, player in enumerate(players) if not player.bot]
        reader = people[0] if len(people) == 1 else None
        self._narrator = Narrator(self._screen, lang, names_of(players, lang), record.rules, reader)
        spectators, on_action = [terminal] if self._is_watched else [], self._made.append
        if is_new:  # A frontend then gets the deal through `observe`, as at any table.
            self._table = Table(
                seats,
                rules=record.rules,
                seed=record.seed,
                dealer=record.dealer,
                spectators=spectators,
                on_action=on_action,
            )
        else:
            self._table = Table.resume(record, seats, spectators=spectators, on_action=on_action)

    def play(self, max_steps: int, plugin_files: Sequence[str]) -> bool:
        """Play until the end, a quit, or the bots' step limit. Return whether the game ended."""
        self._save()
        try:
            self._run(max_steps)
        except KeyboardInterrupt:
            # Ctrl-C may have come after an action but before `on_action`, so ask the table.
            self._made[:] = self._table.record.actions[len(self._start.actions) :]
            self._save()
            self._keyboard.hide()
            self._screen.gap()  # The terminal has echoed "^C".
            self._say_how_to_resume(plugin_files)
            raise
        except BaseException as error:
            self._keyboard.hide()
            is_unheard = isinstance(error.__cause__ or error, BrokenPipeError)
            if self._file and self._file.holds_a_game() and not is_unheard:
                self._say_how_to_resume(plugin_files, is_behind=isinstance(error, OSError))
            raise
        self._keyboard.hide()
        if self._table.state.outcome is None:
            self._say_how_to_resume(plugin_files)
        return self._table.state.outcome is not None

    def offer_another_game(self) -> bool:
        """Reveal the unchallenged bluffs, and return whether the people want another game."""
        if self._is_watched:
            return False
        self._screen.gap()
        for line in unpunished_bluffs(self._table.record, self._narrator):
            self._screen.say(line)
        self._screen.gap()
        en, sv = (
            "Another game? Type “yes” to play, or press Enter to leave.",
            "En gång till? Skriv ”ja” för att spela, eller tryck Enter för att sluta.",
        )
        self._screen.say(pick(self._lang, en, sv), BOLD)
        is_wanted = (self._keyboard.ask() or "").strip(" .!").lower() in _YES
        if is_wanted:
            self._screen.gap()
        return is_wanted

    def _save(self) -> None:
        if self._file:
            self._file.keep(self._start, self._made, self._table.state)

    def _run(self, max_steps: int) -> None:
        table, made, unattended = self._table, self._made, 0
        table.run(0)
        while (to_act := table.state.to_act) and unattended < max_steps:
            before = len(made)
            try:
                table.run(1, [seat for seat in range(len(self._players)) if seat not in to_act])
                if len(made) == before and not self._keyboard.has_quit:
                    table.run(1, to_act[:1])
            finally:
                if len(made) > before:
                    self._save()
            if self._keyboard.has_quit:
                return
            if len(made) == before:
                bot = self._players[to_act[0]].bot
                raise InvalidInput(f"the bot {bot!r} at seat {to_act[0]} chose no action")
            unattended = unattended + 1 if self._players[made[-1].seat].bot else 0
            if self._is_watched and has_free_lead(events_for(table.state, None)):
                view = table.seat(None).view()
                self._narrator.tell_counts(view.hand_sizes, view.eliminated)
        if table.state.to_act:
            en = f"The game is unfinished after {max_steps} steps by bots (--max-steps)."
            sv = f"Spelet är inte avgjort efter {max_steps} drag av botar (--max-steps)."
            self._screen.gap()
            self._screen.say(pick(self._lang, en, sv))

    def _say_how_to_resume(self, plugin_files: Sequence[str], *, is_behind: bool = False) -> None:
        screen, lang = self._screen, self._lang
        if self._file is None:
            en = "The game was not saved; --save FILE keeps the next one."
            screen.say(pick(lang, en, "Spelet sparades inte. Med --save FIL sparas nästa."))
            return
        words = ["--resume", self._file.name]
        words += [word for path in plugin_files for word in ("--plugin", path)]
        if lang != locale_lang():
            words += ["--lang", lang]
        en, sv = "The game is saved. To continue:", "Spelet är sparat. Fortsätt med:"
        if is_behind:
            en = "The last move could not be saved. Once the file can be written, continue with:"
            sv = "Det sista draget gick inte att spara. När filen går att skriva, fortsätt med:"
        screen.say(pick(lang, en, sv))
        print(plain(f"  bluffstopp play {command_line(words)}"))
