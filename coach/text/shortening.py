"""Cuts text to a length."""


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def one_line(text: str, length: int) -> str:
    return shorten(" ".join(text.split()), length)
