"""The plugins of `examples/rules`, by name."""

from bluffstopp import installed_rules, load_plugin_files, load_rules

from support import ROOT

FOLDER = ROOT / "examples" / "rules"
PLUGINS = list(load_plugin_files(*sorted(FOLDER.glob("*.py"))).rules)
COOKBOOK = {cls.name: cls for cls in PLUGINS}
CONFLICTS = {info.name: info.conflicts for info in installed_rules(plugins=PLUGINS)}


def allowed_beside(name, specs):
    return [spec for spec in specs if spec.partition(":")[0] not in CONFLICTS[name]]


def rules_of(text):
    return load_rules(*text.split(), plugins=PLUGINS)
