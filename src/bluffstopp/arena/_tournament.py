"""The arena's two entry points: `tournament` for one rule set, and `compare` for several."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor

from bluffstopp import InvalidInput, Rules
from bluffstopp._core import check_list, check_number, fresh_seed, quote
from bluffstopp.codec import Record
from bluffstopp.table._game_log import MAX_STEPS

from ._estimates import Estimate, change, estimate
from ._play import plugin_actions
from ._results import Comparison, Result
from ._running import run
from ._schedule import names_of, schedule_of
from ._statistics import Ratio, Statistics, seat_ratios, statistics
from ._tally import Plan, Tally


def tournament(
    bots: Iterable[Callable[..., object]],
    *,
    rules: Rules = Rules(),
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    max_steps: int = MAX_STEPS,
    progress: Callable[[int], object] | None = None,
    on_game: Callable[[Record], object] | None = None,
    time_limit: float | None = None,
) -> Result:
    """Play bots against each other, and return the counts and statistics.

    Each deal is played once for each player, with the seats rotated. If a bot or a rule fails, or
    kills its process in a pool, only that game is lost. Ctrl-C, or an executor that breaks midway,
    raises nothing: the result holds the games played so far, and its `stopped` says why.

    Args:
        bots: One factory for each player, such as a bot's class. It is called with `seed=` for
            every game.
        rules: The base game, unless given.
        games: How many games to play. With a multiple of the number of players, each player has
            every seat equally often.
        seed: Decides the whole result, whatever the executor. The seeds of deals and bots are
            one-way hashes of it. A small one can be guessed, so with bots that you do not trust,
            leave it out and get 128 fresh bits.
        executor: Where to play, such as a `ProcessPoolExecutor` or a Dask client's
            `get_executor()`. It is left open. Without one, the games are played in this thread.
        max_steps: A game that is not over after this many actions counts as unfinished.
        progress: Called now and then with the number of games played since the last call.
        on_game: Called in this thread with each game's [`Record`][bluffstopp.codec.Record], failed
            games too, as they come in. Its `meta` has the game's number and the players' names.
        time_limit: Seconds after which a game fails. Each game then runs in a new thread, where
            a bot can set no signal handler, and cannot use what another thread has set up, such
            as an SQLite connection or torch's `set_grad_enabled`.

    Returns:
        The result, which prints as a table. Check its `failed`, since a failed game raises nothing.

    Raises:
        InvalidInput: An argument is wrong.
        BluffstoppError: The executor failed before any game was played.

    Examples:
        >>> from bluffstopp.arena import tournament
        >>> from bluffstopp.bots import HonestBot, RandomBot
        >>> result = tournament([HonestBot, RandomBot], games=10, seed=1)
        >>> result.names, result.wins, result.failed
        (('honest', 'random'), (6, 4), 0)
    """
    return compare(
        bots,
        [rules],
        games=games,
        seed=seed,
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
        BluffstoppError: The executor failed before any game was played.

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
    rule_sets = tuple(check_list("rule_sets", rule_sets, is_ordered=False))
    if not rule_sets:
        raise InvalidInput("rule_sets is empty: give one rule set or more")
    games = check_number("games", games, 1)
    max_steps = check_number("max_steps", max_steps, 1)
    if executor is not None and not isinstance(executor, Executor):
        problem = f"executor must be a concurrent.futures.Executor, not {quote(executor)}"
        raise InvalidInput(f"{problem}; a Dask client gives one with get_executor()")
    for name, function in (("progress", progress), ("on_game", on_game)):
        if function is not None and not callable(function):
            raise InvalidInput(f"{name} must be a function, not {quote(function)}")
    schedule = schedule_of(bots, rule_sets, fresh_seed() if seed is None else seed, time_limit)
    plan = Plan(schedule, rule_sets, range(games), max_steps, wants_records=on_game is not None)
    tallies, stopped = run(plan, executor, progress, on_game)
    results = [_result(plan, *each, stopped) for each in zip(rule_sets, tallies, strict=True)]
    changes = [_changes(plan.players, tally, tallies[0]) for tally in tallies[1:]]
    return Comparison(tuple(results), tuple(changes))


def _result(plan: Plan, rules: Rules, tally: Tally, stopped: str | None) -> Result:
    counts = tally.counts

    def by_player(thing: str) -> tuple[int, ...]:
        return tuple(counts[thing, player] for player in range(plan.players))

    def figure(ratio: Ratio, is_share: bool) -> Estimate | None:
        return estimate(tally.sums[ratio], is_share=is_share)

    return Result(
        names=names_of(plan.schedule.bots),
        rules=rules,
        seed=plan.schedule.seed,
        max_steps=plan.max_steps,
        games=tally.games,
        wins=by_player("wins"),
        wins_by_seat=by_player("seat wins"),
        drawn=counts["finished"] - counts["won"],
        unfinished=counts["unfinished"],
        failed=counts["failed"],
        failures=tally.failures,
        plays=by_player("plays"),
        bluffs=by_player("bluffs"),
        caught=by_player("caught"),
        challenges=by_player("challenges"),
        catches=by_player("catches"),
        plugin_actions=tuple((*key, counts[key]) for key in plugin_actions(rules).values()),
        statistics=statistics(plan.players, figure, even_share=1 / plan.players),
        seat_rates=tuple(figure(ratio, True) for ratio in seat_ratios(plan.players)),
        stopped=stopped,
        schedule=plan.schedule,
    )


def _changes(players: int, tally: Tally, first: Tally) -> Statistics:
    def figure(ratio: Ratio, is_share: bool) -> Estimate | None:
        return change(tally.sums[ratio], first.sums[ratio], is_share=is_share)

    return statistics(players, figure, even_share=0)
