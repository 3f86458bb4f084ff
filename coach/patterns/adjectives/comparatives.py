"""Finds comparatives and superlatives that are doubled, wrongly formed, or missing."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, replace
from coach.english.nominals import BE, before_degree, ends_sentence, form_of, is_hyphenated
from coach.english.words import is_only, parts_of_speech, tag_at, word_at, word_set
from coach.patterns.rule import rule

# Those for which "more" is wrong; "more friendly", "more clear" and "more simple" are in good use.
_SHORT = word_set(
    """big small tall short long high low old young new fast slow cheap rich poor hot cold warm cool good bad easy hard
    happy busy heavy early large strong weak thin fat nice clean dirty dark deep near safe smart cute lazy pretty
    loud sad"""
)
_LONG = word_set(
    """beautiful expensive difficult important interesting comfortable convenient popular delicious famous careful
    dangerous useful boring exciting crowded"""
)
_COMPARING = word_set("rather more less other sooner different differently")
_AMONG_ALL = re.compile(r"(\w+ ){0,2}(in (the world(?! of)|china|(our|my|the) (class|school))|i('ve| have) ever)\b")
_IRREGULAR = {"good": ("better", "best"), "bad": ("worse", "worst"), "well": ("better", "best")}


def _graded(adjective: str, *, superlative: bool = False) -> str | None:
    if adjective in _IRREGULAR:
        return _IRREGULAR[adjective][superlative]
    if adjective in _LONG:
        return f"{'most' if superlative else 'more'} {adjective}"
    return form_of(adjective, "JJS" if superlative else "JJR") if adjective in _SHORT else None


def _positive(word: Token, *, superlative: bool = False) -> str | None:
    """The plain adjective of which the word is the comparative, or the superlative."""
    lemmas = (*parts_of_speech(word.lower_).get("ADJ", ()), "good", "bad")
    tag = "JJS" if superlative else "JJR"
    graded = (
        lemma for lemma in lemmas if word.lower_ in (_graded(lemma, superlative=superlative), form_of(lemma, tag))
    )
    return next((lemma for lemma in graded if lemma != word.lower_), None)


def _describes_a_noun(adjective: Token) -> bool:
    is_time = word_at(adjective, 1) in ("today", "tomorrow", "yesterday", "tonight")
    return is_hyphenated(adjective) or (
        tag_at(adjective, 1) in ("NN", "NNS", "JJ", "NNP", "VBG", "VBN") and not is_time
    )


@rule(
    "comparative",
    wrong={
        "The train is more cheaper.": "The train is cheaper.",
        "That's the most easiest way.": "That's the easiest way.",
        "Wuhan is more hot than Xi'an.": "Wuhan is hotter than Xi'an.",
        "He is the most tall boy here.": "He is the tallest boy here.",
    },
    right=[
        "We need more cheap flats.",
        "I want more older students to come.",
        "Most young people agree.",
        "It does more good than harm.",
        "He is more lazy than stupid.",
        "I will tell you more later.",
        "I couldn't be more happy.",
    ],
)
def more_with_short_adjective(doc: Doc) -> Iterator[Edit]:
    for more in doc[:-1]:
        if more.lower_ not in ("more", "most"):
            continue
        word, superlative = more.nbor(), more.lower_ == "most"
        name = "最高级" if superlative else "比较级"
        counts_a_noun = _describes_a_noun(word) and word_at(more, -1) not in ("a", "the")
        if (
            counts_a_noun
            or is_hyphenated(word)
            or word.lower_ in ("later", "earlier")
            or word_at(more, -1) in ("any", "no", "once")
            or (word_at(more, -2), word_at(more, -1)) == ("more", "and")
        ):
            continue
        pair = doc[more.i : more.i + 2]
        if _positive(word, superlative=superlative) and word.tag_ not in ("NN", "NNS"):
            yield replace(pair, word.text, f"{word.text} 已经是{name}，前面不用再加 {more.lower_}")
        elif word.lower_ in _SHORT and _is_graded_by(more, word):
            fix = _graded(word.lower_, superlative=superlative)
            is_emphatic = (word_at(more, -3), word_at(more, -2)) == ("could", "n't") or word_at(word, 1) == "working"
            if fix and not is_emphatic:
                yield replace(pair, fix, f"{word.text} 的{name}是 {fix}，不用 {more.lower_}")


def _is_graded_by(more: Token, adjective: Token) -> bool:
    after = word_at(adjective, 1)
    if more.lower_ == "most":
        is_noun = adjective.pos_ != "ADJ" or (adjective.lower_ == "good" and not _describes_a_noun(adjective))
        return word_at(more, -1) == "the" and not is_noun and tag_at(adjective, 1) != "NNS"
    weighs_two_qualities = after == "than" and tag_at(adjective, 2) in ("JJ", "VBN")
    may_be_noun = adjective.lower_ in ("fat", "good", "near", "cold") and adjective.dep_ != "acomp"
    if weighs_two_qualities or may_be_noun or word_at(adjective, 2) == "harm":
        return False
    return after == "than" or ends_sentence(adjective) or (adjective.dep_ == "acomp" and after != "and")


@rule(
    "comparative",
    confidence=0.92,
    wrong={
        "It is getting more and more cold.": "It is getting colder and colder.",
        "The weather is more and more colder.": "The weather is colder and colder.",
        "My English is more and more better.": "My English is better and better.",
    },
    right=["There are more and more old people.", "It is more and more expensive."],
)
def more_and_more(doc: Doc) -> Iterator[Edit]:
    for word in doc[3:]:
        if word_at(word, -1) != "more" or doc[word.i - 3 : word.i].text.lower() != "more and more":
            continue
        plain = _positive(word) or word.lower_
        graded = _graded(plain) if plain in _SHORT and (word.pos_ == "ADJ" or plain != word.lower_) else None
        if graded and not _describes_a_noun(word) and word_at(word, 1) != "and":
            fix = f"{graded} and {graded}"
            yield replace(doc[word.i - 3 : word.i + 1], fix, f"{plain} 是短词，“越来越”要说 {fix}")


@rule(
    "comparative",
    wrong={
        "My brother is tall than me.": "My brother is taller than me.",
        "This one is expensive than that one.": "This one is more expensive than that one.",
        "My score is not as higher as yours.": "My score is not as high as yours.",
        "I feel very better today.": "I feel much better today.",
    },
    right=[
        "It is less expensive than that one.",
        "I would rather be happy than rich.",
        "It is better to be early than late.",
        "It is seen as better as a rule.",
        "It is the very best.",
    ],
)
def degree_for_the_frame(doc: Doc) -> Iterator[Edit]:
    for word in doc[1:]:
        before, after = word_at(word, -1), word_at(word, 1)
        if after == "than" and (fix := _graded(word.lower_)) and _lacks_comparative(word):
            first = word.i - (before == "very")
            fix = f"much {fix}" if before == "very" else fix
            yield replace(doc[first : word.i + 1], fix, f"than 前面要用比较级，{word.text} 要改成 {fix}")
        elif before in ("as", "very") and word.lower_[-2:] in ("er", "se") and (positive := _positive(word)):
            if before == "very" and not is_only(word.lower_, "NOUN") and not _describes_a_noun(word):
                yield replace(word.nbor(-1), "much", f"very 不能修饰比较级，{word.text} 前要用 much")
            elif after == "as" and tag_at(word, -2) != "VBN" and word_at(word, 2) != "well":
                positive = "well" if positive == "good" and word.pos_ == "ADV" else positive
                yield replace(word, positive, f"as … as 中间用原级，{word.text} 要改成 {positive}")


def _has_comparative_before(token: Token) -> bool:
    earlier = token.doc[max(token.i - 12, 0) : token.i]
    return any(word.tag_ in ("JJR", "RBR") or word.lower_ in _COMPARING for word in earlier)


def _lacks_comparative(adjective: Token) -> bool:
    if _has_comparative_before(adjective) or word_at(adjective, -1) == "as":
        return False
    if word_at(adjective, -1) == "so" and word_at(adjective, -2) in ("not", "n't"):
        return False  # "not so good than" lacks its "as"
    verb = before_degree(adjective)
    return verb is not None and (verb.lower_ in BE or verb.lower_ == "much" or verb.pos_ == "VERB")


@rule(
    "comparative",
    wrong={
        "It is the more beautiful city in the world.": "It is the most beautiful city in the world.",
        "He is the taller in our class.": "He is the tallest in our class.",
    },
    right=["He is the taller of the two.", "It is one of the more famous temples in the world."],
)
def comparative_for_superlative(doc: Doc) -> Iterator[Edit]:
    for word in doc[2:]:
        if word_at(word, -1) != "the" or word_at(word, -2) not in BE:
            continue
        positive = _positive(word)
        fix = "most" if word.lower_ == "more" else positive and _graded(positive, superlative=True)
        following = doc[word.i + 1 : word.i + 7].text.lower()
        if fix and _AMONG_ALL.match(following):
            yield replace(word, fix, f"三者以上比较要用最高级，{word.text} 要改成 {fix}")


_MALFORMED = {"gooder": "better", "goodest": "best", "badder": "worse", "worser": "worse"}
_MALFORMED |= {f"{word.removesuffix('e')}er": f"more {word}" for word in _LONG}
_MALFORMED |= {f"{word.removesuffix('e')}est": f"most {word}" for word in _LONG}


@rule(
    "comparative",
    confidence=0.95,
    wrong={"This one is expensiver.": "This one is more expensive.", "Tea is gooder.": "Tea is better."},
    right=["This one is cheaper."],
)
def malformed_degree(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        if fix := _MALFORMED.get(word.lower_):
            yield replace(word, fix, f"没有 {word.text} 这种形式，要说 {fix}")


@rule(
    "comparative",
    wrong={
        "I am as tall than my father.": "I am as tall as my father.",
        "I like tea than coffee.": "I like tea more than coffee.",
    },
    right=["I like tea better than coffee.", "I would rather like tea than hate it."],
)
def than_without_comparison(doc: Doc) -> Iterator[Edit]:
    for than in doc[3:]:
        if than.lower_ != "than" or _has_comparative_before(than):
            continue
        if word_at(than, -2) == "as" and tag_at(than, -1) in ("JJ", "RB"):
            yield replace(than, "as", f"“一样……”是 as {word_at(than, -1)} as，不用 than")
        elif word_at(than, -2) in ("like", "likes", "love", "loves") and tag_at(than, -1)[:2] in ("NN", "VB"):
            yield replace(than, "more than", "“比起……更喜欢”要在 than 前加 more")
