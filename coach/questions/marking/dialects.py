"""Whether two words differ only as British and American spelling do."""

from coach.lexicon.dialects import spellings_of
from coach.lexicon.spelling_data import zipf_frequencies

# Right in an answer, though a dictionary cannot merge them: most are also words or forms of their own.
_ALSO_RIGHT = frozenset(
    frozenset(pair.split("/"))
    for pair in """cheque/check tyre/tire kerb/curb storey/story storeys/stories draught/draft mum/mom maths/math
    doughnut/donut enquire/inquire enquiry/inquiry enquiries/inquiries speciality/specialty omelette/omelet
    chilli/chili sulphur/sulfur towards/toward afterwards/afterward learnt/learned burnt/burned dreamt/dreamed
    spelt/spelled spilt/spilled smelt/smelled spoilt/spoiled leant/leaned leapt/leaped""".split()
)
_FREAK_BELOW_BY_ZIPF = 2.4
_ENDINGS = (("", ""), ("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


def differ_by_dialect(one: str, other: str) -> bool:
    lemmas = (
        (one.removesuffix(ending) + dropped, other.removesuffix(ending) + dropped)
        for ending, dropped in _ENDINGS
        if one.endswith(ending) and other.endswith(ending)
    )
    return any(first in spellings_of(second) or frozenset((first, second)) in _ALSO_RIGHT for first, second in lemmas)


def is_freak_spelling(typed: str, usual: str) -> bool:
    """Whether `typed` is far rarer than `usual`. Word lists hold "surprize", which looks American but nobody uses."""
    zipfs = zipf_frequencies()
    return zipfs.get(usual, 0) - zipfs.get(typed, 1) > _FREAK_BELOW_BY_ZIPF
