"""Tells a question about the correction just made from a new message."""

import re

from coach.lessons.terms import units
from coach.practice.courtesy import bare
from coach.text.words import lower_words

_LONGEST_QUESTION, _MOST_NAMED_WORDS = 80, 6
_IT = "(?:我的?|这个?|那)?(?:句子|句话?|里)?"
_FAULTED = "(?:要?(?:这[么样])?改|[是算]?错[了的]?|不对|不行|不可以|不能这[么样][说写])"
_IN_CHINESE = re.compile(
    rf"(?:老师|请问|可是|但是?|那)?(?:"
    rf"{_IT}是?(?:为什么|为啥)(?:{_IT}{_FAULTED}|[是会]这样)?"
    rf"|{_IT}(?:到底)?(?:哪[里儿]?[写说]?(?:错了?|不对|有错|有问题)|错在?哪[里儿]?了?|有什么(?:问题|错|不对)|怎么就?[错不]对?了)"
    r"|你?(?:能不能|能|可以)?再?(?:给我|帮我)?(?:详细|具体|仔细|展开)?(?:地|一?点)?"
    r"(?:讲讲|说说|解释解释|(?:讲解?|说|解释)一?下|解释|[讲说](?:详细|具体|清楚)一?点)(?:为什么|原因)?"
    r"|(?:详细|具体)一?点|什么原因|原因是什么|我?还?是?[不没]太?看?(?:懂|明白|理解)(?:为什么|哪里错了)?"
    r")[啊呀呢吗嘛]?"
)
_WHY = re.compile("为什么|为啥")
_OF_WORDING = re.compile("[用加改换删写错]|去掉|不对|不行|是(?![我你这那])")
# All that such a question holds besides English words and terms of grammar.
_ABOUT_WORDING = re.compile(
    "为什么|为啥|这里|这儿|这句话?|前面|后面|可以|应该|必须|一定|需要|去掉|老师|请问|大写|小写|逗号|句号|形式"
    "|[这那我你要得能不用加上改换变删掉成为把是而写说对行错了的个在前后就啊呀呢|]"
)
_THE_SENTENCE = r"(?:it|that|this|(?:my|this|that|the) (?:sentence|english|grammar|message|correction))"
_WRONG = r"(?:wrong|incorrect|not (?:right|correct|ok)|a mistake)"
_IN_ENGLISH = re.compile(
    r"(?:(?:but|ok|okay|sorry|so|wait|hmm|teacher) ){0,2}(?:"
    rf"(?:tell me |i (?:don'?t|do not) (?:know|understand|get) )?why(?: not| so| is that|(?:'s| is)? {_THE_SENTENCE}"
    rf"(?: is|'s)? {_WRONG}| {_WRONG}| (?:did|do) you (?:change|correct) (?:{_THE_SENTENCE}|me))?"
    rf"|(?:what|where|which part)(?:'?s| is| was)? (?:wrong|(?:my|the) (?:mistake|error))"
    rf"(?: (?:with|in) {_THE_SENTENCE})?"
    r"|(?:what did i (?:do|get|say|write)|where (?:did i go|am i|i am)) wrong|how come"
    rf"|(?:(?:can|could|would) you )?(?:please )?explain(?: {_THE_SENTENCE}| why)?(?: to me| more| in detail)?"
    rf"|i (?:still )?(?:don'?t|do not) (?:understand|get)(?: {_THE_SENTENCE})?"
    r")(?: here)?"
)
_WHY_THESE_WORDS = re.compile(
    r"(?:(?:but|ok|okay|sorry|so|wait) )?why "
    r"(?P<of_wording>(?:(?:do|did|should|must|can'?t|cannot|can) )?(?:(?:i|we|you) )?(?:can'?t |should |must |not )?"
    r"(?:have to |need to )?(?:use|add|say|need|change|remove|put|write) |is it |is |it's )?(?P<words>.+)"
)
_NAME_NOTHING = frozenset("not and but or instead of rather than to here wrong a an s es ed ing".split())
_SUBJECTS = frozenset("i you he she we they".split())


def may_ask_why(text: str) -> bool:
    """Whether it would ask about some correction. This spares most messages a look at the last one."""
    return _words_named(text) is not None


def asks_why(text: str, correction: str) -> bool:
    """`correction` has the corrected sentence on a line of its own, and the words that it replaced."""
    named = _words_named(text)
    is_sent_back = bare(text) in (bare(line).removeprefix("correction ") for line in correction.splitlines())
    return named is not None and not is_sent_back and named <= set(lower_words(correction))


def _words_named(text: str) -> set[str] | None:
    """The words that a correction must hold for the text to be about it. None if it is about none."""
    if len(text) > _LONGEST_QUESTION:
        return None
    phrase = bare(text)
    if _IN_CHINESE.fullmatch(phrase.replace(" ", "")) or _IN_ENGLISH.fullmatch(phrase):
        return set()
    if _WHY.search(phrase) and _OF_WORDING.search(phrase):
        chinese = "".join(unit.text for unit in units(phrase) if not unit.is_english and not unit.is_term)
        # Only a name must be in it: 为什么不用 have gone offers other words, but 为什么要用 Python is new.
        return None if _ABOUT_WORDING.sub("", chinese) else set(lower_words(" ".join(re.findall("[A-Z].*", text))))
    if (match := _WHY_THESE_WORDS.fullmatch(phrase)) and phrase.isascii():
        words = [word.strip("'") for word in match["words"].split()]
        is_clause = len(words) > 1 and not match["of_wording"] and not _SUBJECTS.isdisjoint(words[:2])
        return None if is_clause or len(words) > _MOST_NAMED_WORDS else set(words) - _NAME_NOTHING
    return None
