"""Works out what kind of mistake an edit mends, and writes the reason that the learner reads.

The models do not say why, so a reason names a cause only when a neighbouring word shows it.
"""

import re

from coach.lexicon.inflection import lemmas_by_part
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.forms import WORD_CLASSES, forms
from coach.patterns.naming.rewording import diagnose_rewording, rest_of_phrase
from coach.patterns.naming.tags import ARTICLES, AUXILIARIES, BE, PREPOSITIONS, PRONOUNS
from coach.patterns.naming.verb_diagnosis import (
    Diagnosis,
    diagnose_auxiliary,
    diagnose_dropped_will,
    diagnose_verb_form,
)
from coach.patterns.naming.words import listed

_CLASS_NAMES = {"adverb": "副词", "adjective": "形容词", "noun": "名词", "verb": "动词"}
_DEGREE_NAMES = {"positive": "原级", "comparative": "比较级", "superlative": "最高级"}
_PERSONS = [row.split() for row in ["i me my mine myself", "he him his", "she her", "we us our", "they them their"]]
_PERSONS += [["you", "your", "yours"], ["it", "its"]]
_QUANTITIES = {"many": "可数名词复数", "few": "可数名词复数", "much": "不可数名词", "little": "不可数名词"}
_DETERMINERS = frozenset(listed("this these that those other others another any some every all no"))
_PLURAL_CUES = frozenset(
    listed("""two three four five six seven eight nine ten many several few these those both various hundreds
    thousands""")
)
_PLACES = ("home", "work", "school", "bed")
_VERB_GROUP = re.compile(
    r"(?:to|will) 1\.base|ha(?:ve|s) (?:1\.participle|been)|(?:am|is|are|was|were) 1\.(?:ing|participle)"
    r"|an? 1\.singular|there (?:is|are)"
)
_SINGULAR_CUES = frozenset(listed("a an one every each another"))


def diagnose(edit: Edit) -> Diagnosis:
    form = edit.template.rpartition(".")[2] if "." in edit.template else ""
    if not _is_simple(edit):
        new = [_as_written(edit, word) for word in edit.new]
        after = edit.words[edit.index + len(edit.replaced) :]
        return diagnose_rewording([word.typed for word in edit.replaced], new, after)
    if found := diagnose_dropped_will(edit):
        return found
    if not edit.new:
        return _extra_word(edit)
    if edit.added:
        return _missing_word(edit)
    if edit.template == "2 1":
        return _order(edit)
    if form:
        return _other_form(edit, form)
    if edit.new[0] in (*BE, *AUXILIARIES, "couldn't", "wouldn't") and "~" not in edit.template:
        return diagnose_auxiliary(edit)
    return _other_word(edit)


def _is_simple(edit: Edit) -> bool:
    """Whether it adds, drops, swaps or changes one word, or one verb with its auxiliary."""
    if len(edit.replaced) == 1:
        return len(edit.new) < 2 or bool(edit.added or _VERB_GROUP.fullmatch(edit.template))
    return len(edit.replaced) == 2 and bool(re.fullmatch(r"2 1|2\.\w+", edit.template))


def _as_written(edit: Edit, word: str) -> str:
    """A new word with the capital of a name or of "I", but not that of a sentence's start."""
    kept = edit.replaced[edit.opens_sentence :]
    return next((old.typed for old in kept if old.lower == word), re.sub(r"^i\b", "I", word))


def _extra_word(edit: Edit) -> Diagnosis:
    word, before, after = edit.old[0], _shown(edit, -1), _shown(edit, 1)
    phrase = " ".join(rest_of_phrase(edit.words[edit.index + 1 :])) or after
    if word in (edit.at(-1), edit.at(1)):
        return "extra-word", f"{word} 重复了，删去一个"
    if word in ARTICLES and after:
        return "extra-article", f"这里 {phrase} 前不用加 {word}"
    if word == "to" and after and after in forms(after, "base") and after not in _PLACES:
        return "extra-to", f"这里 {after} 前不用加 to"
    if word in PREPOSITIONS:
        place = f" {before} 和 {phrase} 之间" if before and after else ""
        return "extra-preposition", f"这里{place}不用加 {word}"
    if word in ("more", "most") and after:
        return "comparative", f"{after} 前不用再加 {word}"
    where = f"{after} 前的 " if after else f"{before} 后的 " if before else "这里的 "
    pattern = "extra-be" if word in BE else "auxiliary" if word in AUXILIARIES else "extra-word"
    return pattern, f"{where}{_shown(edit, 0)} 是多余的，要去掉"


