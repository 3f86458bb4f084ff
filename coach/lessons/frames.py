"""Recognises the questions that can only be about the language, whatever words they name."""

import re

from coach.text.plain import plain

_LONGEST_QUESTION = 200
_A_WORD = r"(?!(?:it|this|that|he|she|there)\b)[\w\"'-]{1,30}"
# So that "my office is very formal" and "I don't know how to spell it" are no questions.
_OPENS = r"(?:^|[,.?!] )(?:(?:and|but|so|teacher) )?"
_IN_ENGLISH = re.compile(
    rf"{_OPENS}how (?:do (?:i|you|we)|to|should i|can i) (?:spell|pronounce)\b(?! (?:your|my)\b)"
    r"|\bhow is \S+ (?:spel(?:led|t)|pronounced)"
    r"|\bwhat(?:'?s| is| are) (?:the |an? |some )?"
    r"(?:plural|synonyms?|antonyms?|pronunciation|spelling|(?:noun|verb|adjective|adverb) form|opposite(?= of \S+$))"
    r"(?: form)? (?:of|for)\b"
    r"|\b(?:another|a better|a more formal) word for\b"
    r"|\b(?:another|a (?:better|polite|formal|more \w{1,20})|other) ways? to say\b.{1,200}\?"
    r"|\bis it (?:correct|natural|grammatical\w*(?: correct)?|right|wrong|ok|okay) to (?:say|write)(?: \"|:)"
    r"|\bis it (?:correct|natural|grammatical\w*(?: correct)?) to (?:say|write) (?!that\b)"
    r"|\bis \".{1,200}\" (?:correct|right|wrong|natural|formal|polite|rude|an? (?:real )?word)"
    r"|\b(?:can|should) (?:i|we|you) say(?: \"|:)|\bwhat(?:'?s| is) wrong with \""
    rf"|{_OPENS}is \S+ (?:(?:un)?countable|an? (?:real |english )?word|an? (?:noun|verb|adjective|adverb))\b"
    rf"|{_OPENS}is {_A_WORD} (?:(?:in)?formal|slang|an idiom|singular or plural)\b"
    rf"|^does (?:the word )?{_A_WORD} mean (?!(?:a lot|much|anything|something|that|it)\b)"
    r"(?:\S{1,30} ){0,2}\S{1,30}$"
    r"|\bwhich (?:one |sentence )?(?:is|sounds) (?:more )?(?:correct|natural|formal|grammatical)\b.{0,200} or "
    r"|\b(?:do|would) (?:native speakers|natives|americans|british people) (?:really |often )?say\b"
    r"|\bwhat do (?:you|we) call .{1,200} in english\b|^(?:what|which) (?:preposition|tense)\b"
    r"|\bwhy do (?:i|we|you) (?:add|need|use|put) (?:an? )?-?(?:s|es|ed|ing)\b(?!')"
)
_ENGLISH = r"[\"'「]?[a-z][ -~]{0,120}」? ?(?:这个(?:单?词|短语|说法|表达)|这句话?|这[样么]说)?"
_LEAD_IN = r"(?:(?:你好|老师|请问|那|我想知道|我想问|一下|单词|说)[, ]{0,2}){0,4}"
_FORM = (
    "过去式|过去时|过去分词|现在分词|复数|单数|三单|第三人称单数|比较级|最高级|原[形型]|名词|动词|形容词|副词"
    "|[反近同]义词|词根|词源|(?:常[见用]|固定)?搭配|缩写|全称|ing ?形式"
)
_MANNER = "地道|自然|礼貌|正式|常用|口语化?|书面语?|过时|粗鲁|中式英语|俚语|脏话|[褒贬]义词?"
_IN_CHINESE = re.compile(
    rf"{_LEAD_IN}(?:"
    rf"{_ENGLISH}(?:的|有什么|有哪些|有没有)?(?:{_FORM})(?:形式)?(?:[是有怎和呢吗].{{0,12}})?"
    rf"|{_ENGLISH}(?:是不是|会不会|听起来|[是算够很太不]){{0,3}}(?:{_MANNER})了?(?:[吗么嘛]|不.{{0,3}}|还是.{{1,6}}|\?)"
    rf"|(?:别人[说问]我? ?)?{_ENGLISH}(?:应?该|要)?(?:怎么|如何)(?:回[答应复]?|[读念]|发音|拼写?|造句)[啊呀呢]?"
    rf"|{_ENGLISH}(?:还能|还可以)怎么说|{_ENGLISH}还?有(?:没有|什么|哪些)?(?:更.{{1,4}}|别|其他)的?(?:说法|表达).{{0,4}}"
    rf"|(?:怎么|如何)?用 ?{_ENGLISH}造.{{0,2}}句.{{0,3}}"
    rf"|这(?:句话?|[样么]说)(?:{_MANNER})吗[?:, ]{{1,3}}{_ENGLISH}"
    r"|英[语文](?:怎么|怎样|如何)(?:礼貌|委婉|得体|地道|正式).{1,30}"
    r"|在?英[语文][里中]面?,?.{0,20}(?:怎么|怎样|如何|有没有|有哪些|有什么|为什么|吗).{0,30}"
    r"|(?:(?:怎么|怎样|如何).{0,4}用英[语文]|用英[语文].{0,6}(?:怎么|怎样|如何))(?!样|这么|那么).{2,30}"
    r"|英[语文](?:邮件|信件?|简历|地址|日期)的?.{0,6}(?:怎么|如何)(?:写|开头|结尾|称呼|落款).{0,3}"
    r")\??"
)


def is_about_the_language(text: str) -> bool:
    if len(text) > _LONGEST_QUESTION:
        return False
    text = plain(text).lower().rstrip(".! ")
    return bool(_IN_CHINESE.fullmatch(text) or _IN_ENGLISH.search(text) or _IN_ENGLISH.search(text.rstrip("? ")))
