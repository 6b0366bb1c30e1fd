from textual.app import App
from textual.containers import ItemGrid, VerticalScroll
from textual.widgets import Static

from bluffstopp import BluffstoppError, Play, hookimpl
from bluffstopp.frontends import menu, narrate

KEYS = {
    "en": "Arrows move · Enter chooses · [@click=app.quit]Q leaves[/]",
    "sv": "Pilarna flyttar · Enter väljer · [@click=app.quit]Q lämnar[/]",
}
PILE = {"en": "Pile", "sv": "Spelhög"}
ON_TOP = {"en": "On top", "sv": "Överst"}
OVER_TO = {"en": "Over to", "sv": "Över till"}
LET_IT_BE = {"en": "let it be", "sv": "låt bli"}


class Tui:
    """A full screen, with keys and the mouse."""

    name = "tui"

    def __init__(self, *, names, lang):
        self.names, self.lang = names, lang

    @hookimpl
    def main_loop(self, seats, step):
        Game(seats, step, self.names, self.lang).run()


class Option(Static, can_focus=True):
    """A card, a claim or a move. A click or Enter gives its value to `choose`."""

    def __init__(self, label, choose, value=None, classes=""):
        super().__init__(label, classes=classes, markup=False)  # A name may hold "[b]".
        self.label, self.choose, self.value = label, choose, value

    def on_mount(self):
        if self.has_class("first"):
            self.focus()

    def on_click(self):
        self.choose(self.value)
        self.app.refresh(recompose=True)

    key_enter = on_click


class Game(App):
    AUTO_FOCUS, ENABLE_COMMAND_PALETTE = None, False
    BINDINGS = (
        ("left", "focus_previous"),
        ("right", "focus_next"),
        ("up", "focus_row(-1)"),
        ("down", "focus_row(1)"),
        ("q,ctrl+c", "quit"),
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
    """

    def __init__(self, seats, step, names, lang):
        super().__init__()
        self.seats, self.step, self.names, self.lang = seats, step, names, lang
        self.seat, self.view, self.card = seats[0], seats[0].view(), None
        self.is_covered = len(seats) > 1  # Until the keyboard has changed hands.
        self.declined = self.offers()  # Nobody is asked about a standing offer, such as resigning.

    def offers(self):
        return {action for seat in self.seats for action in seat.view().anytime_actions}

    def is_asked(self, view):
        return view.seat in view.to_act or not self.declined.issuperset(view.anytime_actions)

    def on_mount(self):
        self.set_interval(0.05, self.tick)

    def tick(self):
        self.declined &= self.offers()
        views = [seat.view() for seat in self.seats]
        # The bots wait while a person thinks over a new offer out of turn.
        if not any(self.is_asked(v) and v.seat not in v.to_act for v in views) and not self.step():
            self.exit()
        asked = [seat for seat in self.seats if self.is_asked(seat.view())]
        if asked and self.seat not in asked:
            self.seat, self.is_covered = asked[0], True
        if self.view != (view := self.seat.view()):
            self.view, self.card = view, None
            self.refresh(recompose=True)

    def compose(self):
        view, lang, names = self.view, self.lang, self.names
        shown = menu(view, lang, names)
        hands = [f"{names[seat]}: {view.hand_sizes[seat]}" for seat in view.still_in]
        on_top = shown.standing and f"{ON_TOP[lang]}: {shown.standing}"
        table = [*hands, f"{PILE[lang]}: {view.pile_size}", on_top]
        yield Static(" · ".join(filter(None, table)), id="table", markup=False)
        if self.is_covered:
            yield Option(f"{OVER_TO[lang]} {names[view.seat]}", self.uncover, classes="first")
            return
        lines = narrate(self.seat.events(), lang, names, rules=view.rules, reader=view.seat)
        log = VerticalScroll(Static("\n".join(lines[-200:]), markup=False), can_focus=False)
        log.anchor()
        yield log
        yield Static("\n".join([*shown.notes, shown.prompt]), id="prompt", markup=False)
        cards = [self.card_option(card) for card in view.hand]
        claims = [self.claim_option(claim) for claim in shown.claims]
        offered = [move for move in shown.moves if move.card in (None, self.card)]
        offered.sort(key=lambda move: move.card is None)  # Those with the chosen card first.
        moves = [Option(move.label, self.act, move.action) for move in offered]
        if self.is_asked(view) and view.seat not in view.to_act:
            moves.insert(0, Option(LET_IT_BE[lang], self.act))
        # The focus starts on the likeliest choice.
        likely = sorted(claims, key=lambda o: not o.has_class("true")) if self.card else []
        likely += moves if self.is_asked(view) and not claims else []
        for option in [*likely, *cards][:1]:
            option.add_class("first")
        yield ItemGrid(*cards, min_column_width=5, max_column_width=5)
        for options in filter(None, (claims, moves)):
            width = max(len(option.label) for option in options) + 2
            yield ItemGrid(
                *options, min_column_width=width, max_column_width=width + 8, classes="row"
            )
        yield Static(KEYS[lang], id="keys")

    def card_option(self, card):
        option = Option(str(card)[:3], self.pick, card, "card")
        return option.set_class(str(card)[-1] in "♥♦", "red").set_class(card == self.card, "chosen")

    def claim_option(self, claim):
        option = Option(claim.label, self.act, Play(self.view.seat, self.card, claim.claim))
        option.disabled = self.card is None
        return option.set_class(self.card in claim.true_for, "true")

    def uncover(self, _):
        self.is_covered = False

    def pick(self, card):
        self.card = card

    def act(self, action):
        self.declined |= set(self.view.anytime_actions)
        try:
            if action:
                self.seat.submit(action, turn_number=self.view.turn_number)
        except BluffstoppError as error:  # The game may have moved on.
            self.notify(str(error), markup=False)
        self.view, self.card = self.seat.view(), None

    def action_focus_row(self, down):
        """Move to the nearest option in the row above or below."""
        x, y = self.focused.region.offset if self.focused else (0, 0)
        if beyond := [o for o in self.screen.focus_chain if (o.region.y - y) * down > 0]:
            min(beyond, key=lambda o: (abs(o.region.y - y), abs(o.region.x - x))).focus()
