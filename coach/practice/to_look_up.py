"""Finds the English in a question that the dictionary answers, without the words around it."""

import re
from dataclasses import dataclass

from wordfreq import zipf_frequency

from coach.english.words import can_be, parts_of_speech, word_set
from coach.practice.courtesy import QUOTES, match_request, politely, request_frames
from coach.text.language import CHINESE, english_words, sentences

_HARD_ZIPF = 4.0
# "quiz 是什么" asks about the bot.
COMMAND_NAMES = word_set(
    """add amend book class daily essay export forget help import lesson level listen mistakes mock new privacy quiz
    remind review score settings shadow speak stats stop strictness summary timezone topic translate trend voice
    words"""
)
_LONGEST_TERM_WORDS, _LONGEST_WITH_TALK = 6, 200
# "What does your name mean?" and "I heard someone say he was ill" are talk, not look-ups.
_PEOPLE = word_set("i you u he she we they")
_OPENS_TALK = _PEOPLE | word_set("your my his her our their this that these those it there")


_THE_WORD = r"(?:(?:the|this) (?:english )?(?:word|phrase|idiom|expression)[,:]? (?!means?\b|in |here\b))"
_WHERE = (
    r"(?:,? (?:here|there|exactly|again|in (?:chinese|english|simple (?:words|english)|\"[^\"]{1,120}\""
    r"|(?:this|that|the|your(?: last)?) (?:sentence|context|case|message|question|reply)))){0,3}"
)
_WHAT_IS = r"what(?:'?s| is)"
_NOT_KNOWN = r"i (?:don'?t|do not) (?:know|understand)"
_ASKED = r"(\"[^\"]+\"|[^,?]+?)"
_WHAT_IS_MEANT = (
    rf"(?:what(?:'?s| is| does| do)? (?:it|that|this) means?|{_WHAT_IS} (?:the|its) meaning"
    rf"|(?:can|could) you explain(?: it)?|{_NOT_KNOWN} (?:it|what it means)){_WHERE}"
)
_MEANING_IN_ENGLISH = request_frames(
    *map(
        politely,
        [
            r"i heard some(?:one|body) say[,:]? ([\"'][^\"]+?[\"'])(?!\w).*",
            rf"i heard some(?:one|body) say[,:]? ([^,.?!]+?)(?: today| yesterday)?(?:[,.] ?{_WHAT_IS_MEANT})?",
            rf"{_NOT_KNOWN} {_THE_WORD}(?!for )([^,.?!]+?){_WHERE}"
            rf"(?: means?|[,.?!]? (?:so |and )?{_WHAT_IS_MEANT})?",
            rf"(?:you (?:just )?(?:said|used|wrote) {_THE_WORD}?"
            rf"|i (?:saw|heard|read|met|found) (?:{_THE_WORD}|(?=\")))"
            rf"([^,.?!]+?)(?: today| yesterday| in (?:a|an|the|my) \w{{1,20}})?"
            rf"[,.!]? (?:but |and )?{_WHAT_IS_MEANT}",
            rf"(?:{_WHAT_IS} |what |{_NOT_KNOWN} |(?!.* is ))"
            rf"the mean(?:ing)? of (?!life\b){_THE_WORD}?{_ASKED}{_WHERE}",
            rf"what(?:'s| is| does| dose| do(?! you\b)) {_THE_WORD}?{_ASKED} "
            rf"(?:really |exactly )?(?:means?|stand for){_WHERE}",
            rf"(?:{_NOT_KNOWN} )?what {_THE_WORD}?(\"[^\"]+\"|[\w-]+) means?{_WHERE}",
            rf"what(?:'s| is)? (?-i:m)ean(?:s|ing)?(?: of)? {_THE_WORD}?(\"[^\"]+\"|[\w-]+){_WHERE}",
        ],
    )
)
_MEANING_IN_CHINESE = request_frames(
    r"(.+?)(?:(?:是|表示|代表|有)?个?(?:什么|啥|哪些|几个)(?:意思|含义)|的?(?:中文)?(?:意思|含义)是(?:什么|啥)"
    r"|(?<=[a-z\" ])(?:的(?:中文)?(?:意思|含义)|怎么理解))[啊呀呢吗]?"
)
_TERM = r"[\"'「]?(?P<term>[a-z][a-z' -]{0,40}?)[\"'」]? ?"
_POINTER = r"(?:(?:你(?:刚才?|刚刚)?说|这里|这句话?[里中])的|这个|那个|那|单词|短语){0,2} ?"
_THIS_WORD = "(?:这个(?:单?词|短语))?"
_ON_THE_CARD = request_frames(
    rf"{_POINTER}{_TERM}{_THIS_WORD}(?:(?:应?该)?(?:怎么|如何|咋)(?:[读念]|发音|造句|(?P<spelt>拼写?))"
    r"|的(?:发音|读音|音标|例句|拼写|中文|词性)(?:是什么)?|造个?句子?)[啊呀呢]?",
    rf"(?:请|你?能|可以)?(?:帮我|给我|怎么)?用 ?{_TERM}{_THIS_WORD}(?:帮我|给我|怎么)?造一?[个几]?个?例?句子?[吧吗]?",
    rf"请?(?:帮我)?查(?:一下|查|下|单?词)? ?{_TERM}{_THIS_WORD}吧?",
    rf"请?(?:给我?|举|来)一?[个几]个? ?{_TERM}的例[句子]吧?",
    politely(rf"how (?:do (?:i|you|we)|to|should i|can i) (?:pronounce|(?P<spelt>spell)) {_THE_WORD}?{_TERM}"),
    politely(rf"(?:make|give me|write) (?:a|an example) sentence (?:with|using) {_THE_WORD}?{_TERM}"),
    politely(rf"use {_THE_WORD}?{_TERM} in a sentence"),
)
_WHAT_IT_IS = request_frames(
    rf"{_POINTER}{_TERM}{_THIS_WORD}是(?:什么|啥)[啊呀呢]?",
    rf"(?:什么|啥)[是叫] ?{_TERM}[啊呀呢]?",
)
# These ask about a word only if it is a hard one: "What do you mean by different?" is talk.
_IF_HARD = request_frames(
    politely(rf"(?:what do you mean by|define|(?P<thing>{_WHAT_IS})) {_THE_WORD}?{_TERM}{_WHERE}"),
    politely(rf"{_TERM}(?:[,?] {_WHAT_IS_MEANT}| means? what)"),
)
_POINTING = re.compile(
    r"it|(?:this|that|these|those|the last|your last)(?: (?:word|phrase|sentence|expression|question|message|one)s?)?"
    r"|the (?:word|phrase|sentence)|your (?:question|sentence|message)"
    r"|(?:你(?:刚才?|刚刚)?[说问写]的|刚才|上面)的?(?:[这那]一?[个句段些]?)?(?:单?词|短语|话|句子)?"
    r"|(?:[这那]一?[个句段些里]?|上一[句个]|最后一?[句个]|最后那[句个])(?:单?词|短语|话|句子)?",
    re.IGNORECASE,
)
_ENGLISH_RUN = re.compile(r"[A-Za-z0-9][ -~]*")
_AFTER_A_TERM = re.compile(
    r"(?:[这那]一?[个句段]?(?:单?词|短语|词组|缩写|话|句子|说法)|在?(?:这句话?|这|那|句子?|文章|英[语文]|口语)[里中儿]面?"
    r"|[做作当][动名副]词时?|用?中文|到底|究竟|具体|一般|通常|分别|都|又|还|的|[」』》, ]){0,6}"
)
_BETWEEN_TERMS = re.compile("[和与跟]|还有")


