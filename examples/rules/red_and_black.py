from typing import ClassVar

import attrs

import bluffstopp as bs


@attrs.frozen
class Colour:
    is_red: bool


@attrs.frozen
class RedAndBlack(bs.RuleHooks):
    """You claim only a colour, and it must be the other one: black on red, and red on black."""

    name: ClassVar[str] = "red-and-black"
    types: ClassVar[tuple[type, ...]] = (Colour,)
    conflicts: ClassVar = (  # These go by a rank or a suit, and nobody claims one here.
        "aces-lead",
        "burning-tens",
        "cheat",
        "rank-claims",
        "reversing-tens",
        "sevens-and-eights",
        "trump",
    )
    swedish: ClassVar[dict[str, str]] = {
        "summary": "Du säger bara rött eller svart, och måste byta: svart på rött, rött på svart.",
    }

    @bs.hookimpl
    def meaning(self, card: bs.Card) -> Colour:
        return Colour(is_red=card.suit in (bs.Suit.DIAMONDS, bs.Suit.HEARTS))

    @bs.hookimpl(trylast=True)  # It always answers, so a rule with an exception is asked first.
    def claims(self, state: bs.State) -> list[bs.Card]:
        rules = state.rules
        last = rules.meaning(state.to_beat) if state.to_beat else None
        return [card for card in rules.deck() if card.suit and rules.meaning(card) != last]

    @bs.hookimpl
    def describe(self, value: object, lang: str, count: int) -> str | None:
        if not isinstance(value, Colour):
            return None
        if lang == "sv":
            one, several = ("rött", "röda") if value.is_red else ("svart", "svarta")
            return f"ett {one} kort" if count == 1 else f"{count} {several} kort"
        colour = "red" if value.is_red else "black"
        return f"a {colour} card" if count == 1 else f"{count} {colour} cards"
