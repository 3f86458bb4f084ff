"""The few shapes of YAML that nearly every note keeps to, read without the parser, which takes four times as long."""

import re

Value = str | list["Value"] | dict[str, "Value"]

_KEY, _PLAIN = "[a-z_]{1,40}", r"\w[\w.-]*"
_SCALAR = rf'({_PLAIN})|"([^"\\]*)"'
_PROPERTY = re.compile(rf"({_KEY}):(?: (?:{_SCALAR}|(\[\])))?")
_ENTRY = re.compile(rf"  - (?:{_SCALAR}|\{{({_KEY}): ({_PLAIN}), ({_KEY}): ({_PLAIN})\}})")


def plain_mapping(text: str) -> dict[str, Value] | None:
    """None if any line needs the parser."""
    lines = text.removesuffix("\n").split("\n")
    if not "".join(lines).isprintable():
        return None
    values: dict[str, Value] = {}
    open_key = ""  # one that has no value on its own line
    entries: list[Value] = []
    for line in lines:
        if found := _PROPERTY.fullmatch(line):
            key, plain, quoted, empty_list = found.groups()
            values[key] = [] if empty_list else plain or quoted or ""
            open_key, entries = key if line[-1] == ":" else "", []
        elif open_key and (found := _ENTRY.fullmatch(line)):
            entries.append({found[3]: found[4], found[5]: found[6]} if found[3] else found[1] or found[2])
            values[open_key] = entries
        else:
            return None
    return values
