"""Finds a verb in the wrong form after a modal, "do" or "to"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.edits import Edit, delete, insert_before, replace
from coach.english.inversions import questions
from coach.english.predicates import has_later_verb, once_per_doc, opens_clause
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule

PAST_ONLY = word_set(
    """went ate saw took gave came wrote spoke broke drove drank swam sang ran began knew grew threw flew drew wore tore
    chose forgot fell rode stole woke hid shook became did forgave froze blew rang sank was were"""
)
_FOUNDED = word_set("company startup business club school charity firm dynasty city party band university own")
TAKE_INFINITIVE = word_set(
    """want need decide plan hope try like love have able going refuse promise agree forget learn manage afford expect
    wish choose intend prepare ought supposed how start begin continue fail pretend"""
)


@once_per_doc
def verbs_after_auxiliaries(doc: Doc) -> list[tuple[Token, Token]]:
    """Each auxiliary with the word where its verb belongs: next in a statement, past the subject in a question."""
    asked = {q.auxiliary.i: q for q in questions(doc)}
    pairs = []
    for token in doc:
        if g.spelled(token) not in g.AUXILIARIES | g.BE:
            continue
        question = asked.get(token.i)
        verb = g.next_word(token)
        if question and (question.head.lower_ in g.NOMINATIVES | {"you"} or g.closing_mark(token) == "?"):
            is_subject = word_at(token, -1) in ("who", "what") and verb is not None and verb.pos_ == "VERB"
            verb = verb if is_subject else question.verb
        if verb is not None and g.is_plain_word(verb):
            pairs.append((token, verb))
    return pairs


def is_modal(token: Token) -> bool:
    """Whether the word is a modal verb here, unlike in "a can", "free will" or "in May"."""
    if g.spelled(token) not in g.MODALS or token.tag_ != "MD" or _is_name(token):
        return False
    before = word_at(token, -1)
    is_noun = token.lower_ in ("can", "will") and before in ("this", "that") and _has_own_verb(token)
    return not is_noun and tag_at(token, -1) not in ("PRP$", "JJ", "POS") and before not in ("a", "the")


def _is_name(modal: Token) -> bool:
    """A question has its subject next, so in "Will told me" the word is the subject."""
    return modal.is_title and (not modal.is_sent_start or (modal.text in ("Will", "May") and _has_own_verb(modal)))


def _has_own_verb(token: Token) -> bool:
    verb = g.next_word(token)
    word = "" if verb is None else verb.lower_
    is_past = token.is_title and g.has_form(word, "VBD") and not g.is_base(word)
    return word in ("is", "was", "has", "said") or is_past or (token.is_title and g.has_form(word, "VBZ"))


def _is_inflected(verb: Token) -> bool:
    word = verb.lower_
    return (
        word.isalpha()
        and can_be(word, "VERB")
        and word not in g.MODALS | {"ve"}
        and (not g.is_base(word) or word in ("saw", "fell") or _is_past_of_find(verb))
    )


def _is_past_of_find(verb: Token) -> bool:
    return verb.lower_ == "found" and not g.any_of(g.words_after(verb, 4), _FOUNDED)


def _follows_clause(modal: Token, word: str) -> bool:
    """The verb of the next clause: "catch me if you can is on tonight", "I might not depends"."""
    is_over = ends_a_clause(modal) or word_at(modal, -2) == "if"
    return (is_over and word in g.AUXILIARIES) or (word == "depends" and word_at(modal, -1) in ("i", "we"))


def ends_a_clause(auxiliary: Token) -> bool:
    """Whether the auxiliary ends its own clause, as in "all I can do is wait" and "what she did surprised me"."""
    earlier = list(g.words_before(auxiliary, 6))
    if any(t.lower_ in g.WH_WORDS | {"whatever", "all", "as", "than", "everything", "that"} for t in earlier[1:]):
        return True
    return auxiliary.dep_ in ("relcl", "csubj", "advcl") or (
        len(earlier) > 1 and earlier[1].tag_ in ("NN", "NNS", "JJS")
    )


@rule(
    "base-after-modal",
    wrong={
        "My brother can speaks Japanese.": "My brother can speak Japanese.",
        "Can you sent me the file?": "Can you send me the file?",
        "I will going there tomorrow.": "I will go there tomorrow.",
        "You should to ask her.": "You should ask her.",
        "I will can drive next month.": "I will be able to drive next month.",
        "I hope I can found a good job.": "I hope I can find a good job.",
    },
    right=[
        "The trash can smells bad.",
        "I did what I could to help.",
        "Doing the best you can is enough.",
        "Will reading help?",
        "His will was read aloud.",
        "She will found a company.",
        "catch me if you can is on tonight",
        "Would taxis be cheaper?",
        "Will told me about the meeting.",
        "May always brings cake.",
        "This can is empty.",
    ],
)
def base_after_modal(doc: Doc) -> Iterator[Edit]:
    for modal, verb in verbs_after_auxiliaries(doc):
        if not is_modal(modal) or word_at(modal, -1) in ("trash", "garbage", "tin", "soda"):
            continue
        word, name = verb.lower_, g.spelled(modal)
        if word == "to" and not ends_a_clause(modal) and g.is_base(word_at(verb, 1)):
            if tag_at(verb, 1) == "VB" or g.is_bare_verb(verb.nbor()):
                yield delete(verb, f"情态动词 {name} 后面直接跟动词原形，不加 to")
        elif word in ("can", "must") and name != word and name in ("will", "would", "must", "should", "may", "might"):
            fix = "be able to" if word == "can" else "have to"
            if not ends_a_clause(modal):
                yield replace(verb, fix, f"两个情态动词不能连用，{name} 后面的 {word} 要改成 {fix}")
        elif word == "been" and name in ("must", "should", "would", "could", "might"):
            yield insert_before(verb, "have", f"说过去的情况用 {name} have been")
        elif word == "able" and name in ("can", "could") and word_at(verb, 1) == "to":
            yield delete(doc[verb.i : verb.i + 2], f"{name} 和 able to 意思重复，只留一个")
        elif _is_inflected(verb) and not _follows_clause(modal, word) and not needs_be(verb):
            asks_of_gerund = word.endswith("ing") and modal.i + 1 == verb.i and g.previous_word(modal) is None
            asks_of_gerund |= word.endswith("ing") and word_at(modal, -1) in g.WH_WORDS
            asks_of_noun = g.previous_word(modal) is None and can_be(word, "NOUN") and tag_at(verb, 1) == "VB"
            if not (asks_of_gerund or asks_of_noun) and (
                verb.pos_ in ("VERB", "AUX") or g.previous_word(verb) == modal != doc[0]
            ):
                base = g.base_of(word)
                yield replace(verb, base, f"情态动词 {name} 后面用动词原形，{word} 要改成 {base}")


_STATES = word_set(
    """tired bored interested excited worried surprised married scared satisfied disappointed embarrassed confused
    annoyed pleased allowed born located crowded exhausted"""
)
_DONE_TO_THINGS = word_set(
    """held built sold made delivered cancelled canceled delayed postponed published released replaced punished fired
    solved repaired fixed sent used found done completed shipped"""
)


def needs_be(participle: Token) -> bool:
    """Whether the word reads as a passive or a state, so that what it lacks is "be" and not another ending."""
    word = participle.lower_
    if g.has_object(participle) or tag_at(participle, 1) in ("NN", "NNS", "NNP", "JJ", "CD"):
        return False
    subject = next((t for t in g.words_before(participle, 5) if t.pos_ in ("PRON", "NOUN", "PROPN")), None)
    of_a_thing = subject is not None and subject.lower_ not in g.NOMINATIVES | {"you"}
    return word in _STATES or (of_a_thing and word in _DONE_TO_THINGS)


@rule(
    "base-after-do",
    wrong={
        "I didn't went to class.": "I didn't go to class.",
        "Does he has a car?": "Does he have a car?",
        "What did you bought?": "What did you buy?",
        "She doesn't likes fish.": "She doesn't like fish.",
        "He did finished the report.": "He did finish the report.",
    },
    right=[
        "What she did surprised me.",
        "I don't do drugs.",
        "Those who don't are fined.",
        "Doesn't swimming tire you?",
        "Who did it matters a lot.",
        "The work she did impressed the boss.",
        "We did guided tours.",
    ],
)
def base_after_do(doc: Doc) -> Iterator[Edit]:
    for do, verb in verbs_after_auxiliaries(doc):
        word = verb.lower_
        if do.lower_ not in g.DO or not _is_inflected(verb) or word in g.BE or needs_be(verb):
            continue
        between = doc[do.i + 1 : verb.i]
        has_subject = any(t.lower_ not in g.NOT | g.MID_ADVERBS for t in between)
        if has_subject:
            by_pronoun = between[-1].lower_ in g.SUBJECT_PRONOUNS | g.MID_ADVERBS
            if word_at(do, -1) == "who" and between[0].lower_ not in g.NOMINATIVES | {"you"}:
                continue
            if not by_pronoun and (verb.tag_ not in ("VBZ", "VBD") or has_later_verb(verb)):
                continue
        elif not _is_auxiliary(do, verb):
            continue
        if word in ("guys", "kids", "folks"):
            continue
        if word.endswith("ing") and (has_subject or word_at(do, -1) in g.WH_WORDS):
            continue
        if g.has_form(word, "VBN") and g.any_of(g.words_after(verb), ("yet", "since")):
            continue  # the perfect was meant
        base = g.base_of(word)
        yield replace(verb, base, f"前面已经有 {g.shown(do)}，{word} 要用原形 {base}")


def _is_auxiliary(do: Token, verb: Token) -> bool:
    """Of a verb that follows at once: after "didn't", or stressed, as in "he did finish it"."""
    subject = g.previous_word(do)
    if g.is_negated(do):
        return subject is not None or g.closing_mark(do) != "?"
    is_stressed = subject is not None and subject.lower_ in g.SUBJECT_PRONOUNS and opens_clause(subject)
    takes_object = g.has_object(verb) and g.has_form(verb.lower_, "VBD" if do.lower_ == "did" else "VBZ")
    return is_stressed and not ends_a_clause(do) and (takes_object or verb.lower_ in PAST_ONLY)


@rule(
    "base-after-to",
    wrong={
        "I want to bought a new phone.": "I want to buy a new phone.",
        "She needs to finishes it today.": "She needs to finish it today.",
        "We decided to going home.": "We decided to go home.",
        "Nice to meeting you.": "Nice to meet you.",
        "It is too heavy for me to carrying.": "It is too heavy for me to carry.",
    },
    right=[
        "I look forward to meeting you.",
        "The man I talked to was kind.",
        "I am going to meetings all day.",
        "We agreed to changes in the plan.",
        "She is going to swimming lessons.",
    ],
)
def base_after_to(doc: Doc) -> Iterator[Edit]:
    for to in doc:
        if to.lower_ != "to" or g.ends_phrase(to) or not to.i:
            continue
        verb, governor = to.nbor(), word_at(to, -1)
        word = verb.lower_
        if not _is_inflected(verb) or not g.is_plain_word(verb) or word in g.BE or needs_be(verb):
            continue
        takes_infinitive = governor in TAKE_INFINITIVE or g.base_of(governor) in TAKE_INFINITIVE
        if word.endswith("ing") and _wants_infinitive(to) and (g.has_object(verb) or g.ends_phrase(verb)):
            yield replace(verb, g.base_of(word), f"不定式 to 后面用动词原形，{word} 要改成 {g.base_of(word)}")
            continue
        if not takes_infinitive or tag_at(to, -1) in ("NN", "NNS") or (ends_a_clause(to.nbor(-1)) and word[-1] == "s"):
            sure = word in PAST_ONLY and not _is_stranded(to)
        elif governor == "going" or g.base_of(governor) == "agree":
            sure = word in PAST_ONLY or (g.has_object(verb) and governor == "going")
        else:
            sure = g.mostly_verb(word) or g.has_object(verb) or verb.pos_ == "VERB"
        if sure:
            base = g.base_of(word)
            yield replace(verb, base, f"不定式 to 后面用动词原形，{word} 要改成 {base}")


def _wants_infinitive(to: Token) -> bool:
    """ "Nice to", "for me to" and "asked me to", where "to" cannot be a preposition."""
    before, earlier = word_at(to, -1), g.base_of(word_at(to, -2))
    if before in ("me", "you", "him", "us", "them"):
        return earlier in ("for", "want", "ask", "tell", "expect", "allow", "need")
    return before in ("nice", "glad", "happy", "easy", "hard", "difficult", "chance")


def _is_stranded(to: Token) -> bool:
    """As in "the man I spoke to went home"."""
    earlier = list(g.words_before(to, 9))
    return any(t.dep_ in ("relcl", "csubj", "acl") or t.lower_ in g.WH_WORDS for t in earlier) or to.tag_ != "TO"
