from release.public_api import WITHOUT_EXTRAS, check_documented, commands, facts, flags, pinned
from support import ROOT


def test_nothing_that_was_released_has_changed():
    assert sorted(pinned(rl=False) - set(facts(WITHOUT_EXTRAS))) == []


def test_whatever_is_new_is_pinned_on_purpose():
    assert sorted(set(facts(WITHOUT_EXTRAS)) - pinned(rl=False)) == []


def test_every_public_class_and_function_has_a_docstring_and_no_any():
    check_documented(WITHOUT_EXTRAS)


def test_every_command_and_flag_is_in_the_reference():
    pages = ROOT / "docs/reference"
    for name, parser in commands().items():
        text = (pages / ("arena-command.md" if name == "arena" else "cli.md")).read_text("utf-8")
        assert f"bluffstopp {name}" in text
        assert [flag for flag in flags(parser) if flag != "--help" and f"`{flag}" not in text] == []
