"""How plugins are asked.

`_specs` lists the hooks. `_shape` checks a plugin's class, `_impls` finds its hooks, and `_parts`
the rules that it includes. `_dispatch` orders and calls the hooks, `_answers` checks what they
return, and `_base_rules` answers when no plugin does.
"""
