"""Errors in verbs: agreement, tense, form, auxiliaries and the verb be."""

from coach.patterns.naming.words import listed
from training.errors.base import Site, Slip, any_of, confusions

_AGREEMENT = confusions(
    """is: are; are: is; was: were; were: was; am: is are; isn't: aren't; aren't: isn't; wasn't: weren't;
    weren't: wasn't; doesn't: don't; don't: doesn't; hasn't: haven't; haven't: hasn't; has: have; have: has; does: do;
    do: does"""
)
_PRESENT = confusions("was: is; were: are; didn't: don't; did: do; had: have; wasn't: isn't; could: can; would: will")
_WRONG_AUXILIARY = confusions(
    """don't: not no am_not; doesn't: not isn't; didn't: not wasn't haven't; haven't: didn't don't; do: are; does: is;
    did: were have; are: do; is: does; isn't: doesn't; won't: don't; not: no"""
)
_PAST_TIME = frozenset(listed("yesterday ago last when once earlier then"))
_SUBJECT_AND_VERB = {"i'm": "I", "he's": "he", "she's": "she", "we're": "we", "they're": "they", "you're": "you"}
_SUBJECT_AND_VERB |= {"that's": "that", "i've": "I", "we've": "we", "i'd": "I", "what's": "what", "there's": "there"}
_SUBJECTS = ("nsubj", "nsubjpass", "expl")


def agreement(site: Site) -> list[Slip]:
    word = site.word
    if word.tag not in ("VBZ", "VBP", "VBD"):
        return []
    if word.lower in _AGREEMENT:
        near_pronoun = site.at(-1).lower in ("i", "you", "we") or site.at(1).lower in ("i", "you")
        odds = 0.15 if near_pronoun else 0.5 if word.lower in ("is", "was") else 2.0
        return any_of(_AGREEMENT[word.lower], odds)
    if word.tag == "VBZ":
        return [Slip(site.form("base"), 4.0)]
    if word.tag == "VBP" and site.children("nsubj"):
        return [Slip(site.form("s"), 0.2 if site.at(-1).lower in ("i", "you") else 1.5)]
    return []


def tense(site: Site) -> list[Slip]:
    """A tense is wrong only when something else in the sentence, or in the turn before, gives the time."""
    word = site.word
    others = [token for token in site.sentence if token is not word]
    dated = any(token.lower in _PAST_TIME for token in others) or any(token.lower == "did" for token in site.before)
    if word.tag == "VBD" or word.lower in ("could", "would"):
        shown = 3.5 if dated else 1.2 if any(token.tag == "VBD" for token in others + site.before) else 0.0
        if word.lower in _PRESENT:
            present = "am" if word.lower == "was" and site.at(-1).lower == "i" else _PRESENT[word.lower][0]
            return [Slip(present, shown * (0.2 if word.tag == "MD" else 0.7))]
        participle = site.form("participle")
        have = "have" if site.at(-1).lower in ("i", "we", "you", "they") else "has"
        return [
            Slip(site.form("base"), shown + (0.5 if have == "has" else 0.05)),
            Slip(f"did {word.lower}", 0.08),
            Slip(site.form("s"), shown * 0.15 * (have == "has")),
            Slip(f"{have} {participle}", 0.8 if any(t.lower in ("yesterday", "ago", "last") for t in others) else 0.0),
            Slip(f"was {site.form('base')}", 0.2),
            Slip(f"was {word.lower}", 0.1 if site.children("dobj") else 0.4),
            Slip(participle, 0.15),
            Slip(f"{site.form('base').removesuffix('e')}ed", 0.15),
        ]
    if word.tag in ("VBP", "VBZ") and any(token.lower in ("usually", "every", "now", "always") for token in others):
        return [Slip(site.form("past"), 0.15)]
    if word.tag in ("VBP", "VBZ") and any(t.lower in ("if", "when", "until") for t in site.children("mark", "advmod")):
        return [Slip(f"will {word.lemma}", 0.3)]
    return []


