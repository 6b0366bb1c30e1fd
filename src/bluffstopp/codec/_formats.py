"""The number of the stored format, and the migration from the format before it."""

from . import _scalars
from ._converter import take
from ._errors import DataError, errors_at, expected

FORMAT = 2


def migrate_record(data: dict[str, object]) -> None:
    """Take the format's number out of a record's data, and bring the rest up to date."""
    if _take_format(data) == 1:
        data["from_format_1"] = True


def migrate_state(data: dict[str, object]) -> None:
    """Take the format's number out of a state's data, and bring the rest up to date."""
    if _take_format(data) == 1:
        data["from_format_1"] = True
        _fill_in(data, unanswered=False)


def migrate_view(data: dict[str, object]) -> None:
    """Bring a view's data up to date. A view has no number, so its fields tell its format."""
    if "deal_number" not in data:
        _fill_in(data, anytime=0, memories=[], open_cards=1)


def _fill_in(data: dict[str, object], **defaults: object) -> None:
    """Add what format 1 lacks: the numbers of the deal, and any field that had its default."""
    common: dict[str, object] = {"eliminated": [], "interrupted": None, "pause": None}
    one_deal = {"deal_number": 1, "turn_in_deal": data.get("turn_number")}
    for key, value in (common | one_deal | defaults).items():
        data.setdefault(key, value)


def _take_format(data: dict[str, object]) -> int:
    stored = take(data, "format")
    with errors_at("format"):
        number = _scalars.whole(stored)
        if number > FORMAT:
            problem = f"this is a newer format than this release of bluffstopp reads ({FORMAT})"
            raise DataError(f"{problem}; upgrade bluffstopp")
        if number < 1:
            raise expected(f"a number from 1 to {FORMAT}", number)
    return number
