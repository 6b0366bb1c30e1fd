"""Plays the games of `check_plugin`, and checks each step."""

import copy
import itertools
import random
from collections.abc import Iterator, Sequence

import bluffstopp as bs
from bluffstopp import _core
from bluffstopp.bots._sampling import unsampleable
from bluffstopp.frontends import describe
from bluffstopp.variants import PenaltyCounts, ThreeCardPenalty

from ._checked_game import Fault, Trial, names_in, parts, reveals_of, sight_of, who
from ._claim_checks import check_claims_follow_meaning, claim_advice
from ._deal_checks import check_later_deals
from ._hand_checks import check_hands_are_told
from ._hook_watcher import Watcher
from ._leaks import check_forks, check_twins
from ._purity import check_replay, impure
from ._random_play import SHEDDING, STYLES, actor, choose, played_on
from ._round_trips import check_round_trips, check_same_parts, is_local
from ._tracker_checks import check_following

SHORT_GAME, LONG_GAME, ENDLESS = 6, 300, 10_000
MOST_DEALS = 200  # A game that keeps dealing anew is played on for so many deals.
SAMPLES = 50  # How many different values of each type are put through pickle and JSON.
_SEE_STILL_IN = "Such a seat has an empty hand: go by `state.still_in` and `state.left_of`"


class Inspector:
    def __init__(self, plugin: bs.RulePlugin, alongside: Sequence[bs.RulePlugin]) -> None:
        self.plugin = plugin
        self.trial: Trial | None = None
        self._listed = (*alongside, plugin)
        rules = bs.Rules(*self._listed)
        self._all, names = rules.all_plugins, names_in(rules, plugin)
        self._own = [each for each in self._all if each.name in names]  # The plugin and its parts.
        self._pristine = copy.deepcopy(self._own)
        self._watcher = Watcher(self._own)
        self._rules = _core.watched_rules(self._listed, self._watcher.watched)
        # In the base game nobody draws, so the stock would never run out. And only a large draw
        # gives a large hand of cards that the others have not seen.
        self._drawing = self._with(ThreeCardPenalty())
        self._drawing_many = self._with(PenaltyCounts(bluff=18, wrong_challenge=15))
        self._met: dict[type, list[object]] = {c: [] for p in self._all for c in _core.types_of(p)}
        self._events_of_silent_moves = {
            cls
            for each in (*_core.secretive_rules(rules), *_core.plugins_with(rules, "track"))
            for cls in _core.types_of(each)
        }
        check_round_trips(rules, self._all)
        for each in _core.plugins_with(rules, "includes"):
            check_same_parts(each)
        for lang in ("en", "sv"):
            describe(self._rules, lang)
            for phrase in bs.Phrase:
                self._rules.reword(phrase, lang)
            for card, count in itertools.product(dict.fromkeys(rules.deck()), (1, 2)):
                self._rules.describe_claim(card, lang, count)
        self._tables = self._rules.player_counts()
        if not self._tables:
            raise Fault("its deck has too few cards to deal for even two players")

    def _with(self, extra: bs.RulePlugin) -> bs.Rules:
        is_in_force = any(each.name == extra.name for each in self._all)
        is_refused = any(extra.name in _core.conflicts_of(each) for each in self._all)
        if is_in_force or is_refused:
            return self._rules
        return _core.watched_rules((extra, *self._listed), self._watcher.watched)

    def check_games(self, numbers: range) -> None:
        for number in numbers:
            self._check_game(number, is_large=(is_large := number % 12 in (2, 3)))
            # A game with a large draw or table takes the place of an ordinary one, which may be the
            # only one to reach a rare hook. Play that too, rather than warn about a sound rule.
            if is_large and any(self._untried(self.plugin)):
                self._check_game(number, is_large=False)
        self.trial = None

    def _check_game(self, number: int, *, is_large: bool) -> None:
        """Play and check one game. `number` decides all of it, so that it can be replayed alone."""
        rng, tables, watcher = random.Random(number), self._tables, self._watcher
        rules = self._drawing if number % 3 == 1 else self._rules
        players = rng.choice([*tables[:6], *tables[:3], tables[:6][-1]])
        # Many short games try many deals; a few long ones try the rest.
        limit = LONG_GAME if number % 12 < 2 else SHORT_GAME
        if is_large and number % 12 == 2:
            rules = self._drawing_many
            players = rng.choice(tables[:2])
            limit = 3 * SHORT_GAME
        elif is_large and tables[6:]:
            players = tables[-1] if number % 48 == 3 else rng.choice(tables[6:16])
            limit = min(players, 16) * SHORT_GAME
        deck = rng.sample(rules.deck(), len(rules.deck()))
        viewers = rng.sample([*range(players), None], 2 if limit > SHORT_GAME else 3)
        dealer, reveals = rng.randrange(players), reveals_of(self._all)
        trial = self.trial = Trial(number, rules, players, dealer, deck, rng, viewers, reveals)
        watcher.emitted, watcher.untrue = [], []
        self._play(trial, limit)
        trial.emitted = set(watcher.emitted)
        if any(each not in rules.all_plugins for each in self._pristine):
            raise impure("the plugin mutates itself")
        check_replay(trial, self._own)
        try:
            check_later_deals(trial)
            check_twins(trial)
            check_forks(trial)
        except Fault:
            for _ in range(20):  # A hook with its own randomness looks like a leak: rule that out.
                check_replay(trial, self._own)
            raise
        if watcher.untrue:
            raise Fault(
                f"it emits {watcher.untrue[0]!r}, which is not true of the game. Emitting an event "
                "changes nothing: use an effect or a question, or an event of the plugin's own"
            )
        hooked = _core.plugins_with(rules, *_core.CHANGING, "imagine")
        can_be_followed = any(each in hooked for each in self._own) and not unsampleable(rules)
        if can_be_followed and (limit > SHORT_GAME or number % 4 == 0):
            check_following(trial)
        watcher.hides |= trial.hides

    def _play(self, trial: Trial, limit: int) -> None:
        style, rng = STYLES[trial.number % len(STYLES)], trial.rng
        state = trial.deal(trial.rules, trial.deck)
        while True:
            self._record_and_check(trial, state)
            if not state.to_act or len(trial.actions) == limit:
                break
            seat = actor(state, style, rng)
            trial.working_for = who(seat)
            action = choose(state, style, rng, seat)
            offered = _core.non_plays(bs.legal_actions(state, action.seat))
            for other in offered:
                self._check_value(other, trial)
            for other in rng.sample(offered, min(2, len(offered))):
                if type(other) in self._met:
                    _apply(state, other)
            state = _apply(state, action)
            trial.actions.append(action)
        if limit == LONG_GAME:
            check_round_trips(state, trial.rules.all_plugins)
            check_round_trips(trial.sights[-1][trial.viewers[0]].view, trial.rules.all_plugins)
            _check_that_it_ends(state)

    def _record_and_check(self, trial: Trial, state: bs.State) -> None:
        _check_seats_that_left(state)
        check_claims_follow_meaning(state, len(trial.actions))
        before = trial.states[-1] if trial.states else None
        check_hands_are_told(before, state, self._events_of_silent_moves, len(trial.actions))
        sights = {}
        for viewer in dict.fromkeys((*range(min(trial.players, 8)), None, *trial.viewers)):
            trial.working_for = who(viewer)
            told: tuple[object, ...] = bs.events_for(state, viewer)
            if viewer in trial.viewers:
                sights[viewer] = sight_of(state, viewer)
                view = sights[viewer].view
                told += view.notes + view.memories + view.anytime_actions
            for value in told:
                self._check_value(value, trial)
        trial.states.append(state)
        trial.sights.append(sights)
        for event in state.events:
            self._check_value(event, trial)
        for memory in _core.memories_of(state):
            self._check_value(memory, trial, is_told=False)

    def _check_value(self, value: object, trial: Trial, *, is_told: bool = True) -> None:
        if (cls := type(value)) not in self._met:
            if cls not in _core.CORE_TYPES:
                unlisted = f"{cls.__name__} is not listed in its `types`, so it has no JSON form"
                raise Fault(_core.defined_again(cls, self._met) or unlisted)
            if isinstance(value, bs.CoreEvent) and _core.plugins_with(trial.rules, "reword"):
                names = [f"Seat {seat}" for seat in range(trial.players)]
                for lang in ("en", "sv"):
                    trial.rules.reword(value, lang, names, trial.viewers[0])
        elif len(met := self._met[cls]) < SAMPLES and value not in met:
            met.append(value)
            check_round_trips(value, trial.rules.all_plugins)
            if is_told and any(str(trial.seed) in str(part) for part in parts(value)):
                raise Fault(f"it leaks the seed, in a {cls.__name__}")
            names = [f"Seat {seat}" for seat in range(trial.players)]
            readers = (None, *range(trial.players)) if is_told else ()
            for lang, reader in itertools.product(("en", "sv"), readers):
                trial.rules.describe(value, lang, names, reader)

    def advice(self) -> Iterator[str]:
        for each in self._own:
            untried = () if each is self.plugin else self._untried(each)
            lines = (
                *self._watcher.advice(each, self._rules),
                *claim_advice(each, self._rules),
                *untried,
            )
            yield from (f"{each.name}: {line}" for line in lines)

    def warnings(self) -> Iterator[str]:
        yield from self._untried(self.plugin)
        if is_local(self.plugin):
            yield "it is defined inside a function, so its games cannot be pickled"

    def _untried(self, plugin: bs.RulePlugin) -> Iterator[str]:
        # A game may well overrule a hook of its part.
        hooks = self._watcher.uncalled(plugin) if plugin is self.plugin else []
        yield from (f"the hook {hook} was never called" for hook in hooks)
        for cls in _core.types_of(plugin):
            if issubclass(cls, bs.Action) and not self._met[cls]:
                yield f"the action {cls.__name__} was never offered"


