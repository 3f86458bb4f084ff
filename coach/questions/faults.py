"""Put a typical learner's mistake into a correct sentence, so that it is certainly wrong."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coach.lexicon.inflection import listed_forms, listed_lemmas

_CLAUSE_START = r"(?:^|(?<=[.!?;] )|(?<=, so )|(?<=, but )|(?<=because ))"
_SUBJECT = r"\b(?:I|you|he|she|we|they)"
_VERB = r"(?P<word>[a-z]+)\b(?!-)"
# Words that are listed as verbs, but after an auxiliary are mostly something else.
_RARELY_VERBS = frozenset({"even", "still", "well", "better", "further", "back", "out", "up", "down", "last", "please"})
_OTHER_PERSON = {"is": "are", "are": "is", "am": "is", "has": "have", "have": "has"}


@dataclass(frozen=True)
class Fault:
    faulty: str
    span: tuple[int, int]  # of the words that it is about, in the right sentence


def faults_for(sentence: str) -> Iterator[Fault]:
    for pattern, spoil in _RULES:
        for match in pattern.finditer(sentence):
            if (wrong := spoil(match["word"])) and wrong != match["word"]:
                start, end = match.span("word")
                yield Fault(sentence[:start] + wrong + sentence[end:], (start, match.end()))


def _verb_form(verb: str, tag: str) -> str:
    if verb in _RARELY_VERBS or verb not in listed_lemmas(verb).get("VERB", ()):
        return ""
    return str(listed_forms(verb, "VERB").get(tag, ("",))[0])


def _without_third_person_s(verb: str) -> str:
    lemma = listed_lemmas(verb).get("VERB", ("",))[0]
    forms = listed_forms(lemma, "VERB") if lemma else {}
    # "She put" and "he lay" would be right, as past tenses.
    reads_as_past = lemma in forms.get("VBD", ()) or len(listed_lemmas(lemma).get("VERB", ())) > 1
    return str(lemma) if verb in forms.get("VBZ", ()) and lemma != "be" and not reads_as_past else ""


_SPOILERS: tuple[tuple[str, Callable[[str], str]], ...] = (
    (rf"{_CLAUSE_START}(?:he|she) (?P<word>[a-z]+s)\b", _without_third_person_s),
    (
        rf"{_CLAUSE_START}(?:I|you|we|they|it) (?P<word>is|are|am|has|have)\b(?!['’])",
        lambda verb: _OTHER_PERSON.get(verb, ""),
    ),
    (
        rf"{_SUBJECT} (?:can|can['’]t|could|should|must|will|won['’]t) {_VERB}",
        lambda verb: f"to {verb}" if _verb_form(verb, "VB") else "",
    ),
    (rf"{_SUBJECT} didn['’]t {_VERB}", lambda verb: _verb_form(verb, "VBD")),
    (rf"\b(?:he|she|it) doesn['’]t {_VERB}", lambda verb: _verb_form(verb, "VBZ")),
    (
        rf"{_SUBJECT} (?:want(?:s|ed)?|decided?|hope[sd]?|refused?|need(?:s|ed)?|ha(?:ve|s|d)) to {_VERB}",
        lambda verb: _verb_form(verb, "VBG"),
    ),
    (r"(?<![\w'’-])(?P<word>an) (?-i:[aeio][a-z]+)", lambda article: article[0]),
)
_RULES = tuple((re.compile(pattern, re.IGNORECASE), spoil) for pattern, spoil in _SPOILERS)
