"""Detects right uses of verb forms, auxiliaries and negation."""

from spacy.tokens import Token

from coach.english.grammar import DO, MODALS, NOT, has_form, spelled
from coach.english.parse import (
    NOUN_TAGS,
    auxiliaries,
    child,
    has_subject,
    is_denied,
    is_infinitive,
    is_lexical,
)
from coach.english.words import word_at, word_set
from coach.patterns.adjectives.detectors import STATES
from coach.patterns.detector import detects

_TAKE_INFINITIVE = word_set(
    "want need decide hope plan promise refuse agree learn forget try ask tell expect choose offer manage wish afford"
)
_TAKE_GERUND = word_set("enjoy finish mind keep avoid practise practice suggest consider miss imagine stop quit spend")
_PURPOSE_AFTER = word_set("go come use return stay move travel call visit stop run walk drive fly")
_ANY = "any anything anyone anybody anywhere"


@detects(
    "base-after-modal extra-to",
    at="MD",
    uses=["She can speak French.", "I'll call you.", "You should see a doctor."],
    lacks=["Yes, I can.", "I speak French.", "I want a can of beer."],
)
def modal_and_verb(modal: Token) -> bool:
    is_modal = spelled(modal) in MODALS or modal.lemma_ in MODALS
    return is_modal and modal.dep_ == "aux" and modal.head.tag_ == "VB"


@detects(
    "base-after-do",
    at="does did",
    uses=["I didn't go to class.", "Does he have a car?", "What did you buy?"],
    lacks=["I don't like it.", "I did my homework.", "Yes, he does."],
)
def base_after_does_or_did(do: Token) -> bool:
    """Detects a base form after "does" or "did". After plain "do" the verb would have had no ending anyway."""
    return do.dep_ == "aux" and do.lower_ in DO and do.head.tag_ == "VB"


@detects(
    "base-after-to",
    at="TO",
    uses=["I want to buy a bike.", "It is hard to say."],
    lacks=["I went to school.", "I'd love to.", "I'm gonna go."],
)
def to_and_verb(to: Token) -> bool:
    return to.lower_ == "to" and to.head.i > to.i and is_infinitive(to.head)


@detects(
    "missing-to infinitive-not-gerund",
    at=":xcomp :ccomp",
    uses=["We decided to sell the car.", "I would like to know more.", "She asked me to wait."],
    lacks=["I want a new car.", "I enjoy cooking.", "I like to cook.", "I went to the park."],
)
def verb_and_infinitive(verb: Token) -> bool:
    first = verb.head
    is_wish = first.lemma_ in ("like", "love") and not {"would", "'d"}.isdisjoint(auxiliaries(first))
    return is_infinitive(verb) and (first.lemma_ in _TAKE_INFINITIVE or is_wish)


@detects(
    "base-after-causative extra-to",
    at="VB VBP",
    uses=["It makes me feel happy.", "My mom let me stay up.", "Music helps me sleep."],
    lacks=[
        "I made a cake.",
        "It makes me happy.",
        "Let's go.",
        "She helps me.",
        "Let me know.",
        "I can only make fried rice.",
    ],
)
def causative(verb: Token) -> bool:
    doer = child(verb, "nsubj")
    is_caused = verb.dep_ in ("ccomp", "xcomp") and verb.head.lemma_ in ("make", "let", "help")
    is_formula = verb.head.lemma_ == "let" and (verb.lemma_ == "know" or not has_subject(verb.head))
    has_doer = doer is not None and doer.tag_ in ("PRP", *NOUN_TAGS)
    return is_caused and has_doer and not is_formula and not auxiliaries(verb)


@detects(
    "gerund",
    at="VBG",
    uses=["I enjoy cooking.", "She is good at drawing pictures.", "Thanks for helping me."],
    lacks=["I am cooking.", "I like the building.", "It is interesting.", "Good morning."],
)
def gerund(verb: Token) -> bool:
    return verb.dep_ == "pcomp" or (verb.dep_ == "xcomp" and verb.head.lemma_ in _TAKE_GERUND)


@detects(
    "gerund-subject",
    at="VBG NN",
    uses=["Learning English is fun.", "I think walking is better."],
    lacks=["I am learning English.", "The building is tall.", "Nothing is wrong.", "The acting felt natural."],
)
def gerund_subject(word: Token) -> bool:
    if word.tag_ == "VBG":
        return word.dep_ in ("csubj", "nsubj") and child(word, "det", "poss") is None
    is_bare = word.dep_ == "nsubj" and word.n_lefts == 0 and word.lower_.endswith("ing")
    return is_bare and word.lower_ not in ("morning", "evening") and has_form(word.lower_, "VBG")


@detects(
    "suggest-pattern",
    at=":ccomp :xcomp",
    uses=["I hope you can come.", "She suggested going by train.", "I suggest you take a taxi."],
    lacks=["I hope so.", "I hope to come.", "That is a good suggestion."],
)
def suggest_or_hope(verb: Token) -> bool:
    if verb.head.lemma_ not in ("suggest", "hope", "recommend") or is_infinitive(verb):
        return False
    return child(verb, "nsubj", "nsubjpass") is not None or verb.tag_ == "VBG"


@detects(
    "verb-form",
    at="VB VBG VBN",
    uses=["I have finished it.", "She is reading.", "You can go."],
    lacks=["I like tea.", "Sit down.", "She went home."],
)
def after_auxiliary(verb: Token) -> bool:
    return bool(auxiliaries(verb))


