"""Playing one game, and counting what happens in it."""

import contextlib
import sys
import threading
import traceback
from collections import Counter
from concurrent.futures import Future
from typing import TypeAlias

import bluffstopp as bs
from bluffstopp._core import plugins_with, types_of
from bluffstopp._plugins import rule_texts
from bluffstopp.codec import Record
from bluffstopp.frontends._wording import plain
from bluffstopp.table import FrontendError, Status, Table

from ._failures import Failure, GameFailed
from ._schedule import Schedule, names_of

Key: TypeAlias = str | tuple[str, int] | tuple[str, str]
"""The key of a count: a name such as "turns", a name and a number, or a plugin and its action."""

_MAX_MESSAGE, _MAX_TRACEBACK = 300, 10_000


class ArenaGame:
    """One game of a schedule. After `play`, read `counts`, and `failure` if the game failed."""

    def __init__(self, schedule: Schedule, rules: bs.Rules, number: int, max_steps: int) -> None:
        self._schedule, self._rules, self._number = schedule, rules, number
        self._max_steps, self.time_limit = max_steps, schedule.time_limit
        self._players = schedule.seating(number)
        self._owners = plugin_actions(rules)
        self._bots: list[object] = []
        self.actions: list[bs.Action] = []
        self._claimant, self._is_bluff = 0, False  # Of the last play.
        self._judges_whole_plays = bool(plugins_with(rules, "is_bluff", "open_cards"))
        self.counts: Counter[Key] = Counter()
        self.failure: Failure | None = None

    def play(self) -> "ArenaGame":
        """Play the game, in a new thread if it has a time limit."""
        if self.time_limit is None:
            return self.play_here()
        ended: Future[ArenaGame] = Future()

        def run() -> None:
            try:
                ended.set_result(self.play_here())
            except BaseException as error:
                ended.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            return ended.result(self.time_limit)
        except TimeoutError:
            return self.late_in(thread)
        finally:
            if not ended.done():
                _interrupt(thread)

    def late_in(self, thread: threading.Thread) -> "ArenaGame":
        """Return a failed copy of this game, whose time has run out while `thread` plays it."""
        frame = sys._current_frames().get(thread.ident or 0)  # noqa: SLF001
        stack = list(traceback.walk_stack(frame))[::-1] if frame else []
        selves = [each.f_locals.get("self") for each, _ in stack]
        seats = [seat for seat, bot in enumerate(self._bots) if any(bot is s for s in selves)]
        trace = "".join(traceback.StackSummary.extract(iter(stack)).format())
        late = ArenaGame(self._schedule, self._rules, self._number, self._max_steps)
        late.actions = self.actions.copy()
        late.fail(self._players[seats[0]] if seats else None, too_slow(self.time_limit), trace)
        return late

    def play_here(self) -> "ArenaGame":
        """Play the game in this thread, however long it takes."""
        culprit, bots = None, self._bots
        try:
            for culprit in self._players:
                bots.append(self._schedule.make_bot(self._number, culprit))
            culprit = None
            seed = self._schedule.deal_seed(self._number)
            table = self._table = Table(bots, rules=self._rules, seed=seed, on_action=self._count)
            first = table.state.on_turn
            if table.run(self._max_steps) is Status.WAITING:
                self.fail(self._players[table.state.to_act[0]], "choose_action gave no action")
            else:
                self._score(table, first)
        except FrontendError as error:
            culprit = None if error.seat is None else self._players[error.seat]
            self.fail(culprit, explain(error), _traceback(error.__cause__))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Also `sys.exit`, and asyncio's `CancelledError`.
            if culprit is None:  # The table refuses a malformed bot without naming its seat.
                seated = zip(self._players, bots, strict=True)
                culprit = next((player for player, bot in seated if _is_malformed(bot)), None)
            self.fail(culprit, explain(error), _traceback(error))
        return self

    def record(self) -> Record:
        names, seed = names_of(self._schedule.bots), self._schedule.deal_seed(self._number)
        meta = {f"name.{seat}": names[player] for seat, player in enumerate(self._players)}
        meta["game"] = str(self._number)
        if self.failure:
            meta["failure"] = self.failure.message
        return Record(len(names), self._rules, seed, actions=self.actions, meta=meta)

    def error(self) -> GameFailed:
        """Return the error that reports this game's failure."""
        failure = self.failure
        assert failure is not None
        message = f"game {failure.game} of seed {failure.seed} failed"
        if self._rules.plugins:
            message += f" under {' '.join(rule_texts(self._rules))}"
        if failure.player is not None:
            message += f": {names_of(self._schedule.bots)[failure.player]}"
        error = GameFailed(failure, self._rules, plain(f"{message}: {failure.message}"))
        # A note, unlike a cause, survives the trip from another process.
        for line in failure.traceback.splitlines():
            error.add_note(f"  | {plain(line)}")
        error.add_note("To play on after a failed game, pass keep_going=True.")
        return error

    def _count(self, action: bs.Action) -> None:
        counts, player = self.counts, self._players[action.seat]
        self.actions.append(action)
        match action:
            case bs.Play():
                self._claimant, self._is_bluff = player, False
                counts["plays", player] += 1
                self._judge(not self._rules.is_truthful(action.card, action.claim))
            case bs.Challenge():
                counts["challenges", player] += 1
                counts["catches", player] += self._is_bluff
                counts["caught", self._claimant] += self._is_bluff
            case bs.Accept() | bs.Pass():
                pass
            case _:
                counts[self._owners.get(type(action), ("", type(action).__name__))] += 1
        if self._judges_whole_plays and self._table.state.phase is bs.Phase.WINDOW:
            self._judge(self._rules.is_bluff(self._table.state))

    def _judge(self, is_bluff: bool) -> None:
        """Count the last play as a bluff or not. A rule may change that until it is answered."""
        self.counts["bluffs", self._claimant] += is_bluff - self._is_bluff
        self._is_bluff = is_bluff

    def _score(self, table: Table, first: int) -> None:
        counts, state = self.counts, table.state
        counts["games"] = 1
        counts["not failed"] = 1
        # Unfinished games count too. They are the longest, so the mean would be too low without.
        counts["turns"] = state.turn_number
        counts["steps"] = len(self.actions)
        if state.outcome is None:
            counts["unfinished"] = 1
            return
        counts["finished"] = 1
        if winners := state.outcome.winners:
            counts.update(("wins", self._players[seat]) for seat in winners)
            counts.update(("seat wins", seat) for seat in winners)
            counts.update({"won": 1, "winners": len(winners), "first won": int(first in winners)})

    def fail(self, player: int | None, message: str, trace: str = "") -> None:
        message, trace = message[:_MAX_MESSAGE], trace[-_MAX_TRACEBACK:]
        self.failure = Failure(self._number, self._schedule.seed, player, message, trace)
        # The game counts as played and won by nobody. Its moves are dropped, because a game that
        # killed its worker cannot report them.
        self.counts = Counter({"games": 1, "failed": 1})


