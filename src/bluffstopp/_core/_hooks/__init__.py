"""How plugins are asked.

`_specs` lists the hooks. `_plugin_checks` checks a plugin's class, `_impls` finds its hooks, and
`_parts` finds the rules that it includes. `_dispatch` orders and calls the hooks, `_answer_checks`
checks what they return, and `_base_rules` answers when no plugin does.
"""
