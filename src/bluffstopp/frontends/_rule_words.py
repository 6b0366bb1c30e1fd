"""The rules in force, in words: the game, each variant, and what each offence costs."""

from collections.abc import Iterator

import bluffstopp as bs
from bluffstopp._core import dispatch_of, fixed_penalty, own_parts_of
from bluffstopp._plugins import info_of, option_text, values_of

from ._wording import all_of, card_count, either, pick

_GAME = (
    "Get rid of your cards first. On your turn, lay any card face down and claim a higher one in "
    "the suit of the card to beat, or pass. Anybody may call “Bluffstopp!” to check, and whoever "
    "wins that leads with any claim. So does the last claimant, when all the others have passed.",
    "Bli av med dina kort först. På din tur lägger du valfritt kort dolt och säger ett högre i "
    "samma färg som kortet att slå, eller passar. Vem som helst kan syna med ”Bluffstopp!”, och "
    "den som vinner syningen får fritt utspel. Det får också den som lade sist, när alla andra "
    "har passat.",
)


def rule_lines(rules: bs.Rules, lang: str) -> Iterator[str]:
    summary = rules.reword(bs.Phrase.SUMMARY, lang)
    yield summary or pick(lang, *_GAME)
    covered = _covered_by_summary(rules, lang) if summary else []
    listed = [plugin for plugin in rules.plugins if plugin not in covered]
    parts = [plugin for plugin in rules.all_plugins if plugin not in (*rules.plugins, *covered)]
    if listed:
        yield pick(lang, "These variants change that:", "Dessa varianter ändrar på det:")
        yield from (_variant(plugin, lang) for plugin in listed)
    if parts:
        yield pick(lang, "They build on these:", "De bygger på dessa:")
        yield from (_variant(part, lang) for part in parts)
    yield pick(lang, "Penalties:", "Straff:")
    bluff = pick(lang, "A bluff that is challenged", "En bluff som synas")
    wrong = pick(lang, "Challenging a true claim", "Att syna ett ärligt kort")
    pile = bs.TakePile()
    base = [(bluff, bs.Offence.BLUFF, pile), (wrong, bs.Offence.WRONG_CHALLENGE, pile)]
    for words, offence, default in (*base, *rules.offences(lang)):
        yield f"- {words}: {_cost(rules, offence, default, lang)}."


def _covered_by_summary(rules: bs.Rules, lang: str) -> list[bs.RulePlugin]:
    """Return the rule that gave the summary, and its parts as it includes them."""
    for impl, ask in dispatch_of(rules).answerers("reword"):
        if impl and not impl.options.wrapper and ask(bs.Phrase.SUMMARY, lang, (), None, rules):
            [whole] = (plugin for plugin in rules.all_plugins if plugin.name == impl.plugin)
            return _with_its_parts(whole)
    return []


def _with_its_parts(whole: bs.RulePlugin) -> list[bs.RulePlugin]:
    return [whole, *(rule for part in own_parts_of(whole) for rule in _with_its_parts(part))]


def _variant(plugin: bs.RulePlugin, lang: str) -> str:
    info, values = info_of(type(plugin), plugin.name, lang), values_of(plugin)
    helps = {option.name: option.help.removesuffix(".") for option in info.options}
    given = [
        f"{helps.get(name) or name}: {option_text(value)}."
        for name, value in values.items()
        if value is not None
    ]
    return f"- {plugin.name}: {' '.join(filter(None, [info.summary, *given]))}".removesuffix(": ")


def _cost(rules: bs.Rules, offence: bs.Offence, default: bs.Penalty, lang: str) -> str:
    if reworded := rules.reword(offence, lang):
        return reworded
    penalty, deciders = fixed_penalty(rules, offence, default)
    usual = _penalty(penalty, lang)
    if not deciders:
        return usual
    if offence in (bs.Offence.BLUFF, bs.Offence.WRONG_CHALLENGE):
        return pick(lang, "it depends on ", "det beror på ") + all_of(deciders, lang)
    rule = either(deciders, lang)
    return pick(lang, f"{usual}, unless {rule} changes it", f"{usual}, om inte {rule} ändrar det")


def _penalty(penalty: bs.Penalty, lang: str) -> str:
    if not isinstance(penalty, bs.DrawCards):
        return pick(lang, "take the pile", "ta upp spelhögen")
    if not penalty.count:
        return pick(lang, "no cards", "inga kort")
    return f"{pick(lang, 'draw', 'dra')} {card_count(penalty.count, lang)}"