def too_slow(limit: float | None) -> str:
    return f"the game ran past its time limit of {limit:g} s"


def _interrupt(thread: threading.Thread) -> None:
    """Raise `KeyboardInterrupt` in the thread. That stops a busy loop, but not a sleep."""
    with contextlib.suppress(ImportError, AttributeError):
        import ctypes

        ident, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)


def _traceback(error: BaseException | None) -> str:
    return "".join(traceback.format_exception(error)) if error else ""


def _is_malformed(bot: object) -> bool:
    try:
        Table([bot, None])
    except Exception:
        return True
    return False


def plugin_actions(rules: bs.Rules) -> dict[type, tuple[str, str]]:
    """Map each of the plugins' action classes to its plugin's name and its own name."""
    return {
        cls: (plugin.name, cls.__name__)
        for plugin in rules.all_plugins
        for cls in types_of(plugin)
        if issubclass(cls, bs.Action)
    }


def explain(error: BaseException) -> str:
    if not isinstance(error, FrontendError | bs.PluginError):
        return traceback.format_exception_only(error)[0].strip()
    cause = error.__cause__
    if isinstance(error, bs.PluginError):
        return f"{error}: {cause}" if cause and str(cause) not in str(error) else str(error)
    if isinstance(cause, bs.IllegalAction) and cause.__traceback__ is None:
        return f"kept choosing illegally: {cause}"
    return f"{error.hook} raised {explain(cause)}" if cause else str(error)
