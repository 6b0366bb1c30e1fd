"""Information-set Monte Carlo tree search: `python ismcts.py [GAMES]` plays it against RandomBot.

Each iteration samples a state that fits what the seat knows, walks down one shared tree with the
moves that are possible in that state, and finishes the game with a quick policy.
"""

import math
import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import bluffstopp as bs
from bluffstopp.arena import tournament
from bluffstopp.bots import CardTracker, RandomBot


@dataclass
class Node:
    wins: float = 0  # For the seat whose move leads here.
    visits: int = 0
    offered: int = 0  # How often the move was possible: it depends on the sample.
    children: dict[object, "Node"] = field(default_factory=lambda: defaultdict(Node))

    def promise(self) -> float:
        if not self.visits:
            return math.inf
        return self.wins / self.visits + 0.7 * math.sqrt(math.log(self.offered) / self.visits)


def rank(card: bs.Card) -> int:
    return card.rank or 15


def shortlist(view: bs.View) -> list[bs.Action]:
    """A lead has hundreds of plays. Keep the true ones, two bluffs, and all other actions."""
    assert view.seat is not None
    plays = [(card, card) for card in view.hand if card in view.claims]
    if claims := sorted(view.claims, key=rank):
        plays += [(min(view.hand, key=rank), claim) for claim in (claims[0], claims[-1])]
    others = view.legal_actions[len(set(view.hand)) * len(claims) :]
    return [*(bs.Play(view.seat, *play) for play in dict.fromkeys(plays)), *others]


def as_seen(action: bs.Action, seat: int | None) -> object:
    """Another seat's plays of one claim share a node, or the search would see through bluffs."""
    if isinstance(action, bs.Play) and action.seat != seat:
        return action.seat, action.claim
    return action


class SearchBot:
    name = "search"

    def __init__(self, *, seed: int | None = None, iterations: int = 60) -> None:
        self.luck, self.iterations = random.Random(seed), iterations

    @bs.hookimpl
    def game_started(self, view: bs.View, history: Sequence[bs.Event]) -> None:
        self.tracker = CardTracker(view, history)

    @bs.hookimpl
    def observe(self, event: bs.Event) -> None:
        self.tracker.observe(event)

    @bs.hookimpl
    def choose_action(self, view: bs.View) -> bs.Action:
        assert view.seat is not None
        actions, root = shortlist(view), Node()
        for _ in range(self.iterations if len(actions) > 1 else 0):
            self.search(root, self.tracker.sample(view, seed=self.luck.getrandbits(64)), view.seat)
        return max(actions, key=lambda action: root.children[action].visits)

    def search(self, node: Node, state: bs.State, me: int) -> None:
        path: list[tuple[int, Node]] = []
        while state.to_act and (not path or node.visits):
            seat = me if me in state.to_act else state.to_act[0]
            actions = shortlist(bs.view_for(state, seat))
            self.luck.shuffle(actions)
            children = {action: node.children[as_seen(action, me)] for action in actions}
            for child in children.values():
                child.offered += 1
            action, node = max(children.items(), key=lambda item: item[1].promise())
            path.append((seat, node))
            state = bs.apply(state, action)
        shares = self.play_out(state)
        for seat, node in path:
            node.visits += 1
            node.wins += shares[seat]

    def play_out(self, state: bs.State) -> list[float]:
        """Play on a little, mostly truthfully. Then the smaller a hand, the larger its share."""
        for _ in range(8):
            if not state.to_act:
                break
            seat = state.to_act[0]
            actions = bs.legal_actions(state, seat)
            true = [play for c in state.hands[seat] if (play := bs.Play(seat, c, c)) in actions]
            state = bs.apply(state, self.luck.choice(true or actions))
        speeds = [1 / (len(hand) + 0.1) for hand in state.hands]
        return [speed / sum(speeds) for speed in speeds]


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    result = tournament([SearchBot, RandomBot], games=games, seed=1)
    print(f"The search won {result.wins[0]} of {games} games against RandomBot.")