def _apply(state: bs.State, action: bs.Action) -> bs.State:
    try:
        return bs.apply(state, action)
    except bs.IllegalAction as error:
        raise Fault(
            f"seat {action.seat} was offered {action!r}, which was then refused ({error}). "
            "The hook that offers it is impure, or the action is not equal to its own copy."
        ) from None


def _check_that_it_ends(start: bs.State) -> None:
    for number, style in enumerate((SHEDDING, *STYLES[:2])):
        state, rng = start, random.Random(number)
        for _ in range(MOST_DEALS):
            before, state = state, played_on(state, style, rng, ENDLESS)
            if state.outcome:
                _check_seats_that_left(state)
                return
            if state.deal_number == before.deal_number or state.deal_number > MOST_DEALS:
                break
    turn = f"seat {start.on_turn}'s turn {start.turn_number}"
    raise Fault(f"the game is stuck: from {turn}, no way of playing ends it in {ENDLESS} actions")


def _check_seats_that_left(state: bs.State) -> None:
    holders = [seat for seat in state.finished + state.eliminated if state.hands[seat]]
    if holders and not state.outcome:
        raise Fault(f"seat {holders[0]} has left the game, but was given cards. {_SEE_STILL_IN}")
    winners = state.outcome.winners if state.outcome else ()
    if winners and state.still_in and set(winners) <= set(state.eliminated):
        problem = f"seat {winners[0]} is eliminated, but wins while others are still in"
        raise Fault(f"{problem}. {_SEE_STILL_IN}")
