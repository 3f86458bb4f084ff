"""Finds a wrong participle after "have", a wrong past of an irregular verb, and mistakes with "used to"."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from coach.english import grammar as g
from coach.english.chat_phrases import is_filler, opens_compound_noun
from coach.english.edits import Edit, insert_before, replace
from coach.english.predicates import clauses, opens_sentence
from coach.english.words import can_be, tag_at, word_at, word_set
from coach.patterns.rule import rule
from coach.patterns.verbs.verb_forms import PAST_ONLY, ends_a_clause, verbs_after_auxiliaries

_THINGS_HAD = word_set("hope need pay like drive leave catch use play worry drink")
_ALSO_ADJECTIVES = word_set("complete free separate direct perfect spare clear open clean correct")
_STILL_TO_DO = word_set("now tomorrow tonight every next soon early first")
_IRREGULAR = word_set(
    """teach buy catch think go eat drink bring run swim sleep feel keep leave lose make meet pay say sell send sit
    speak spend stand take tell understand wear win write give get know grow throw draw drive fall fight find forget
    hear hold hurt cut put hit read ride sing steal break build choose come become begin bite blow feed hide lend mean
    shake shoot shut freeze sweep stick cost fly do"""
)
_REAL_WORDS = word_set("seed singed costed sited wined sited bited fled")
_OVER_REGULAR = {
    form: base
    for base in _IRREGULAR
    for form in ([f"{base}d"] if base.endswith("e") else [f"{base}ed", f"{base}{base[-1]}ed"])
    if form not in _REAL_WORDS
}


@rule(
    "past-participle",
    wrong={
        "Have you ever ate durian?": "Have you ever eaten durian?",
        "I've never see so many stars.": "I've never seen so many stars.",
        "She has finish her homework.": "She has finished her homework.",
        "I have finish it just now.": "I have finished it just now.",
        "I would have tell you.": "I would have told you.",
        "Have you ever went to Tibet?": "Have you ever been to Tibet?",
        "I have complete my essay.": "I have completed my essay.",
    },
    right=[
        "I have work to do.",
        "I have got a cold.",
        "The dog we had ate everything.",
        "Have him call me.",
        "We have run out of milk.",
        "I have call waiting on my phone.",
        "We have stand up at ten.",
        "We have complete control of the project.",
        "She has like the biggest dog I've ever seen.",
    ],
)
def participle_after_have(doc: Doc) -> Iterator[Edit]:
    main = {clause.verb.i for clause in clauses(doc) if not ends_a_clause(clause.verb)}
    for have, verb in verbs_after_auxiliaries(doc):
        word = verb.lower_
        if g.spelled(have) not in g.HAVE or not can_be(word, "VERB") or word in g.MODALS or is_filler(verb):
            continue
        between = {t.lower_ for t in doc[have.i + 1 : verb.i]}
        subject = between - g.NOT - g.MID_ADVERBS
        if subject:
            if not subject <= g.NOMINATIVES | {"you"} and not (g.only_verb(word) and have.lower_ == "has"):
                continue
        elif have.i not in main and (ends_a_clause(have) or word_at(have, -1) == "to"):
            continue
        if word in PAST_ONLY:
            wrong = word not in ("was", "were") or bool(between)
        elif g.is_base(word) and not g.has_form(word, "VBN") and word not in g.UNCHANGING:
            marked = word != "like" and bool(subject or between & (g.NOT | {"never", "ever"}))
            wrong = (marked or word == "be" or _cannot_be_object(verb)) and not _describes_object(verb)
        else:
            continue
        if (
            not wrong
            or word in ("better", "time")
            or (word not in PAST_ONLY and g.rarely_verb(word))
            or opens_compound_noun(verb)
        ):
            continue
        is_ahead = any(t.lower_ in _STILL_TO_DO and word_at(t, -1) != "just" for t in g.words_after(verb))
        if g.is_base(word) and not between and is_ahead:
            yield insert_before(verb, "to", f"表示“必须”是 {g.spelled(have)} to，{word} 前要加 to")
        else:
            is_visit = g.base_of(word) == "go" and word_at(verb, 1) == "to" and between & {"ever", "never"}
            fix = "been" if is_visit else g.inflect(g.base_of(word), "VBN")
            yield replace(
                verb,
                fix,
                "“去过某地”要说 have been to"
                if is_visit
                else f"完成时 {g.spelled(have)} 后面用过去分词，{word} 要改成 {fix}",
            )


def _describes_object(word: Token) -> bool:
    """As in "we have complete control" and "have you free time?"."""
    return word.lower_ in _ALSO_ADJECTIVES and word.tag_ == "JJ" and tag_at(word, 1) in ("NN", "NNS")


def _cannot_be_object(verb: Token) -> bool:
    word = verb.lower_
    if can_be(word, "ADJ") and word != "live":
        return g.has_object(verb)
    if word_at(verb, 1) == "access":
        return False
    if g.only_verb(word) or (g.has_object(verb) and (g.mostly_verb(word) or verb.pos_ == "VERB")):
        return True
    lasts = any(t.lower_ in ("since", "years", "months") for t in g.words_after(verb, 8))
    if word in ("work", "study", "live"):
        return lasts and word_at(verb, 1) in ("in", "at", "here", "there", "for", "english")
    return g.mostly_verb(word) and tag_at(verb, 1) not in ("NN", "NNS", "VBG") and word not in _THINGS_HAD


@rule(
    "irregular-past",
    confidence=0.97,
    wrong={
        "My aunt teached me to swim.": "My aunt taught me to swim.",
        "I have never eated it.": "I have never eaten it.",
        "I seen him at the station.": "I saw him at the station.",
        "Thanks for what you doed.": "Thanks for what you did.",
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


@rule(
    "used-to",
    confidence=0.96,
    wrong={"He use to live here.": "He used to live here."},
    right=["Did you use to live here?", "It is the app I use to learn words.", "What do you use to clean it?"],
)
def use_to(doc: Doc) -> Iterator[Edit]:
    for clause in clauses(doc):
        verb = clause.verb
        if (verb.lower_, word_at(verb, 1)) == ("use", "to") and clause.has_pronoun and opens_sentence(clause.head):
            yield replace(verb, "used", "“过去常常”是 used to，use 要改成 used")
