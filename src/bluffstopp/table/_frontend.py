"""The hooks of a frontend, and how the table calls them."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bluffstopp import Action, BluffstoppError, Event, IllegalAction, InvalidInput, View, _plugins
from bluffstopp._core import added_later, hookspec, impls_of, quote, signature_of

T = TypeVar("T")


class FrontendError(BluffstoppError):
    """A frontend or `on_action` raised an exception, or a frontend kept choosing illegally.

    The game is intact, and can go on. The original exception is the `__cause__`. The message gives
    only its type, since its text may name that seat's cards.

    Attributes:
        seat: The frontend's seat; `None` for a spectator or `on_action`.
        hook: The name of the hook that failed, or `"on_action"`.

    Examples:
        >>> from bluffstopp import hookimpl
        >>> from bluffstopp.table import FrontendError, Table
        >>> class Broken:
        ...     @hookimpl
        ...     def choose_action(self):
        ...         raise KeyError("QH")
        >>> try:
        ...     Table([Broken(), None], seed=1).run()
        ... except FrontendError as error:
        ...     print(error.seat, error.hook, repr(error.__cause__))
        0 choose_action KeyError('QH')
    """

    __module__ = "bluffstopp.table"

    def __init__(self, seat: int | None, hook: str, message: str) -> None:
        super().__init__(seat, hook, message)
        self.seat = seat
        self.hook = hook
        self._message = message

    def __str__(self) -> str:
        return str(self._message)


def _hook(spec: Callable[..., T]) -> Callable[..., T]:
    return hookspec(spec)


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

    @_hook
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        """Prepare for the game. It is called once, before any event.

        Args:
            view: What the seat may know when the frontend sits down.
            history: The events that the seat saw before then. At a new table it is empty, and the
                deal comes through [`observe`][bluffstopp.table.FrontendHooks.observe].
        """

    @_hook
    def observe(self, event: Event) -> None:
        """Receive an event. It is called for each one that the seat may know of, in order.

        Args:
            event: The event as this seat sees it, without the cards that are hidden from it.
        """

    @_hook
    def choose_action(self, view: View) -> Action | None:
        """Return the seat's action. It is called when the seat is to act.

        Args:
            view: What the seat may know now, its legal actions included.

        Returns:
            A legal action, or `None` to [`submit`][bluffstopp.table.Seat.submit] one later. After
                `None`, the frontend is not asked again until the seat has a new decision.
        """

    @added_later
    @_hook
    def interject(self, view: View) -> Action | None:
        """Return an action to make out of turn, or `None`.

        It is called when the seat is not to act but has anytime actions, once after each action
        that gave the seat events. The seat that acted is asked first, then the others leftwards,
        and all of them before the seats that are to act.

        Args:
            view: What the seat may know now. Choose among its `anytime_actions`.
        """

    @_hook
    def action_rejected(self, error: IllegalAction) -> None:
        """Learn that the chosen action was illegal.

        The frontend is then asked again. After ten illegal choices in a row,
        [`Table.run`][bluffstopp.table.Table.run] raises
        [`FrontendError`][bluffstopp.table.FrontendError].

        Args:
            error: Why the action was refused.
        """


class SeatedFrontend:
    """A frontend with its seat. It turns an exception in a hook into a `FrontendError`."""

    def __init__(self, frontend: object, seat: int | None) -> None:
        if isinstance(frontend, type):
            raise InvalidInput(f"a frontend must be an instance: {frontend.__name__}()")
        if isinstance(frontend, str | int | None) or inspect.isroutine(frontend):
            raise InvalidInput(f"a frontend is an object with hooks, not {quote(frontend)}")
        self.seat = seat
        self.name = _plugins.name_of(type(frontend))
        self.hooks = {i.spec.name: i.call for i in impls_of(frontend, self.name, FrontendHooks)}
        self.is_asked = False
        self.postponed: object = None  # The decision to which `choose_action` answered `None`.

    def call(self, hook: str, *arguments: object) -> object:
        try:
            return self.hooks[hook](*arguments) if hook in self.hooks else None
        except Exception as error:
            raise self.fault(hook, f"raised {type(error).__name__} in {hook}") from error

    def observe(self, event: Event) -> None:
        """Do what `call("observe", event)` does, but faster: this is the most frequent call."""
        try:
            self.hooks["observe"](event)
        except Exception as error:
            raise self.fault("observe", f"raised {type(error).__name__} in observe") from error

    def fault(self, hook: str, problem: str) -> FrontendError:
        place = "a spectator" if self.seat is None else f"seat {self.seat}"
        return FrontendError(self.seat, hook, f"the frontend {self.name!r} ({place}) {problem}")


def load_frontend(name: str, *, plugins: Iterable[type] = ()) -> Callable[..., object]:
    """Return the frontend class that has this name.

    Installed frontends are found in the entry-point group `bluffstopp.frontends`.

    Args:
        name: Such as `"random"`.
        plugins: Frontend classes that are not installed. Each goes by its class-level `name`, or
            else by the name of the class.

    Returns:
        The class. Call it to make a frontend for one seat.

    Raises:
        InvalidInput: No frontend has this name.
        PluginError: The frontend cannot be imported, or two packages claim its name.

    Examples:
        >>> from bluffstopp.bots import HonestBot
        >>> from bluffstopp.table import load_frontend
        >>> load_frontend("honest") is HonestBot
        True
    """
    if not isinstance(name, str):
        raise InvalidInput(f"a frontend is named by text, not by {quote(name)}")
    own = _plugins.supplied(plugins)
    name = _plugins.resolve_name(_plugins.FRONTENDS, name, own)
    return _plugins.find(_plugins.FRONTENDS, name, own.values())


def takes_seed(factory: Callable[..., object]) -> bool:
    """Return whether `factory(seed=...)` fits the factory's signature."""
    try:
        signature_of(factory).bind(seed=0)
    except TypeError:
        return False
    except ValueError:  # It has no signature, so only a call can tell.
        pass
    return True
