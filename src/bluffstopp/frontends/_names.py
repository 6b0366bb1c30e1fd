"""What a sentence calls each seat: by its name, or "you" if it is the reader."""

from collections.abc import Sequence

import attrs

from bluffstopp import InvalidInput

from ._wording import pick

_READER = "\N{OBJECT REPLACEMENT CHARACTER}"
# After these a new clause starts, so a name is its subject.
_CLAUSE_STARTS = {"that", "when", "as", "because", "but", "so"}
_CLAUSE_STARTS |= {"att", "när", "eftersom", "men", "så"}


@attrs.frozen
class Names:
    lang: str
    names: Sequence[str]
    reader: int | None = None

    def name(self, seat: int) -> str:
        if not 0 <= seat < len(self.names):
            raise InvalidInput(f"names has no name for seat {seat}")
        return self.names[seat]

    def subject(self, seat: int, *, first: bool = True) -> str:
        """Return the seat as the subject of a sentence. `first` capitalises "you"."""
        you = pick(self.lang, "you", "du")
        return self.name(seat) if seat != self.reader else you.title() if first else you

    def object(self, seat: int) -> str:
        return self.name(seat) if seat != self.reader else pick(self.lang, "you", "dig")

    def for_plugin(self) -> list[str]:
        """Return names for a `describe` hook, with a placeholder for the reader: see `address`."""
        if self.reader is None:
            return list(self.names)
        # Pasted text can hold the placeholder, and such a name must not pass for the reader.
        return [
            _READER if seat == self.reader else name.replace(_READER, "")
            for seat, name in enumerate(self.names)
        ]

    def address(self, text: str) -> str:
        """Replace the reader's placeholder: with a pronoun if surely grammatical, else the name."""
        if self.reader is None:
            return text
        done, *parts = text.split(_READER)
        for after in parts:
            done += self._addressed(done, after)
        return done

    def _addressed(self, before: str, after: str) -> str:
        """Return the word for the reader, followed by `after`."""
        assert self.reader is not None
        name = self.name(self.reader)
        sentence = before.replace("! ", ". ").replace("? ", ". ").rpartition(". ")[2]
        if after.startswith("'s") and self.lang == "en":
            return ("your" if sentence else "Your") + after[2:]
        if after[:1].isalpha():  # A Swedish genitive: "your" would depend on the next noun.
            return name + after
        words = sentence.split()
        if not words or words[-1] in _CLAUSE_STARTS:
            verb = next((word for word in after.split() if not word.endswith("ly")), "")
            needs_name = self.lang == "en" and after[:1] == " " and verb.rstrip(".,!").endswith("s")
            return (name if needs_name else self.subject(self.reader, first=not words)) + after
        has_subject = any(sentence.startswith(f"{other} ") for other in self.names)
        is_object = has_subject and words[-1] not in ("and", "och")
        return (self.object(self.reader) if is_object else name) + after
