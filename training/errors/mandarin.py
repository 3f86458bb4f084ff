"""Errors that Mandarin leads to, which the Japanese and Russian learners of the real corpora seldom make."""

from training.errors.base import Site, Slip

_OWNED = frozenset("hometown parents homework hair teeth hands phone room family dream life time best mind job".split())
_CLAUSE_PAIRS = {"although": "but", "though": "but", "because": "so", "since": "so"}
_FEELINGS = frozenset("like love enjoy miss want hope appreciate".split())


def dropped_words(site: Site) -> list[Slip]:
    word, following = site.word, site.at(1)
    if word.lower in ("go", "come") and site.index and following.lower in ("back", "abroad", "out", "to"):
        return [Slip("", 1.2 if following.lower == "back" else 0.3)]
    if word.lower in ("my", "his", "her", "our", "your", "their") and site.index:
        return [Slip("", 1.2 if following.lower in _OWNED else 0.15)]
    if word.lower == "and" and following.pos == "VERB":
        return [Slip("", 0.4)]
    return []


def added_words(site: Site) -> list[Slip]:
    word, before = site.word, site.at(-1)
    if before.text == "," and word.dep == "nsubj" and site.head.dep == "ROOT":
        second = _CLAUSE_PAIRS.get(site.sentence[0].lower)
        return [Slip(f"{second} {word.text}", 4.0)] if second else []
    if word.pos == "VERB" and word.lemma in _FEELINGS and before.pos == "PRON":
        return [Slip(f"very {word.text}", 0.35)]
    if word.tag == "VB" and site.head.lemma in ("make", "let") and before.pos == "PRON":
        return [Slip(f"can {word.text}", 0.8)]
    return []


def fronted_phrases(site: Site) -> list[Slip]:
    """A time or a companion goes before the verb: I every day go running."""
    if site.word.pos != "VERB" or site.at(-1).dep != "nsubj":
        return []
    slips = []
    for gap in (1, 2, 3):
        first, second = site.at(gap), site.at(gap + 1)
        is_phrase = first.lower in ("every", "last", "next") or (first.lower, second.pos) == ("with", "PRON")
        passed = [site.at(ahead).text for ahead in range(gap)]
        if (is_phrase or (first.lower, second.lower) == ("very", "much")) and "".join(passed).isalpha():
            slips.append(Slip(" ".join([first.text, second.text, *passed]), 1.5, gap + 2))
    return slips


def inverted_clauses(site: Site) -> list[Slip]:
    """A question inside a sentence keeps a question's order: tell me where is the station."""
    if site.index < 2 or site.at(-1).lower not in ("what", "where", "who", "when", "why", "how", "much", "time"):
        return []
    for gap in (2, 3):
        subject = [site.at(ahead) for ahead in range(gap)]
        if site.at(gap).pos == "AUX" and subject[-1].dep == "nsubj" and site.word.pos in ("DET", "PRON"):
            return [Slip(" ".join(token.text for token in (site.at(gap), *subject)), 4.0, gap + 1)]
    return []


MAKERS = (dropped_words, added_words, fronted_phrases, inverted_clauses)
