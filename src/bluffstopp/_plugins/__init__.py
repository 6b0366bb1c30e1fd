"""What is found by name: rules and frontends, the text that spells a rule, and the extras.

`load_rules` is public, in `bluffstopp`. The other names below are for the rest of the library.
"""

from ._entry_points import FRONTENDS, RULES, UnknownRule, find, installed, name_of, supplied
from ._extras import require
from ._field_types import bounds_of, field_types, seat_fields
from ._listing import Listed, listing
from ._rule_text import load_rules, rule_texts
