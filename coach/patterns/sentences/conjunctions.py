"""Finds conjunctions copied from Mandarin pairs such as 虽然……但是 and 因为……所以, where English keeps one half."""

from collections.abc import Collection, Iterator

from spacy.tokens import Doc, Token

from coach.english.edits import Edit, delete, replace
from coach.english.grammar import (
    AUXILIARIES,
    DETERMINERS,
    NOT,
    SUBJECT_PRONOUNS,
    WH_WORDS,
    base_of,
    is_finite,
    next_word,
    spelled,
    through,
    words_after,
)
from coach.english.nominals import opens_sentence
from coach.english.words import tag_at, word_at, word_set
from coach.patterns.rule import rule

_LEAD_INS = word_set("and but so even yes yeah well actually however")
_LONGEST_CLAUSE = 25


def _opens(word: Token) -> bool:
    """Whether no main clause stands before it, to which it could belong."""
    for _ in range(4):
        if opens_sentence(word) or (word.lower_ == "although" and word_at(word, -1) == "and"):
            return True
        if word_at(word, -1) not in _LEAD_INS | {","}:
            return False
        word = word.nbor(-1)
    return False


def _second_half(opener: Token, partners: Collection[str]) -> Token | None:
    """The partner that opens the last clause of the sentence, where the main clause should be."""
    words: list[Token] = []
    for word in opener.doc[opener.i + 1 : opener.i + 2 * _LONGEST_CLAUSE]:
        if word.text[0] in ".!?;:\n":
            break
        words.append(word)
    partner = next((word for word in words[1:] if word.lower_ in partners and _heads_clause(word)), None)
    if partner is None:
        return None
    first, rest = words[: partner.i - opener.i - 1], words[partner.i - opener.i :]
    if any(word.text == "," for word in first[:-1]):
        return None
    # "Although it is small, but cosy, I like it" and "Although I tried but he refused, we stayed friends"
    has_later_main_clause = any(w.text == "," and word_at(w, 1) in SUBJECT_PRONOUNS for w in rest[1:])
    return None if has_later_main_clause and first[-1].text != "," else partner


def _heads_clause(conjunction: Token) -> bool:
    after = word_at(conjunction, 1)
    if conjunction.lower_ == "so" and base_of(word_at(conjunction, -1)) in ("think", "say", "hope", "do", "believe"):
        return False
    if after == "there" and not word_at(conjunction, 2).strip(".!"):
        return False
    if after in SUBJECT_PRONOUNS or after in ("there", "please", "let", "now", "today", "sometimes"):
        return True
    if conjunction.lower_ == "so" and (after == "that" or tag_at(conjunction, 1) in ("JJ", "RB", "VBN")):
        return False
    is_set_off = word_at(conjunction, -1) == "," or after in DETERMINERS
    return is_set_off and any(is_finite(word) for word in words_after(conjunction, 6))


def _without(opener: Token, partner: Token, reason: str) -> Edit:
    before = partner.nbor(-1)
    subject = next((word for word in words_after(opener, 2) if word.lower_ in SUBJECT_PRONOUNS), None)
    verb = next_word(partner)
    if subject is not None and before.text == "," and verb is not None and is_finite(verb):
        return replace(partner, subject.text, f"{reason}；主句要有主语 {subject.text}")
    if before.text == ",":
        return delete(through(partner, partner.nbor() if word_at(partner, 1) == "," else partner), reason)
    return replace(through(before, partner), f"{before.text},", reason)


