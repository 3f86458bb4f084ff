"""Finds the text in a request for a translation, in either direction."""

from coach.practice.courtesy import QUOTES, match_request, politely, request_frames, word_after_greeting

_HOW_SAID = r"(?:应?该)?(?:怎么|如何|咋)(?:说|讲|表达|写|拼写?|翻译?)"
_LANGUAGE = "(?:英[语文]|中文|汉语)"
_HELP_ME = "(?:请|麻烦你?|你?能|你?可以)?(?:帮我|帮忙)"
_END = "[啊呀呢吧吗]?"
_SAY = r"how (?:do (?:you|i|we)|to|(?:can|should) i|would you) say"
_WORD_FOR = r"(?:what(?:'?s| is)|i don'?t know) the (?:english word|english|word) for"
_FRAMES = request_frames(
    rf"(?:{_HELP_ME}|请(?=[把将]))?(?:把(?![握手])|将(?![来军近]))?(.+?)(?:这句话?)?翻译?[成为]{_LANGUAGE}{_END}",
    rf"(?:{_HELP_ME}|请)?翻译(?:一下|下|[成为]{_LANGUAGE}|(?=[:\sa-z\"「]))(?![啊呀呢吧吗]$)(.+)",
    rf"(?!用?{_LANGUAGE}[里中]?{_HOW_SAID})(.+?)(?:这句话|这个词)?"
    rf"(?:(?:用|的|在)?{_LANGUAGE}[里中]?{_HOW_SAID}|的{_LANGUAGE}是(?:什么|啥)){_END}",
    rf"(?:(?:怎么|如何)用{_LANGUAGE}(?:说|表达)|用?{_LANGUAGE}(?:{_HOW_SAID}|[里中]怎么说))(?![啊呀呢]$)(.+)",
    rf"(?!用?{_LANGUAGE}怎么)(.+?)(?:怎么翻译|(?<![你他她该])(?<!还能)(?<!可以)怎么说)[啊呀呢]?",
    politely(rf"(?:{_SAY}|what(?:'?s| is)) (.+) in (?:english|chinese)"),
    politely(rf"(?:{_SAY}|{_WORD_FOR}) ((?=.*[\u3400-\u9fff]).+?)"),
    politely(r"translate(?: this)?(?: (?:in)?to (?:english|chinese))?:(.+)"),
    politely(r"translate (.+) (?:in)?to (?:english|chinese)"),
)


def text_to_translate(request: str) -> str | None:
    match = match_request(_FRAMES, request)
    return (word_after_greeting(match[1].strip(f"{QUOTES},:\n")) or None) if match else None
