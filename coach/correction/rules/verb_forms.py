"""The form that a verb takes after a modal, do, to or have, and irregular pasts."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.correction.rules import grammar as g
from coach.correction.rules.base import Edit, delete, replace, rule
from coach.correction.rules.grammar import word_at, word_set
from coach.correction.rules.predicates import clauses, has_later_verb, once_per_doc, questions
from domain.findings import Category

PAST_ONLY = word_set(
    """went ate saw took gave came wrote spoke broke drove drank swam sang ran began knew grew threw flew drew wore tore
    chose forgot fell rode stole woke hid shook became did forgave froze blew rang sank was were"""
)
_IRREGULAR = word_set(
    """teach buy catch think go eat drink bring run swim sleep feel keep leave lose make meet pay say sell send sit speak
    spend stand take tell understand wear win write give get know grow throw draw drive fall fight find forget hear hold
    hurt cut put hit read ride sing steal break build choose come become begin bite blow feed hide lend mean shake
    shoot shut freeze sweep stick cost fly"""
)
_REAL_WORDS = word_set("seed singed costed sited wined sited bited fled")
_OVER_REGULAR = {
    form: base
    for base in _IRREGULAR
    for form in ([f"{base}d"] if base.endswith("e") else [f"{base}ed", f"{base}{base[-1]}ed"])
    if form not in _REAL_WORDS
}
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
    """Rather than "a can", "free will" or "in May"."""
    if g.spelled(token) not in g.MODALS or (token.is_title and not token.is_sent_start):
        return False
    return (
        token.tag_ == "MD"
        and g.tag_at(token, -1) not in ("PRP$", "JJ", "POS")
        and word_at(token, -1) not in ("a", "the")
    )


def _is_inflected(verb: Token) -> bool:
    word = verb.lower_
    return (
        word.isalpha()
        and g.can_be(word, "VERB")
        and word not in g.MODALS | {"ve"}
        and (not g.is_base(word) or word in ("saw", "fell"))
    )


def _ends_a_clause(auxiliary: Token) -> bool:
    """As in "all I can do is wait" and "what she did surprised me"."""
    earlier = list(g.words_before(auxiliary, 6))
    if any(t.lower_ in g.WH_WORDS | {"whatever", "all", "as", "than", "everything", "that"} for t in earlier[1:]):
        return True
    return auxiliary.dep_ in ("relcl", "csubj", "advcl") or (
        len(earlier) > 1 and earlier[1].tag_ in ("NN", "NNS", "JJS")
    )


@rule(
    "base-after-modal",
    Category.GRAMMAR,
    wrong={
        "My brother can speaks Japanese.": "My brother can speak Japanese.",
        "Can you sent me the file?": "Can you send me the file?",
        "I will going there tomorrow.": "I will go there tomorrow.",
        "You should to ask her.": "You should ask her.",
        "I will can drive next month.": "I will be able to drive next month.",
    },
    right=[
        "The trash can smells bad.",
        "I did what I could to help.",
        "Doing the best you can is enough.",
        "Will reading help?",
        "His will was read aloud.",
    ],
)
def base_after_modal(doc: Doc) -> Iterator[Edit]:
    for modal, verb in verbs_after_auxiliaries(doc):
        if not is_modal(modal) or word_at(modal, -1) in ("trash", "garbage", "tin", "soda"):
            continue
        word, name = verb.lower_, g.spelled(modal)
        if word == "to" and not _ends_a_clause(modal) and g.is_base(word_at(verb, 1)):
            if g.tag_at(verb, 1) == "VB" or g.is_bare_verb(verb.nbor()):
                yield delete(verb, f"情态动词 {name} 后面直接跟动词原形，不加 to")
        elif word in ("can", "must") and name != word and name in ("will", "would", "must", "should", "may", "might"):
            fix = "be able to" if word == "can" else "have to"
            if not _ends_a_clause(modal):
                yield replace(verb, fix, f"两个情态动词不能连用，{name} 后面的 {word} 要改成 {fix}")
        elif _is_inflected(verb) and not (_ends_a_clause(modal) and word in g.AUXILIARIES) and not needs_be(verb):
            asks_of_gerund = word.endswith("ing") and modal.i + 1 == verb.i and g.previous_word(modal) is None
            asks_of_gerund |= word.endswith("ing") and word_at(modal, -1) in g.WH_WORDS
            if not asks_of_gerund and (verb.pos_ in ("VERB", "AUX") or g.previous_word(verb) == modal != doc[0]):
                base = g.base_of(word)
                yield replace(verb, base, f"情态动词 {name} 后面用动词原形，{word} 要改成 {base}")


_STATES = word_set(
    """tired bored interested excited worried surprised married scared satisfied disappointed embarrassed confused
    annoyed pleased allowed born located crowded exhausted"""
)
_DONE_TO_THINGS = word_set(
    "held built sold made delivered cancelled canceled delayed postponed published released replaced punished fired "
    "solved repaired fixed sent used found done finished closed completed"
)


def needs_be(participle: Token) -> bool:
    """Whether the word reads as a passive or a state, so that what it lacks is "be" and not another ending."""
    word = participle.lower_
    if g.has_object(participle) or g.tag_at(participle, 1) in ("NN", "NNS", "NNP", "JJ", "CD"):
        return False
    subject = next((t for t in g.words_before(participle, 5) if t.pos_ in ("PRON", "NOUN", "PROPN")), None)
    of_a_thing = subject is not None and subject.lower_ not in g.NOMINATIVES | {"you"}
    return word in _STATES or (of_a_thing and word in _DONE_TO_THINGS)


@rule(
    "base-after-do",
    Category.GRAMMAR,
    wrong={
        "I didn't went to class.": "I didn't go to class.",
        "Does he has a car?": "Does he have a car?",
        "What did you bought?": "What did you buy?",
        "She doesn't likes fish.": "She doesn't like fish.",
    },
    right=[
        "What she did surprised me.",
        "I don't do drugs.",
        "Those who don't are fined.",
        "Doesn't swimming tire you?",
        "Who did it matters a lot.",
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
        elif not g.is_negated(do) or (g.previous_word(do) is None and g.closing_mark(do) == "?"):
            continue
        if word in ("guys", "kids", "folks"):
            continue
        if word.endswith("ing") and (has_subject or word_at(do, -1) in g.WH_WORDS):
            continue
        base = g.base_of(word)
        yield replace(verb, base, f"前面已经有 {g.shown(do)}，{word} 要用原形 {base}")


@rule(
    "base-after-to",
    Category.GRAMMAR,
    wrong={
        "I want to bought a new phone.": "I want to buy a new phone.",
        "She needs to finishes it today.": "She needs to finish it today.",
        "We decided to going home.": "We decided to go home.",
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
        if (
            not takes_infinitive
            or g.tag_at(to, -1) in ("NN", "NNS")
            or (_ends_a_clause(to.nbor(-1)) and word[-1] == "s")
        ):
            sure = word in PAST_ONLY and not _is_stranded(to)
        elif governor == "going" or g.base_of(governor) == "agree":
            sure = word in PAST_ONLY or (g.has_object(verb) and governor == "going")
        else:
            sure = g.mostly_verb(word) or g.has_object(verb) or verb.pos_ == "VERB"
        if sure:
            base = g.base_of(word)
            yield replace(verb, base, f"不定式 to 后面用动词原形，{word} 要改成 {base}")


def _is_stranded(to: Token) -> bool:
    """As in "the man I spoke to went home"."""
    earlier = list(g.words_before(to, 9))
    return any(t.dep_ in ("relcl", "csubj", "acl") or t.lower_ in g.WH_WORDS for t in earlier) or to.tag_ != "TO"


@rule(
    "past-participle",
    Category.GRAMMAR,
    wrong={
        "Have you ever ate durian?": "Have you ever eaten durian?",
        "I've never see so many stars.": "I've never seen so many stars.",
        "She has finish her homework.": "She has finished her homework.",
        "I would have tell you.": "I would have told you.",
    },
    right=[
        "I have work to do.",
        "I have got a cold.",
        "The dog we had ate everything.",
        "Have him call me.",
        "We have run out of milk.",
        "I have call waiting on my phone.",
    ],
)
def participle_after_have(doc: Doc) -> Iterator[Edit]:
    main = {clause.verb.i for clause in clauses(doc) if not _ends_a_clause(clause.verb)}
    for have, verb in verbs_after_auxiliaries(doc):
        word = verb.lower_
        if g.spelled(have) not in g.HAVE or not g.can_be(word, "VERB") or word in g.MODALS:
            continue
        between = {t.lower_ for t in doc[have.i + 1 : verb.i]}
        subject = between - g.NOT - g.MID_ADVERBS
        if subject:
            if not subject <= g.NOMINATIVES | {"you"}:
                continue
        elif have.i not in main and (_ends_a_clause(have) or word_at(have, -1) == "to"):
            continue
        if word in PAST_ONLY:
            wrong = word not in ("was", "were") or bool(between)
        elif g.is_base(word) and not g.has_form(word, "VBN") and word not in g.UNCHANGING:
            marked = bool(subject or between & (g.NOT | {"never", "ever"}))
            wrong = marked or word == "be" or _cannot_be_object(verb)
        else:
            continue
        if wrong and word not in ("better", "like"):
            fix = g.inflect(g.base_of(word), "VBN")
            yield replace(verb, fix, f"完成时 {g.spelled(have)} 后面用过去分词，{word} 要改成 {fix}")


def _cannot_be_object(verb: Token) -> bool:
    word = verb.lower_
    if g.can_be(word, "ADJ") and word != "live":
        return g.has_object(verb)
    if g.only_verb(word) or (g.has_object(verb) and (g.mostly_verb(word) or verb.pos_ == "VERB")):
        return True
    lasts = any(t.lower_ in ("since", "years", "months") for t in g.words_after(verb, 8))
    if word in ("work", "study", "live"):
        return lasts and word_at(verb, 1) in ("in", "at", "here", "there", "for", "english")
    return g.mostly_verb(word) and g.tag_at(verb, 1) not in ("NN", "NNS", "VBG") and word not in ("hope", "need", "pay")


@rule(
    "irregular-past",
    Category.GRAMMAR,
    confidence=0.97,
    wrong={
        "My aunt teached me to swim.": "My aunt taught me to swim.",
        "I have never eated it.": "I have never eaten it.",
        "I seen him at the station.": "I saw him at the station.",
    },
    right=["She singed her hair.", "Have you seen him?", "I learnt it at school.", "you seen my keys?"],
)
def irregular_past(doc: Doc) -> Iterator[Edit]:
    governed = {verb.i: g.spelled(auxiliary) for auxiliary, verb in verbs_after_auxiliaries(doc)}
    for token in doc:
        if (base := _OVER_REGULAR.get(token.lower_)) and token.is_lower:
            auxiliary = governed.get(token.i, "")
            if auxiliary in g.MODALS | g.DO or word_at(token, -1) == "to":
                yield replace(token, base, f"这里要用动词原形 {base}，而且没有 {token.text} 这种写法")
                continue
            form, name = ("VBN", "过去分词") if auxiliary else ("VBD", "过去式")
            fix = g.inflect(base, form)
            yield replace(token, fix, f"{base} 是不规则动词，{name}是 {fix}，不是 {token.text}")
    for clause in clauses(doc):
        word = clause.verb.lower_
        is_participle = word in ("seen", "eaten", "taken", "given", "written", "spoken", "forgotten", "broken", "begun")
        if (
            is_participle
            and clause.head.lower_ in g.NOMINATIVES
            and clause.has_pronoun
            and clause.opener != "and"
            and clause.verb.i == clause.head.i + 1
            and g.closing_mark(clause.verb) != "?"
        ):
            fix = g.inflect(g.base_of(word), "VBD")
            yield replace(clause.verb, fix, f"{word} 是过去分词，不能单独作谓语，这里用过去式 {fix}")