def _missing_word(edit: Edit) -> Diagnosis:
    added, word, before = edit.added, _shown(edit, 0), _shown(edit, -1)
    follows = edit.template.startswith("1 ")
    place = f"{word} {'后' if follows else '前'}"
    if added in ARTICLES:
        noun = " ".join(rest_of_phrase(edit.words[edit.index :])) or word
        return (
            "missing-article",
            f"这里 {place if follows else f'{noun} 前'}要加{'定冠词' if added == 'the' else '冠词'} {added}",
        )
    if added == "to" and not follows and edit.old[0] in forms(edit.old[0], "base") and not _takes_to(edit):
        lead = f"{before} " if _calls_for_next(edit) else ""
        return "missing-to", f"{place}少了 to，要说 {lead}to {word}"
    if added in PREPOSITIONS:
        phrase = " ".join(rest_of_phrase(edit.words[edit.index :])) or word
        between = f"{before} 和 {phrase} 之间" if before and not follows else place
        return "missing-preposition", f"{between}要加介词 {added}"
    if added in (*BE, *AUXILIARIES, "have", "has", "had"):
        return _missing_verb(edit, place)
    if added == "it" and (follows or not _is_verb(edit.old[0])):
        return "missing-object", f"{f'{before} 后' if before and not follows else place}少了 it，英语里不能省略"
    if added in ("i", "it", "there"):
        return "missing-subject", f"{place}少了主语 {'I' if added == 'i' else added}"
    return "missing-word", f"{place}少了 {added}"


def _missing_verb(edit: Edit, place: str) -> Diagnosis:
    added, is_participle = edit.added, edit.old[0] in forms(edit.old[0], "participle")
    if added in BE:
        return "missing-be", f"{place}少了 be 动词 {added}"
    if added in ("have", "has") and (is_participle or edit.old[0] == "been"):
        return "present-perfect", f"现在完成时里，{place}要加 {added}"
    if added in ("have", "has", "had") and not is_participle:
        return "missing-word", f"{place}少了动词 {added}"
    return "auxiliary", f"{place}少了助动词 {added}"


def _takes_to(edit: Edit) -> bool:
    """Whether a word that could be a verb is a noun here: go to work, listen to music."""
    leads = edit.at(-1) in ("back", "next") or {"go", "come", "listen", "get"} & set(forms(edit.at(-1), "base"))
    return bool(leads and forms(edit.old[0], "singular"))


def _order(edit: Edit) -> Diagnosis:
    first, second = _shown(edit, 0), _shown(edit, 1)
    inverts = any(word in (*BE, *AUXILIARIES, "should") for word in edit.old) and any(w in PRONOUNS for w in edit.old)
    if inverts and edit.old[0] in PRONOUNS:
        return "question-order", f"这里要倒装，{second} 放在 {first} 前面"
    if inverts:
        return "embedded-question", f"这里要用陈述语序，{second} 放在 {first} 前面"
    return "word-order", f"语序不对，{second} 要放在 {first} 前面"


def _other_form(edit: Edit, form: str) -> Diagnosis:
    old, new = " ".join(edit.old), " ".join(edit.new)
    if form == "plural":
        cue = next((word for word in edit.earlier(2) if word in _PLURAL_CUES), "")
        return "plural-noun", f"{f'前面有 {cue}，' if cue else '这里 '}{old} 要用复数 {new}"
    if form == "singular":
        cue = next((word for word in edit.earlier(1) if word in _SINGULAR_CUES), "")
        return "singular-noun", f"{cue} 后面接单数，{old} 要改成 {new}" if cue else f"这里不用复数，{old} 要改成 {new}"
    if form in _DEGREE_NAMES:
        return "comparative", f"这里要用{_DEGREE_NAMES[form]} {new}，不说 {old}"
    if form == "possessive":
        return "possessive", f"表示“……的”，{old} 要用所有格 {new}"
    if form == "retyped":
        return "spelling", f"{old} 在这里讲不通，应该是 {new}"
    if form == "adjective" and old.endswith("ing") and new.endswith("ed"):
        return "ed-ing-adjective", f"这里要用 {new}（感到……、被……），{old} 是“令人……”"
    if form == "adjective" and old.endswith("ed") and new.endswith("ing"):
        return "ed-ing-adjective", f"这里要用 {new}（令人……），{old} 是“感到……”"
    if form in WORD_CLASSES:
        return "word-class", f"这里要用{_CLASS_NAMES[form]} {new}，不用 {old}"
    return diagnose_verb_form(edit, form)


