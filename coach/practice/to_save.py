"""Finds what a learner asks to have saved: the words to add, or a text to pick the hard words from."""

import re

from coach.practice.courtesy import QUOTES, politely, request_frames
from coach.text.language import english_words
from coach.text.plain import plain

_FEWEST_WORDS_TO_PICK_FROM = 4
_THIS_WORD = "(?:这[个些几]个?(?:单?词|短语))?"
_INTO_CARDS = "(?:[到进入](?:我的)?(?:生词本|单词本|单词表|词库|卡片)[里中]?)"
_CLOSING = r"(?:[,， ]{0,2}(?:[吧啊呀哦]|好吗|可以吗|谢谢|(?<=[,， ])please)){0,2}[。！？!?~]{0,3}"
_ADD = request_frames(
    rf"请?(?:帮我)?添加(?:一下|一?个)?(?:单词|生词|短语)?[:：\s]{{0,9}}([\"“「]?[a-z][^\u3400-\u9fff]*?)"
    rf" ?(?=[^ -~]|[, ]{{1,2}}please|, ?[^ -~]){_THIS_WORD}{_INTO_CARDS}?{_CLOSING}",
    # Any other Chinese is the learner's own meaning for the card: 添加 bar 酒吧.
    r"请?(?:帮我)?添加(?:一下|一?个)?(?:单词|生词|短语)?[:：\s]{0,9}([\"“「]?[a-z].*)",
    rf"请?(?:帮我)?把 ?([\"“「]?[a-z][^\u3400-\u9fff]*){_THIS_WORD}(?:添?加|存|放){_INTO_CARDS}{_CLOSING}",
    politely(r"add (?:the (?:word|phrase)s? )?(.+) to my (?:vocab|vocabulary|word list)") + r"[.!?]?",
)
_ASKS_TO_PICK = re.compile(
    r"(?<![\u3400-\u9fff])[\u3400-\u9fff]{0,12}(?:[挑找标列]出?|提取|帮我|哪些|什么|这[段篇]|[里中]面?的)"
    r"[\u3400-\u9fff]{0,6}生词[\u3400-\u9fff]{0,4}[:：？?。]?"
    # Alone, it must stand apart from the text: in "too many 生词" it is a word of the learner's sentence.
    r"|(?:^|(?<=[.!?。！？\n\"”)])) {0,3}请?生词吧?(?:[:：，,。]|(?= {0,3}(?:$|[\nA-Z\"“])))"
    r"|(?i:(?:^|(?<=[.!?\n\"”)])) {0,3}(?:(?:can|could) you )?(?:please )?help me learn the hard words"
    r"(?: (?:in|from) this(?: text| paragraph| passage)?| here)?(?:,? please)?"
    r"(?:[:.?!,]|(?= {0,3}(?:$|\n|(?-i:[A-Z])))))"
)


def words_to_add(request: str) -> str | None:
    match = next(filter(None, (frame.fullmatch(request) for frame in _ADD)), None)
    if match is None:
        return None
    words = match[1].strip(" ,，")
    return words[1:-1] if plain(words[0]) in QUOTES and plain(words[-1]) in QUOTES else words


def text_to_pick_from(request: str) -> str | None:
    rest, found = _ASKS_TO_PICK.subn("", request)
    return rest.strip() if found and len(english_words(rest)) >= _FEWEST_WORDS_TO_PICK_FROM else None
