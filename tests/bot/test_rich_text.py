from bot.inbox.rich_text import as_plain


def test_every_kind_of_block_gives_its_text_in_reading_order():
    said = [{"type": "paragraph", "text": "inner"}]
    blocks = [
        {"type": "heading", "text": ["Day ", {"type": "custom_emoji", "alternative_text": "🌞"}]},
        {"type": "list", "items": [{"label": "1.", "blocks": said}]},
        {"type": "table", "cells": [[{"text": "apple"}, {"text": "苹果"}, {}]], "caption": "words"},
        {"type": "details", "summary": "more", "blocks": said},
        {"type": "blockquote", "blocks": said, "credit": "Ann"},
        {"type": "photo", "photo": [], "caption": {"text": "a cat"}},
        {"type": "mathematical_expression", "expression": "x^2"},
        {"type": "anchor", "name": "top"},
    ]
    assert as_plain({"rich_message": {"blocks": blocks}})["text"].split("\n") == [
        *("Day 🌞", "1. inner", "apple | 苹果 | ", "words", "more", "inner", "inner", "Ann", "a cat", "x^2")
    ]
