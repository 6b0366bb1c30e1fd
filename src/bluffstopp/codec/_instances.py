"""Rebuilds an instance of an attrs class from stored fields, equal to the one that was stored."""

import functools

import attrs

from bluffstopp._core import plain_int


@functools.lru_cache(maxsize=512)
def is_plain(cls: type) -> bool:
    """Return whether the constructor keeps each argument as it is given."""
    has_own_init = hasattr(cls, "__attrs_post_init__") or hasattr(cls, "__attrs_init__")
    return not has_own_init and not any(map(_converts, attrs.fields(cls)))


def _converts(field: "attrs.Attribute[object]") -> bool:
    converter: object = field.converter
    return converter not in (None, plain_int)


def restored(cls: type, values: dict[str, object]) -> object:
    """Return a `cls` with `values`. They were converted before storing, so avoid doing it twice."""
    if is_plain(cls):
        return cls(**values)
    fields = [field for field in attrs.fields(cls) if field.init and field.alias in values]
    if not any(map(_converts, fields)):
        return cls(**values)
    try:
        made = cls(**values)
        # If converting again changes nothing, the converters are safe, and tidy hand-written JSON.
        if cls(**{field.alias: getattr(made, field.name) for field in fields}) == made:
            return made
    except Exception:
        pass  # A converter may refuse its own result. The validators still run below.
    return _without_converters(cls, values)


def _without_converters(cls: type, values: dict[str, object]) -> object:
    made: object = object.__new__(cls)
    for field in attrs.fields(cls):
        if field.alias in values:
            object.__setattr__(made, field.name, values[field.alias])
        elif field.default is not attrs.NOTHING:
            object.__setattr__(made, field.name, _default(field, made))
    attrs.validate(made)  # type: ignore[arg-type]
    if post_init := getattr(made, "__attrs_post_init__", None):
        post_init()
    return made


def _default(field: "attrs.Attribute[object]", made: object) -> object:
    value = field.default
    if factory := getattr(value, "factory", None):
        value = factory(made) if getattr(value, "takes_self", False) else factory()
    return field.converter(value) if field.converter else value  # type: ignore[operator]
