"""Gives the pattern and the reason for an edit to a verb."""

from collections.abc import Collection

from coach.english.grammar import SUBJECT_PRONOUNS
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.forms import forms
from coach.patterns.naming.tags import BE, PREPOSITIONS
from coach.patterns.naming.words import listed

Diagnosis = tuple[str, str]  # a pattern key and a Chinese reason

_MODALS = frozenset(listed("can can't cannot could couldn't will won't would wouldn't should shouldn't must may might"))
_DO = frozenset(listed("do does did don't doesn't didn't"))
_HAVE = frozenset(listed("have has had haven't hasn't hadn't i've we've you've they've"))
_SHORT_BE = frozenset(["i'm", "you're", "we're", "they're"])
_ADVERBS = frozenset(listed("not never always often usually also just really still already ever even only sometimes"))
_OPEN_TIME_CLAUSE = frozenset(listed("if unless when until before after once"))
_PAST_TIME = frozenset({"yesterday", "ago"})
_AGREEING = [
    set(group.split())
    for group in listed(
        "am is are, was were, isn't aren't, wasn't weren't, do does, don't doesn't, have has, haven't hasn't", ","
    )
]
_PRESENT_OF = {"was": "am is are", "were": "is are", "wasn't": "isn't", "weren't": "aren't", "did": "do does"}
_PRESENT_OF |= {"didn't": "don't doesn't", "had": "have has", "could": "can", "would": "will"}
_PRESENT_OF |= {"couldn't": "can't cannot", "wouldn't": "won't"}


def diagnose_verb_form(edit: Edit, form: str) -> Diagnosis:
    old, new = " ".join(edit.old), " ".join(edit.new)
    first = edit.new[0] if len(edit.new) == 2 else ""
    if first == "to":
        return "verb-form", f"这里要用不定式 {new}，不用 {old}"
    if first in _HAVE:
        return "present-perfect", f"这里要用现在完成时，{old} 要改成 {new}"
    if first in BE and form == "ing":
        return "progressive-form", f"这里要用进行时，{old} 要改成 {new}"
    if first in BE:
        return "missing-passive", f"这里要用被动语态，{old} 要改成 {new}"
    if first:
        return "verb-tense", f"这里说的是将来，{old} 要改成 {new}"
    if len(edit.old) == 2 and edit.old[0] in BE:
        return "extra-be", f"{edit.old[0]} 是多余的，{old} 要改成 {new}"
    return {"base": _base, "s": _third_person, "past": _past, "participle": _participle, "ing": _ing}[form](edit)


def diagnose_auxiliary(edit: Edit) -> Diagnosis:
    old, new = edit.old[0], " ".join(edit.new)
    if len(edit.new) == 2:
        return "present-perfect", f"这里要用现在完成时，{old} 要改成 {new}"
    if any({old, new} <= group for group in _AGREEING):
        subject = _governor(edit, SUBJECT_PRONOUNS)
        cause = f"主语是 {_capital_i(subject)}" if subject and subject not in ("it", "you") else "动词要和主语一致"
        if new == "were" and any(word in ("wish", "if") for word in edit.earlier(3)):
            cause = "这里是虚拟语气"
        return "subject-verb-agreement", f"{cause}，{old} 要改成 {new}"
    if old in _PRESENT_OF.get(new, "").split():
        return _past(edit)
    if new in _PRESENT_OF.get(old, "").split():
        return "verb-tense", f"这里说的不是过去的事，{old} 要改成 {new}"
    if old in BE and new in ("be", "been", "being"):
        return {"be": _base, "been": _participle, "being": _ing}[new](edit)
    return "auxiliary", f"这里要用 {new}，不用 {old}"


def diagnose_dropped_will(edit: Edit) -> Diagnosis | None:
    """Names the loss of will from a clause of time or condition: if it will rain, if it rains."""
    if edit.old[0] != "will" or edit.template not in ("", "2.s", "2.base"):
        return None
    opener = next((word for word in edit.earlier(3) if word in _OPEN_TIME_CLAUSE), "")
    return ("will-in-time-clause", f"{opener} 引导的从句用一般现在时表示将来，不用 will") if opener else None


def _base(edit: Edit) -> Diagnosis:
    change = _change(edit)
    if modal := _governor(edit, _MODALS, past_subject=True):
        return "base-after-modal", f"{modal} 后面用动词原形，{change}"
    if do := _governor(edit, _DO, past_subject=True):
        return "base-after-do", f"{do} 后面用动词原形，{change}"
    if edit.at(-1) == "to":
        return "base-after-to", f"不定式 to 后面用动词原形，{change}"
    if edit.old[0] in forms(edit.old[0], "s") and not {*edit.earlier(6)} & (_MODALS | _DO | {"to", "let", "make"}):
        subject = _governor(edit, ("i", "we", "they"))
        return (
            "subject-verb-agreement",
            f"主语{f' {_capital_i(subject)} ' if subject else ''}不是第三人称单数，{change}",
        )
    return "verb-form", f"这里要用动词原形，{change}"


def _third_person(edit: Edit) -> Diagnosis:
    if edit.old[0] not in forms(edit.old[0], "base"):
        return "verb-tense", f"这里要用一般现在时，{_change(edit)}"
    subject = _governor(edit, ("he", "she", "it"))
    return "third-person-s", f"主语{f' {subject} ' if subject else ''}是第三人称单数，{_change(edit)}"


def _past(edit: Edit) -> Diagnosis:
    cue = next((word.lower for word in edit.sentence() if word.lower in _PAST_TIME), "")
    cause = f"{cue} 表示过去，" if cue else "这里 "
    return "past-tense", f"{cause}{' '.join(edit.old)} 要用过去式 {edit.new[0]}"


def _participle(edit: Edit) -> Diagnosis:
    if have := _governor(edit, _HAVE, past_subject=True):
        return "past-participle", f"完成时里 {_capital_i(have)} 后面用过去分词，{_change(edit)}"
    follows_subject = _governor(edit, ("i", "we", "he", "she", "they")) and not _governor(edit, BE, past_subject=True)
    if follows_subject and edit.new[0] in forms(edit.new[0], "past"):
        return _past(edit)
    return "past-participle", f"这里要用过去分词，{_change(edit)}"


def _ing(edit: Edit) -> Diagnosis:
    if _governor(edit, {*BE, *_SHORT_BE}, past_subject=True):
        return "progressive-form", f"这里要用 -ing 形式，{_change(edit)}"
    if edit.at(-1) in PREPOSITIONS and edit.at(-1) != "like":
        return "gerund", f"{edit.at(-1)} 在这里是介词，后面的 {edit.old[0]} 要改成 {edit.new[0]}"
    return "gerund", f"这里要用 -ing 形式，{_change(edit)}"


def _governor(edit: Edit, wanted: Collection[str], *, past_subject: bool = False) -> str:
    """The word before the verb, past any adverbs (and the subject of a question), if it is one of `wanted`."""
    skipped = _ADVERBS | SUBJECT_PRONOUNS if past_subject else _ADVERBS
    earlier = [word for word in edit.earlier(5) if word not in skipped]
    is_half_of_pair = not past_subject and earlier[1:2] in (["and"], ["or"], ["of"])
    return earlier[0] if earlier and earlier[0] in wanted and not is_half_of_pair else ""


def _change(edit: Edit) -> str:
    return f"{' '.join(edit.old)} 要改成 {' '.join(edit.new)}"


def _capital_i(word: str) -> str:
    return word.capitalize() if word in ("i", "i've") else word
