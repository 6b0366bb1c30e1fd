"""A `Table`, the people at it, and its file. Nothing here knows of sockets or clocks."""

import hashlib
import json
import logging
import secrets
from pathlib import Path
from typing import NamedTuple, Self

import attrs
import limits
from limits import Refusal

from bluffstopp import Accept, Phase, Rules
from bluffstopp.bots import ExpertBot, HonestBot
from bluffstopp.codec import Record
from bluffstopp.table import FrontendError, Table

log = logging.getLogger(__name__)


class NoMove(Exception):
    """Asking such a bot again would go on for ever."""


class Person(NamedTuple):
    name: str
    token_hash: str


class Game:
    """People take the seats from 0 up, and bots play the rest."""

    def __init__(self, record: Record, people: list[Person], *, started: bool) -> None:
        self.players, self.people, self.started = record.players, people, started
        self.table = Table.resume(record, [None] * self.players)
        self.public = self.table.seat(None)
        if started:
            self.start()

    @classmethod
    def new(cls, players: int, rules: Rules) -> Self:
        if players not in limits.SEATS:
            raise Refusal("bad-table", f"a table has {limits.SEATS[0]} to {limits.SEATS[-1]} seats")
        if len(rules.deck()) > limits.DECK_SIZE:
            raise Refusal("bad-table", f"a table has at most {limits.DECK_SIZE} cards")
        return cls(Table([None] * players, rules=rules).record, [], started=False)

    @classmethod
    def load(cls, path: Path) -> Self:
        record = Record.load(path)
        people = [
            Person(limits.clean_name(name), str(token_hash))
            for name, token_hash in json.loads(record.meta["people"])
        ]
        if not 0 < len(people) <= record.players:
            raise ValueError(f"{len(people)} people sit at {record.players} seats")
        return cls(record, people, started=record.meta["started"] == "true")

    def save(self, path: Path) -> None:
        meta = {"people": json.dumps(self.people), "started": json.dumps(self.started)}
        attrs.evolve(self.table.record, meta=meta).save(path)

    @property
    def names(self) -> list[str]:
        bots = range(len(self.people), self.players)
        return [person.name for person in self.people] + [f"Bot {seat + 1}" for seat in bots]

    @property
    def is_over(self) -> bool:
        view = self.public.view()
        return view.phase is Phase.OVER or view.turn_number > limits.TURNS

    def is_bot(self, seat: int) -> bool:
        return seat >= len(self.people)

    def sit(self, name: str) -> str:
        """Give the next seat to a newcomer, and return the token that holds it."""
        name = limits.clean_name(name)
        if self.started or len(self.people) == self.players:
            raise Refusal("no-seat", "no seat is free")
        if name.casefold() in map(str.casefold, self.names):
            raise Refusal("name-taken", "that name is taken at this table")
        token = secrets.token_urlsafe(32)
        self.people.append(Person(name, _hash(token)))
        return token

    def seat_of(self, token: str) -> int | None:
        hashes = [person.token_hash for person in self.people]
        return hashes.index(_hash(token)) if _hash(token) in hashes else None

    def start(self) -> None:
        self.started = True
        for seat in range(len(self.people), self.players):
            self.table.replace(seat, ExpertBot())  # It seeds itself, apart from the game.

    def again(self) -> Self:
        """A new deal for the same people, with the next dealer."""
        state = self.table.state
        dealer = (state.dealer + 1) % self.players
        table = Table([None] * self.players, rules=state.rules, dealer=dealer)
        return type(self)(table.record, self.people, started=False)

    def move_for(self, seat: int) -> None:
        """Make one move that all can see, for a bot or for a person whose time is up."""
        view = self.table.seat(seat).view()
        if self.is_bot(seat):
            try:
                self._run(seat)
            except (FrontendError, NoMove):
                log.exception("A bot failed, and a simpler one takes its seat")
                self.table.replace(seat, HonestBot())
        elif view.phase is Phase.WINDOW:
            self.table.seat(seat).submit(Accept(seat), turn_number=view.turn_number)
        else:
            self.table.replace(seat, HonestBot())
            self._run(seat)
            self.table.replace(seat, None)

    def _run(self, seat: int) -> None:
        # A drop and the play after it are one move, or the extra pause would give the drop away.
        seen = len(self.public.events())
        while not self.public.events(since=seen):
            before = self.table.state
            self.table.run(max_steps=1, seats=[seat])
            if self.table.state is before:
                raise NoMove(f"the bot at seat {seat} chose no action")


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
