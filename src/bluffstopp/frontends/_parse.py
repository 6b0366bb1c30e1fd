"""Parses what a person typed into a legal action."""

import difflib
import re
from collections.abc import Sequence

from bluffstopp import DECK, Action, Card, IllegalAction, InvalidInput, Pass, Phase, Play, View
from bluffstopp._core import check_lang

from ._claims import claim_range, claim_words, judges_by_rank
from ._options import bluff_example, things_to_type
from ._phrases import BASE_WORDS, Offers, card_of, phrase_of, words_of
from ._wording import either, names_for, pick, quoted

MAX_LENGTH = 200

# Spelt as `words_of` returns them.
_PLAY = {"play", "lay", "bluff", "lagg", "lagga", "lagger", "spela", "spelar", "bluffa"}
_ODD_CODE = re.compile(r"[cdhskr]-?(\d+|kn|[ajqkde])|(\d+|kn|[ajqkde])-?[cdhskr]")  # "hd", "3r"
_AS = {"as", "som"}


def parse_action(
    text: str, view: View, *, lang: str = "en", names: Sequence[str] | None = None
) -> Action:
    """Return the legal action that a person typed, in Swedish or English.

    It reads a true play (`"dam i hjärter"`), a bluff (`"3s as qh"`, `"3s som hjärter dam"`),
    `"pass"`, `"ok"` and `"bluffstopp"`. A plugin's action is typed as
    [`describe`][bluffstopp.frontends.describe] gives it, with cards spelt in any way and players
    by name or seat: `"droppa spader 3"`, `"accuse 2"`.

    Args:
        text: What was typed, at most 200 characters.
        view: The view of the seat that typed it.
        lang: The language of the error messages, which are written for the player. Both
            languages are always understood.
        names: A name for each seat, so that players can be typed by name.

    Returns:
        One of `view.legal_actions`.

    Raises:
        InvalidInput: The text names no action or more than one, or another argument is wrong.
        IllegalAction: The text names an action that the seat cannot make now.

    Examples:
        >>> from bluffstopp import IllegalAction, view_for
        >>> from bluffstopp.frontends import parse_action
        >>> from bluffstopp.testing import position
        >>> view = view_for(position(["3S 9H", "4C KH"], to_beat="7H"), 0)
        >>> parse_action("3s as qh", view)
        Play(seat=0, card=Card.parse('3S'), claim=Card.parse('QH'))
        >>> parse_action("stå över", view)
        Pass(seat=0)
        >>> try:
        ...     parse_action("9h as 5h", view)
        ... except IllegalAction as error:
        ...     print(error)
        You cannot claim 5♥ now, only 8♥ to A♥.
    """
    lang = check_lang(lang)
    if not isinstance(text, str) or not isinstance(view, View):
        raise InvalidInput("parse_action takes a text and a View")
    if len(text) > MAX_LENGTH:
        en, sv = f"That is over {MAX_LENGTH} characters.", f"Det är över {MAX_LENGTH} tecken."
        raise InvalidInput(pick(lang, en, sv))
    return _Reader(view, lang, names_for(view.players, names, lang)).read(text)


def _is_odd_code(word: str) -> bool:
    return bool(_ODD_CODE.fullmatch(word)) and not card_of(word)


def _is_card_or_rank(word: str) -> bool:
    return bool(card_of(word) or card_of(f"{word} ♥"))


