"""Detects right uses of conjunctions, "there is", subjects and objects."""

from spacy.tokens import Token

from coach.english.grammar import AUXILIARIES, WH_WORDS
from coach.english.parse import SUBJECTS, child, has_main_clause
from coach.english.words import word_at, word_set
from coach.patterns.detector import detects

_DROPS_OBJECT = word_set("like love enjoy hate want need buy use try find")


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
    """Detects a cause and its result, joined by "because" or by "so"."""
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
    """Detects "even if", "even though" or "no matter" before the main clause, where "also" would have crept in."""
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


@detects(
    "not-only-inversion",
    at="only",
    uses=["Not only is he smart, but he is also kind."],
    lacks=["He is not only smart but also kind.", "Not only Tom came."],
)
def inversion(only: Token) -> bool:
    opens = word_at(only, -1) == "not" and only.nbor(-1).is_sent_start
    return bool(opens) and word_at(only, 1) in AUXILIARIES


@detects(
    "missing-relative",
    at="who which that",
    uses=["I have a friend who lives in London."],
    lacks=["This is the book that I like.", "Who lives here?"],
)
def relative_subject(pronoun: Token) -> bool:
    return pronoun.dep_ in SUBJECTS and pronoun.head.dep_ == "relcl"


@detects(
    "missing-subject",
    at="it",
    uses=["It is hard to get a taxi.", "I like it because it is cheap."],
    lacks=["I like it.", "The taxi is cheap.", "It's OK."],
)
def it_as_subject(it: Token) -> bool:
    said = child(it.head, "acomp", "attr", "intj")
    return it.dep_ in SUBJECTS and (said is None or said.lower_ not in ("ok", "okay", "fine"))


@detects(
    "missing-object",
    at="it them",
    uses=["I really like it.", "They were cheap, so I bought them."],
    lacks=["It is nice.", "I like tea.", "Got it."],
)
def kept_object(pronoun: Token) -> bool:
    return pronoun.dep_ == "dobj" and pronoun.head.lemma_ in _DROPS_OBJECT
