"""Parses and quotes a note's YAML. Every value is read as text, so that the word "no" is not a boolean."""

import json
import re
from collections.abc import Iterator

import yaml

from coach.transfer.formats.common.values import BadValue

Value = str | list["Value"] | dict[str, "Value"]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 6
_LONGEST = 200_000
_ONE_LINE_TEXT = re.compile(r"^(english|chinese|pronunciation|context)[ \t]*[:：](.*)$", re.MULTILINE)
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def load(text: str) -> dict[str, Value]:
    if len(text) > _LONGEST:
        raise BadValue("开头的属性（YAML）太长")
    try:
        return _mapping(text)
    except yaml.YAMLError:
        pass
    try:
        return _mapping(_ONE_LINE_TEXT.sub(_requoted, text.expandtabs(2).replace("\xa0", " ")))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise BadValue(f"开头的属性（YAML）写法有误{f'，在第 {mark.line + 2} 行附近' if mark else ''}") from error


def double_quoted(text: str) -> str:
    """Quote text as a YAML string: a JSON string, with the few more characters escaped that YAML requires."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _mapping(text: str) -> dict[str, Value]:
    events = yaml.parse(text, _LOADER)
    for event in events:
        if isinstance(event, yaml.NodeEvent) and isinstance(value := _value(event, events, 1), dict):
            return value
    raise yaml.YAMLError


def _value(event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Value:
    """Built from the parser's events, which lets neither aliases nor nesting grow without bound."""
    if isinstance(event, yaml.ScalarEvent):
        return "" if not event.style and event.value == "~" else str(event.value)
    if isinstance(event, yaml.AliasEvent):
        raise yaml.YAMLError
    if depth > _DEEPEST:
        raise BadValue("开头的属性（YAML）嵌套太深")
    inside = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        inside.append(_value(inner, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return inside
    return {str(key).lower(): value for key, value in zip(inside[::2], inside[1::2], strict=True)}


def _requoted(line: re.Match[str]) -> str:
    """These notes are written by hand or by a model, who forget to escape a quote or a colon."""
    value = line[2].strip()
    if len(value) > 1 and value[0] + value[-1] in ('""', "“”"):
        value = value[1:-1].replace('\\"', '"')
    elif not value or value[0] in "\"'[{|>&*":
        return line[0]
    return f"{line[1]}: {double_quoted(value)}"
