"""`check_plugin`, and how it reports."""

import textwrap
import warnings
from collections.abc import Iterable

from bluffstopp import PluginError, RulePlugin, Rules
from bluffstopp._core import check_list, check_number

from ._checked_game import Fault, Trial
from ._inspector import Inspector
from ._purity import check_other_processes, is_inside_a_check

GAMES = 144


def check_plugin(
    plugin: RulePlugin,
    *,
    alongside: Rules | Iterable[RulePlugin] = (),
    games: int = GAMES,
    seed: int = 0,
) -> None:
    """Play many games with a rule plugin, and raise `AssertionError` if it breaks one.

    It looks for:

    - exceptions, invalid answers from hooks, and actions that are offered but then refused;
    - games that cannot end, and hooks that are impure;
    - values that cannot be hashed, pickled or written as JSON;
    - events that are not true, cards for a seat that has left, and an eliminated sole winner;
    - a change to a hand that its owner is not told of;
    - legal claims that depend on what a claim's meaning leaves out;
    - a later deal that does not start as a first deal would, if any of the rules deals anew;
    - leaks of hidden cards, hidden actions and the seed;
    - errors in tracking and sampling, if the rule says that bots can follow it.

    Passing is evidence, not proof.

    Args:
        plugin: An instance, such as `MyRule()`. Its parts are checked with it.
        alongside: Other plugins to play it with.
        games: How many games to play. One in six is long; the rest try a deal and a few actions.
        seed: The number of the first game. Use another to try other games.

    Raises:
        AssertionError: The plugin has a fault. The message ends with a call that reproduces it.
        InvalidInput: `alongside`, `games` or `seed` is not valid.

    Warns:
        UserWarning: Something could not be tried, such as a hook that was never called.

    Examples:
        >>> from bluffstopp.testing import check_plugin
        >>> from bluffstopp.variants import Jokers, MustFollow
        >>> check_plugin(MustFollow(), alongside=[Jokers()], games=1)  # In a test, leave out games.
    """
    __tracebackhide__ = True
    games = check_number("games", games, 1)
    seed = check_number("seed", seed, 0, 2**64)
    alongside = alongside.plugins if isinstance(alongside, Rules) else alongside
    alongside = list(check_list("alongside", alongside, is_ordered=False))
    if is_inside_a_check():
        return
    for warning in inspected(plugin, alongside, games, seed).warnings():
        warnings.warn(f"check_plugin({plugin.name!r}): {warning}", stacklevel=2)


def inspected(
    plugin: RulePlugin, alongside: list[RulePlugin], games: int = GAMES, seed: int = 0
) -> Inspector:
    """Check the plugin as `check_plugin` does, and return the inspector for what it has to say."""
    __tracebackhide__ = True
    inspector = None
    try:
        inspector = Inspector(plugin, alongside)
        inspector.check_games(range(seed, seed + games))
        if games > 1:
            check_other_processes(Rules(*alongside, plugin))
    except (Fault, PluginError) as error:
        trial = inspector.trial if inspector else None
        raise AssertionError(_report(plugin, alongside, trial, error)) from error.__cause__
    return inspector


def _report(
    plugin: RulePlugin, alongside: list[RulePlugin], trial: Trial | None, error: BaseException
) -> str:
    if isinstance(error.__cause__, Fault):  # Raised during a hook, so the engine wrapped it.
        error = error.__cause__
    name = getattr(plugin, "name", None)
    name = name if isinstance(name, str) else type(plugin).__name__
    problem = str(error)
    if isinstance(error, PluginError):
        if error.plugin == name:
            problem = (f"hook {error.hook}: " if error.hook else "") + error.problem
        if error.__cause__ and str(error.__cause__) not in problem:
            problem += f": {error.__cause__}"
        if trial:
            problem += f" (for {trial.working_for})"
    lines = textwrap.wrap(f"plugin {name!r} failed: {problem}", 96, break_on_hyphens=False)
    call = f"{plugin!r}" + (f", alongside={alongside!r}" if alongside else "")
    if trial:
        actions = trial.actions[: getattr(error, "step", None)]
        game = f"a game of {trial.players} players\nunder {trial.rules!r}"
        lines += ["", f"It showed after {len(actions)} actions in {game}."]
        lines += ["The last of them:", *(f"    {a!r}" for a in actions[-3:])] if actions else []
        call += f", seed={trial.number}, games=1"
    return "\n".join([*lines, "To reproduce:", f"    check_plugin({call})"])
