"""How plugins are asked.

`_specs` lists the hooks. `_shape` and `_impls` check a plugin and find its hooks. `_dispatch` puts
them in order and calls them, `_answers` checks what they say, and `_base_rules` answers last.
"""
