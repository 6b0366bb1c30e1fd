"""Finding a frontend by name, and calling its hooks."""

import inspect
from collections.abc import Callable, Iterable

from bluffstopp import BluffstoppError, Event, InvalidInput, _plugins
from bluffstopp._core import impls_of, quote, signature_of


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

    def __str__(self) -> str:
        return str(self.args[2])


class SeatedFrontend:
    """A frontend with its seat. It turns an exception in a hook into a `FrontendError`."""

    def __init__(self, frontend: object, seat: int | None, specs: type) -> None:
        if isinstance(frontend, type):
            raise InvalidInput(f"a frontend must be an instance: {frontend.__name__}()")
        if isinstance(frontend, str | int | None) or inspect.isroutine(frontend):
            raise InvalidInput(f"a frontend is an object with hooks, not {quote(frontend)}")
        self.seat = seat
        self.name = _plugins.name_of(type(frontend))
        self.hooks = {i.spec.name: i.call for i in impls_of(frontend, self.name, specs)}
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
    return _plugins.lookup(_plugins.FRONTENDS, name, plugins)[1]


def takes_seed(factory: Callable[..., object]) -> bool:
    """Return whether `factory(seed=...)` fits the factory's signature."""
    try:
        signature_of(factory).bind(seed=0)
    except TypeError:
        return False
    except ValueError:  # It has no signature, so only a call can tell.
        pass
    return True