@dataclass(frozen=True)
class Asked:
    text: str
    is_sentence: bool = False  # too much for the dictionary, so it is translated


@dataclass(frozen=True)
class WordWanted:
    word: str
    may_be_misspelt: bool = False


def points_back(text: str) -> bool:
    """Whether it stands for something said before: "this word", 你刚才说的."""
    return bool(_POINTING.fullmatch(text))


def meaning_asked(question: str) -> Asked | None:
    """What X 是什么意思 or "What does X mean?" asks about."""
    if match := match_request(_MEANING_IN_CHINESE, question):
        asked = match[1].strip(f"{QUOTES},")
        term = asked if points_back(asked) else _english_in(asked)
        return Asked(term, _is_sentence(term)) if term else None
    if match := match_request(_MEANING_IN_ENGLISH, question):
        term = match[1].strip(f"{QUOTES},.")
        is_sentence = _is_sentence(term) and not points_back(term)
        is_talk = match[1][0] not in QUOTES and (is_sentence or term.lower() in _PEOPLE)
        return Asked(term, is_sentence) if term and not is_talk else None
    return None


def word_wanted(question: str) -> WordWanted | None:
    """The word whose card answers the question: its sound, its spelling, an example, or what it is."""
    if (match := match_request(_ON_THE_CARD, question)) and _is_term(term := match["term"].strip()):
        if _is_known(term):
            return WordWanted(term)
        return WordWanted(term, may_be_misspelt=True) if match.groupdict().get("spelt") and term.islower() else None
    if (match := match_request(_WHAT_IT_IS, question)) and _is_term(term := match["term"].strip()):
        return WordWanted(term) if _is_known(term) and term.lower() not in COMMAND_NAMES else None
    parts = sentences(question) if len(question) <= _LONGEST_WITH_TALK else []
    words = (_hard_word_in(part.rstrip(".?! ")) for part in (question, *parts))
    return next((WordWanted(word) for word in words if word), None)


