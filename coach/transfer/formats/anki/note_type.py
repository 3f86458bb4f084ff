"""Defines the Anki note type that we export, whose fields can be imported again unchanged."""

import html
from collections.abc import Sequence

from coach.transfer.formats.common.html_text import text_of_html, visible
from coach.transfer.formats.common.items import exact_item, fields_of
from coach.transfer.formats.common.roles import Role
from domain.cards import Item

NAME = "Peilian"  # also the deck of the cards that have none
ID = 1_767_225_600_417  # Anki knows a note type by its id, so this changes only with the fields
FIELDS = {
    "English": Role.ENGLISH,
    "Chinese": Role.CHINESE,
    "Pronunciation": Role.PRONUNCIATION,
    "Part of speech": Role.PART_OF_SPEECH,
    "Example": Role.EXAMPLE,
    "Example in Chinese": Role.EXAMPLE_CHINESE,
    "Note": Role.NOTE,
    "Collocations": Role.COLLOCATIONS,
    "Synonyms": Role.SYNONYMS,
    "Faulty example": Role.FAULTY,
    "Item type": Role.TYPE,
    "Category": Role.CATEGORY,
    "Level": Role.LEVEL,
}
FRONT = '<div class="english">{{English}}</div><div class="minor">{{Pronunciation}}</div>'
BACK = """{{FrontSide}}<hr id="answer">
<div>{{#Part of speech}}<span class="minor">{{Part of speech}}.</span> {{/Part of speech}}{{Chinese}}</div>
{{#Example}}<p>{{Example}}<br><span class="minor">{{Example in Chinese}}</span></p>{{/Example}}
{{#Collocations}}<p class="minor">搭配：{{Collocations}}</p>{{/Collocations}}
{{#Note}}<p class="minor">{{Note}}</p>{{/Note}}"""
STYLE = """.card { font: 20px/1.5 sans-serif; text-align: center; }
.english { font-size: 30px; }
.minor { font-size: 16px; opacity: 0.7; }"""

_AS_TEXT = str.maketrans({"\n": "<br>", "[": "&#91;", "{": "&#123;"})  # or Anki would see a sound or a cloze


def values_of(item: Item) -> list[str]:
    fields = fields_of(item)
    return [html.escape(visible(fields[role]), quote=False).translate(_AS_TEXT) for role in FIELDS.values()]


def item_of(values: Sequence[str]) -> Item:
    return exact_item({role: _text(value) for role, value in zip(FIELDS.values(), values, strict=False)})


def _text(value: str) -> str:
    """Line by line, which keeps the empty ones."""
    if not value or (value.isascii() and value.isalnum()):
        return value
    return "\n".join(map(text_of_html, value.split("<br>"))).strip()
