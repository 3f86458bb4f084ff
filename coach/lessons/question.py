"""Reads what a message asks: the form of the question, and the words that it is about."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from coach.english.words import can_be, parts_of_speech, word_set
from coach.lessons.terms import BREAK, Unit, units
from coach.text.language import CHINESE, GLUE_WORDS
from coach.text.plain import plain

_LONGEST_QUESTION = 200
_SENTENCE_WORDS = 5  # so many English words in a row, inside Chinese, are the learner's example
_MOST_WORDS_A_SIDE, _MOST_WORDS_A_PHRASE = 2, 4
# The dictionary has no part of speech for most of these, and none names a thing.
_LINKING_WORDS = word_set(
    """although though despite unless until till whether whereas while since because if as than so such whom whose which
    however therefore either neither nor both each every any some much many few none other another would could should
    shall might must may ought of to in on at for by with without among during towards into onto upon a an the"""
)


class Form(Enum):
    """The most telling first."""

    COMPARISON = auto()  # X 和 Y 的区别
    CHOICE = auto()  # X or Y?, X vs Y, which may as well be "Tea or coffee?"
    USAGE = auto()  # X 怎么用
    OTHER = auto()  # any other question or request
    BARE = auto()  # nothing is asked, but a name alone may still want its lesson


@dataclass(frozen=True)
class Question:
    form: Form
    about: tuple[Unit, ...]
    is_in_chinese: bool
    names_words: bool  # it quotes a word, or says that it is about words

    @property
    def sides(self) -> list[list[str]]:
        """The words of each thing that is compared or asked about."""
        return [side.split() for side in " ".join(unit.text for unit in self.about).split(BREAK) if side.strip()]

    @property
    def is_about_no_thing(self) -> bool:
        """Between cats and dogs the difference is one of things; between verbs or adverbs it is one of words."""
        sides = self.sides
        if self.form is Form.COMPARISON and len(sides) < 2:
            return False
        if any(len(side) <= _MOST_WORDS_A_PHRASE and _is_linking(side) for side in sides):
            return True
        return all(len(side) <= _MOST_WORDS_A_SIDE for side in sides) and any(_is_no_thing(side[-1]) for side in sides)


_CHINESE_FORMS = {
    Form.COMPARISON: re.compile(
        r"区别|差别|差异|异同|区分|辨析|辨别|分辨|对比|不同|不一样|一样[吗么嘛]|分[不得]?清楚?|[搞弄记用]混|混淆|"
        r"互换|通用|换着用|[用选]哪一?个|哪一?个对|怎么[选分](?!析)|如何选择?|差在哪|\bvs\b"
    ),
    Form.CHOICE: re.compile("还是"),
    Form.USAGE: re.compile(
        r"用法|(?:怎么|怎样|如何|咋)样?(?:正确)?(?:使?用|表达|表示|变|构成)|(?:什么|啥)(?:时候|情况下?)|何时|"
        r"规则|句型|句式|结构|后面?(?:能|可以|要|应?该)?[接跟加用]|放在?哪"
    ),
    Form.OTHER: re.compile(
        r"什么|怎么|怎样|如何|为啥|啥|咋|哪|吗|呢|是不是|能不能|要不要|可不可|"
        r"讲|解释|教我|介绍|不懂|不明白|不会|几种|[?]"
    ),
}
_CHINESE_ABOUT_WORDS = re.compile("单词|[这那][两几三]?个词|的词|几个词|英[语文][里中的]|短语|词组")
_FILLER = re.compile(
    "请问|老师|你好|一下|到底|究竟|一直|总是|老是|经常|英[语文]|单词|表示|表达|意思|用法|使用|规则|句型|句式|结构|"
    "什么|时候|情况|怎么|怎样|如何|应该|可以|正确|解释|介绍|明白|知道|分别|之间|还是|后面|句子|这个|几个|两个|"
    "[为请问我你的了吗呢啊呀吧是有和与跟及在里中用该能给讲说教下不懂会太搞啥咋词写变要都这些哪]"
)
_SPOKEN_FORM = re.compile("发音|怎么[读念]|读音")
_ENGLISH_RUN = re.compile(r"[a-z][a-z' ]*")

_OPENING = re.compile(
    r"(?:(?:hi|hello|hey|ok|okay|so|but|and|sorry|teacher|please|excuse me|(?:i have )?(?:a |one )?(?:quick )?question"
    r"|(?:can|could|would) you|do you know|i(?: want|'d like| would like) to know|i wonder)\b[ ,.:!]*)*"
)
_EXPLAIN = (
    r"(?:explain(?: to me)?|(?:tell|teach) me(?: about)?|help me (?:with|understand)|give me (?:an |some )?examples? of"
    r"|i (?:still )?(?:don'?t|do not|can'?t|never) (?:understand|get|know|tell)|i(?:'m| am) confused (?:about|by)"
    r"|i want to learn(?: about)?)"
)
_WHAT_IS = r"what(?:'?s| is| are)"
_WHO = r"(?:(?:do|should|can|would|must) (?:i|we|you)|(?:i|we) (?:should|can)|to)"
_WHICH_TO_SAY = rf"(?:which (?:one )?is (?:correct|right|better)|is it|{_WHO} (?:use|say|write))[,:?]? "
_ENGLISH_FRAMES = {
    Form.COMPARISON: [
        rf"(?:{_WHAT_IS} |what |is there )?(?:the |an?y? )?(?:main )?differen(?:ces?|ts?) (?:between|of|among) (.+)",
        rf"how {_WHO} (?:distinguish|choose between|tell the difference between)(?: between)? (.+)",
        r"how (?:is|are|do|does) (.+?) differ(?:ent)?(?: from (.+))?",
        r"(?:are|is|do|does) (.+?) (?:mean )?(?:the same(?: thing)?|interchangeable)(?: as (.+))?",
        r"i (?:always |often |keep )?(?:confuse|confusing|mix up|mixing up) (.+)",
        r"i(?:'m| am) confused (?:about|by|between) (.+ and .+)",
        rf"(.{{1,200}} (?:and|or|vs\.?) .{{1,200}}?)[,:]? (?:{_WHAT_IS} (?:the )?differen(?:ce|t)|difference)",
        r"which (?:one )?is (?:correct|right)[,:]? (\".+)",
        rf"(?:{_WHO} (?:use|say|write)|is it) (\".+ or .+)",
    ],
    Form.USAGE: [
        rf"(?:how|when) {_WHO} (?:use|form) (.+)|when {_WHO} say (\".+)",
        r"(?:how|when) (?:is|are) (.+) (?:used|formed)",
        rf"(?:{_WHAT_IS} )?(?:the )?(?:usage|rules?) (?:of|for) (.+)",
        r"(?:why do (?:we|you|people) (?:use|say)|can (?:i|we) use) (\".+)",
    ],
    Form.CHOICE: [
        r"(.+) (?:vs\.?|versus) (.+)",
        rf"{_WHICH_TO_SAY}(.{{1,200}}) or (.+)",
        r"(.{1,200}) or (.{1,200}?)(?:\?|,? which (?:one )?is (?:correct|right|better))",
    ],
}
_ENGLISH_FORMS = [
    (form, re.compile(rf"(?:{_EXPLAIN} )??(?:{frame})\??"))
    for form, frames in _ENGLISH_FRAMES.items()
    for frame in frames
]
_ENGLISH_ASKING = re.compile(rf"{_EXPLAIN} |(?:what|when|why|how|which|where|is|are|does|do i|do we|should|can i)\b")
_ENGLISH_ABOUT_WORDS = re.compile(r"\bthe (?:word|phrase)s?\b|\bin a sentence\b|\"|(?<!\w)'\w")
_ENGLISH_ASIDE = re.compile(
    r"\b(?:the (?:word|phrase)s?|in english|in a sentence|correctly|please|exactly|with examples)\b"
    r'|(?<=" )(?:and not|but not|after|before|with)(?= ")'
)
_JOINING = re.compile(
    r"(?<=\S) (?:and|or|vs|versus|instead of|rather than)(?: when(?: \w+ (?:i|we|you)| to)? use)? (?=\S)"
)
_ABOUT_A_PERSON = re.compile(r"\b(?:your?|my|his|her|our)\b")
_SENTENCE_END = re.compile(r"(?<=[?!]) |(?<=[a-z\"]\.)(?<!vs\.) ")


def read_question(text: str) -> Question | None:
    """None for what is plainly no question about English."""
    if len(text) > _LONGEST_QUESTION:
        return None
    text = " ".join(plain(text).lower().split())
    asked = [question for sentence in _SENTENCE_END.split(text) if (question := _in_english(sentence))]
    if CHINESE.search(text):  # perhaps only in the names: "What's the difference between 定语 and 状语?"
        return next((one for one in asked if one.form is Form.COMPARISON and text[0].isascii()), _in_chinese(text))
    return min(asked, key=lambda question: question.form.value, default=None)


def other_chinese(about: Iterable[Unit]) -> int:
    """How many Chinese characters say more than that something is being asked."""
    characters = (unit.text for unit in about if not unit.is_term and not unit.text.isascii())
    return len(_FILLER.sub("", "".join(characters)))


def _is_linking(words: list[str]) -> bool:
    """Although, in spite of, used to; but not "vitamin a" or "it so much"."""
    is_phrase = words[0] in _LINKING_WORDS - {"a", "an", "the"} or words[-1] in ("to", "of")
    return words[-1] in _LINKING_WORDS and (len(words) == 1 or is_phrase)


def _is_no_thing(word: str) -> bool:
    is_activity = word.endswith("ing")
    return bool(parts_of_speech(word)) and not (can_be(word, "NOUN") or word in GLUE_WORDS or is_activity)


def _in_chinese(text: str) -> Question:
    form = next((form for form, words in _CHINESE_FORMS.items() if words.search(text)), Form.BARE)
    about = _CHINESE_FORMS[Form.COMPARISON].sub(BREAK, text)
    shorter = _ENGLISH_RUN.sub(lambda run: BREAK if len(run[0].split()) >= _SENTENCE_WORDS else run[0], about)
    if sum(unit.is_english or unit.is_term for unit in units(shorter)) > 1:
        about = shorter
    if _SPOKEN_FORM.search(text):
        about += "音标"  # a term with no lesson, so that a lesson on the word's use is not taken for the answer
    return Question(form, tuple(units(about)), True, bool(_CHINESE_ABOUT_WORDS.search(text)))


def _in_english(sentence: str) -> Question | None:
    opening = _OPENING.match(sentence)
    asked = sentence[opening.end() if opening else 0 :].rstrip(".! ")
    names_words = bool(_ENGLISH_ABOUT_WORDS.search(asked))
    for form, frame in _ENGLISH_FORMS:
        if match := frame.fullmatch(asked):
            about = _JOINING.sub(BREAK, _ENGLISH_ASIDE.sub(BREAK, BREAK.join(filter(None, match.groups()))))
            return Question(form, tuple(units(about)), False, names_words)
    if (opener := _ENGLISH_ASKING.match(asked)) and not _ABOUT_A_PERSON.search(asked):
        about = _JOINING.sub(BREAK, _ENGLISH_ASIDE.sub(BREAK, asked[opener.end() :]))
        return Question(Form.OTHER, tuple(units(about)), False, names_words)
    return None
