"""Bots from text such as `expert:skill=0.5`."""

import functools
from collections.abc import Callable, Iterable

import attrs

from bluffstopp import InvalidInput
from bluffstopp._core import quote
from bluffstopp._plugins import (
    FRONTENDS,
    name_of,
    option_text,
    options_of,
    read_options,
    resolve_name,
)
from bluffstopp.frontends import Terminal
from bluffstopp.table import load_frontend
from bluffstopp.table._internal import takes_seed


@attrs.frozen
class BotFactory:
    """Makes the bot with its options, and with a seed if it takes one."""

    make: Callable[..., object]
    name: str
    options: tuple[tuple[str, object], ...]

    @property
    def __name__(self) -> str:  # What the arena and a saved game call it.
        options = ",".join(f"{name}={option_text(value)}" for name, value in self.options)
        return f"{self.name}:{options}" if options else self.name

    def __call__(self, *, seed: int) -> object:
        make = functools.partial(self.make, **dict(self.options))
        return make(seed=seed) if "seed" not in make.keywords and takes_seed(make) else make()


def bot_factory(text: str, plugins: Iterable[type]) -> BotFactory:
    name, _, options = text.partition(":")
    make = load_frontend(name.strip(), plugins=plugins)
    if make is Terminal:
        raise InvalidInput(
            f"{quote(name)} is not a bot. This is for bots; play's --humans seats people"
        )
    assert isinstance(make, type)
    name = resolve_name(FRONTENDS, name.strip(), list(map(name_of, plugins)))
    try:
        values = read_options(options_of(make), options) if options.strip() else {}
        factory = BotFactory(make, name, tuple(values.items()))
        if values:  # Make one now, to report a wrong value once instead of in every game.
            factory(seed=0)
    except (ValueError, TypeError) as error:
        raise InvalidInput(f"bot {name!r}: {error}") from error
    return factory
