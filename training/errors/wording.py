"""Errors in prepositions, word class, word choice, word order and typing."""

from functools import cache

from coach.patterns.naming.forms import forms, frequency, in_form_of, relatives
from coach.patterns.naming.words import listed
from training.errors.base import Site, Slip, any_of, confusions

_PREPOSITIONS = confusions(
    """in: on on at at to of for; on: in in in at to of for; at: in in on on to; to: for for at in with on;
    for: to to to of in during since with; of: for for in to about from with on; with: to to by of for in on;
    about: of on for to with; from: of to in by with than; by: with in from on; into: to in; as: like for than;
    than: that then as of; since: from for; during: in on at; like: as"""
)
_EXTRA_AFTER = confusions(
    """discuss: about; mention: about; contact: with to; marry: with to; enter: into to in; visit: to in; call: to;
    tell: to; ask: to; answer: to; reach: to at; attend: to in; join: to; approach: to; lack: of; face: with to;
    consider: about; help: to; meet: to; serve: for; affect: on to; influence: on; leave: from; play: in with;
    like: of to; love: to; enjoy: of with; need: of; watch: at to; thank: to; emphasize: on; explain: about"""
)
_NO_PREPOSITION = frozenset(listed("home here there abroad downtown outside upstairs somewhere anywhere"))
_TIME_OPENERS = frozenset(listed("last next this every yesterday tomorrow today"))
_VERBS = confusions(
    """make: do do take; do: make; take: make do eat; have: make do; get: take; go: do make; say: tell speak talk;
    tell: say say speak talk; speak: say talk tell; talk: say tell; see: look watch; watch: look; look: see watch;
    hear: listen; listen: hear"""
)
_CONFUSED = confusions(
    """too: to; there: their; then: than; ago: before; what: how; how: what; very: too much; so: such;
    lose: loose; quite: quiet; quiet: quite; think: thing; thing: think; live: leave; leave: live; where: were;
    were: where; know: now; now: know; off: of; whether: weather; affect: effect; accept: except; dessert: desert;
    felt: fell; feel: fell fill; bought: brought; thought: though; through: though; want: went; from: form;
    with: whit; which: witch; two: too; hear: here; week: weak; buy: by; write: right; whole: hole; piece: peace;
    especially: specially specially special; either: too; most: almost; such: so; you're: your; they're: their there;
    used: use"""
)
_ADVERBS = frozenset(listed("always never often usually also still really already just"))
_VERY_COMMON = 1e-3
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "aeiouy")


def prepositions(site: Site) -> list[Slip]:
    word, before = site.word, site.at(-1)
    if word.lower in _PREPOSITIONS and word.pos in ("ADP", "SCONJ") and word.dep != "prt":
        governed = word.head == site.index - 1 and before.pos in ("VERB", "ADJ")
        return [*any_of(_PREPOSITIONS[word.lower], 1.8 if governed else 1.2), Slip("", 1.4 if governed else 0.5)]
    if word.pos == "VERB" and site.children("dobj") and site.at(1).pos in ("DET", "PRON", "NOUN", "PROPN"):
        known = word.lemma in _EXTRA_AFTER
        extras = _EXTRA_AFTER[word.lemma] if known else listed("to of with for about in on")
        return any_of([f"{word.text} {extra}" for extra in extras], 0.6 if known else 0.1)
    if word.lower in _NO_PREPOSITION and before.pos == "VERB":
        return [Slip(f"{'to' if before.lemma in ('go', 'come', 'get') else 'in'} {word.text}", 1.2)]
    if word.lower in _TIME_OPENERS and "npadvmod" in (word.dep, site.head.dep) and before.pos != "ADP":
        return any_of([f"{extra} {word.lower}" for extra in ("in", "on", "at")], 0.5)
    return []


