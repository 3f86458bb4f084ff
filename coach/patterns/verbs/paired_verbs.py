"""Finds mistakes set up by an earlier word: "first time to do", "like listen … and watch", "prefer … than"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, replace
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.gerunds import infinitive_after, ing_form

_LIKING = word_set("like love enjoy hate")
_PASTIMES = word_set("watch read play listen eat drink sing cook travel swim go take make write draw dance")


@rule(
    "gerund",
    wrong={
        "This is my first time to visit London.": "This is my first time visiting London.",
        "It was his first time to fly.": "It was his first time flying.",
    },
    right=["It is my first time to London.", "I went for the first time to see her.", "It is my first time to work."],
)
def gerund_after_first_time(doc: Doc) -> Iterator[Edit]:
    for time in doc:
        if time.lower_ != "time" or word_at(time, -1) != "first" or tag_at(time, -2) != "PRP$":
            continue
        verb = infinitive_after(time)
        if verb is not None and g.is_bare_verb(verb) and verb.i == time.i + 2:
            fix = ing_form(verb)
            yield replace(g.through(time.nbor(), verb), fix, f"“第一次做某事”是 first time doing，这里用 {fix}")


@rule(
    "gerund",
    wrong={"I like listen to music and watch movies.": "I like listening to music and watching movies."},
    right=["I like cooking and watch a lot of cooking shows.", "I like music and play the piano."],
)
def second_bare_pastime(doc: Doc) -> Iterator[Edit]:
    """Finds "watch" in "like listen and watch". Once the first verb is mended, it could pass for a main verb."""
    for liking in doc[1:-1]:
        is_verb = g.base_of(liking.lower_) in _LIKING and tag_at(liking, -1) in ("PRP", "RB")
        if not is_verb or not _is_pastime(liking.nbor()) or word_at(liking, -2) in ("would", "'d"):
            continue
        for link in g.words_after(liking.nbor(), 4):
            if link.lower_ == "and" and not g.ends_phrase(link) and _is_pastime(second := link.nbor()):
                fix = ing_form(second)
                yield replace(second, fix, f"并列的两个动词形式要一致，{second.lower_} 也要改成 {fix}")


def _is_pastime(verb: Token) -> bool:
    return verb.text in _PASTIMES and g.is_bare_verb(verb)


@rule(
    "comparative",
    wrong={
        "I prefer to walk than drive.": "I prefer to walk rather than drive.",
        "I prefer staying at home than going out.": "I prefer staying at home rather than going out.",
    },
    right=[
        "I prefer to walk rather than drive.",
        "I prefer to leave earlier than that.",
        "I prefer reading more than TV.",
    ],
)
def prefer_than(doc: Doc) -> Iterator[Edit]:
    for prefer in doc:
        if g.base_of(prefer.lower_) != "prefer" or tag_at(prefer, 1) not in ("TO", "VBG"):
            continue
        for token in g.words_after(prefer, 8):
            word = token.lower_
            if word in ("rather", "other", "more", "less", "different", "else") or token.tag_ in ("JJR", "RBR"):
                break
            if word == "than":
                if tag_at(token, -1) != "RB" or not word_at(token, -1).endswith("er"):
                    yield replace(token, "rather than", "prefer 不是比较级，后面要用 rather than，不单用 than")
                break
