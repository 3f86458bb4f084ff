"""Detects right uses of adjectives and adverbs."""

from spacy.tokens import Token

from coach.english.parse import is_lexical
from coach.english.words import word_at, word_set
from coach.patterns.detector import detects

_FEELING_STEMS = """bor interest excit tir surpris confus disappoint relax embarrass annoy frighten amaz shock
    exhaust satisfi frustrat depress worri""".split()
_FEELINGS = frozenset(f"{stem}ed" for stem in _FEELING_STEMS)
# After "be" these are learnt as adjectives, though the parser often takes them for passives.
STATES = _FEELINGS | word_set("done gone used stuck based supposed married finished closed scared packed crowded")
_CAUSES = frozenset(f"{stem.removesuffix('i')}{'y' * stem.endswith('i')}ing" for stem in _FEELING_STEMS)
_NOT_MANNER = word_set(
    "really only usually actually probably finally recently early definitely exactly nearly mostly especially daily"
)


@detects(
    "comparative",
    at="JJR JJS RBR RBS",
    uses=["My brother is taller than me.", "It is the most beautiful city.", "Trains are cheaper."],
    lacks=["My brother is tall.", "I want more rice.", "Most people agree.", "See you later.", "He is my best friend."],
)
def compared(word: Token) -> bool:
    if word.lower_ in ("more", "most", "less", "least"):
        return word.dep_ == "advmod" and word.head.pos_ in ("ADJ", "ADV") and word.head.i == word.i + 1
    is_formula = word.lower_ in ("later", "earlier") or word.head.lemma_ in ("friend", "brother", "sister", "wish")
    return word_at(word, 1) == "than" or (word.pos_ == "ADJ" and not is_formula)


@detects(
    "word-class",
    at="RB :acomp",
    uses=["She speaks slowly.", "You look beautiful.", "He sings well."],
    lacks=["I really like it.", "It is good.", "Well, I think so.", "I usually walk."],
)
def adverb_or_adjective(word: Token) -> bool:
    if word.dep_ == "acomp":
        return word.pos_ == "ADJ" and word.head.lemma_ in ("look", "feel", "smell", "taste", "seem", "become")
    is_manner = word.lower_ in ("well", "hard") or (word.lower_.endswith("ly") and word.lower_ not in _NOT_MANNER)
    return is_manner and word.dep_ == "advmod" and is_lexical(word.head) and word.head.i < word.i


@detects(
    "ed-ing-adjective",
    at=" ".join(_FEELINGS | _CAUSES),
    uses=["I was bored.", "The film was really exciting.", "I am interested in art."],
    lacks=["I am happy.", "The news surprised me.", "I am relaxing at home."],
)
def feeling(word: Token) -> bool:
    is_passive = any(below.dep_ == "auxpass" for below in word.children)
    return word.pos_ == "ADJ" or (word.lower_ in _FEELINGS and (is_passive or word.dep_ == "acomp"))
