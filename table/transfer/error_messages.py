"""Rewording msgspec's validation errors for somebody who has edited a file."""

import re

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object in braces",
    "null": "null",
}
_BOUNDS = {">=": "at least", "<=": "at most"}


def _kinds(union: str) -> str:
    return " or ".join(_KINDS.get(kind, kind) for kind in union.split(" | "))


def no_field(name: str) -> str:
    return f"there is no field called “{name[:40]}”"


def plain_message(message: str) -> str:
    """Return a msgspec error in plain words. An unknown one keeps its wording."""
    if found := re.fullmatch(r"Expected `(.+)`, got `(.+)`", message):
        return f"it must be {_kinds(found[1])}, not {_kinds(found[2])}"
    if found := re.fullmatch(r"Expected `(\w+)` (of length )?([<>]=) (\S+)", message):
        kind, length, bound, figure = found.groups()
        if not length:
            return f"it must be {_BOUNDS[bound]} {figure}"
        unit = ("character" if kind == "str" else "item") + ("" if figure == "1" else "s")
        return f"it must have {_BOUNDS[bound]} {figure} {unit}"
    if found := re.fullmatch(r"Object missing required field `(.+)`", message):
        return f"the field “{found[1]}” is missing"
    if found := re.fullmatch(r"Object contains unknown field `(.+)`", message, re.DOTALL):
        return no_field(found[1])
    if found := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", message, re.DOTALL):
        return f"“{found[1][:40]}” is not one of the choices"
    return message.replace("`", "")[:300]
