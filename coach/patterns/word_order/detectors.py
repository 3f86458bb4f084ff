"""Detects right uses of word order."""

from spacy.tokens import Token

from coach.english.grammar import AUXILIARIES, OBJECT_PRONOUNS, spelled
from coach.english.nominals import POSSESSIVES
from coach.english.parse import SUBJECTS, child, has_subject, is_denied, is_lexical
from coach.english.words import tag_at, word_at
from coach.patterns.detector import detects


@detects(
    "adverb-position",
    at="always usually often never also seldom rarely still",
    uses=["I always get up early.", "She is never late.", "I can also swim."],
    lacks=["Not often.", "Also, I like tea.", "I get up early.", "Never mind."],
)
def mid_position(adverb: Token) -> bool:
    verb = adverb.head
    own = child(verb, "nsubj", "nsubjpass")
    is_in_place = adverb.i == verb.i + 1 if verb.lemma_ == "be" and verb.tag_ != "VBN" else adverb.i < verb.i
    return own is not None and own.i < adverb.i and is_in_place


@detects(
    "adverbial-before-verb word-order",
    at=":prep :npadvmod",
    uses=["I take the bus every day.", "I went shopping with my sister.", "I read in the library."],
    lacks=["I like tea.", "It depends on you.", "I am at home.", "I went to the park.", "Every day I read."],
)
def adverbial_last(word: Token) -> bool:
    verb = word.head.head if word.head.dep_ in ("xcomp", "advcl") and not has_subject(word.head) else word.head
    is_bound = verb.lemma_ in ("agree", "look", "believe", "arrive", "laugh", "deal", "live")
    is_bound = is_bound or word_at(word, 1) in ("particular", "general", "fact", "all", "least", "first", "last")
    is_adverbial = word.dep_ == "npadvmod" or (word.lower_ in ("with", "in", "at", "by") and not is_bound)
    return is_adverbial and is_lexical(verb) and has_subject(verb) and verb.i < word.i


@detects(
    "very-much-position",
    at="much",
    uses=["I like this song very much."],
    lacks=["Thank you very much.", "I don't have very much time.", "I like this song."],
)
def very_much(much: Token) -> bool:
    target = child(much.head, "dobj", "xcomp")
    is_after_object = target is not None and target.i < much.i and much.head.lemma_ != "thank"
    return word_at(much, -1) in ("very", "so") and much.dep_ == "advmod" and is_after_object


@detects(
    "enough-position",
    at="enough",
    uses=["The room is big enough.", "He is old enough to drive."],
    lacks=["That is enough.", "I have enough time.", "Fair enough."],
)
def enough(word: Token) -> bool:
    return word.head.i == word.i - 1 and word.head.pos_ in ("ADJ", "ADV") and word.head.lower_ not in ("fair", "sure")


@detects(
    "adjective-after-something",
    at="something anything nothing someone anyone somewhere",
    uses=["I want something sweet.", "Nothing special."],
    lacks=["I want something.", "I want something else.", "Is anything wrong?"],
)
def postposed_adjective(word: Token) -> bool:
    is_asked_of = word.i > 0 and word.nbor(-1).is_sent_start and spelled(word.nbor(-1)) in AUXILIARIES
    return tag_at(word, 1) == "JJ" and word.nbor().head == word and not is_asked_of


@detects(
    "particle-after-pronoun",
    at="up down on off out away back",
    uses=["I will pick you up.", "Can I try it on?"],
    lacks=["I get up at six.", "I picked up my bag.", "I put it on the table."],
)
def pronoun_before_particle(particle: Token) -> bool:
    is_particle = particle.dep_ in ("prt", "advmod") or (particle.dep_ == "prep" and particle.n_rights == 0)
    return is_particle and word_at(particle, -1) in OBJECT_PRONOUNS and particle.head.i == particle.i - 2


@detects(
    "all-position",
    at="all both",
    uses=["They are all my friends.", "We both play tennis."],
    lacks=["That is all.", "All my friends came.", "It is all right."],
)
def floating(word: Token) -> bool:
    plural = ("we", "they", "you")
    if word_at(word, -1) in plural:
        return tag_at(word, 1) in ("VBP", "VBD") and is_lexical(word.nbor())
    return word_at(word, -2) in plural and spelled(word.nbor(-1)) in AUXILIARIES - {"have", "had", "do", "did"}


@detects(
    "all-not",
    at="none neither",
    uses=["None of us like it.", "Neither of them can swim."],
    lacks=["Me neither.", "We don't like it."],
)
def none_of(word: Token) -> bool:
    return word_at(word, 1) == "of"


@detects(
    "too-either",
    at="either",
    uses=["I don't like it either.", "I can't, either."],
    lacks=["I like it too.", "Either day is fine.", "I don't like either one."],
)
def either(word: Token) -> bool:
    return not word_at(word, 1).isalpha() and any(map(is_denied, word.ancestors))


@detects(
    "i-and-someone",
    at="i",
    uses=["My friend and I went hiking."],
    lacks=["I went hiking with my friend.", "She cooked and I washed up."],
)
def someone_and_i(pronoun: Token) -> bool:
    return word_at(pronoun, -1) == "and" and pronoun.dep_ == "conj" and pronoun.head.dep_ in SUBJECTS


@detects(
    "determiner-order",
    at="all both",
    uses=["All my friends came.", "Both her parents are doctors."],
    lacks=["We all came.", "I sleep all day."],
)
def before_determiner(word: Token) -> bool:
    return word.dep_ in ("predet", "preconj", "det") and word_at(word, 1) in POSSESSIVES | {"the", "these", "those"}
