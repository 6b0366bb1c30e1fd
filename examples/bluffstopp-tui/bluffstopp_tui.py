"""A full-screen frontend for Bluffstopp, in Textual."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual import events
from textual.app import App, ComposeResult
from textual.containers import ItemGrid, Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from bluffstopp import Action, Card, GameOver, IllegalAction, Phase, Play, View, hookimpl
from bluffstopp.frontends import ClaimOption, Menu, describe, menu, narrate
from bluffstopp.table import Seat
from bluffstopp.variants import Resign

WORDS = {
    "keys": (
        "Arrows move · Enter chooses · Esc unpicks · "
        "[@click=app.rules]? rules[/] · [@click=app.quit]Shift+Q leaves[/]",
        "Pilar flyttar · Enter väljer · Esc ångrar · "
        "[@click=app.rules]? regler[/] · [@click=app.quit]Skift+Q lämnar[/]",
    ),
    "pile": ("Pile", "Spelhög"),
    "on top": ("On top", "Överst"),
    "out": ("eliminated", "utslagen"),
    "over to": ("Over to {}. Press Space.", "Över till {}. Tryck på mellanslag."),
    "which card": ("Choose the card: {}", "Välj kortet: {}"),
    "let it be": ("let it be", "låt bli"),
    "play again": ("play again", "spela igen"),
    "leave": ("leave", "lämna"),
    "leave?": ("Leave the game?", "Vill du lämna spelet?"),
    "resign?": ("Resign? You cannot come back.", "Vill du ge upp? Du kan inte ångra dig."),
    "yes": ("yes", "ja"),
    "no": ("no", "nej"),
    "close": ("close", "stäng"),
}
RANK_KEYS = {"1": "10", "t": "10", **{key: key.upper() for key in "23456789jqka"}}


def say(key: str, lang: str) -> str:
    en, sv = WORDS[key]
    return sv if lang == "sv" else en


class Tui:
    """A full screen, with keys and the mouse."""

    name = "tui"

    def __init__(self, *, names: Sequence[str], lang: str) -> None:
        self.names = names
        self.lang = lang

    @hookimpl
    def main_loop(self, seats: Sequence[Seat], step: Callable[[], bool]) -> bool | None:
        return Game(seats, step, self.names, self.lang).run()


class Option(Static, can_focus=True):
    """A card, a claim or a move. A click or Enter calls `choose`."""

    def __init__(self, label: str, choose: Callable[[], object], classes: str = "") -> None:
        super().__init__(label, classes=classes, markup=False)  # A name may hold "[b]".
        self.label = label
        self.choose = choose

    def on_mount(self) -> None:
        if self.has_class("first"):
            self.focus()

    def on_click(self) -> None:
        self.choose()

    def key_enter(self) -> None:
        self.choose()


class Cover(Option):
    """Hides the next person's hand. It ignores Enter, which the last person may press twice."""

    def key_enter(self) -> None:
        pass

    def key_space(self) -> None:
        self.choose()


def row(options: Sequence[Option]) -> ItemGrid:
    width = max(len(option.label) for option in options) + 2
    return ItemGrid(*options, min_column_width=width, max_column_width=width + 8, classes="row")


class Dialog(ModalScreen[str | None]):
    """A text above some answers. The focus starts on the first answer, and Esc gives none."""

    BINDINGS = (
        ("left", "app.focus_previous"),
        ("right", "app.focus_next"),
        ("up", "scroll(-3)"),
        ("down", "scroll(3)"),
        ("escape", "dismiss"),
    )

    def __init__(self, text: str, *answers: str) -> None:
        super().__init__()
        self.text = text
        self.answers = answers

    def compose(self) -> ComposeResult:
        options = [Option(answer, partial(self.answer, answer)) for answer in self.answers]
        options[0].add_class("first")
        with Vertical():
            yield VerticalScroll(Static(self.text, markup=False), can_focus=False)
            yield row(options)

    def answer(self, answer: str) -> None:
        if self.is_active:  # A second Enter may come before the dialog is gone.
            self.dismiss(answer)

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)


class Offers:
    """Remembers which anytime actions the people have let be, so that each is offered once."""

    def __init__(self, views: Sequence[View]) -> None:
        # Nobody is asked about an offer that stands from the start, such as resigning.
        self.declined = {view.seat: set(view.anytime_actions) for view in views}

    def forget_ended(self, view: View) -> None:
        if view.seat in view.still_in:  # A seat that is out gets its offers back in a new deal.
            self.declined[view.seat] &= set(view.anytime_actions)

    def decline(self, view: View) -> None:
        is_mid_move = view.phase is Phase.CHOICE and view.seat in view.to_act
        if not is_mid_move:  # An offer that comes in the middle of a move is made again after it.
            self.declined[view.seat] |= set(view.anytime_actions)

    def new(self, view: View) -> set[Action]:
        return set(view.anytime_actions) - self.declined[view.seat]

    def is_asked_out_of_turn(self, view: View) -> bool:
        return view.seat not in view.to_act and bool(self.new(view))


