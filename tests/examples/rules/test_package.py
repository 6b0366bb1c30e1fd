import tomllib

from bluffstopp import installed_rules

from cookbook import COOKBOOK, FOLDER, PLUGINS


def test_every_recipe_has_an_entry_point():
    project = tomllib.loads((FOLDER / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["entry-points"]["bluffstopp.rules"] == {
        name: f"bluffstopp_cookbook.{cls.__module__}:{cls.__name__}"
        for name, cls in COOKBOOK.items()
    }


def test_every_rule_has_a_swedish_summary():
    english, swedish = (installed_rules(plugins=PLUGINS, lang=lang) for lang in ("en", "sv"))
    assert all(en.summary != sv.summary for en, sv in zip(english, swedish, strict=True))
