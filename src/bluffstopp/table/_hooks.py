"""The hooks of a frontend."""

from collections.abc import Callable, Sequence

from bluffstopp import Action, Event, IllegalAction, View
from bluffstopp._core import plain_hook

from ._seat import Seat


class FrontendHooks:
    """The hooks that a frontend can implement. All are optional, and none may be `async`.

    Mark each with [`hookimpl`][bluffstopp.hookimpl], and declare only the arguments that it needs.
    A frontend need not subclass this; if it does, a type checker knows what each hook must return.

    Examples:
        >>> from bluffstopp import hookimpl
        >>> from bluffstopp.table import FrontendHooks, Table
        >>> class FirstLegal(FrontendHooks):
        ...     @hookimpl
        ...     def choose_action(self, view):
        ...         return view.legal_actions[0]
        >>> table = Table([FirstLegal(), None], seed=1)
        >>> table.run()
        <Status.WAITING: 'waiting'>
        >>> table.state.to_act
        (1,)
    """

    __slots__ = ()

    @plain_hook
    def game_started(self, view: View[int | None], history: Sequence[Event]) -> None:
        """Prepare for the game. It is called once, before any event.

        Args:
            view: What the seat may know when the frontend sits down.
            history: The events that the seat saw before then. At a new table it is empty, and the
                deal comes through [`observe`][bluffstopp.table.FrontendHooks.observe].
        """

    @plain_hook
    def observe(self, event: Event) -> None:
        """Receive an event. It is called for each one that the seat may know of, in order.

        Args:
            event: The event as this seat sees it, without the cards that are hidden from it.
        """

    @plain_hook
    def choose_action(self, view: View) -> Action | None:
        """Return the seat's action. It is called when the seat is to act.

        Args:
            view: What the seat may know now, its legal actions included.

        Returns:
            A legal action, or `None` to [`submit`][bluffstopp.table.Seat.submit] one later. After
                `None`, the frontend is not asked again until the seat has a new decision.
        """

    @plain_hook
    def interject(self, view: View) -> Action | None:
        """Return an action to make out of turn, or `None`.

        It is called when the seat is not to act but has anytime actions, once after each action
        that gave the seat events. The seat that acted is asked first, then the others leftwards,
        and all of them before the seats that are to act. But a frontend that is in the middle of a
        move, such as a play of several cards, gets to finish it first.

        Args:
            view: What the seat may know now. Choose among its `anytime_actions`.
        """

    @plain_hook
    def action_rejected(self, error: IllegalAction) -> None:
        """Learn that the chosen action was illegal.

        The frontend is then asked again. After ten illegal choices in a row,
        [`Table.run`][bluffstopp.table.Table.run] raises
        [`FrontendError`][bluffstopp.table.FrontendError].

        Args:
            error: Why the action was refused.
        """

    @plain_hook
    def main_loop(self, seats: Sequence[Seat[int | None]], step: Callable[[], bool]) -> bool | None:
        """Run an app with an event loop of its own, and return when the people leave.

        `bluffstopp play --frontend` calls it in the main thread, and then calls no other hook.
        A `Table` never calls it.

        Args:
            seats: One for each person, to read and submit through; with `--watch`, a spectator's.
            step: Call it often, from the thread that submits. It lets the bots move, at the pace
                of `--pause`. It returns `False` if the game has broken off: then return.

        Returns:
            `True` if the game is over and the people want another. The command then deals again,
                with the same players and rules, and calls this hook on a new frontend.
        """
