"""British and American spellings of one word."""

from functools import cache

from coach.lexicon.spelling_data import AMERICAN_ENDINGS, dictionary_words

_IRREGULAR = (
    "practise/practice licence/license defence/defense offence/offense pretence/pretense programme/program grey/gray "
    "analyse/analyze paralyse/paralyze catalogue/catalog dialogue/dialog enrol/enroll fulfil/fulfill instil/instill "
    "enrolment/enrollment fulfilment/fulfillment instalment/installment skilful/skillful jewellery/jewelry cosy/cozy "
    "sceptic/skeptic sceptical/skeptical scepticism/skepticism ageing/aging judgement/judgment mould/mold plough/plow "
    "pyjamas/pajamas moustache/mustache manoeuvre/maneuver aluminium/aluminum aeroplane/airplane yoghurt/yogurt "
    "anaesthetic/anesthetic anaemia/anemia diarrhoea/diarrhea paediatric/pediatric foetus/fetus artefact/artifact "
    "centred/centered distil/distill furore/furor"
)
_DIFFERENT_WORDS = frozenset({"timbre", "timbres"})


def spellings_of(word: str) -> tuple[str, ...]:
    """The lower-case word, then its spelling in the other dialect if that differs."""
    other = _other_spellings().get(word)
    return (word, other) if other else (word,)


@cache
def _other_spellings() -> dict[str, str]:
    words = dictionary_words() - _DIFFERENT_WORDS
    pairs = [
        (word, american)
        for ending, replacement in AMERICAN_ENDINGS
        for word in filter(ending.search, words)
        if (american := ending.sub(replacement, word)) in words
    ]
    pairs += [(british, american) for british, _, american in (pair.partition("/") for pair in _IRREGULAR.split())]
    return dict(pairs) | {american: british for british, american in pairs}
