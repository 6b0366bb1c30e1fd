"""A `Table`, the people at it, and its file. Nothing here knows of sockets or clocks."""

import hashlib
import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Self

import attrs
import limits
from limits import Refusal
from timeouts import Timeouts

from bluffstopp import DECK, Action, Card, Phrase, Rank, Rules, Suit, View
from bluffstopp.bots import ExpertBot, HonestBot
from bluffstopp.codec import Record, to_data
from bluffstopp.frontends import describe
from bluffstopp.table import Table
from bluffstopp.variants import Resignation


class Game:
    """`people` maps names to hashes of tokens. They sit from seat 0 up, and bots play the rest."""

    def __init__(self, record: Record, people: dict[str, str], *, started: bool) -> None:
        self.players, self.people, self.started = record.players, people, started
        self.table = Table.resume(record, [None] * self.players, on_action=self._on_action)
        self.rules, self.public = record.rules, self.table.seat(None)
        self.rules_for_page = _rules_for_page(self.rules)
        self.timeouts = Timeouts(record)
        self.submitting: Action | None = None  # What a person has sent, until it is made.
        self.after_action: Callable[[], object] | None = None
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
            "late": self.timeouts.actions,
        }
        attrs.evolve(self.table.record, meta={k: json.dumps(v) for k, v in meta.items()}).save(path)

    def _on_action(self, action: Action) -> None:
        is_late = not self.is_bot(action.seat) and action != self.submitting
        self.timeouts.note(action, is_late=is_late)
        if self.after_action:
            self.after_action()

    @property
    def names(self) -> list[str]:
        bots = range(len(self.people), self.players)
        return [*self.people, *(f"Bot {seat + 1}" for seat in bots)]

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
        self._seat_bots(ExpertBot)  # It seeds itself, apart from the game.

    def _seat_bots(self, make_bot: Callable[[], object]) -> None:
        for seat in range(len(self.people), self.players):
            self.table.replace(seat, make_bot())

    def again(self) -> Self:
        """A new game for the same people, with the next dealer."""
        game = self.new(self.players, self.rules, (self.table.state.dealer + 1) % self.players)
        game.people = self.people
        return game

    def has_only_bots_left(self) -> bool:
        view = self.public.view()
        # A person who has gone out is dealt in again, if there is another deal.
        gone = view.eliminated if has_several_deals(view) else (*view.eliminated, *view.finished)
        return all(seat in gone for seat in range(len(self.people)))

    def play_out(self) -> None:
        """Let quick bots play on without a pause, until the game ends or needs a person."""
        after_action, self.after_action = self.after_action, None
        self._seat_bots(HonestBot)
        self.table.run()
        self._seat_bots(ExpertBot)
        self.after_action = after_action


def is_over(view: View[int | None]) -> bool:
    return view.outcome is not None or view.turn_in_deal > limits.TURNS


def has_several_deals(view: View[int | None]) -> bool:
    return view.deal_number > 1 or any(getattr(it, "lasting", False) for it in view.memories)


def _rules_for_page(rules: Rules) -> dict[str, object]:
    """The fields of a frame that only the rules decide."""
    meanings = {card: rules.meaning(card) for card in DECK}
    groups = [_rank_code(card) for card, it in meanings.items() if isinstance(it, Rank)]
    groups += [card.code[-1] for card, it in meanings.items() if isinstance(it, Suit)]
    return {
        "rules": to_data(rules)["rules"],
        "help": {lang: describe(rules, lang).splitlines() for lang in limits.LANGUAGES},
        "groups": list(dict.fromkeys(groups)),  # The ranks and suits that are claimed alone.
        "no_claim": {lang: rules.reword(Phrase.FREE_LEAD, lang) for lang in limits.LANGUAGES},
    }


def _rank_code(card: Card) -> str:
    return card.code[:-1]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
