"""Plays the games of `check_plugin`, and checks each step."""

import copy
import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from bluffstopp import (
    Action,
    Emit,
    Event,
    IllegalAction,
    RuleHooks,
    RulePlugin,
    Rules,
    State,
    apply,
    events_for,
    legal_actions,
)
from bluffstopp._core import (
    CORE_TYPES,
    MAX_ITEMS,
    Impl,
    impls_of,
    memories_of,
    non_plays,
    seats_that_fit,
    types_of,
    watched_rules,
)
from bluffstopp.variants import ThreeCardPenalty

from ._purity import check_replay, impure
from ._round_trips import check_round_trips, is_local
from ._styles import SHEDDING, STYLES, actor, choose
from ._trial import Fault, Trial, sight_of, who
from ._twins import check_secrecy

SHORT_GAME, LONG_GAME, ENDLESS = 6, 300, 10_000
SAMPLES = 50  # Of each type, so many different values are put through pickle and JSON.


class Inspector:
    def __init__(self, plugin: RulePlugin, alongside: Sequence[RulePlugin]) -> None:
        self.plugin = plugin
        self.trial: Trial | None = None
        self.called: set[str] = set()
        self._emitted: list[Event] = []
        self._listed = (*alongside, plugin)
        self._rules = self._watched(self._listed)
        # In the base game nobody draws, so the stock would never run out.
        draws = ThreeCardPenalty.name not in [each.name for each in self._listed]
        self._drawing = self._watched((ThreeCardPenalty(), *self._listed)) if draws else self._rules
        self._types = {cls for each in self._listed for cls in types_of(each)}
        self._reveals = tuple(cls for each in self._listed for cls in getattr(each, "reveals", ()))
        self._checked: set[object] = set()
        self._met: Counter[type] = Counter()
        check_round_trips(Rules(*self._listed), self._listed)
        self._pristine = copy.deepcopy(plugin)
        self._tables = seats_that_fit(self._rules)[:6]
        if not self._tables:
            raise Fault("its deck cannot serve even two players")

    def _watched(self, plugins: Sequence[RulePlugin]) -> Rules:
        """Rules that note which of the plugin's hooks are called, and if one alters its state."""

        def watched(impl: Impl) -> Impl:
            def call(*arguments: object) -> object:
                self.called.add(impl.spec.name)
                fields = vars(arguments[0]).copy() if "state" in impl.takes else None
                answer = impl.call(*arguments)
                if impl.spec.name in ("react", "perform"):
                    answer = self._note_emitted(answer)
                if fields and vars(arguments[0]) != fields:
                    raise impure(f"{impl.spec.name} mutates the state")
                return answer

            return attrs.evolve(impl, call=call) if impl.plugin == self.plugin.name else impl

        return watched_rules(plugins, watched)

    def _note_emitted(self, effects: object) -> object:
        if isinstance(effects, Iterator):
            effects = list(itertools.islice(effects, MAX_ITEMS + 1))
        for effect in effects if isinstance(effects, list | tuple) else ():
            if isinstance(effect, Emit) and type(effect.event) in CORE_TYPES:
                self._emitted.append(effect.event)
        return effects

    def check_game(self, number: int) -> None:
        """All about the game follows from its number, so that it can be played again alone."""
        rng = random.Random(number)
        rules = self._drawing if number % 3 == 1 else self._rules
        players = rng.choice([*self._tables, *self._tables[:3], self._tables[-1]])
        deck = rng.sample(rules.deck(), len(rules.deck()))
        # Many short games try many deals; a few long ones try the rest.
        is_long = number % 12 < 2
        viewers = rng.sample([*range(players), None], 2 if is_long else 3)
        dealer = rng.randrange(players)
        trial = self.trial = Trial(number, rules, players, dealer, deck, rng, viewers)
        self._emitted = []
        self._play(trial, LONG_GAME if is_long else SHORT_GAME)
        trial.emitted = set(self._emitted)
        if self.plugin != self._pristine:
            raise impure("the plugin mutates itself")
        check_replay(trial, self.plugin)
        try:
            check_secrecy(trial, self._reveals)
        except Fault:
            for _ in range(20):  # Twins also differ if a hook tosses a coin of its own.
                check_replay(trial, self.plugin)
            raise

    def _play(self, trial: Trial, limit: int) -> None:
        style, rng = STYLES[trial.number % len(STYLES)], trial.rng
        state = trial.deal(trial.rules, trial.deck)
        while True:
            self._look(trial, state)
            if not state.to_act or len(trial.actions) == limit:
                break
            seat = actor(state, style, rng)
            trial.serving = who(seat)
            action = choose(state, style, rng, seat)
            offered = non_plays(legal_actions(state, action.seat))
            for other in offered:
                self._check_value(other, trial)
            for other in rng.sample(offered, min(2, len(offered))):
                if type(other) in self._types:
                    self._apply(trial, state, other)
            state = self._apply(trial, state, action)
            trial.actions.append(action)
        if limit == LONG_GAME:
            check_round_trips(state, trial.rules.plugins)
            check_round_trips(trial.sights[-1][trial.viewers[0]].view, trial.rules.plugins)
            if not _can_end(state):
                raise Fault(
                    f"the game is stuck: from seat {state.on_turn}'s turn {state.turn_number}, "
                    f"no way of playing ends it within {ENDLESS} actions"
                )

    def _apply(self, trial: Trial, state: State, action: Action) -> State:
        try:
            return apply(state, action)
        except IllegalAction as error:
            raise Fault(
                f"seat {action.seat} was offered {action!r}, which was then refused ({error}). "
                "The hook that offers it is impure, or the action is not equal to its own copy."
            ) from None

    def _look(self, trial: Trial, state: State) -> None:
        sights = {}
        for viewer in (*range(trial.players), None):
            trial.serving = who(viewer)
            told: tuple[object, ...] = events_for(state, viewer)
            if viewer in trial.viewers:
                sights[viewer] = sight_of(state, viewer)
                told += sights[viewer].view.notes
            for value in told:
                self._check_value(value, trial)
        trial.states.append(state)
        trial.sights.append(sights)
        for event in state.events:
            self._check_value(event, trial)
        for memory in memories_of(state):
            self._check_value(memory, trial, is_told=False)

    def _check_value(self, value: object, trial: Trial, *, is_told: bool = True) -> None:
        cls = type(value)
        if cls not in self._types:
            if cls not in CORE_TYPES:
                raise Fault(f"{cls.__name__} is not listed in its `types`, so it has no JSON form")
        elif self._met[cls] < SAMPLES and not self._is_checked(value):
            self._met[cls] += 1
            check_round_trips(value, trial.rules.plugins)
            names = [f"Seat {seat}" for seat in range(trial.players)]
            for lang in ("en", "sv") if is_told else ():
                trial.rules.describe(value, lang, names)

    def _is_checked(self, value: object) -> bool:
        try:
            known = value in self._checked
        except TypeError:
            return False
        self._checked.add(value)
        return known

    def warnings(self) -> Iterator[str]:
        """What the games did not try."""
        for impl in impls_of(self.plugin, self.plugin.name, RuleHooks):
            if impl.spec.name not in self.called:
                yield f"the hook {impl.spec.name} was never called"
        for cls in types_of(self.plugin):
            if issubclass(cls, Action) and not self._met[cls]:
                yield f"the action {cls.__name__} was never offered"
        if is_local(self.plugin):
            yield "it is defined inside a function, so its games cannot be pickled"


def _can_end(start: State) -> bool:
    for number, style in enumerate((SHEDDING, *STYLES[:2])):
        state, rng = start, random.Random(number)
        for _ in range(ENDLESS):
            if not state.to_act:
                return True
            state = apply(state, choose(state, style, rng))
    return False
