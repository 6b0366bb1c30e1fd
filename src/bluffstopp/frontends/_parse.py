"""Parses what a person typed into a legal action."""

import contextlib
import difflib
import itertools
import re
from collections.abc import Sequence

import bluffstopp as bs
from bluffstopp import Action, Card, IllegalAction, InvalidInput, Phase, Play, Rank, Suit, View
from bluffstopp._core import LANGUAGES, plugins_with, refusal_in, typed_form
from bluffstopp.variants import Resign

from ._action_matching import BASE_WORDS, card_of, phrase_of, words_of
from ._menu import Options, laying
from ._prompts import claim_range, things_to_type, typed_bluff
from ._wording import card_count, either, pick, quoted, row

MAX_LENGTH = 200

# Spelt as `words_of` returns them.
_PLAY = {"play", "lay", "bluff", "lagg", "lagga", "lagger", "spela", "spelar", "bluffa"}
_ODD_CODE = re.compile(r"[cdhskr]-?(\d+|kn|[ajqkde])|(\d+|kn|[ajqkde])-?[cdhskr]")  # "hd", "3r"
_INITIALS = {"k": Suit.CLUBS, "r": Suit.DIAMONDS, "h": Suit.HEARTS, "s": Suit.SPADES}
_AS = {"as", "som"}
_SPELT_OUT = ("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")
_PLURALS = {word: f"{rank}s" for rank, word in enumerate(_SPELT_OUT, 2)}  # As a claim is worded.
_COUNTS = range(2, 9)
# Answers to the question "Believe it?".
_BELIEVE_IT: dict[str, type[Action]] = {
    **dict.fromkeys(("yes", "y", "ja", "j", "👍"), bs.Accept),
    **dict.fromkeys(("no", "n", "nej", "bluff", "👎"), bs.Challenge),
    **dict.fromkeys(("doubt", "doubt it", "cheat", "bs", "bullshit", "liar"), bs.Challenge),
}
_BOT_NAME = re.compile(r"(?<=^/)(\w+)@\w+")  # In a group, Telegram sends "/pass@name_of_bot".
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_SUBJECT = re.compile(r"^(?:i|jag)\s+(?=\S)", re.IGNORECASE)
_ONLY = {"one", "only", "bara"}  # They say that no more cards will follow.
_AND = {"and", "och", "+", "&"}


def parse_actions(
    text: str, view: View[int | None], *, lang: str = "en", names: Sequence[str] | None = None
) -> list[Action]:
    """Return the actions of the move that a person typed, in Swedish or English.

    It reads every move that the terminal reads:

    - A true play, such as `"qh"` or `"dam i hjärter"`, and a bluff, such as `"3s as qh"`.
    - Several cards under one claim, such as `"qh qs as q"` or `"two kings"`. `"one king"` also says
      that no more cards follow. Only these moves have more than one action.
    - `"pass"`, `"ok"` and `"bluffstopp"`. After a play, `"yes"` and `"no"` answer "Believe it?".
    - A rule's own action, in the words that [`describe`][bluffstopp.frontends.describe] gives it,
      such as `"drop 3s"` or `"accuse Anna"`.

    Case, punctuation and a chat's markup do not matter, so `"/challenge"` and `"**accept**"` work.
    Where a claim [means][bluffstopp.Rules.meaning] less than a whole card, that much is enough:
    `"3s as q"` or `"3s as hearts"`.

    Args:
        text: What was typed, at most 200 characters.
        view: The view of the seat that typed it.
        lang: The language of the error messages, which are written for the player. Both
            languages are always understood.
        names: A name for each seat, so that players can be typed by name.

    Returns:
        The actions to submit, in order. The first is one of `view.legal_actions`.

    Raises:
        InvalidInput: The text names no move, or could mean several. Or another argument is wrong.
        IllegalAction: The text names a move that the seat cannot make now.

    Examples:
        >>> from bluffstopp import load_rules, view_for
        >>> from bluffstopp.frontends import describe, parse_actions
        >>> from bluffstopp.testing import position
        >>> rules = load_rules("rank-claims", "several-cards")
        >>> view = view_for(position(["3S KH KS", "4C"], rules=rules), 0)
        >>> [describe(action, rules=rules) for action in parse_actions("two kings", view)]
        ['play K♥', 'add K♠', 'done']
    """
    return _reader_for(text, view, lang, names).read(text)


