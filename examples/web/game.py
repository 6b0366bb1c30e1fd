"""A `Table`, the people at it, and its file. Nothing here knows of sockets or clocks."""

import hashlib
import json
import logging
import secrets
from pathlib import Path
from typing import Self

import attrs
import limits
from limits import Refusal

from bluffstopp import DECK, Phase, Rules
from bluffstopp.bots import ExpertBot, HonestBot
from bluffstopp.codec import Record
from bluffstopp.frontends import describe
from bluffstopp.table import FrontendError, Table
from bluffstopp.variants import Resignation

log = logging.getLogger(__name__)
RANKS_AND_SUITS = [*"23456789", "10", *"JQKA", *"CDHS"]


class Game:
    """`people` maps names to hashes of tokens. They sit from seat 0 up, and bots play the rest."""

    def __init__(self, record: Record, people: dict[str, str], *, started: bool) -> None:
        self.players, self.people, self.started = record.players, people, started
        self.table = Table.resume(record, [None] * self.players)
        self.rules, self.public = record.rules, self.table.seat(None)
        self.help = {lang: text.splitlines() for lang, text in self.words(self.rules).items()}
        # The ranks and suits whose cards all make the same claim, as "Q" does in "a queen".
        said = {card.code: self.rules.describe_claim(card) for card in DECK}
        self.groups = [g for g in RANKS_AND_SUITS if len({said[c] for c in said if g in c}) == 1]
        # For each move made for a person: the seat, and where its events start and stop.
        self.timeouts: list[list[int]] = json.loads(record.meta.get("timeouts", "[]"))
        if started:
            self.start()

    @classmethod
    def new(cls, players: int, rules: Rules, dealer: int | None = None) -> Self:
        if players not in limits.SEATS:
            raise Refusal("bad-table", f"a table has {limits.SEATS[0]} to {limits.SEATS[-1]} seats")
        if len(rules.deck()) > limits.DECK_SIZE:
            raise Refusal("bad-table", f"a table has at most {limits.DECK_SIZE} cards", "deck")
        if not any(plugin.name == Resignation.name for plugin in rules.all_plugins):
            rules = Rules(*rules.plugins, Resignation())
        return cls(Table([None] * players, rules=rules, dealer=dealer).record, {}, started=False)

    @classmethod
    def load(cls, path: Path, plugins: list[type]) -> Self:
        record = Record.load(path, plugins=plugins)
        people = {limits.clean_name(n): str(h) for n, h in json.loads(record.meta["people"])}
        started = record.meta["started"] == "true"
        if len(people) > record.players or (started and not people):
            raise ValueError(f"{len(people)} people sit at {record.players} seats")
        return cls(record, people, started=started)

    def save(self, path: Path) -> None:
        meta = {
            "people": [*self.people.items()],
            "started": self.started,
            "timeouts": self.timeouts,
        }
        attrs.evolve(self.table.record, meta={k: json.dumps(v) for k, v in meta.items()}).save(path)

    @property
    def names(self) -> list[str]:
        bots = range(len(self.people), self.players)
        return [*self.people, *(f"Bot {seat + 1}" for seat in bots)]

    @property
    def is_over(self) -> bool:
        view = self.public.view()
        return view.phase is Phase.OVER or view.turn_number > limits.TURNS

    def is_bot(self, seat: int) -> bool:
        return seat >= len(self.people)

    def words(self, value: object, reader: int | None = None) -> dict[str, str]:
        return {
            lang: describe(value, lang, self.names, rules=self.rules, reader=reader)
            for lang in limits.LANGUAGES
        }

    def sit(self, name: str) -> str:
        """Give the next seat to a newcomer, and return the token that holds it."""
        name = limits.clean_name(name)
        if self.started or len(self.people) == self.players:
            raise Refusal("no-seat", "no seat is free")
        if limits.letters(name) in map(limits.letters, self.names):
            raise Refusal("name-taken", "that name is taken at this table")
        token = secrets.token_urlsafe(32)
        self.people[name] = _hash(token)
        return token

    def seat_of(self, token: str) -> int | None:
        hashes = list(self.people.values())
        return hashes.index(_hash(token)) if _hash(token) in hashes else None

    def start(self) -> None:
        self.started = True
        for seat in range(len(self.people), self.players):
            self.table.replace(seat, ExpertBot())  # It seeds itself, apart from the game.

    def again(self) -> Self:
        """A new deal for the same people, with the next dealer."""
        game = self.new(self.players, self.rules, (self.table.state.dealer + 1) % self.players)
        game.people = self.people
        return game

    def move_for(self, seat: int | None) -> None:
        """Let the bots act out of turn. If none is seen to, make one visible move for `seat`."""
        view = self.public.view()
        if all(map(self.is_bot, view.still_in)):  # No person is left, so quick bots play it out.
            for bot in view.still_in:
                self.table.replace(bot, HonestBot())
            self.table.run()
            return
        idle = [bot for bot in range(len(self.people), self.players) if bot not in view.to_act]
        if self._run(idle) or seat is None:
            return
        if not self.is_bot(seat):
            seen = len(self.table.seat(seat).events())
            self.table.replace(seat, HonestBot())
            self._run([seat])
            self.table.replace(seat, None)
            self.timeouts.append([seat, seen, len(self.table.seat(seat).events())])
        elif not self._run([seat]):
            log.error("A bot failed to move, and a simpler one takes its seat")
            self.table.replace(seat, HonestBot())

    def _run(self, seats: list[int]) -> bool:
        # A drop and the play after it are one move, or the extra pause would give the drop away.
        seen = self.public.snapshot()
        for _ in range(limits.HIDDEN_STEPS):
            try:
                self.table.run(max_steps=1, seats=seats)
            except FrontendError:
                log.exception("A bot failed")
                break
            if self.public.snapshot() != seen:
                break
        return self.public.snapshot() != seen


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