@rule(
    "although-but",
    confidence=0.95,
    wrong={
        "Although it was cold, but we went out.": "Although it was cold, we went out.",
        "Even though she is five but she can read.": "Even though she is five, she can read.",
        "Although I tried my best, but still failed.": "Although I tried my best, I still failed.",
        "Despite the rain, but the match went on.": "Despite the rain, the match went on.",
        "No matter how hard I try, but I can't sleep.": "No matter how hard I try, I can't sleep.",
        "It was late and although I ran, but I missed it.": "It was late and although I ran, I missed it.",
    },
    right=[
        "Although it was small but cosy, we left.",
        "I went, although I was tired, but I left early.",
        "Although I was tired, I went, but I left early.",
        "It was fun though, but I got tired.",
    ],
)
def although_but(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        pair = f"{word.lower_} {word_at(word, 1)}"
        name = pair if pair in ("even if", "even though", "no matter") else word.lower_
        is_concession = name in ("although", "despite", "even if", "even though", "no matter") or (
            name == "though" and word_at(word, 1) != "," and word_at(word, -1) != "even"
        )
        if is_concession and _opens(word) and (but := _second_half(word, ("but",))):
            yield _without(word, but, f"{name} 和 but 不能同时用，留一个就够了")


@rule(
    "because-so",
    confidence=0.95,
    wrong={
        "Because it rained, so we stayed home.": "Because it rained, we stayed home.",
        "Since you paid last time, so today is my treat.": "Since you paid last time, today is my treat.",
        "Because of the rain so we stayed home.": "Because of the rain, we stayed home.",
        "If it rains, so we will stay home.": "If it rains, we will stay home.",
    },
    right=[
        "I left because it was late, so I missed the end.",
        "Because it was so cold, we stayed home.",
        "Because I left early so that I could rest, I missed it.",
        "If so, we will stay.",
        "Because I thought so I said it.",
        "Since 2019, so I know it well.",
        "Because I can, so there!",
    ],
)
def because_so(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        is_cause = word.lower_ == "because" or (word.lower_, word_at(word, 1)) == ("due", "to")
        is_clause = word.lower_ in ("since", "if") and word_at(word, 1) in SUBJECT_PRONOUNS | DETERMINERS
        if not (is_cause or is_clause) or not _opens(word) or not (so := _second_half(word, ("so", "therefore"))):
            continue
        has_verb = any(is_finite(between) for between in doc[word.i : so.i])
        if is_cause or (has_verb and word_at(so, -1) == "," and tag_at(so, 1) not in ("VBZ", "VBP", "VBD", "MD")):
            name = "due to" if word.lower_ == "due" else word.lower_
            yield _without(word, so, f"{name} 和 {so.lower_} 不能同时用，留一个就够了")


def _main_subject(opener: Token) -> Token | None:
    clause = list(words_after(opener))
    has_comma = clause and word_at(clause[-1], 1) == "," and word_at(clause[-1], 2) in SUBJECT_PRONOUNS
    return clause[-1].nbor(2) if has_comma else None


@rule(
    "even-if",
    wrong={
        "Even it rains, I will go.": "Even if it rains, I will go.",
        "Even I was tired, I finished the work.": "Even though I was tired, I finished the work.",
    },
    right=[
        "Even I know that.",
        "Even he laughed, I think.",
        "Even I was surprised, you know.",
        "Even she laughed, it was so funny.",
        "Even I can do it, it's easy.",
    ],
)
def even_without_if(doc: Doc) -> Iterator[Edit]:
    for even in doc:
        if even.lower_ != "even" or word_at(even, 1) not in SUBJECT_PRONOUNS or not _opens(even):
            continue
        if (subject := _main_subject(even)) and len(main := list(words_after(subject))) > 1:
            # "Even she laughed, it was so funny" stresses its subject, and the second clause says why.
            same_subject = subject.lower_ == word_at(even, 1)
            if not (same_subject or word_at(even, 1) == "it" or any(w.lower_ in ("still", "will") for w in main[:2])):
                continue
            if main[0].lower_ in ("think", "guess", "mean", "know", "have", "must", "'m"):
                continue
            is_unreal = any(word.tag_ == "MD" for word in main[:3])
            new = "if" if is_unreal else "though"
            yield replace(even, f"even {new}", f"even 不能连接句子，“{'即使' if is_unreal else '虽然'}”是 even {new}")


@rule(
    "even-also",
    wrong={
        "Even if it rains, I will also go.": "Even if it rains, I will still go.",
        "No matter what you say, I will also go.": "No matter what you say, I will still go.",
    },
    right=["Even if it rains, I will still go.", "Even though I like tea, I also like coffee."],
)
def even_if_also(doc: Doc) -> Iterator[Edit]:
    for word in doc:
        pair = f"{word.lower_} {word_at(word, 1)}"
        if pair in ("even if", "no matter") and _opens(word) and (subject := _main_subject(word)):
            nearby = list(words_after(subject, 3))
            also = next((near for near in nearby if near.lower_ == "also"), None)
            if also is not None and any(spelled(near) == "will" for near in nearby):
                yield replace(also, "still", f"{pair} 后面的“也”是 still，不用 also")


@rule(
    "no-matter",
    wrong={
        "No matter it rains or not, I will go.": "Whether it rains or not, I will go.",
        "No matter you are rich or poor, you need friends.": "Whether you are rich or poor, you need friends.",
    },
    right=["No matter what you say, I will go.", "No matter, I will walk.", "No matter whether it rains or not, I go."],
)
def no_matter_without_question_word(doc: Doc) -> Iterator[Edit]:
    for no in doc:
        if no.lower_ == "no" and word_at(no, 1) == "matter" and word_at(no, 2) in SUBJECT_PRONOUNS:
            words = {word.lower_ for word in words_after(no)}
            if "or" in words and not words & (WH_WORDS | {"whether", "if"}):
                yield replace(through(no, no.nbor()), "whether", "no matter 后面要有疑问词，“不管是否”用 whether")


@rule(
    "not-only-inversion",
    wrong={"Not only he is smart, but he is also kind.": "Not only is he smart, but he is also kind."},
    right=["Not only he but also his wife came.", "Not only is it cheap, but it is also good."],
)
def not_only_without_inversion(doc: Doc) -> Iterator[Edit]:
    for word in doc[:-4]:
        if (word.lower_, word_at(word, 1)) == ("not", "only") and opens_sentence(word):
            subject, verb = word.nbor(2), word.nbor(3)
            is_auxiliary = verb.lower_ in AUXILIARIES and verb.pos_ == "AUX" and word_at(verb, 1) not in NOT
            if subject.lower_ in SUBJECT_PRONOUNS and is_auxiliary:
                reason = f"not only 放在句首时要倒装，{verb.text} 提到 {subject.text} 前面"
                yield replace(through(subject, verb), f"{verb.text} {subject.text}", reason)
