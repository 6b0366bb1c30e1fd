"""The arena's two entry points: `tournament` for one rule set, and `compare` for several."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Executor

from bluffstopp import InvalidInput, Rules
from bluffstopp._core import check_list, check_number, fresh_seed, quote
from bluffstopp.codec import Record
from bluffstopp.table._game_log import MAX_STEPS

from ._counting import plugin_actions
from ._estimates import Estimate, change, estimate
from ._results import Comparison, Result
from ._running import Run
from ._schedule import names_of, schedule_of
from ._statistics import Ratio, Statistics, seat_ratios, statistics
from ._tally import Plan, Tallies, Tally
from ._workers import MOST_WORKERS, Workers


def tournament(
    bots: Iterable[Callable[..., object]],
    *,
    rules: Rules = Rules(),
    games: int,
    seed: int | None = None,
    keep_going: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    max_steps: int = MAX_STEPS,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[Record], object] | None = None,
    time_limit: float | None = None,
) -> Result:
    """Play bots against each other, and return the counts and statistics.

    Each deal is played once for each player, with the seats rotated. The first game in which a bot
    or a rule fails raises an error, and Ctrl-C raises `KeyboardInterrupt`. So a result always
    covers all the games that you asked for.

    Args:
        bots: One factory for each player, such as a bot's class. It is called with `seed=` for
            every game.
        rules: The base game, unless given.
        games: How many games to play. With a multiple of the number of players, each player has
            every seat equally often.
        seed: Decides the whole result, wherever it is played. The seeds of deals and bots are
            one-way hashes of it. A small one can be guessed, so with bots that you do not trust,
            leave it out and get 128 fresh bits.
        keep_going: Play on after a failed game. It then counts as played and won by nobody.
        workers: Play in this many new processes. If a game kills its process or runs past
            `time_limit`, only that game fails. The bots and the rules must pickle.
        executor: Play on this executor, such as a Dask client's `get_executor()`. It is left open.
            With neither `workers` nor `executor`, the games are played in this thread.
        max_steps: A game that is not over after this many actions counts as unfinished.
        progress: Called now and then with the number of games played since the last call.
        on_game: Called in this thread with each game's [`Record`][bluffstopp.codec.Record], failed
            games too, as they come in. Its `meta` has the game's number and the players' names.
        time_limit: Seconds after which a game fails. Without `workers`, each game then runs in a
            new thread. There a bot can set no signal handler, and cannot use what another thread
            has set up, such as an SQLite connection.

    Returns:
        The result, which prints as a table.

    Raises:
        InvalidInput: An argument is wrong.
        GameFailed: A bot or a rule failed, and `keep_going` is false.
        BluffstoppError: The executor broke, or the workers could not start.

    Examples:
        >>> from bluffstopp.arena import tournament
        >>> from bluffstopp.bots import HonestBot, RandomBot
        >>> result = tournament([HonestBot, RandomBot], games=10, seed=1)
        >>> result.names, result.wins
        (('honest', 'random'), (6, 4))
    """
    return compare(
        bots,
        [rules],
        games=games,
        seed=seed,
        keep_going=keep_going,
        workers=workers,
        executor=executor,
        max_steps=max_steps,
        progress=progress,
        on_game=on_game,
        time_limit=time_limit,
    ).results[0]


def compare(
    bots: Iterable[Callable[..., object]],
    rule_sets: Iterable[Rules],
    *,
    games: int,
    seed: int | None = None,
    keep_going: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    max_steps: int = MAX_STEPS,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[Record], object] | None = None,
    time_limit: float | None = None,
) -> Comparison:
    """Play the same tournament under each rule set, and measure each against the first.

    All rule sets get the same seeds and seats. The arguments that are not listed here are those of
    [`tournament`][bluffstopp.arena.tournament].

    Args:
        bots: One factory for each player, such as a bot's class.
        rule_sets: One or more [`Rules`][bluffstopp.Rules]. The first is the baseline.
        games: How many games to play under each rule set.

    Returns:
        A result for each rule set, and each one's change from the first. It prints as a table.

    Raises:
        InvalidInput: An argument is wrong.
        GameFailed: A bot or a rule failed, and `keep_going` is false.
        BluffstoppError: The executor broke, or the workers could not start.

    Examples:
        Games with three cards each are shorter: the whole interval of the change is below zero.

        >>> from bluffstopp import Rules
        >>> from bluffstopp.arena import compare
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.variants import HandSize
        >>> rule_sets = [Rules(), Rules(HandSize(3))]
        >>> comparison = compare([HonestBot, HonestBot], rule_sets, games=20, seed=1)
        >>> comparison.changes[0].turns.high < 0
        True
    """
    for name, function in (("progress", progress), ("on_game", on_game)):
        if function is not None and not callable(function):
            raise InvalidInput(f"{name} must be a function, not {quote(function)}")
    if not isinstance(keep_going, bool):
        raise InvalidInput(f"keep_going must be True or False, not {quote(keep_going)}")
    where = _where_to_play(workers, executor)
    rule_sets = tuple(check_list("rule_sets", rule_sets, is_ordered=False))
    if not rule_sets:
        raise InvalidInput("rule_sets is empty: give one rule set or more")
    if seed is None:
        seed = fresh_seed()
    plan = Plan(
        schedule=schedule_of(bots, rule_sets, seed, time_limit),
        rule_sets=rule_sets,
        games=range(check_number("games", games, 1)),
        max_steps=check_number("max_steps", max_steps, 1),
        keep_going=keep_going,
        wants_records=on_game is not None,
    )
    run = Run(plan, progress=progress, on_game=on_game)
    run.play(where)
    return comparison_of(plan, run.tallies)


def _where_to_play(workers: int | None, executor: Executor | None) -> Workers | Executor | None:
    if executor is not None and not isinstance(executor, Executor):
        problem = f"executor must be a concurrent.futures.Executor, not {quote(executor)}"
        raise InvalidInput(f"{problem}; a Dask client gives one with get_executor()")
    if workers is None:
        return executor
    if executor is not None:
        raise InvalidInput("give workers or executor, not both")
    if sys.platform == "emscripten":
        raise InvalidInput("workers are processes, which Pyodide lacks")
    return Workers(check_number("workers", workers, 1, MOST_WORKERS))


def comparison_of(plan: Plan, tallies: Tallies, stopped: str | None = None) -> Comparison:
    """Work out the figures. `stopped` says why the tallies cover only a part of the plan."""
    results = [
        _result(plan, rules, tally, stopped)
        for rules, tally in zip(plan.rule_sets, tallies, strict=True)
    ]
    changes = [_changes(plan.players, tally, tallies[0]) for tally in tallies[1:]]
    return Comparison(tuple(results), tuple(changes))


def _result(plan: Plan, rules: Rules, tally: Tally, stopped: str | None) -> Result:
    counts = tally.counts

    def by_player(name: str) -> tuple[int, ...]:
        return tuple(counts[name, player] for player in range(plan.players))

    def figure(ratio: Ratio) -> Estimate | None:
        return estimate(tally.sums[ratio], is_share=ratio.is_share)

    action_counts = tuple(
        (plugin, action, counts[plugin, action])
        for plugin, action in plugin_actions(rules).values()
    )
    return Result(
        names=names_of(plan.schedule.bots),
        rules=rules,
        seed=plan.schedule.seed,
        max_steps=plan.max_steps,
        games=tally.games,
        wins=by_player("wins"),
        wins_by_seat=by_player("seat wins"),
        drawn=counts["drawn"],
        unfinished=counts["unfinished"],
        failed=counts["failed"],
        failures=tally.failures,
        plays=by_player("plays"),
        bluffs=by_player("bluffs"),
        caught=by_player("caught"),
        challenges=by_player("challenges"),
        catches=by_player("catches"),
        plugin_actions=action_counts,
        statistics=statistics(plan.players, figure, even_share=1 / plan.players),
        seat_rates=tuple(figure(ratio) for ratio in seat_ratios(plan.players)),
        stopped=stopped,
        schedule=plan.schedule,
    )


def _changes(players: int, tally: Tally, first: Tally) -> Statistics:
    def figure(ratio: Ratio) -> Estimate | None:
        return change(tally.sums[ratio], first.sums[ratio], is_share=ratio.is_share)

    return statistics(players, figure, even_share=0)