class Game(App[bool]):
    """One game. Its result is `True` if the people want another."""

    AUTO_FOCUS = None
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = (
        ("left", "focus_previous"),
        ("right", "focus_next"),
        ("up", "focus_row(-1)"),
        ("down", "focus_row(1)"),
        ("escape", "unpick"),
        ("question_mark,f1", "rules"),
        ("Q,ctrl+c", "quit"),
    )
    CSS = """
    #table, #keys, Option { background: $panel; }
    #prompt { text-style: bold; }
    .row { grid-gutter: 0 1; }
    Option { text-align: center; }
    Option:focus { text-style: bold reverse; }
    .card { border: round gray; background: white; color: black; }
    .red { color: red; }
    .chosen { background: gold; border: double black; }
    .true { background: green; }
    Dialog { align: center middle; }
    Dialog > Vertical { width: 90%; height: auto; border: round gray; padding: 0 1; }
    Dialog VerticalScroll { height: auto; max-height: 75vh; margin-bottom: 1; }
    """

    def __init__(
        self, seats: Sequence[Seat], step: Callable[[], bool], names: Sequence[str], lang: str
    ) -> None:
        super().__init__()
        self.seats = seats
        self.step = step
        self.names = names
        self.lang = lang
        self.seat = seats[0]
        self.view = self.seat.view()
        self.card: Card | None = None  # The picked card.
        self.move: str | None = None  # A move that waits for its card, such as "drop …".
        self.is_covered = len(seats) > 1  # Until the keyboard has changed hands.
        self.offers = Offers([seat.view() for seat in seats])

    def on_mount(self) -> None:
        self.set_interval(0.05, self.tick)

    def tick(self) -> None:
        if len(self.screen_stack) != 1:
            return  # A dialog is open, or the app is closing.
        # The bots also wait while a person thinks over a new offer out of turn.
        is_thinking = any(self.offers.is_asked_out_of_turn(seat.view()) for seat in self.seats)
        if not is_thinking and not self.step():
            self.exit()
        views = {seat: seat.view() for seat in self.seats}
        for view in views.values():
            self.offers.forget_ended(view)
        asked = [seat for seat, view in views.items() if self.offers.is_asked_out_of_turn(view)]
        asked = asked or [seat for seat, view in views.items() if view.seat in view.to_act]
        if asked and self.seat not in asked:
            self.seat = asked[0]
            self.is_covered = True
        if self.view != views[self.seat]:
            self.view = views[self.seat]
            self.show()

    def show(self, card: Card | None = None, move: str | None = None) -> None:
        self.card = card
        self.move = move
        self.screen_stack[0].refresh(recompose=True)

    def get_default_screen(self) -> "Board":
        return Board(id="_default")

    def widgets(self) -> ComposeResult:
        view = self.view
        shown = menu(view, self.lang, self.names)
        yield Static(self.table_line(shown), id="table", markup=False)
        if self.is_covered:
            yield Cover(
                say("over to", self.lang).format(self.names[view.seat]), self.uncover, "first"
            )
            return
        yield self.game_log()
        prompt = say("which card", self.lang).format(self.move) if self.move else shown.prompt
        yield Static("\n".join([*shown.notes, prompt]), id="prompt", markup=False)
        cards = [self.card_option(card, shown) for card in view.hand]
        claims = [self.claim_option(claim) for claim in shown.claims]
        moves = list(self.move_options(shown))
        self.mark_first(cards, claims, moves)
        yield ItemGrid(*cards, min_column_width=5, max_column_width=5)
        yield from (row(options) for options in (claims, moves) if options)
        yield Static(say("keys", self.lang), id="keys")

    def table_line(self, shown: Menu) -> str:
        view, lang = self.view, self.lang
        parts = [
            f"{name}: {say('out', lang) if seat in view.eliminated else view.hand_sizes[seat]}"
            for seat, name in enumerate(self.names)
        ]
        parts.append(f"{say('pile', lang)}: {view.pile_size}")
        if shown.standing:
            parts.append(f"{say('on top', lang)}: {shown.standing}")
        return " · ".join(parts)

    def game_log(self) -> VerticalScroll:
        # The prompt tells who won.
        told = [event for event in self.seat.events() if not isinstance(event, GameOver)]
        lines = narrate(told, self.lang, self.names, rules=self.view.rules, reader=self.view.seat)
        log = VerticalScroll(Static("\n".join(lines[-200:]), markup=False), can_focus=False)
        log.anchor()
        return log

    def card_option(self, card: Card, shown: Menu) -> Option:
        option = Option(str(card)[:3], partial(self.pick, card, shown), "card")
        option.set_class(str(card)[-1] in "♥♦", "red")
        return option.set_class(card == self.card, "chosen")

    def claim_option(self, claim: ClaimOption) -> Option:
        option = Option(claim.label, partial(self.play, claim.claim))
        option.disabled = self.card is None
        return option.set_class(self.card in claim.true_for, "true")

    def move_options(self, shown: Menu) -> Iterator[Option]:
        """Yield the moves. Those that the focus may start on have the class `likely`."""
        view, lang = self.view, self.lang
        if view.outcome:
            if view.seat is not None:
                yield Option(say("play again", lang), partial(self.exit, True))
            yield Option(say("leave", lang), self.exit)
            return
        with_card = [move for move in shown.moves if move.card is not None]
        for move in with_card:
            if move.card == self.card:
                yield Option(move.label, partial(self.act, move.action), "likely")
        if self.card is None:
            for label in dict.fromkeys(without_card(m.label, m.card) for m in with_card):
                yield Option(label, partial(self.show, move=label))
        new_offers = self.offers.new(view)
        for move in sorted(shown.moves, key=lambda move: move.action not in new_offers):
            if move.card is None:
                is_likely = move.action in new_offers or not move.is_anytime
                yield Option(move.label, partial(self.ask, move.action), "likely" * is_likely)
        if self.offers.is_asked_out_of_turn(view):
            yield Option(say("let it be", lang), partial(self.act, None))

    def mark_first(self, cards: list[Option], claims: list[Option], moves: list[Option]) -> None:
        """Start the focus on the likeliest choice."""
        if self.view.outcome:
            return  # An Enter that was meant for the last move must not skip the result.
        likely = [move for move in moves if move.has_class("likely")]
        if self.move or (claims and not self.card):
            likely = []
        elif claims:
            likely = sorted(claims, key=lambda claim: not claim.has_class("true"))
        for option in [*likely, *cards][:1]:
            option.add_class("first")

    def uncover(self) -> None:
        self.is_covered = False
        self.show()

    def pick(self, card: Card, shown: Menu) -> None:
        for move in shown.moves:
            if move.card == card and without_card(move.label, card) == self.move:
                self.act(move.action)
                return
        self.show(card)

    def play(self, claim: Card) -> None:
        if self.card is not None:
            self.act(Play(self.view.seat, self.card, claim))

    def ask(self, action: Action) -> None:
        if isinstance(action, Resign):
            self.confirm("resign?", partial(self.act, action))
        else:
            self.act(action)

    def act(self, action: Action | None) -> None:
        self.offers.decline(self.view)
        try:
            if action is not None:
                self.seat.submit(action, turn_number=self.view.turn_number)
        except IllegalAction as error:  # The game may have moved on.
            self.notify(describe(error, self.lang, self.names), markup=False)
        self.view = self.seat.view()
        self.show()

    def confirm(self, question: str, go_ahead: Callable[[], object]) -> None:
        def answered(answer: str | None) -> None:
            if answer == say("yes", self.lang):
                go_ahead()

        if not isinstance(self.screen, Dialog):
            words = [say(key, self.lang) for key in (question, "no", "yes")]
            self.push_screen(Dialog(*words), answered)

    async def action_quit(self) -> None:
        if self.view.outcome or self.view.seat is None:
            self.exit()
        else:
            self.confirm("leave?", self.exit)

    def action_rules(self) -> None:
        self.push_screen(Dialog(describe(self.view.rules, self.lang), say("close", self.lang)))

    def action_unpick(self) -> None:
        self.show()

    def action_focus_row(self, down: int) -> None:
        """Move to the nearest option in the row above or below."""
        x, y = self.focused.region.offset if self.focused else (0, 0)
        beyond = [option for option in self.screen.focus_chain if (option.region.y - y) * down > 0]
        if beyond:
            min(beyond, key=lambda o: (abs(o.region.y - y), abs(o.region.x - x))).focus()


class Board(Screen[None]):
    """The screen of the game, which stays under any dialog."""

    app: Game

    def compose(self) -> ComposeResult:
        return self.app.widgets()

    def on_key(self, event: events.Key) -> None:
        """Move to the next card of the rank that was typed."""
        rank = RANK_KEYS.get(event.key)
        cards = [o for o in self.query(Option) if o.has_class("card") and o.label[:-1] == rank]
        if cards:
            after = cards.index(self.focused) + 1 if self.focused in cards else 0
            cards[after % len(cards)].focus()


def without_card(label: str, card: Card | None) -> str:
    return label.replace(str(card), "…")
