"""Finds a verb that lacks its -ing form after a preposition."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.chat_phrases import opens_compound_noun, opens_remark
from coach.english.edits import Edit, replace
from coach.english.predicates import opens_sentence
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.gerunds import infinitive_after, ing_form, is_surely_verb

# After these a word that can be a verb is one: "afraid of fall", "how about talk".
_ABOUT_DOING = {
    tuple(pair.split("-"))
    for pair in word_set("good-at bad-at interested-in afraid-of tired-of instead-of fond-of how-about idea-of")
}
_DOINGS_AND_NOUNS = word_set("paint dance fall fly sleep travel cook")
_FOR_DOING = word_set("thank thanks thx sorry apologize apologise famous known responsible reason used good bad blame")
_DONE_FOR_A_PURPOSE = word_set("go come move use need save learn study practice practise exercise")
_PREPOSITIONS = word_set("for of about without by at in on from after before with")
# Nouns that the list of verb-like words would otherwise claim: "for show", "on call", "in need".
_NOUNS_AFTER_PREPOSITION = word_set(
    """show call need use hope pay play turn return check worry drink reply walk run drive look finish start stop hold
    catch hate like live want leave stay visit watch wash mean cut hit share pass stand move try go win build cook smile
    fly wish fix ride miss invite draw talk wait"""
)
_ALSO_ADJECTIVES = word_set("complete separate live select express elect fake mean spare suspect correct direct")
_ALSO_ADVERBS = word_set("in on by before after")
_MEANS = word_set("watch play use read")
_DONE_WITH_TIME = word_set("spend save waste kill have take make find manage lose give buy")
_NOUNS_BEFORE_TO = word_set("need return reply use hope visit")
_BEFORE_PARTICLE = word_set("come go pop hold hang log sign drop stop move check get on now then")


@rule(
    "gerund",
    confidence=0.85,
    wrong={
        "I went there for find a job.": "I went there to find a job.",
        "For improve my English, I watch dramas.": "To improve my English, I watch dramas.",
        "I spend a lot of time on play games.": "I spend a lot of time on playing games.",
        "Thanks for pick me up!": "Thanks for picking me up!",
        "She is good at draw.": "She is good at drawing.",
        "He left without say goodbye.": "He left without saying goodbye.",
        "I'm looking forward to meet you.": "I'm looking forward to meeting you.",
        "I'm used to get up early.": "I'm used to getting up early.",
        "I learn English by watch American dramas.": "I learn English by watching American dramas.",
    },
    right=[
        "I used to get up early.",
        "This knife is used to cut bread.",
        "She is on call tonight.",
        "The people I work with know me well.",
        "Come on get up!",
        "He stepped forward to help me.",
        "I go home after work every day.",
        "It saves two hours of commute time.",
        "It's ready for pick up.",
        "They were beaten by complete beginners.",
        "We slept in separate rooms.",
        "I sent it by express delivery.",
        "The bar is famous for live music.",
        "I'm in see you there",
        "Never done this before wish me luck",
        "the light is on turn it off",
        "i want to buy a flat in shanghai",
        "youve been there before havent you",
        "The film is fun from start to finish.",
    ],
)
def gerund_after_preposition(doc: Doc) -> Iterator[Edit]:
    for token in doc:
        word = token.lower_
        if word == "to" and token.i and (phrase := _phrase_ending_in_to(token)):
            verb = infinitive_after(token.nbor(-1))
            if verb is not None and (g.is_bare_verb(verb) or word_at(verb, 1) in ("with", "abroad", "english")):
                yield replace(verb, ing_form(verb), f"{phrase} 里的 to 是介词，{verb.lower_} 要改成 {ing_form(verb)}")
        elif word in _PREPOSITIONS and (verb := g.next_word(token)) is not None and _governs_verb(token, verb):
            if word == "for" and verb.i == token.i + 1 and _states_purpose(token):
                yield replace(token, "to", f"表示目的用 to {verb.lower_}，不用 for")
            else:
                yield replace(
                    verb, ing_form(verb), f"介词 {word} 后面的动词用 -ing 形式，{verb.lower_} 要改成 {ing_form(verb)}"
                )


def _states_purpose(preposition: Token) -> bool:
    earlier = {g.base_of(t.lower_) for t in g.words_before(preposition, 6)} | {word_at(preposition, -1)}
    return (opens_sentence(preposition) or bool(earlier & _DONE_FOR_A_PURPOSE)) and not earlier & _FOR_DOING


def _phrase_ending_in_to(to: Token) -> str | None:
    before = word_at(to, -1)
    earlier = [g.base_of(g.spelled(t)) for t in g.words_before(to.nbor(-1), 4)]
    if before == "forward":
        return "look forward to" if "look" in earlier[:2] else None
    if before == "used":
        be = g.previous_word(to.nbor(-1))
        if be is not None and g.base_of(g.spelled(be)) == "get":
            return "get used to"
        is_habit = (
            be is not None and g.spelled(be) in ("am", "is", "are") and word_at(be, -1) in ("i", "we", "he", "she")
        )
        return "be used to" if is_habit else None
    return f"{before} to" if before in ("addicted", "accustomed") else None


def _governs_verb(preposition: Token, verb: Token) -> bool:
    word, before, following = verb.lower_, word_at(preposition, -1), word_at(verb, 1)
    if not g.is_base(word) or not g.is_plain_word(verb) or word in g.MODALS | {"please", "like", "let"}:
        return False
    if (
        before in ("kind", "sort", "all")
        or (preposition.lower_ == "in" and word in ("return", "turn", "dance"))
        or _may_stand_alone(preposition)
        or (preposition.lower_ == "from" and following == "to" and word_at(verb, 2) in ("finish", "end"))
        or opens_compound_noun(verb)
        or (word in _ALSO_ADJECTIVES and _is_bare_noun_next(verb))
        or (opens_remark(verb) and preposition.lower_ in _ALSO_ADVERBS)
    ):
        return False
    if g.rarely_verb(word) or (word in g.AUXILIARIES and (g.is_negated(verb) or following in g.NOMINATIVES | {"you"})):
        return False
    if following in ("time", "times") and word not in _DONE_WITH_TIME:
        return False
    if (before, preposition.lower_) in _ABOUT_DOING and (g.mostly_verb(word) or word in _DOINGS_AND_NOUNS):
        heads_noun = tag_at(verb, 1).startswith("NN") and word not in ("play", "make", "take", "watch")
        return g.only_verb(word) or not (heads_noun or (word in ("fall", "sleep", "travel") and before != "afraid"))
    if not g.mostly_verb(word):
        return following in ("me", "him", "us", "them") or (verb.pos_ == "VERB" and following in ("my", "your", "it"))
    thanked = before in ("thanks", "you", "sorry") and word in ("reply", "wait", "share")
    by_doing = (preposition.lower_ in ("by", "after", "before", "without") or before == "time") and word in _MEANS
    by_doing &= tag_at(verb, 1) in ("NNS", "NNP", "JJ") or following in ("tv", "music", "basketball", "football")
    if (
        thanked
        or by_doing
        or g.has_object(verb)
        or (following in ("to", "late", "up") and word not in _NOUNS_BEFORE_TO)
    ):
        return True
    return is_surely_verb(verb) and word not in _NOUNS_AFTER_PREPOSITION and not g.has_form(word, "VBD")


def _is_bare_noun_next(word: Token) -> bool:
    return tag_at(word, 1) in ("NN", "NNS") and word_at(word, 1) not in ("abroad", "homework")


def _may_stand_alone(preposition: Token) -> bool:
    """As an adverb in "come on get up", or stranded in "the people I work with know me"."""
    word, before = preposition.lower_, word_at(preposition, -1)
    if word in ("on", "in", "by", "about") and g.base_of(before) in _BEFORE_PARTICLE:
        return True
    if word in ("on", "in") and preposition.i and g.spelled(preposition.nbor(-1)) in g.BE:
        return True
    if word == "before" and g.any_of(g.words_before(preposition, 5), ("never", "ever", "'ve")):
        return tag_at(preposition, -1) == "VBN" or before in ("it", "this", "that", "there", "here")
    if not tag_at(preposition, -1).startswith(("VB", "JJ")) or word_at(preposition, -2) == "what":
        return False
    earlier = list(g.words_before(preposition, 8))
    return any(t.dep_ in ("relcl", "csubj", "acl") for t in earlier) or g.any_of(earlier, ("what", "who", "all"))
