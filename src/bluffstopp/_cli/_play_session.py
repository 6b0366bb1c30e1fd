"""One run of `bluffstopp play`: it runs the table, keeps it saved, and says how to resume."""

import shlex
from collections.abc import Sequence

import attrs

from bluffstopp import Action, InvalidInput, events_for
from bluffstopp.frontends._internal import (
    Keyboard,
    Narrator,
    has_free_lead,
    locale_lang,
    pick,
    plain,
)
from bluffstopp.table import Table

from ._saves import SaveFile
from ._seating import Player, to_meta


@attrs.frozen
class PlaySession:
    """Runs a table an action at a time. `made` grows by the table's `on_action`."""

    table: Table
    players: Sequence[Player]
    made: list[Action]
    file: SaveFile | None
    narrator: Narrator
    keyboard: Keyboard

    def save(self) -> None:
        if self.file:
            record = self.table.record
            self.file.keep(attrs.evolve(record, meta=to_meta(self.players, record.meta)))

    def play(self, max_steps: int) -> None:
        """Until the game ends, a person leaves, or the bots meet the limit."""
        table, is_watched = self.table, all(player.bot for player in self.players)
        table.run(0)
        unattended = 0
        while table.state.to_act and unattended < max_steps:
            before, to_act = len(self.made), table.state.to_act
            try:
                table.run(1, [seat for seat in range(len(self.players)) if seat not in to_act])
                if len(self.made) == before and not self.keyboard.is_left:
                    table.run(1, to_act[:1])
            finally:
                if len(self.made) > before:
                    self.save()
            if self.keyboard.is_left:
                return
            if len(self.made) == before:
                seat = to_act[0]
                raise InvalidInput(
                    f"the bot {self.players[seat].bot!r} at seat {seat} chose no action"
                )
            bot = self.players[self.made[-1].seat].bot
            unattended = unattended + 1 if bot else 0
            if is_watched and has_free_lead(events_for(table.state, None)):
                self.narrator.tell_counts(
                    table.seat(None).view().hand_sizes, table.state.eliminated
                )
        if table.state.to_act:
            en = f"The game is unfinished after {max_steps} steps by bots (--max-steps)."
            sv = f"Spelet är inte avgjort efter {max_steps} drag av botar (--max-steps)."
            self.narrator.screen.gap()
            self.narrator.screen.say(pick(self.narrator.lang, en, sv))

    def say_how_to_resume(self, plugin_files: Sequence[str]) -> None:
        screen, lang = self.narrator.screen, self.narrator.lang
        if self.file is None:
            en = "The game was not saved; --save FILE keeps the next one."
            screen.say(pick(lang, en, "Spelet sparades inte. Med --save FIL sparas nästa."))
            return
        words = ["--resume", self.file.name]
        words += [word for path in plugin_files for word in ("--plugin", path)]
        if lang != locale_lang():
            words += ["--lang", lang]
        screen.say(pick(lang, "The game is saved. To continue:", "Spelet är sparat. Fortsätt med:"))
        print(plain(f"  bluffstopp play {shlex.join(words)}"))
