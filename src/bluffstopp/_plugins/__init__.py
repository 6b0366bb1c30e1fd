"""Finds things by name: installed rules and frontends, rules written as text, and the extras.

`bluffstopp` makes some of the names below public. The others are for the rest of the library.
"""

from ._entry_points import FRONTENDS, RULES, UnknownRule, find, installed, lookup, name_of, supplied
from ._extras import require
from ._field_types import (
    SEQUENCES,
    SETS,
    UNIONS,
    bounds_of,
    choices_of,
    field_types,
    is_alias,
    resolved,
    seat_fields,
    underlying_type,
)
from ._files import PluginFiles, Source, import_sources, load_plugin_files, sources_of
from ._listing import (
    Listed,
    OptionInfo,
    RuleInfo,
    finite,
    info_of,
    installed_rules,
    listing,
    texts_of,
)
from ._options import option_text, options_of, read_options, values_of
from ._rule_text import load_rules, rule_texts
