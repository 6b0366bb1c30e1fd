"""`explain`: tells which rule answered what, and what each effect did."""

import contextlib
import itertools
import textwrap
from collections.abc import Callable, Iterator, Sequence

import attrs

import bluffstopp as bs
from bluffstopp import _core

from ._report_text import show, show_call, show_turn

_WIDTH, _MARGIN = 100, 10
_MOST_NESTED = 4  # A hook may ask hundreds of questions of its own. So many are shown.
_MOST_DEEP = 3  # A hook that asks its own question never stops. It is followed so far.
_FOR_LEGAL_ACTIONS = ("claims", "may_pass", "may_accept", *_core.OFFERING)
_FOR_AN_ACTION = (
    *("challengers", "is_truthful", "open_cards", "is_bluff", "penalty_for", "next_seat"),
    *("next_turn", "leader", "is_over", "outcome", *_FOR_LEGAL_ACTIONS, *_core.CHANGING),
)
_AWAITED = {bs.Phase.TURN: "move", bs.Phase.WINDOW: "answer", bs.Phase.CHOICE: "choose"}
_WHY_NOTHING = {
    bs.EndTurn: "it ends only a turn that still waits for a play or a pass",
    bs.Eliminate: "the seat is out, or the game is over",
    bs.Forget: "there is no such memory",
    bs.Move: "no card changed its place",
    bs.Penalize: "there is no card to take, or the seat is eliminated",
    bs.Remember: "that is the memory already",
}


def explain(state: bs.State, action: bs.Action | None = None) -> str:
    """Return an account of what the rules do with an action, or of why the legal actions are so.

    It tells, in order, each question that a plugin has a hook for, with every rule's answer and the
    one that counted, each event, and each effect. It ends with the hooks that gave nothing or were
    not asked. The text is for a rule's author: it shows every secret, and its wording may change.

    Args:
        state: The game before the action.
        action: Any action. If it is illegal, or a rule fails on it, the text says so. Without one,
            the text explains the legal actions of the seats that are to act.

    Raises:
        InvalidInput: `state` is not a state.

    Examples:
        >>> from bluffstopp import load_rules
        >>> from bluffstopp.testing import explain, position
        >>> print(explain(position(["3S AH", "2C"], to_beat="QH", rules=load_rules("must-follow"))))
        State     turn 1 (seat 0), Q♥ to beat; seat 0 must move
        Cards     seat 0: A♥ 3♠ | seat 1: 2♣ | 49 in the stock
        Question  may_pass() is False
                    must-follow  said False      <- counts
                    base game    would say True
        Legal     for seat 0: Play (any of A♥ 3♠ as any of K♥ A♥)
    """
    log = _Log(_core.check_state(state).rules)
    log.add("State", _situation(state))
    places = [*((f"seat {n}", hand) for n, hand in enumerate(state.hands)), ("pile", state.pile)]
    filled = [f"{place}: {show(cards)}" for place, cards in places if cards]
    log.add("Cards", " | ".join([*filled, f"{len(state.stock)} in the stock"]))
    for memory in _core.memories_of(state):
        log.add("Memory", show(memory))
    watched = attrs.evolve(state, rules=log.rules)
    hooks: Sequence[str] = _FOR_LEGAL_ACTIONS
    try:
        if action is None:
            for seat in state.to_act:
                bs.legal_actions(watched, seat)
                log.add("Legal", f"for seat {seat}: {_options(state, seat)}")
        else:
            log.add("Action", show(action))
            if isinstance(action, bs.Play) and isinstance(action.claim, bs.Card):
                log.rules.meaning(action.claim)  # The engine would use the answer that it has kept.
            log.add("Result", _situation(bs.apply(watched, action)))
            hooks = _FOR_AN_ACTION
    except bs.IllegalAction as error:
        log.add("Illegal", f"{error.code}: {error}")
    except bs.PluginError as error:
        cause = f": {error.__cause__}" if str(error.__cause__ or "") not in str(error) else ""
        log.add("Failed", f"{error}{cause}")
    log.add_idle_hooks(hooks)
    return "\n".join(line for entry in log.entries for line in _laid_out(entry))


def _situation(state: bs.State) -> str:
    if state.outcome:
        return f"the game is over: {show(state.outcome)}"
    seats = " and ".join(f"seat {seat}" for seat in state.to_act)
    return f"{show_turn(state)}; {seats} must {_AWAITED[state.phase]}"


def _options(state: bs.State, seat: int) -> str:
    view = bs.view_for(state, seat)
    kinds = dict.fromkeys(type(action).__name__ for action in _core.non_plays(view.legal_actions))
    play = f"Play (any of {show(view.hand)} as any of {show(view.claims)})"
    return ", ".join([play, *kinds] if view.claims else kinds)


@attrs.frozen
class _Entry:
    label: str
    lines: list[str]
    is_disputed: bool = False  # Whether it is a question with different answers.
    under: list[str] = attrs.field(factory=list, eq=False)  # The questions that it led to.


def _laid_out(entry: _Entry) -> Iterator[str]:
    for number, line in enumerate(entry.lines + entry.under):
        label = f"{'' if number else entry.label:{_MARGIN}}"
        more = " " * (_MARGIN + len(line) - len(line.lstrip()) + 4)
        yield textwrap.fill(label + line, _WIDTH, subsequent_indent=more, break_on_hyphens=False)