def parse_action(
    text: str, view: View[int | None], *, lang: str = "en", names: Sequence[str] | None = None
) -> Action:
    """Return the one legal action that a person typed, in Swedish or English.

    It is [`parse_actions`][bluffstopp.frontends.parse_actions] for a frontend that returns one
    action at a time, and has the same arguments and errors. If the text names several cards, the
    error asks the player to lay them one by one.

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
    reader = _reader_for(text, view, lang, names)
    first, *more = reader.read(text)
    if more and isinstance(first, Play):
        example = quoted(typed_bluff(reader, first.card, first.claim), reader.lang)
        en = f"Lay one card first, and then add the others: {example}."
        raise reader.invalid(en, f"Lägg ett kort först, och lägg sedan till de andra: {example}.")
    return first


def _reader_for(
    text: str, view: View[int | None], lang: str, names: Sequence[str] | None
) -> "Reader":
    if not isinstance(text, str) or not isinstance(view, View):
        raise InvalidInput("parsing a move takes a text and a View")
    return Reader(view, lang, names)


def _without_verb(words: list[str]) -> list[str]:
    return words[1:] if words and words[0] in _PLAY else words


def _rank_of(words: Sequence[str]) -> Rank | None:
    return card.rank if (card := card_of(f"{' '.join(words)} ♥")) else None


def _suit_of(words: Sequence[str]) -> Suit | None:
    card = card_of(f"queen {' '.join(words).removeprefix('a ')}")
    return card.suit if card else None


def _starts_any(typed: str, words: Sequence[str]) -> bool:
    """Return whether `typed` is one of the words, or three or more letters that start one."""
    return typed in words or (len(typed) > 2 and any(word.startswith(typed) for word in words))


class Reader(Options):
    """Parses text for one view, and explains to the player why a text is refused."""

    def illegal(self, code: str, en: str, sv: str) -> IllegalAction:
        return refusal_in(self.lang, code, pick(self.lang, en, sv))

    def invalid(self, en: str, sv: str) -> InvalidInput:
        return InvalidInput(pick(self.lang, en, sv))

    def read(self, text: str) -> list[Action]:
        """Return the action that `text` names, or the actions that lay the cards that it names."""
        if len(text) > MAX_LENGTH:
            en, sv = f"That is over {MAX_LENGTH} characters.", f"Det är över {MAX_LENGTH} tecken."
            raise self.invalid(en, sv)
        if self.view.phase is Phase.OVER:
            raise refusal_in(self.lang, "game-over")
        if not self.view.legal_actions:
            raise self.not_to_act()
        text = _BOT_NAME.sub(r"\1", _INVISIBLE.sub("", text).strip())
        if actions := self.understood(text):
            return actions
        raise self.not_understood(text.strip(), words_of(text))

    def understood(self, text: str) -> list[Action]:
        view, offers = self.view, self.offers
        assert view.seat is not None
        fitting = offers.matching(text, whole=True)
        if not fitting and _SUBJECT.match(text):  # A rule's own words may start with "I".
            text = _SUBJECT.sub("", text)
            fitting = offers.matching(text, whole=True)
        words = words_of(text)
        if len(words) > 1 and words[0] in ("i", "jag"):  # It was inside a chat's markup.
            del words[0]
        base = BASE_WORDS.get(" ".join(words).replace("-", " ").replace(".", ""))
        if base and base(view.seat) in view.legal_actions:
            return [base(view.seat)]
        if not fitting and view.phase is Phase.CHOICE:
            fitting = offers.matching(text, whole=True, has_verb=False)
        # This comes after the rules' own actions, so that one of those can be called "yes".
        if not fitting and view.phase is Phase.WINDOW and not base:
            base = _BELIEVE_IT.get(" ".join(words))
            if base and self.may(base):
                return [base(view.seat)]
        if not fitting and base:
            raise self.refusal(base)
        if not fitting:
            named = _without_verb(words)
            is_complete = len(named) > 1 and named[0] in _ONLY
            play = self.play(named[1:] if is_complete else named)
            if play and view.phase is Phase.TURN and view.seat in view.to_act:
                return self.checked(*play, is_complete=is_complete)
            # Resigning cannot be undone, so half its words are not enough.
            fitting = [it for it in offers.matching(text, whole=False) if type(it) is not Resign]
            if play and not fitting:
                raise self.refusal(Play)
        if len(fitting) > 1:
            options = self.listed(fitting)
            raise self.invalid(f"Which one: {options}?", f"Vad menar du: {options}?")
        if not fitting and (near := offers.matching(" ".join(words[:1]), whole=False)):
            options = self.listed(near)
            en = f"You cannot do that now, but you can type {options}."
            raise self.illegal("not-offered", en, f"Det går inte nu, men du kan skriva {options}.")
        return fitting

    def listed(self, actions: Sequence[Action]) -> str:
        options = [quoted(self.label(action), self.lang) for action in actions]
        if len(options) > 4:
            return ", ".join(options[:3]) + pick(self.lang, " and so on", " och så vidare")
        return either(options, self.lang)

    def play(self, words: list[str]) -> tuple[list[Card], Card | None] | None:
        """Return the cards and the claim (`None` if left out), or `None` if this is no play."""
        # "as" is also the ace of spades, so try every "as" as the separator.
        for place, word in enumerate(words):
            cards, said = self.cards(words[:place]) if word in _AS else [], words[place + 1 :]
            if cards and (claim := self.claim(said) or self.several(said, len(cards))):
                return cards, claim
        cards = [] if _AS & {*words[1:]} else self.cards(words)
        if len(set(map(self.meaning, cards))) == 1:
            return cards, None
        # Unlike cards may be a bluff that lacks its "as", unless a wild one makes them a true play.
        true = [option for option in self.menu.claims if {*cards} <= {*option.true_for}]
        if cards and true and plugins_with(self.view.rules, "open_cards"):
            return cards, true[0].claim
        return ([card], None) if (card := self.claim(words)) else None

    def several(self, words: list[str], count: int) -> Card | None:
        """Parse a claim of `count` cards as the rules word it: "two kings", "2 kings", "kings"."""
        typed = phrase_of(" ".join(_PLURALS.get(word, word) for word in words))
        for claim, lang in itertools.product(bs.DECK, LANGUAGES) if count > 1 else ():
            said = phrase_of(self.view.rules.describe_claim(claim, lang, count))
            if typed in (said, said[1:], (str(count), *said[1:])):
                return self.claim_that_means(self.meaning(claim))
        return None

    def cards(self, words: list[str]) -> list[Card]:
        """Parse the cards to lay, which are named one by one or given as a count and a claim."""
        named, counted = self.named_cards(words), self.counted_cards(words)
        can_lay_several = bool(plugins_with(self.view.rules, "open_cards"))
        is_named_possible = bool(named) and self.holds(named)
        is_count_possible = bool(counted) and can_lay_several and self.holds(counted)
        if is_count_possible and words[0].isalpha() and self.several(words, len(counted)):
            return counted  # "två ess" is how the rules word two aces, and not a two and an ace.
        if is_named_possible and is_count_possible and sorted(named) != sorted(counted):
            typed = (
                " ".join(typed_form(card, self.lang) for card in it) for it in (named, counted)
            )
            options = either([quoted(each, self.lang) for each in typed], self.lang)
            raise self.invalid(f"Which cards: {options}?", f"Vilka kort: {options}?")
        if is_named_possible:
            return named
        return counted if is_count_possible else named or counted

    def holds(self, cards: list[Card]) -> bool:
        return all(cards.count(card) <= self.view.hand.count(card) for card in cards)

    def counted_cards(self, words: list[str]) -> list[Card]:
        """Parse cards such as "two kings" or "3 q". Held cards are taken as far as they go."""
        for count in _COUNTS if words[1:] else ():
            claim = self.several(words, count)
            if not claim and _rank_of(words[:1]) == count:
                claim = self.claim_that_means(_rank_of(words[1:]) or _suit_of(words[1:]))
                if claim and len(self.held_like(claim)) < count:
                    claim = None  # "3 9" is a count only for a player who has three nines.
            if claim:
                return (self.held_like(claim) + [claim] * count)[:count]
        return []

    def held_like(self, claim: Card) -> list[Card]:
        return [card for card in self.view.hand if self.meaning(card) == self.meaning(claim)]

    def named_cards(self, words: list[str]) -> list[Card]:
        """Parse a list of cards. Where claims go by rank, a rank alone means a held card of it."""
        if card := card_of(" ".join(words)):
            return [card]
        tokens = phrase_of(" ".join(word for word in words if word not in _AND))
        cards = [token for token in tokens if isinstance(token, Card)]
        ranks = [_rank_of([token]) for token in tokens if isinstance(token, str)]
        for rank in [_rank_of(words)] if _rank_of(words) else ranks:
            held = [card for card in self.view.hand if rank and self.meaning(card) is rank]
            spare = [card for card in held if held.count(card) > cards.count(card)]
            if not held:
                return []
            cards.append((spare or held)[0])
        return cards

    def claim(self, words: list[str]) -> Card | None:
        """Parse a claim. What does not matter can be left out, and so can the only legal suit."""
        text, claims = " ".join(words), self.view.claims
        named = card_of(text)
        # The suit is tried first, since "a heart" also reads as the ace of hearts.
        if claim := self.claim_that_means(_suit_of(words)):
            return claim
        if named in claims:
            return named
        if named:
            return self.claim_that_means(self.meaning(named))
        if claim := self.claim_that_means(_rank_of(words)) or self.claim_in_own_words(words):
            return claim
        has_one_suit = len({claim.suit for claim in claims}) == 1
        return card_of(f"{text} {str(claims[0])[-1]}") if has_one_suit else None

    def claim_that_means(self, meaning: object) -> Card | None:
        """Return a claim with this meaning, which is legal if any is."""
        claims = (*self.view.claims, *bs.DECK, bs.JOKER)
        return next((claim for claim in claims if self.meaning(claim) == meaning), None)

    def claim_in_own_words(self, words: list[str]) -> Card | None:
        """Parse a meaning of a rule's own, from any of its words that fit no other meaning."""
        rules = self.view.rules
        examples = {self.meaning(card): card for card in rules.deck()}
        exact, partial = [], []
        for meaning, card in examples.items():
            if isinstance(meaning, Card | Rank | Suit):
                continue
            for lang, count in itertools.product(LANGUAGES, (1, 2)):
                said = words_of(rules.describe_claim(card, lang, count))
                if words == said:
                    exact.append(meaning)
                elif words and all(_starts_any(word, said) for word in words):
                    partial.append(meaning)
        fitting = set(exact or partial)
        return self.claim_that_means(fitting.pop()) if len(fitting) == 1 else None

    def true_claim(self, card: Card) -> Card:
        """Return the claim for a card that is typed alone. It may be illegal."""
        view = self.view
        meaning = self.meaning(card)
        own = self.claim_that_means(meaning) or card
        # A wild eight is laid as an eight, although it makes lower claims true too.
        if meaning is not card and own in view.claims and view.rules.is_truthful(card, own):
            return own
        return next((play.claim for play in view.true_plays() if play.card is card), card)

    def checked(
        self, cards: list[Card], named: Card | None, *, is_complete: bool = False
    ) -> list[Action]:
        view, lang, card = self.view, self.lang, cards[0]
        claim = named or self.true_claim(card)
        if not view.claims:
            nothing = self.menu.prompt.removesuffix(".")
            en, sv = f"{nothing}, so you must pass.", f"{nothing}, så du måste passa."
            raise self.illegal("illegal-claim", en, sv)
        for laid in cards:
            if cards.count(laid) > view.hand.count(laid):
                lacking = row([laid] * cards.count(laid))
                count = [*map(self.meaning, cards)].count(self.meaning(laid))
                if count > [*map(self.meaning, view.hand)].count(self.meaning(laid)):
                    lacking = view.rules.describe_claim(laid, lang, count)
                en, sv = f"You do not hold {lacking}.", f"Du har inte {lacking}."
                if not named and laid in view.claims:
                    example = quoted(typed_bluff(self, claim=laid), lang)
                    en += f" To bluff, name the card that you lay first: {example}."
                    sv += f" Vill du bluffa skriver du först kortet du lägger: {example}."
                elif not named and len(self.menu.claims) == 1:
                    en += f" The claim must be {claim_range(self)}."
                    sv += f" Du ska säga {claim_range(self)}."
                raise self.illegal("card-not-held", en, sv)
        legal_claim = self.announced(claim) if claim in view.claims else view.claims[0]
        play = Play(view.on_turn, card, legal_claim)
        actions: list[Action] = (
            laying(view, play, cards[1:]) if cards[1:] or is_complete else [play]
        )
        if len(actions) < len(cards):
            most = card_count(len(actions), lang)
            en, sv = f"You can lay only {most} at a time.", f"Du kan bara lägga {most} åt gången."
            raise self.illegal("not-offered", en, sv)
        if claim not in view.claims:
            said, claims = view.rules.describe_claim(claim, lang), claim_range(self)
            en = f"You cannot claim {said} now, only {claims}."
            sv = f"Du kan inte säga {said} nu, bara {claims}."
            if not named:
                others = [typed_form(other, lang) for other in cards[1:]]
                example = quoted(" ".join([*others, typed_bluff(self, card)]), lang)
                en += f" To play it anyway: {example}."
                sv += f" Vill du lägga kortet ändå: {example}."
            raise self.illegal("illegal-claim", en, sv)
        return actions

    def not_to_act(self) -> IllegalAction:
        if self.view.seat in self.view.eliminated:
            return self.illegal("not-to-act", "You have left the game.", "Du har lämnat spelet.")
        reason = refusal_in(self.lang, "not-to-act")
        return refusal_in(self.lang, reason.code, f"{reason} {self.menu.prompt}")

    def refusal(self, cls: type[Action]) -> IllegalAction:
        if self.view.seat not in self.view.to_act:
            return self.not_to_act()
        if self.view.phase is Phase.CHOICE:
            ways = either(things_to_type(self), self.lang)
            return self.illegal("wrong-phase", f"First choose: {ways}.", f"Välj först: {ways}.")
        if self.view.phase is Phase.WINDOW and not self.may(bs.Accept):
            return refusal_in(self.lang, "must-challenge")
        if self.view.phase is Phase.WINDOW:
            en = f"First answer the claim of {self.menu.standing}: “ok” or “bluffstopp”."
            sv = f"Svara först på {self.menu.standing}: ”ok” eller ”bluffstopp”."
            return self.illegal("wrong-phase", en, sv)
        if cls is not bs.Pass:
            ways = either(things_to_type(self), self.lang)
            en = f"It is your turn, and there is no play to answer. Type {ways}."
            sv = f"Det är din tur, och det finns inget kort att syna. Skriv {ways}."
            return self.illegal("wrong-phase", en, sv)
        has_free_leads = self.view.rules.reword(bs.Phrase.FREE_LEAD, self.lang) is None
        if self.view.to_beat is None and has_free_leads:
            en = "You have a free lead, so you must play a card."
            sv = "Du har fritt utspel och måste lägga ett kort."
            return self.illegal("must-play", en, sv)
        return refusal_in(self.lang, "must-play")

    def not_understood(self, text: str, words: list[str]) -> InvalidInput:
        lang = self.lang
        shown = quoted(text if len(text) <= 40 else text[:37] + "...", lang)
        if words and self.offers.is_verb(words[0]):
            return self.invalid(f"{shown} is not possible now.", f"{shown} går inte nu.")
        is_pair = len(words) == 2 and all(map(card_of, words))  # It may be half a line: "3s as".
        bluff = pick(lang, " as ", " som ").join(words) if is_pair else None
        for near in filter(None, (bluff, self.nearest(words))):
            with contextlib.suppress(IllegalAction, InvalidInput):
                if len(self.understood(near)) == 1:  # Suggest only what works.
                    en, sv = f"I do not understand {shown}.", f"Jag förstår inte {shown}."
                    near = quoted(near, lang)
                    return self.invalid(f"{en} Did you mean {near}?", f"{sv} Menade du {near}?")
        if self.view.claims and self.is_several_of_a_rank(_without_verb(words)):
            return self.invalid(
                "You can lay only 1 card at a time.", "Du kan bara lägga 1 kort åt gången."
            )
        if self.view.claims and (problem := self.card_problem(_without_verb(words))):
            return InvalidInput(problem)
        en = f"{shown} is not a card or a possible move." if text else "You typed nothing."
        sv = f"{shown} är varken ett kort eller ett möjligt drag." if text else "Du skrev inget."
        if not (ways := things_to_type(self)):
            return self.invalid(f"{en} {self.menu.prompt}", f"{sv} {self.menu.prompt}")
        options = either(ways, lang)
        return self.invalid(f"{en} Type {options}.", f"{sv} Skriv {options}.")

    def is_several_of_a_rank(self, words: list[str]) -> bool:
        """Return whether the words are like "two kings", in a game that allows only one card."""
        if len(words) != 2 or plugins_with(self.view.rules, "open_cards"):
            return False
        is_plural = words[1].endswith("s") and bool(_rank_of([words[1][:-1]]))
        return _rank_of(words[:1]) in _COUNTS and is_plural and not card_of(words[1])

    def card_problem(self, words: list[str]) -> str | None:
        """Return what is wrong with a play, if its first fault is a word that is nearly a card."""
        view, lang = self.view, self.lang
        place = next((p for p, word in enumerate(words) if p and word in _AS), len(words))
        if cards := self.cards(words[:place]):
            self.checked(cards, view.claims[0])  # It raises if they cannot be laid at all.
        faulty = phrase_of(" ".join(words[place + 1 :] if cards else words[:place]))
        unread = (token for token in faulty if isinstance(token, str) and not self.cards([token]))
        word = next(unread, "")
        if not (rank := _rank_of([word])) and not _ODD_CODE.fullmatch(word):
            return None
        number = rank or _rank_of(re.findall(r"\d+|kn", word))
        suit = None if rank else _INITIALS.get(word.strip("-0123456789"))
        known = (*(view.claims if cards else view.hand), *bs.DECK)
        card = next(c for c in known if number in (c.rank, None) and suit in (c.suit, None))
        shown, example = quoted(word, lang), f"{card}: {quoted(typed_form(card, lang), lang)}"
        if not rank:
            en = f"I cannot read {shown}. A short card is its rank and then c, d, h or s, as for"
            sv = f"Jag kan inte tyda {shown}, för korta koder är engelska. Så här skrivs"
        elif cards and self.meaning(card) is not card:
            return None  # The claim needs no suit.
        elif self.meaning(card) is rank:
            example = view.rules.describe_claim(card, lang)
            en, sv = "You do not hold", "Du har inte"
        else:
            en, sv = f"{shown} needs a suit, as for", f"{shown} saknar färg. Så här skrivs"
        return f"{pick(lang, en, sv)} {example}."

    def nearest(self, words: list[str]) -> str | None:
        """Return the text with its spelling corrected, or `None` if that does not help."""
        known = {word for word in BASE_WORDS if " " not in word and len(word) > 3}
        known.update(*(card.spoken(lang).split() for card in bs.DECK for lang in ("en", "sv")))
        known.update(*(label.split() for label in self.offers.labels.values()))
        spelt = {"".join(words_of(word)): word for word in known}
        mended = []
        for word in words:
            if len(word) < 3 or word in {*_PLAY, *_AS, "the"} or card_of(word) or _rank_of([word]):
                mended.append(word)
            elif near := difflib.get_close_matches(word, spelt, 1, 0.75):
                mended.append(spelt[near[0]])
            else:
                return None
        return " ".join(mended) if words_of(" ".join(mended)) != words else None
