"""Turns curly quotes and full-width forms into ASCII, and finds the parts of a text that are not prose."""

import re

# One character for one, so that offsets in the parse are offsets in the learner's text.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "’‘ʼ´“”。、\u3000\u00a0", "''''\"\".,  "
)
_NOT_PROSE = re.compile(
    r"""```.*?``` | `[^`\n]+`                                  # code
    | (?:https?://|www\.)[!-~]+                                # addresses
    | (?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+ | (?<!\w)[@\#]\w+    # mail, mentions, tags
    | (?<![\w-])[\w-]+\.(?:com|cn|org|net|io|py|js|txt|pdf|docx?|xlsx?|jpg|png|exe)\b(?:/[!-~]*)?
    | \b[a-z0-9]+_\w+ | \b[a-z0-9]+\(\)                        # identifiers
    | </?[a-z]+>
    | [\u3400-\u9fff]+""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.ASCII,
)
_SHOUTED_LETTERS = 8


def plain(text: str) -> str:
    """The text with curly quotes and full-width forms as ASCII."""
    return text.translate(_PLAIN)


def protected_ranges(text: str) -> tuple[tuple[int, int], ...]:
    return tuple(match.span() for match in _NOT_PROSE.finditer(text))


def prose_of(text: str) -> str:
    """The text without its code, addresses and Chinese."""
    return _NOT_PROSE.sub(" ", text)


def is_shouted(text: str) -> bool:
    return text.isupper() and sum(map(str.isupper, text)) >= _SHOUTED_LETTERS