def perfect(site: Site) -> list[Slip]:
    word, verb = site.word, site.at(1)
    if word.lower not in ("have", "has") or word.dep != "aux":
        return []
    slips = [Slip("", 1.2 if site.head.lower in ("been", "seen", "done", "gone") or verb.lower == "been" else 0.2)]
    if verb.tag == "VBN" and any(token.lower in ("since", "for") for token in site.sentence[site.index :]):
        be = "is" if word.lower == "has" else "am" if site.at(-1).lower == "i" else "are"
        present = site.next().form("s" if word.lower == "has" else "base")
        slips.append(Slip(be if verb.lower == "been" else present, 6.0, width=2))
    return slips


def verb_forms(site: Site) -> list[Slip]:
    word, before = site.word, site.at(-1)
    base, ing, past = site.form("base"), site.form("ing"), site.form("past")
    auxiliaries = site.children("aux", "auxpass")
    if word.tag == "VBN":
        return [Slip(base, 2.5), Slip(past, 1.2), Slip(ing, 0.3)]
    if word.tag == "VBG":
        base = "be" if word.lower == "being" else base
        if auxiliaries:
            return [Slip(base, 1.6), Slip(past, 0.1)]
        return [
            Slip(base, 3.0),
            Slip(f"to {base}", 0.0 if before.lower == "to" else 1.0 if word.dep == "xcomp" else 0.3),
        ]
    if word.tag == "VB" and word.lower == "be":
        return [Slip("", 1.5), *any_of(["is", "are", "being"], 0.4)]
    if word.tag == "VB" and site.index:
        after_did = any(token.lower in ("did", "didn't") for token in auxiliaries)
        bare = before.lower != "to" and (before.tag == "MD" or word.dep == "ccomp" or before.lower == "better")
        slips = [Slip(past, 1.8 if after_did else 0.3), Slip(ing, 0.35), Slip(site.form("s"), 0.22)]
        return [*slips, Slip(f"to {base}", (1.5 if word.dep == "ccomp" else 0.3) * bare)]
    if word.tag in ("VBP", "VBZ") and word.pos == "VERB" and site.children(*_SUBJECTS):
        be = "is" if word.tag == "VBZ" else "am" if before.lower == "i" else "are"
        stative = word.lemma in ("agree", "like", "want", "know", "need", "understand", "depend", "belong")
        return [Slip(ing, 0.25), Slip(f"{be} {base}", 0.4), Slip(f"{be} {ing}", 0.15 * stative)]
    return []


def infinitives(site: Site) -> list[Slip]:
    if site.word.tag != "TO" or site.at(1).tag != "VB":
        return []
    verb = site.next()
    ing = verb.form("ing")
    either = site.at(-1).lemma in ("like", "love", "hate", "start", "begin", "prefer", "continue", "try")
    slips = [Slip("", 1.8), Slip("for", 0.1), Slip("for to", 0.05)]
    return slips + (
        [Slip(ing, 0.0 if either else 0.4, 2), Slip(f"for {ing}", 0.15, 2)] if ing != verb.word.lower else []
    )


def auxiliaries(site: Site) -> list[Slip]:
    word, following = site.word, site.at(1)
    if word.lower in _SUBJECT_AND_VERB:
        needed = word.lower not in ("i've", "we've", "i'd") or following.lower in ("been", "seen", "done", "like")
        return [Slip(_SUBJECT_AND_VERB[word.lower], 1.2 if needed else 0.0)]
    if word.lower == "i" and following.tag == "VBP" and following.pos == "VERB":
        return [Slip("I'm", 1.5 if following.lower == "agree" else 0.3)]
    if word.lower == "there" and following.lower in ("is", "are") and site.index:
        return [Slip("has" if following.lower == "is" else "have", 1.0, width=2)]
    slips = any_of(_WRONG_AUXILIARY.get(word.lower, []), 0.3 if word.dep in ("aux", "neg") else 0.04)
    if word.lower in ("am", "is", "are", "was", "were", "been") and site.index:
        slips.append(Slip("", 1.3))
    if word.lower in ("is", "are") and site.at(-1).lower == "there":
        slips += any_of(["have", "has"], 1.0)
    if word.lower in ("do", "does", "did") and word.dep == "aux" and site.at(-1).tag.startswith("W"):
        slips.append(Slip("", 1.5))
    if word.lower in ("will", "would") and site.index:
        slips.append(Slip("", 0.8 if following.lower in ("be", "like") else 0.1))
    return slips


MAKERS = (agreement, tense, perfect, verb_forms, infinitives, auxiliaries)
