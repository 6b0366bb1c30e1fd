"""The library's own events in words."""

from typing import assert_never

import bluffstopp as bs

from ._wording import Names, all_of, card_count, pick, row

_ZONES = {
    bs.Zone.STOCK: ("the stock", "högen"),
    bs.Zone.PILE: ("the pile", "spelhögen"),
    bs.Zone.DISCARDS: ("the discards", "de bortlagda korten"),
}


def event_words(event: bs.CoreEvent, names: Names, rules: bs.Rules) -> tuple[str, str]:
    """Return the English and the Swedish sentence. The past tense fits both "you" and a name."""
    lang, who = names.lang, names.subject(event.seat) if hasattr(event, "seat") else ""
    match event:
        case bs.Dealt():
            cards = _cards(event, lang)
            return f"{who} got {cards}.", f"{who} fick {cards}."
        case bs.DealStarted(number, dealer):
            who = names.subject(dealer)
            return f"Deal {number} began. {who} dealt.", f"Giv {number} började. {who} gav."
        case bs.OpeningShown(card):
            return f"The opening card was {card}.", f"Startkortet blev {card}."
        case bs.TurnStarted(seat, _, bs.Card() as card):
            whom, said = names.object(seat), rules.describe_claim(card, lang)
            en = f"The turn went to {whom}, with {said} to beat."
            return en, f"Turen gick till {whom}, med {said} att slå."
        case bs.TurnStarted():
            return f"{who} got a free lead.", f"{who} fick fritt utspel."
        case bs.Played(_, claim, card):
            said = rules.describe_claim(claim, lang)
            if card is None:
                return f"{who} claimed {said}.", f"{who} lade ett kort och sa {said}."
            if rules.meaning(card) == rules.meaning(claim):
                return f"{who} played {card}.", f"{who} lade {card}."
            return f"{who} played {card} as {said}.", f"{who} lade {card} som {said}."
        case bs.Passed():
            return f"{who} passed.", f"{who} passade."
        case bs.Accepted():
            return f"{who} accepted.", f"{who} synade inte."
        case bs.Challenged():
            whom, (en, sv) = names.object(event.claimant), _verdict(event, rules, lang)
            en = f"{who} challenged {whom}: Bluffstopp! {en}"
            return en, f"{who} synade {whom}: Bluffstopp! {sv}"
        case bs.PileTaken():
            cards = _cards(event, lang)
            return f"{who} took the pile, {cards}.", f"{who} tog upp spelhögen, {cards}."
        case bs.Drew():
            cards = _cards(event, lang)
            return f"{who} drew {cards}.", f"{who} drog {cards}."
        case bs.StockRefilled(count):
            cards = card_count(count, lang)
            en = f"The stock was refilled with {cards} from the pile."
            return en, f"Högen fylldes på med {cards} från spelhögen."
        case bs.WentOut():
            return f"{who} went out.", f"{who} gick ut."
        case bs.GameOver(outcome):
            return _outcome(outcome, names)
        case bs.Eliminated():
            return f"{who} left the game.", f"{who} lämnade spelet."
        case bs.Moved():
            return _move(event, names)
        case _:
            assert_never(event)


def _cards(event: bs.Dealt | bs.PileTaken | bs.Drew, lang: str) -> str:
    return card_count(event.count, lang) + (f": {row(event.cards)}" if event.cards else "")


def _verdict(event: bs.Challenged, rules: bs.Rules, lang: str) -> tuple[str, str]:
    shown, claim = row(event.cards), rules.describe_claim(event.claim, lang, len(event.cards))
    if event.bluff:
        # A rule may judge a play by more than its cards, so even matching ones can be a bluff.
        if all(card == event.claim or rules.is_truthful(card, event.claim) for card in event.cards):
            return f"It was {shown}, which was a bluff.", f"Det var {shown}, och det var en bluff."
        if event.others:
            en = f"It was {shown}, which is not {claim}."
            return en, f"Det var {shown}, och det är inte {claim}."
        return f"It was {shown}, not {claim}.", f"Det var {shown}, inte {claim}."
    if all(rules.meaning(card) == rules.meaning(event.claim) for card in event.cards):
        it_was = "they really were" if event.others else "it really was"
        return f"But {it_was} {shown}.", f"Men det var faktiskt {shown}."
    en = f"But it was {shown}, which counts as {claim}."
    return en, f"Men det var {shown}, som gäller som {claim}."


def _move(event: bs.Moved, names: Names) -> tuple[str, str]:
    lang, count = names.lang, card_count(event.count, names.lang)
    face = ("face up", "öppet") if event.face is bs.Face.UP else ("face down", "dolt")
    how = f", {pick(lang, *face)}" + (f": {row(event.cards)}." if event.cards else ".")
    match event.source, event.target:
        case bs.Hand(giver), bs.Hand(taker) if giver == taker:
            who = names.subject(giver)
            return f"{who} held up {count}{how}", f"{who} höll upp {count}{how}"
        case bs.Hand(giver), bs.Hand(taker):
            who, whom = names.subject(giver), names.object(taker)
            return f"{who} gave {count} to {whom}{how}", f"{who} gav {count} till {whom}{how}"
        case bs.Hand(seat), bs.Zone.DISCARDS:
            who = names.subject(seat)
            return f"{who} put {count} out of play{how}", f"{who} lade bort {count}{how}"
        case bs.Hand(seat), bs.Zone() as zone:
            who, (en, sv) = names.subject(seat), _ZONES[zone]
            return f"{who} added {count} to {en}{how}", f"{who} lade till {count} i {sv}{how}"
        case bs.Zone() as zone, bs.Hand(seat):
            who, (en, sv) = names.subject(seat), _ZONES[zone]
            return f"{who} took {count} from {en}{how}", f"{who} tog {count} från {sv}{how}"
    assert isinstance(event.source, bs.Zone) and isinstance(event.target, bs.Zone)
    source, target = (pick(lang, *_ZONES[zone]) for zone in (event.source, event.target))
    en = f"{count} went from {source} to {target}{how}"
    return en, f"{count} flyttades från {source} till {target}{how}"


def _outcome(outcome: bs.Outcome, names: Names) -> tuple[str, str]:
    if not outcome.winners:
        return "The game ended with no winner.", "Spelet slutade utan vinnare."
    winners = [names.subject(seat, first=seat == outcome.winner) for seat in outcome.winners]
    others = [names.object(seat) for seat in outcome.places if seat not in outcome.winners]
    who = all_of(winners, names.lang)
    if len(others) < 2:
        return f"{who} won!", f"{who} vann!"
    then = all_of(others, names.lang)
    return f"{who} won, ahead of {then}!", f"{who} vann, före {then}!"
