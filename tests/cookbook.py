"""The plugins of `examples/rules`, by name."""

import importlib

from bluffstopp import RuleHooks, installed_rules, load_rules

from support import ROOT

FOLDER = ROOT / "examples" / "rules"
COOKBOOK = {
    cls.name: cls
    for file in sorted(FOLDER.glob("*.py"))
    for cls in vars(importlib.import_module(file.stem)).values()
    if isinstance(cls, type) and RuleHooks in cls.__bases__ and cls.__module__ == file.stem
}
PLUGINS = list(COOKBOOK.values())


CONFLICTS = {info.name: info.conflicts for info in installed_rules(plugins=PLUGINS)}


def allowed_beside(name, specs):
    return [spec for spec in specs if spec.partition(":")[0] not in CONFLICTS[name]]


def rules_of(text):
    return load_rules(*text.split(), plugins=PLUGINS)
