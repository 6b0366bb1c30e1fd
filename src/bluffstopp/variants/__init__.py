"""The built-in rule variants, with the actions and events that they add.

Choose variants by name with [`load_rules`][bluffstopp.load_rules], or pass instances to
[`Rules`][bluffstopp.Rules]; any mix is a valid game. [The rules](../rules.md#variants) compares
them in one table. They use only public names, so each is also a model for a rule of your own.
"""

from ._clear_pile import ClearPile, PileCleared
from ._deal_all import DealAll
from ._decks import Decks
from ._drop import Accuse, Accused, Drop, Dropped, DropRule, DropSettled, Glimpsed
from ._free_opening import FreeOpening
from ._hand_size import HandSize
from ._i_doubt_it import IDoubtIt
from ._jokers import Jokers
from ._match import DealScored, Match, Scores
from ._must_follow import MustFollow
from ._next_player_challenges import NextPlayerChallenges
from ._next_player_leads import NextPlayerLeads
from ._no_passing import NoPassing
from ._pass_penalty import PassPenalty
from ._penalty_counts import PenaltyCounts
from ._play_on import PlayOn
from ._rank_claims import RankClaims
from ._resign import Resign, Resignation
from ._several_cards import Add, Added, ClaimedOne, ClaimedSeveral, Done, SeveralCards
from ._three_card_penalty import ThreeCardPenalty

__all__ = [
    "Accuse",
    "Accused",
    "Add",
    "Added",
    "ClaimedOne",
    "ClaimedSeveral",
    "ClearPile",
    "DealAll",
    "DealScored",
    "Decks",
    "Done",
    "Drop",
    "DropRule",
    "DropSettled",
    "Dropped",
    "FreeOpening",
    "Glimpsed",
    "HandSize",
    "IDoubtIt",
    "Jokers",
    "Match",
    "MustFollow",
    "NextPlayerChallenges",
    "NextPlayerLeads",
    "NoPassing",
    "PassPenalty",
    "PenaltyCounts",
    "PileCleared",
    "PlayOn",
    "RankClaims",
    "Resign",
    "Resignation",
    "Scores",
    "SeveralCards",
    "ThreeCardPenalty",
]
