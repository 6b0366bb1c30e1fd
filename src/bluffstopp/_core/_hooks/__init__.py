"""How plugins are asked.

`_specs` lists the hooks. `_shape` checks a plugin's class, and `_impls` finds its hooks.
`_dispatch` orders and calls them, `_answers` checks what they return, and `_base_rules` answers
when no plugin does.
"""