class _Reader:
    """Parses text for one view, and explains to the player why a text is refused."""

    def __init__(self, view: View, lang: str, names: Sequence[str]) -> None:
        self.view, self.lang = view, lang
        if view.phase is Phase.OVER:
            raise self.illegal("game-over", "The game is over.", "Spelet är slut.")
        if view.seat is None or not view.legal_actions:
            raise self.illegal("not-to-act", "It is not your turn.", "Det är inte din tur.")
        self.seat = view.seat
        self.offers = Offers(view, lang, names)

    def illegal(self, code: str, en: str, sv: str) -> IllegalAction:
        return IllegalAction(code, pick(self.lang, en, sv))

    def invalid(self, en: str, sv: str) -> InvalidInput:
        return InvalidInput(pick(self.lang, en, sv))

    def read(self, text: str) -> Action:
        words = words_of(text)
        if len(words) > 1 and words[0] in ("i", "jag"):
            del words[0]
        base = BASE_WORDS.get(" ".join(words).replace("-", " ").replace(".", ""))
        if base and base(self.seat) in self.view.legal_actions:
            return base(self.seat)
        typed = phrase_of(text)
        fitting = self.offers.matching(typed, whole=True)
        if not fitting and self.view.phase is Phase.CHOICE:
            fitting = self.offers.without_verb(typed)
        if not fitting:
            if base:
                raise self.refusal(base)
            if play := self.play(words[1:] if words and words[0] in _PLAY else words):
                return self.checked(*play)
            fitting = self.offers.matching(typed, whole=False)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            options = self.listed(fitting)
            raise self.invalid(f"Which one: {options}?", f"Vad menar du: {options}?")
        if near := self.offers.matching(typed[:1], whole=False):
            options = self.listed(near)
            raise self.illegal(
                "not-offered",
                f"You cannot do that now, but you can type {options}.",
                f"Det går inte nu, men du kan skriva {options}.",
            )
        raise self.not_understood(text.strip(), words)

    def listed(self, actions: Sequence[Action]) -> str:
        labels = self.offers.labels()
        options = [quoted(labels[action], self.lang) for action in actions]
        if len(options) > 4:
            return ", ".join(options[:3]) + pick(self.lang, " and so on", " och så vidare")
        return either(options, self.lang)

    def play(self, words: list[str]) -> tuple[Card, Card | None] | None:
        """Return the card and the claim (`None` if left out), or `None` if this is no play."""
        # "as" is also the ace of spades, so try every "as" as the separator.
        for place, word in enumerate(words):
            if word in _AS:
                card = card_of(" ".join(words[:place])) or self.held_by_rank(words[:place])
                if card and (claim := self.claim(words[place + 1 :], card)):
                    return card, claim
        card = card_of(" ".join(words)) or self.held_by_rank(words) or self.claim(words, None)
        return (card, None) if card else None

    def held_by_rank(self, words: list[str]) -> Card | None:
        named = card_of(f"{' '.join(words)} ♥") if judges_by_rank(self.view.rules) else None
        return next((card for card in self.view.hand if named and card.rank is named.rank), None)

    def claim(self, words: list[str], card: Card | None) -> Card | None:
        """Parse a claim. The suit is optional if it does not matter, or only one is legal."""
        text = " ".join(words)
        if judges_by_rank(self.view.rules) and (named := card_of(text) or card_of(f"{text} ♥")):
            legal = [claim for claim in self.view.claims if claim.rank is named.rank]
            return next((c for c in (card_of(text), card, *legal) if c in legal), named)
        if len({claim.suit for claim in self.view.claims}) != 1:
            return card_of(text)
        return card_of(text) or card_of(f"{text} {str(self.view.claims[0])[-1]}")

    def checked(self, card: Card, named: Card | None) -> Play:
        view = self.view
        claim = named or next((play.claim for play in view.true_plays() if play.card is card), card)
        if view.phase is not Phase.TURN or self.seat not in view.to_act:
            raise self.refusal(Play)
        if Play(self.seat, card, claim) in view.legal_actions:
            return Play(self.seat, card, claim)
        if not view.claims:
            en, sv = (
                f"Nothing beats {self.said(view.to_beat)}",
                f"Inget slår {self.said(view.to_beat)}",
            )
            raise self.illegal(
                "illegal-claim", f"{en}, so you must pass.", f"{sv}, så du måste passa."
            )
        if card not in view.hand:
            en, sv = f"You do not hold {card}.", f"Du har inte {card}."
            if not named and card in view.claims:
                example = bluff_example(view, self.lang, claim=card)
                en += f" To bluff, name the card that you lay first: {example}."
                sv += f" Vill du bluffa skriver du först kortet du lägger: {example}."
            raise self.illegal("card-not-held", en, sv)
        claims = claim_range(view.claims, view.rules, self.lang)
        en = f"You cannot claim {self.said(claim)} now, only {claims}."
        sv = f"Du kan inte säga {self.said(claim)} nu, bara {claims}."
        if not named:
            example = bluff_example(view, self.lang, card=card)
            en += f" To play it anyway: {example}."
            sv += f" Vill du lägga kortet ändå: {example}."
        raise self.illegal("illegal-claim", en, sv)

    def said(self, claim: Card | None) -> str:
        return claim_words(claim, self.view.rules, self.lang) if claim else ""

    def refusal(self, cls: type[Action]) -> IllegalAction:
        if self.seat not in self.view.to_act:
            return self.illegal("not-to-act", "It is not your turn.", "Det är inte din tur.")
        if self.view.phase is Phase.CHOICE:
            ways = things_to_type(self.view, self.lang, self.offers.labels().values())
            return self.illegal("wrong-phase", f"First choose: {ways}.", f"Välj först: {ways}.")
        if self.view.phase is Phase.WINDOW:
            return self.illegal(
                "wrong-phase",
                f"First answer the claim {self.said(self.view.to_beat)}: “ok” or “bluffstopp”.",
                f"Svara först på {self.said(self.view.to_beat)}: ”ok” eller ”bluffstopp”.",
            )
        if cls is not Pass:
            return self.illegal(
                "wrong-phase",
                "It is your turn, and no play is open to challenge.",
                "Det är din tur, och det finns inget kort att syna.",
            )
        if self.view.to_beat is None:
            return self.illegal(
                "must-play",
                "You have a free lead, so you must play a card.",
                "Du har fritt utspel och måste lägga ett kort.",
            )
        return self.illegal(
            "must-play", "The rules do not let you pass now.", "Reglerna låter dig inte passa nu."
        )

    def not_understood(self, text: str, words: list[str]) -> InvalidInput:
        lang, shown = self.lang, quoted(text, self.lang)
        if words and self.offers.is_verb(words[0]):
            return self.invalid(f"{shown} is not possible now.", f"{shown} går inte nu.")
        if near := self.as_bluff(words) or self.nearest(words):
            near = quoted(near, lang)
            return self.invalid(
                f"I do not understand {shown}. Did you mean {near}?",
                f"Jag förstår inte {shown}. Menade du {near}?",
            )
        last = words[-1] if words else ""
        if self.view.claims and card_of(f"{last} ♥") and not card_of(" ".join(words[-2:])):
            return self.invalid(
                f"{shown} needs a suit: clubs, diamonds, hearts or spades.",
                f"{shown} saknar färg: klöver, ruter, hjärter eller spader.",
            )
        if self.view.claims and any(map(_is_odd_code, words)):
            return self.invalid(
                f"I cannot read {shown}. A short card is its rank and then c, d, h or s: “qh”.",
                f"Jag kan inte tyda {shown}. Förkortningarna är engelska, valör och sedan c, d, h "
                "eller s: ”qh”. Du kan också skriva ”hjärter dam”.",
            )
        en = f"{shown} is not a card or a possible move." if text else "You typed nothing."
        sv = f"{shown} är varken ett kort eller ett möjligt drag." if text else "Du skrev inget."
        options = things_to_type(self.view, lang, self.offers.labels().values())
        return self.invalid(f"{en} Type {options}.", f"{sv} Skriv {options}.")

    def as_bluff(self, words: list[str]) -> str | None:
        """Suggest a bluff for two bare cards. Only suggest: "3s as" may be an unfinished line."""
        if self.view.claims and len(words) == 2 and all(map(card_of, words)):
            return pick(self.lang, " as ", " som ").join(words)
        return None

    def nearest(self, words: list[str]) -> str | None:
        """Return the text with its spelling corrected, or `None` if that does not help."""
        known = {word for word in BASE_WORDS if " " not in word and len(word) > 3}
        known |= {
            word for card in DECK for lang in ("en", "sv") for word in card.spoken(lang).split()
        }
        known.update(*(label.split() for label in self.offers.labels().values()))
        spelt = {"".join(words_of(word)): word for word in known}
        mended = []
        for word in words:
            if len(word) < 3 or word in {*_PLAY, *_AS, "the"} or _is_card_or_rank(word):
                mended.append(word)
            elif near := difflib.get_close_matches(word, spelt, 1, 0.75):
                mended.append(spelt[near[0]])
            else:
                return None
        return " ".join(mended) if words_of(" ".join(mended)) != words else None
