"""Errors in noun phrases: articles, number, determiners and pronouns."""

from coach.lexicon.sounds import indefinite_article
from coach.patterns.naming.words import listed
from training.errors.base import Site, Slip, any_of, confusions

_UNCOUNTABLE = frozenset(
    listed("""advice information homework housework furniture equipment luggage baggage knowledge music weather
    traffic money work research progress fun luck bread rice evidence feedback software stuff vocabulary
    grammar pollution jewelry clothing garbage trash scenery slang patience health help news""")
)
_BARE_AFTER_VERB = frozenset(listed("breakfast lunch dinner school bed work home class college church"))
_NEEDS_THE = frozenset(listed("same best most first last only next world sun moon internet end past future other"))
_NUMBERING = frozenset(listed("many several few these those both all some lot lots one most different various"))
_DETERMINERS = confusions(
    """these: this; those: that; this: these; many: much; much: many; few: little; little: few; other: others another;
    others: other; another: other; any: some; anything: something nothing; every: all; all: every; no: not"""
)
_PRONOUNS = confusions(
    """me: I my; my: me I mine; mine: my; him: he his; his: he him; her: she; us: we our; our: us we; them: they it it;
    their: they them there there; your: you; yours: your; he: him his; she: her; we: us; they: them their; i: me my;
    myself: me; its: it"""
)
_OTHER_SEX = {"he": "she", "she": "he", "his": "her", "him": "her", "her": "his"}
_SEXED = frozenset(
    listed("""mother mom sister wife daughter girl girlfriend aunt grandma grandmother woman father dad brother
    husband son boy boyfriend uncle grandpa grandfather man""")
)


def articles(site: Site) -> list[Slip]:
    word, noun, following = site.word, site.head, site.at(1)
    if word.dep != "det" and following.lower not in ("lot", "few", "little", "bit"):
        return []
    if word.lower in ("a", "an"):
        describes = noun.dep in ("attr", "npadvmod") or site.at(-1).lower in ("such", "what", "have", "has", "as")
        return [Slip("", 3.0), Slip("the", 0.4 if describes else 0.03)]
    if word.lower != "the":
        return []
    unique = following.lower in _NEEDS_THE or following.tag in ("JJS", "RBS")
    if noun.tag != "NN":
        return [Slip("", 2.0 if unique else 0.8 if noun.pos == "PROPN" else 0.1)]
    return [Slip("", 3.0 if unique else 1.4), Slip(indefinite_article(following.lower) or "a", 0.9 if unique else 0.03)]


def extra_articles(site: Site) -> list[Slip]:
    word, before = site.word, site.at(-1)
    if before.pos not in ("VERB", "AUX", "ADP", "") or word.pos not in ("NOUN", "PROPN", "ADJ", "ADV"):
        return []
    with_a, with_the = f"{indefinite_article(word.lower) or 'a'} {word.text}", f"the {word.text}"
    noun = site.head if word.dep in ("amod", "compound") else word
    if word.dep == "acomp" or (word.lower in ("very", "so") and site.head.dep == "acomp"):
        return [Slip(with_a, 0.15)]
    if word.lower in ("last", "next", "most") or (noun.pos == "PROPN" and before.pos == "ADP"):
        return [Slip(with_the, 0.6)]
    if noun.tag == "NNS":
        return [Slip(with_a, 0.6 if noun is not word else 0.25), Slip(with_the, 0.08)]
    if noun.tag == "NN":
        fixed = noun.lower in _BARE_AFTER_VERB or before.lower == "by"
        return [Slip(with_a, 1.2 if noun.lower in _UNCOUNTABLE else 0.25), Slip(with_the, 1.0 if fixed else 0.35)]
    return []


def number(site: Site) -> list[Slip]:
    word = site.word
    if word.tag not in ("NN", "NNS"):
        return []
    determiners = site.children("det", "poss", "nummod")
    if word.tag == "NNS":
        counted = site.children("nummod") or any(site.at(-back).lower in _NUMBERING for back in (1, 2, 3, 4))
        slips = [Slip(site.form("singular"), 4.0 if counted else 0.15 if determiners else 3.0)]
        return slips + ([Slip(f"{word.lower}s", 0.5)] if word.lower in ("people", "children", "men", "women") else [])
    if word.lower in _UNCOUNTABLE and word.lower != "news":
        return [Slip(f"{word.lower}s", 1.2)]
    single = any(token.lower in ("a", "an", "one", "every", "each", "another", "this") for token in determiners)
    return [Slip(site.form("plural"), 0.45 if single else 0.2 if word.dep == "compound" or not determiners else 0.01)]


def determiners(site: Site) -> list[Slip]:
    word = site.word
    if word.lower == "another":
        return any_of(["an_another", "a_other", "the_another", "other"], 2.0)
    if (word.lower, site.at(1).lower, site.at(2).lower) == ("a", "lot", "of"):
        counted = any(site.at(ahead).tag == "NNS" or site.at(ahead).lower == "people" for ahead in (3, 4, 5))
        return [Slip("much" if counted else "many", 1.5, 3), Slip("a lot", 0.7, 3)]
    if word.lower in _DETERMINERS:
        return any_of(_DETERMINERS[word.lower], 0.15 if word.lower in ("this", "all", "no") else 1.0)
    if word.lower == "most" and site.at(1).tag == "NNS":
        return [Slip("most of", 2.0)]
    if word.pos in ("NOUN", "PROPN") and word.dep == "poss" and word.lower.endswith("'s"):
        return [Slip(word.text[:-2], 1.5)]
    return []


def pronouns(site: Site) -> list[Slip]:
    word = site.word
    slips = any_of(_PRONOUNS.get(word.lower, []), 0.03 if word.dep == "nsubj" else 0.2)
    if word.lower in _OTHER_SEX and any(token.lower in _SEXED for token in site.before + site.sentence[: site.index]):
        slips.append(Slip(_OTHER_SEX[word.lower], 1.5))
    if word.lower == "it" and word.dep == "dobj":
        slips.append(Slip("", 1.0))
    if word.lower in ("it", "there") and word.dep in ("nsubj", "expl"):
        slips.append(Slip("", 0.8 if site.index else 0.3 if site.at(1).lower == "is" else 0.0))
    if word.lower == "i" and site.at(-1).pos == "SCONJ":
        slips.append(Slip("", 0.3))
    if word.lower == "it's":
        slips += [Slip("is", 0.5), Slip("it", 0.5)]
    if word.lower == "is" and site.at(-1).pos == "NOUN":
        slips += [Slip("it's", 0.15), Slip("its", 0.1), Slip("it is", 0.1)]
    if word.lower in ("who", "that", "which") and site.head.dep == "relcl":
        slips += [Slip("what", 0.4), Slip("who" if word.lower == "which" else "which", 0.6 * (word.lower != "that"))]
        slips.append(Slip("", 1.2 if word.dep.startswith("nsubj") else 0.0))
    if word.dep == "relcl" and word.pos == "VERB" and not site.children("dobj", "prep", "ccomp", "xcomp"):
        slips.append(Slip(f"{word.text} it", 0.8))
    return slips


MAKERS = (articles, extra_articles, number, determiners, pronouns)
