"""Conjunctions, and "there is"."""

from spacy.tokens import Token

from coach.english.grammar import WH_WORDS
from coach.english.parse import SUBJECTS, child, has_main_clause
from coach.english.words import word_at
from coach.patterns.detector import detects


@detects(
    "although-but",
    at="although though",
    uses=["Although it was cold, we went out.", "I like it even though it is hard."],
    lacks=["It was cold, but we went out.", "It was fun, though."],
)
def although(marker: Token) -> bool:
    return has_main_clause(marker)


@detects(
    "because-so",
    at="because so",
    uses=["Because it rained, we stayed home.", "I stayed home because it rained.", "It rained, so we stayed home."],
    lacks=["Because it is fun.", "It is so cold.", "So what do you think?", "I think so."],
)
def cause_and_result(word: Token) -> bool:
    """Both halves of the thought, joined by one conjunction."""
    if word.lower_ == "because":
        return has_main_clause(word)
    joins = word_at(word, -1) == "," and word.i + 1 < len(word.doc) and word.nbor().dep_ in SUBJECTS
    return joins and any(before.dep_ in SUBJECTS for before in word.doc[word.sent.start : word.i])


@detects(
    "even-if",
    at="even",
    uses=["Even if it rains, I will go.", "I went even though I was tired."],
    lacks=["It is even colder today.", "If it rains, I will stay."],
)
def even_if(even: Token) -> bool:
    return word_at(even, 1) in ("if", "though", "when")


@detects(
    "even-also",
    at="even matter",
    uses=["Even if it rains, I will still go.", "No matter what you say, I will go."],
    lacks=["I still live there.", "It doesn't matter."],
)
def concession_first(word: Token) -> bool:
    """With the main clause second, where "also" would have crept in."""
    opens = word_at(word, 1) in ("if", "though") if word.lower_ == "even" else word_at(word, -1) == "no"
    return opens and word.i < word.sent.root.i and child(word.sent.root, *SUBJECTS) is not None


@detects(
    "no-matter",
    at="matter whether",
    uses=["No matter how tired I am, I read.", "Whether it rains or not, I will go."],
    lacks=["It doesn't matter what you wear.", "I don't know whether he came."],
)
def no_matter(word: Token) -> bool:
    if word.lower_ == "whether":
        return word.head.dep_ == "advcl" and any(other.lower_ == "or" for other in word.sent)
    return word_at(word, -1) == "no" and word_at(word, 1) in WH_WORDS


@detects(
    "there-have",
    at="EX",
    uses=["There are many people in the park.", "Is there a bank near here?", "There will be a meeting."],
    lacks=["I went there.", "I have many books."],
)
def there_be(there: Token) -> bool:
    return there.head.lemma_ == "be"


@detects(
    "there-be-with-verb",
    at="EX",
    uses=["There are many people waiting outside.", "There is a man who wants to see you."],
    lacks=["There are many people outside.", "Many people are waiting."],
)
def there_be_and_verb(there: Token) -> bool:
    noun = child(there.head, "attr")
    verb = None if noun is None else child(noun, "acl", "relcl")
    return verb is not None and (verb.tag_ == "VBG" or any(below.tag_ in ("WP", "WDT") for below in verb.lefts))
