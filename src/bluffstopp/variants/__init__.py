"""The built-in rule variants. They use only what a third party can import."""

from ._clear_pile import ClearPile, PileCleared
from ._decks import Decks
from ._drop import Accuse, Accused, Drop, Dropped, DropRule, DropSettled, Glimpsed
from ._free_opening import FreeOpening
from ._hand_size import HandSize
from ._jokers import Jokers
from ._must_follow import MustFollow
from ._next_player_challenges import NextPlayerChallenges
from ._next_player_leads import NextPlayerLeads
from ._no_passing import NoPassing
from ._pass_penalty import PassPenalty
from ._penalty_counts import PenaltyCounts
from ._play_on import PlayOn
from ._resign import Resign, Resignation
from ._three_card_penalty import ThreeCardPenalty

__all__ = [
    "Accuse",
    "Accused",
    "ClearPile",
    "Decks",
    "Drop",
    "DropRule",
    "DropSettled",
    "Dropped",
    "FreeOpening",
    "Glimpsed",
    "HandSize",
    "Jokers",
    "MustFollow",
    "NextPlayerChallenges",
    "NextPlayerLeads",
    "NoPassing",
    "PassPenalty",
    "PenaltyCounts",
    "PileCleared",
    "PlayOn",
    "Resign",
    "Resignation",
    "ThreeCardPenalty",
]
