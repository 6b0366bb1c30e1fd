"""The hooks of a frontend, and how the table calls them."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bluffstopp import Action, BluffstoppError, Event, IllegalAction, InvalidInput, View, _plugins
from bluffstopp._core import added_later, hookspec, impls_of, quote, signature_of

T = TypeVar("T")


class FrontendError(BluffstoppError):
    """A frontend or `on_action` raised, or a frontend kept choosing illegally.

    Nothing is lost, and the game can go on. The exception behind it may hold that seat's cards,
    so the message gives only its type; it is the `__cause__`.

    Attributes:
        seat: The frontend's seat; `None` for a spectator or `on_action`.
        hook: The hook at fault, or `"on_action"`.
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
    """Every hook that a frontend can implement. All are optional, and none is `async`.

    A hook takes only the arguments it needs. A frontend need not subclass this; if it does, a
    type checker knows what each hook must answer.
    """

    __slots__ = ()

    @_hook
    def game_started(self, view: View, history: Sequence[Event]) -> None:
        """Called once, before any event.

        `history` is what the seat saw before this frontend sat down. At a new table it is empty,
        and the deal comes through `observe`.
        """

    @_hook
    def observe(self, event: Event) -> None:
        """Called with each event, as the seat sees it."""

    @_hook
    def choose_action(self, view: View) -> Action | None:
        """The seat is to act. `None` means "I will submit later", and is not asked again."""

    @added_later
    @_hook
    def interject(self, view: View) -> Action | None:
        """The seat is not to act, but has anytime actions. Return one of them, or `None`.

        It is asked once after each action that gave the seat events: first the seat that acted,
        then leftwards, and all before those who are to act.
        """

    @_hook
    def action_rejected(self, error: IllegalAction) -> None:
        """The choice was illegal. The frontend is asked again, ten times in all."""


class SeatedFrontend:
    """A frontend at its place."""

    def __init__(self, frontend: object, seat: int | None) -> None:
        if isinstance(frontend, type):
            raise InvalidInput(f"a frontend must be an instance: {frontend.__name__}()")
        if isinstance(frontend, str | int | None) or inspect.isroutine(frontend):
            raise InvalidInput(f"a frontend is an object with hooks, not {quote(frontend)}")
        self.seat = seat
        self.name = _plugins.name_of(type(frontend))
        self.hooks = {i.spec.name: i.call for i in impls_of(frontend, self.name, FrontendHooks)}
        self.is_asked = False
        self.postponed: object = None  # The decision for which it said "later".

    def call(self, hook: str, *arguments: object) -> object:
        try:
            return self.hooks[hook](*arguments) if hook in self.hooks else None
        except Exception as error:
            raise self.fault(hook, f"raised {type(error).__name__} in {hook}") from error

    def observe(self, event: Event) -> None:
        """As `call("observe", event)`, which it is by far the most often."""
        try:
            self.hooks["observe"](event)
        except Exception as error:
            raise self.fault("observe", f"raised {type(error).__name__} in observe") from error

    def fault(self, hook: str, problem: str) -> FrontendError:
        place = "a spectator" if self.seat is None else f"seat {self.seat}"
        return FrontendError(self.seat, hook, f"the frontend {self.name!r} ({place}) {problem}")


def load_frontend(name: str, *, plugins: Iterable[type] = ()) -> Callable[..., object]:
    """The frontend class of this name, from the entry-point group `bluffstopp.frontends`.

    Args:
        name: Such as `"random"`.
        plugins: Frontend classes that are not installed. Each goes by its class-level `name`, or
            else by the name of the class.

    Raises:
        InvalidInput: No frontend has this name.
        PluginError: The frontend cannot be imported, or two packages claim its name.
    """
    if not isinstance(name, str):
        raise InvalidInput(f"a frontend is named by text, not by {quote(name)}")
    own = _plugins.supplied(plugins)
    name = _plugins.meant(_plugins.FRONTENDS, name, own)
    return _plugins.find(_plugins.FRONTENDS, name, own.values())


def takes_seed(factory: Callable[..., object]) -> bool:
    try:
        signature_of(factory).bind(seed=0)
    except TypeError:
        return False
    except ValueError:  # It has no signature, so only a call can tell.
        pass
    return True
