"""The two ways in: one rule set, or several side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor

from .._core._chance import fresh_seed
from .._core._checks import check_number
from .._core._errors import InvalidInput, quote
from .._core._rules import Rules
from ._results import Comparison, Result, comparison_of
from ._running import run
from ._schedule import schedule_of
from ._tally import Plan

MAX_STEPS = 2000


def tournament(
    bots: Iterable[Callable[..., object]],
    *,
    rules: Rules = Rules(),
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    max_steps: int = MAX_STEPS,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play bots against each other. Each deal is played once for each player, seats rotated.

    A bot or rule that fails costs only that game. Ctrl-C, or an executor that breaks midway,
    raises nothing: the result holds what was played, and `stopped` says why.

    Args:
        bots: One factory for each player, such as a bot's class. It is called with `seed=` for
            every game.
        rules: The base game, unless given.
        games: How many. A multiple of the number of players gives each every seat equally often.
        seed: Decides the whole result, whatever the executor. The seeds of deals and bots are
            one-way hashes of it. A small one can be guessed, so with bots that you do not trust,
            leave it out and get 128 fresh bits.
        executor: Where to play, such as a `ProcessPoolExecutor` or a Dask client's
            `get_executor()`. It is left open. Without one, the games are played in this thread.
        max_steps: A game that has had so many actions counts as unfinished.
        progress: Called now and then with the number of games played since the last call.

    Raises:
        InvalidInput: An argument is wrong.
        BluffstoppError: The executor failed before any game was played.
    """
    return compare(
        bots,
        [rules],
        games=games,
        seed=seed,
        executor=executor,
        max_steps=max_steps,
        progress=progress,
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
) -> Comparison:
    """Play the same tournament under each rule set, and measure each against the first.

    All get the same seeds and seats. `games` is for each rule set; the other arguments, and the
    errors, are those of `tournament`.
    """
    if isinstance(rule_sets, str) or not isinstance(rule_sets, Iterable):
        raise InvalidInput(f"rule_sets must be a list of Rules, not {quote(rule_sets)}")
    rule_sets = tuple(rule_sets)
    if not rule_sets:
        raise InvalidInput("rule_sets is empty: give one rule set or more")
    check_number("games", games, 1)
    check_number("max_steps", max_steps, 1)
    if executor is not None and not isinstance(executor, Executor):
        raise InvalidInput(
            f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
            "a Dask client gives one with get_executor()"
        )
    if progress is not None and not callable(progress):
        raise InvalidInput(f"progress must be a function, not {quote(progress)}")
    schedule = schedule_of(bots, rule_sets, fresh_seed() if seed is None else seed)
    plan = Plan(schedule, rule_sets, games, max_steps)
    return comparison_of(plan, *run(plan, executor, progress))
