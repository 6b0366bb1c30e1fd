"""The game: cards, actions, events, state, randomness, views and the engine.

Start reading at `_engine.py`. The public names are exported by `bluffstopp`. The names below are
the only others that the rest of the library may use. They are not public, and may change.
"""

from ._bot_hooks import imagined, is_tracked, moves_told, secretive_rules
from ._card_words import LANGUAGES, check_lang, fold
from ._cards import Card, height, in_order
from ._chance import check_seed, fresh_seed, seed_from
from ._checks import Between, check_list, check_number, check_seat, plain_int
from ._claim_words import typed_form
from ._claims import announced_claim, bluff_claims, lowest_true_claims
from ._deal import after_dealing, check_dealer, check_deck, check_players, first_state, with_choices
from ._dealing import dealing_order
from ._errors import BluffstoppError, InvalidInput, PluginError, choices, quote
from ._hooks._answer_checks import items_of
from ._hooks._base_rules import others_still_in
from ._hooks._conflicts import conflicts_of
from ._hooks._impls import Impl, impls_of, mark_of, members_of, signature_of, specs_of
from ._hooks._parts import own_parts_of
from ._hooks._plugin_checks import (
    CORE_TYPES,
    check_plugin_class,
    defined_again,
    definer,
    is_frozen,
    is_lasting,
    types_of,
    used_plugin_classes,
)
from ._hooks._specs import RuleHooks, RulePlugin, plain_hook
from ._legal import NO_ACTIONS, LegalActions, anytime_of, awaited_of, choosers, non_plays, offer_of
from ._menu import ClaimOption, Menu, MoveOption
from ._refusals import not_an_action, refusal_in, refusal_words
from ._rules import (
    Rules,
    check_combinable,
    check_rules,
    fixed_penalty,
    open_memory_types,
    plugins_with,
    stored_rules,
)
from ._state import Printer, check_state, memories_of, private_fields, with_memory
from ._streams import events_for_all
from ._tracing import CHANGING, OFFERING, Ask, dispatch_of, traced, watched_rules
from ._values import Pause, SeatMark, Step, outcome_of
from ._views import SeatOrNone, Viewer, check_view