def _other_word(edit: Edit) -> Diagnosis:
    old, new = _shown(edit, 0), "I" if edit.new == ("i",) else edit.new[0]
    if edit.new[0] == "there" and len(edit.new) == 2:
        return "there-have", f"表示“有”，这里要用 {' '.join(edit.new)}，不用 {old}"
    if {edit.old[0], edit.new[0]} <= set(PREPOSITIONS):
        return "wrong-preposition", f"这里介词用 {new}，不用 {old}{_with_preposition(edit, new)}"
    if found := _other_pronoun(edit, old, new) or _other_determiner(edit, old, new):
        return found
    if "~" in edit.template:
        return "verb-choice", f"这里的动词要用 {new}，不用 {old}"
    return "determiner" if {edit.old[0], edit.new[0]} <= _DETERMINERS else "word-choice", f"这里要用 {new}，不用 {old}"


def _other_pronoun(edit: Edit, old: str, new: str) -> Diagnosis | None:
    pair = {edit.old[0], edit.new[0]}
    if edit.old[0] in (f"{edit.new[0]}'m", f"{edit.new[0]}'s", f"{edit.new[0]}'re") and edit.new[0] in PRONOUNS:
        return "extra-be", f"这里不用 be 动词，{old} 要改成 {new}"
    if any(pair <= set(person) for person in _PERSONS):
        return "pronoun-case", f"代词的形式不对，这里 {old} 要改成 {new}"
    if pair <= set(PRONOUNS):
        return "pronoun-choice", f"代词要和所指的人或事物一致，{old} 要改成 {new}"
    return None


def _other_determiner(edit: Edit, old: str, new: str) -> Diagnosis | None:
    pair, after = {edit.old[0], edit.new[0]}, _shown(edit, 1)
    if pair == {"a", "an"}:
        return "a-an", f"{after} 的读音以{'元音' if new == 'an' else '辅音'}开头，前面要用 {new}"
    if pair <= set(ARTICLES):
        return "wrong-article", f"这里是{'特指' if new == 'the' else '泛指'}，{after} 前要用 {new}，不用 {old}"
    if pair <= _QUANTITIES.keys() and after not in ("", "more", "better"):
        return "much-many", f"{new} 才能修饰{_QUANTITIES[new]}，这里不用 {old}"
    if pair in ({"this", "these"}, {"that", "those"}):
        return "this-these", f"所指的是{'复数' if new.endswith('se') else '单数或不可数名词'}，{old} 要改成 {new}"
    if pair <= {"other", "others", "another"}:
        return "other-another", f"这里要用 {new}，不用 {old}"
    return None


def _with_preposition(edit: Edit, new: str) -> str:
    """The whole phrase, after the verb or adjective that calls for it."""
    rest = rest_of_phrase(edit.words[edit.index + 1 :])
    phrase = [_shown(edit, -1)] * _calls_for_next(edit) + [new, *rest]
    return f"：{' '.join(phrase)}" if len(phrase) > 1 else ""


def _calls_for_next(edit: Edit) -> bool:
    """Whether the word before is a verb or an adjective, and so may begin a quoted phrase."""
    parts, is_noun = lemmas_by_part(edit.at(-1)), edit.at(-2) in (*ARTICLES, "my", "your")
    return "adv" not in parts and not {"v", "adj"}.isdisjoint(parts) and edit.at(-1) not in BE and not is_noun


def _is_verb(word: str) -> bool:
    return word in (*BE, *AUXILIARIES) or word in (*forms(word, "s"), *forms(word, "past"))


def _shown(edit: Edit, offset: int) -> str:
    """A neighbour as the learner typed it; nothing for punctuation."""
    return edit.words[edit.index + offset].typed if edit.at(offset)[:1].isalnum() else ""