def _hard_word_in(sentence: str) -> str | None:
    if match := match_request(_IF_HARD, sentence):
        word = match["term"].strip()
        may_be_a_thing = can_be(word.lower(), "NOUN") or word.endswith("ing")
        if match.groupdict().get("thing") and may_be_a_thing and f'"{word}"' not in sentence:
            return None  # "What is sushi?" asks about the thing
    else:
        word = asked.text if (asked := meaning_asked(sentence)) else ""
    return word if parts_of_speech(word.lower()) and zipf_frequency(word, "en") < _HARD_ZIPF else None


def _english_in(asked: str) -> str | None:
    """The English that the Chinese around it points at: 这里的 run, run 在 I run a shop 里, affect 和 effect."""
    runs: list[str] = [run.strip(f"{QUOTES},:") for run in _ENGLISH_RUN.findall(asked)]
    gaps = [gap.strip() for gap in _ENGLISH_RUN.split(asked)[1:]]
    if not runs or not english_words(runs[-1]):
        return None
    if not CHINESE.search(asked):
        return asked
    if len(runs) == 2 and gaps[0].endswith("在") and gaps[1].startswith(("里", "中", "这")):
        return runs[0]
    if not _AFTER_A_TERM.fullmatch(gaps[-1]):  # 我的 boss 不理我是什么意思
        return None
    is_list = len(runs) > 1 and all(_BETWEEN_TERMS.fullmatch(gap) for gap in gaps[:-1])
    return ", ".join(runs) if is_list else runs[-1]


def _is_sentence(text: str) -> bool:
    words = english_words(text)
    return len(words) > _LONGEST_TERM_WORDS or (len(words) > 1 and words[0].lower().split("'")[0] in _OPENS_TALK)


def _is_term(text: str) -> bool:
    return not _is_sentence(text) and not points_back(text)


def _is_known(term: str) -> bool:
    """A phone capitalises the first letter, so only a later capital marks a name."""
    return term[1:].islower() and bool(parts_of_speech(term.lower().split()[0]))