@detects(
    "serial-verbs",
    at="TO",
    uses=["I went to the shop to buy milk.", "I have no time to cook.", "I use my phone to read the news."],
    lacks=["I went to the shop.", "I want to buy milk.", "I am going to cook.", "I used to swim."],
)
def purpose(to: Token) -> bool:
    verb, before = to.head, word_at(to, -1)
    if not is_infinitive(verb) or not is_lexical(verb) or before in ("going", "used", "use"):
        return False
    return before == "time" or (verb.dep_ in ("advcl", "xcomp") and verb.head.lemma_ in _PURPOSE_AFTER)


@detects(
    "extra-be",
    at="VBP VBZ",
    uses=["I agree with you.", "It depends on the weather.", "We like music."],
    lacks=["I am happy.", "I am working.", "Thank you."],
)
def simple_present(verb: Token) -> bool:
    return is_lexical(verb) and has_subject(verb) and not auxiliaries(verb)


@detects(
    "missing-be",
    at=":acomp",
    uses=["I am very busy.", "The food was great.", "It will be fine."],
    lacks=["I feel tired.", "Very good.", "I have a big dog.", "I'm sorry."],
)
def be_and_adjective(adjective: Token) -> bool:
    return adjective.head.lemma_ == "be" and has_subject(adjective.head) and adjective.lower_ != "sorry"


@detects(
    "missing-passive",
    at=":auxpass",
    uses=["I was born in Xi'an.", "The bridge was built in 1990."],
    lacks=["They built a bridge.", "I am tired.", "I am interested in art."],
)
def passive(be: Token) -> bool:
    verb = be.head
    return be.lemma_ == "be" and verb.tag_ == "VBN" and verb.lower_ not in STATES


@detects(
    "passive-of-intransitive",
    at="VBD VBN VBZ",
    uses=["It happened last night.", "My keys have disappeared."],
    lacks=["I lost my keys.", "What a strange thing!"],
)
def active_intransitive(verb: Token) -> bool:
    is_listed = verb.lemma_ in ("happen", "occur", "appear", "disappear", "die", "arrive", "exist", "rise")
    return is_listed and has_subject(verb) and child(verb, "auxpass") is None


@detects(
    "negation",
    at="do does did",
    uses=["I don't like coffee.", "She did not come."],
    lacks=["I do my homework.", "Not really.", "It is not cold.", "I don't know."],
)
def negative_with_do(do: Token) -> bool:
    is_formula = do.head.lemma_ == "know" and child(do.head, "dobj", "ccomp", "xcomp") is None
    return do.dep_ == "aux" and word_at(do, 1) in NOT and is_lexical(do.head) and not is_formula


@detects(
    "double-negative",
    at=_ANY,
    uses=["I didn't buy anything.", "We don't have any pets.", "He never goes anywhere."],
    lacks=["Did you buy anything?", "I don't like fish.", "Anyone can come.", "I don't run faster than anyone."],
)
def any_after_not(word: Token) -> bool:
    is_free_choice = word_at(word, -1) in ("as", "than", "if", "like")
    return not is_free_choice and any(is_denied(above) and above.i < word.i for above in word.ancestors)


@detects(
    "auxiliary",
    at=":aux",
    uses=["I am reading a book.", "Did you see it?", "She has left."],
    lacks=["I am tired.", "I have a cat.", "I want to go."],
)
def auxiliary(word: Token) -> bool:
    tag = word.head.tag_
    return (word.lower_ in DO and tag == "VB") or (word.lemma_, tag) in (("be", "VBG"), ("have", "VBN"))


@detects(
    "irregular-past",
    at="VBD VBN",
    uses=["I bought a coat.", "She has taught here for years."],
    lacks=["I walked home.", "It was cold.", "I had a cat.", "I didn't go.", "I put it there."],
)
def irregular(verb: Token) -> bool:
    is_changed = not verb.lower_.endswith("ed") and verb.lower_ != verb.lemma_
    return is_lexical(verb) and is_changed and verb.lemma_ not in ("have", "do", "get") and has_subject(verb)


@detects(
    "past-participle",
    at="VBN",
    uses=["I have eaten.", "My bike was stolen."],
    lacks=["I ate.", "I am tired.", "I like fried rice."],
)
def participle(verb: Token) -> bool:
    is_state = verb.lower_ in STATES and child(verb, "auxpass") is not None
    return bool(auxiliaries(verb)) and not is_state and verb.lower_ != "got"


@detects(
    "progressive-form",
    at="VBG",
    uses=["I am waiting for the bus.", "She was reading."],
    lacks=["I enjoy reading.", "It is boring.", "I am going to cook."],
)
def progressive(verb: Token) -> bool:
    is_future = verb.lower_ in ("going", "gon") and child(verb, "xcomp") is not None
    return not is_future and any(below.dep_ == "aux" and below.lemma_ == "be" for below in verb.children)


@detects(
    "used-to",
    at="used",
    uses=["I used to play tennis."],
    lacks=["I used my phone.", "I am used to the noise.", "It is used to cut paper."],
)
def used_to(used: Token) -> bool:
    return word_at(used, 1) == "to" and used.nbor().tag_ == "TO" and not auxiliaries(used) and has_subject(used)