class _Log:
    def __init__(self, rules: bs.Rules) -> None:
        self.entries: list[_Entry] = []
        self._hooks, self.rules = _core.dispatch_of(rules), _core.traced(rules, self._trace)
        traced = _core.dispatch_of(self.rules)
        traced.react = (("", lambda _, event, __: self.add("Event", show(event))), *traced.react)
        traced.trace_effect = self._effect
        self._has_answered: dict[str, bool] = {}  # For each "rule.hook" that has been asked.
        self._acting = ""  # The "rule.hook" whose effects are being carried out.
        self._is_muted, self._depth = False, 0

    def add(self, label: str, line: str) -> None:
        self._add_once(_Entry(label, [line]))

    def add_idle_hooks(self, hooks: Sequence[str]) -> None:
        impls = [impl for impl in self._hooks.impls if impl.spec.name in hooks]
        names = sorted(f"{impl.plugin}.{impl.spec.name}" for impl in impls)
        for label, status in (("No answer", False), ("Not asked", None)):
            if idle := [name for name in names if self._has_answered.get(name) is status]:
                self.add(label, ", ".join(idle))

    def _trace(self, rule: str | None, hook: str, ask: _core.Ask, *arguments: object) -> object:
        # The real rules keep the deck, and do not ask for it again.
        if self._is_muted or self._depth > _MOST_DEEP or hook == "deck":
            return ask(*arguments)
        if rule:
            return self._addition(f"{rule}.{hook}", hook, ask, *arguments)
        self._is_muted = True  # Hooks are pure, so it is harmless to ask each of them in advance.
        answers = [(impl, _tried(own, arguments)) for impl, own in self._hooks.answerers(hook)]
        self._is_muted = False
        self._has_answered |= {f"{impl.plugin}.{hook}": True for impl, _ in answers if impl}
        with self._adding(_question(show_call(hook, arguments), answers), "  on the way, "):
            return ask(*arguments)

    def _addition(self, name: str, hook: str, ask: _core.Ask, *arguments: object) -> object:
        before, self._has_answered[name] = self._has_answered.get(name), True  # Also if it fails.
        with self._adding(_Entry("Question", []), f"for {name}, "):
            answer = ask(*arguments)
        self._has_answered[name] = bool(before or answer)
        if hook in _core.CHANGING:
            self._acting = name
        elif answer:
            self.add("Offer", f"{name}: {show(answer)}")
        return answer

    def _effect(self, effect: bs.Effect, state: bs.State, carry_out: Callable[[], None]) -> None:
        before, entry = dict(vars(state)), _Entry("Effect", [f"{self._acting}: {show(effect)}"])
        with self._adding(entry, "  "):
            carry_out()
        # A new deal comes only after every rule has been asked.
        if vars(state) == before and not isinstance(effect, bs.NewDeal):
            entry.lines.append(f"  ^ did nothing: {_WHY_NOTHING[type(effect)]}")

    @contextlib.contextmanager
    def _adding(self, entry: _Entry, lead: str) -> Iterator[None]:
        """Add an entry, and under it the most telling of the questions asked in the meantime."""
        outer, self.entries = self.entries, []
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            kept = inner = [it for it in self.entries if it not in outer]
            self.entries = outer
            if len(inner) > _MOST_NESTED:
                # A search tends to stop at the answer that it wants, so the last one is kept too.
                kept = [it for it in inner[:-1] if it.is_disputed][: _MOST_NESTED - 1] + inner[-1:]
            for first, *rest in (it.lines + it.under for it in kept):
                entry.under.extend([lead + first, *(f"  {line}" for line in rest)])
            if left_out := len(inner) - len(kept):
                entry.under.append(f"{lead}{left_out} more questions")
            self._add_once(entry)

    def _add_once(self, entry: _Entry) -> None:
        """Add an entry, unless it was said already and nothing has happened since."""
        said = itertools.takewhile(lambda it: it.label in ("Question", "Offer"), self.entries[::-1])
        if (entry not in said) if entry.lines else entry.under:
            self.entries.append(entry)


def _tried(ask: _core.Ask, arguments: Sequence[object]) -> str | None:
    try:
        return None if (answer := ask(*arguments)) is None else show(answer)
    except Exception as error:
        return f"an error ({type(error.__cause__ or error).__name__})"


def _question(call: str, answers: Sequence[tuple[_core.Impl | None, str | None]]) -> _Entry:
    """Tell each answer as it arises: those of plain hooks in order, then those of the wrappers."""
    wrappers = [(impl, answer) for impl, answer in answers if impl and impl.options.wrapper]
    rows: list[list[str]] = []
    counting = [""] * 3  # The row whose answer counts.
    decider, final = "", None  # Its rule, and its answer.
    for impl, answer in answers[len(wrappers) :]:
        name = impl.plugin if impl else "base game"
        mark = impl and " (tryfirst)" * impl.options.tryfirst + " (trylast)" * impl.options.trylast
        verb = "would say" if decider else "said"
        rows.append(row := [name + (mark or ""), f"{verb} {answer or 'nothing'}", ""])
        if answer and not decider:
            counting, decider, final = row, name, answer
        elif impl and answer and answer != final:
            row[2] = f"<- overruled: {decider} is asked first"
    for impl, answer in reversed(wrappers):
        said = "kept it" if answer == final else f"changed it to {answer}"
        rows.append(row := [f"{impl.plugin} (wrapper)", said, ""])
        if answer != final:
            counting[2] = f"<- changed by {impl.plugin}"
            counting, final = row, answer
    counting[2] = "<- counts"
    left, middle = max(len(row[0]) for row in rows), min(max(len(row[1]) for row in rows), 36)
    lines = [f"  {who:{left}}  {said:{middle}}  {remark}".rstrip() for who, said, remark in rows]
    different = {answer for _, answer in answers if answer}
    return _Entry("Question", [f"{call} is {final}", *lines], len(different) > 1)