def word_class(site: Site) -> list[Slip]:
    word = site.word
    if not word.text.islower():
        return []
    if word.pos == "ADV" and (word.lower.endswith("ly") or word.lower == "well"):
        return any_of(list(forms(word.lower, "adjective")[:1]), 2.0)
    if word.tag == "JJ" and word.lower.endswith(("ed", "ing")):
        return any_of([site.form("ing" if word.lower.endswith("ed") else "participle")] * 2 + [site.form("base")], 3.0)
    if word.tag == "JJ":
        return any_of([*forms(word.lower, "noun")[:1], *forms(word.lower, "adverb")[:1]], 0.9)
    if word.tag in ("NN", "VB", "VBP"):
        derived = [other for other in relatives(word.lower) if not other.endswith(("ed", "ing", "ly"))]
        return any_of([other for other in derived[:2] if max(len(other), len(word.lower)) > 5], 0.35)
    return []


def comparison(site: Site) -> list[Slip]:
    word = site.word
    if word.lower == "more" and site.at(1).pos == "ADJ":
        return [Slip("", 0.8 * any(token.lower == "than" for token in site.sentence))]
    if word.lower in ("more", "most", "less", "least") or word.tag not in ("JJR", "RBR", "JJS"):
        return []
    plain = site.form("positive")
    if word.tag == "JJS":
        return [Slip(f"most {plain}", 0.8), Slip(f"most {word.lower}", 0.6), Slip(site.form("comparative"), 0.5)]
    compares = any(token.lower == "than" for token in site.sentence)
    return [Slip(f"more {word.lower}", 1.5), Slip(f"more {plain}", 1.2), Slip(plain, 1.5 * compares)]


def word_choice(site: Site) -> list[Slip]:
    word = site.word
    slips = any_of(_CONFUSED.get(word.lower, []), 0.2 if frequency(word.lower) > _VERY_COMMON else 1.0)
    if word.lower == "really" and site.at(1).pos == "VERB":
        slips.append(Slip("very", 1.0))
    if word.pos == "VERB" and word.lemma in _VERBS and site.at(1).lower != "to":
        verbs = [verb for lemma in _VERBS[word.lemma] for verb in in_form_of(lemma, word.lower)[:1]]
        slips += any_of(verbs, 0.08 if word.lemma in ("have", "get", "go") else 0.8)
    return slips


def word_order(site: Site) -> list[Slip]:
    word, following, before = site.word, site.at(1), site.at(-1)
    swapped = f"{following.text} {word.text}"
    if before.tag.startswith("W") and word.pos == "AUX" and following.pos == "PRON":
        return [Slip(swapped, 1.2, 2)]
    if before.tag.startswith("W") and word.pos == "PRON" and following.pos == "AUX" and "'" not in word.text:
        return [Slip(swapped, 1.5, 2)]
    if word.lower in _ADVERBS and following.pos == "VERB":
        return [Slip(swapped, 0.5, 2)]
    if (word.dep == "amod" and word.head == site.index + 1) or following.lower == "enough":
        return [Slip(swapped, 0.6 if following.lower == "enough" else 0.06, 2)]
    return []


def typing(site: Site) -> list[Slip]:
    word = site.word
    if not (word.text.isalpha() and word.text.islower() and len(word.text) > 1):
        return []
    real, unreal = _typos(word.text)
    return [*any_of(real, 0.05), *any_of(unreal, 0.035), Slip(f"{word.text} {word.text}", 0.003)]


@cache
def _typos(word: str) -> tuple[list[str], list[str]]:
    """A few likely slips of the finger: those that are words, and those that are not."""
    likely = sorted(_likely_slips(word))
    real = [slip for slip in likely if 0 < frequency(slip) < frequency(word) and word in forms(slip, "retyped")]
    unreal = [slip for slip in likely if not frequency(slip)]
    return [slip for slip in real if slip != f"{word}s"][:4], unreal[:: len(unreal) // 3 + 1]


def _likely_slips(word: str) -> set[str]:
    """A letter lost, swapped, doubled or hit beside its key. The first letter is seldom wrong."""
    slips = set()
    for index in range(1, len(word)):
        left, letter, right = word[:index], word[index], word[index + 1 :]
        beside = [key for row in _KEY_ROWS if letter in row for key in row[max(row.index(letter) - 1, 0) :][:3]]
        slips |= {left + new + right for new in ("", letter * 2, f"{letter}e", *beside)}
        slips.add(left + right[:1] + letter + right[1:])
    return {slip for slip in slips if len(slip) > 1 and slip != word}


MAKERS = (prepositions, word_class, comparison, word_choice, word_order, typing)
