"""Finds a request that the partner stop asking questions. It is a whole clause: "I have so many questions" is chat."""

from coach.conversation.wording import CLAUSE_END, CLAUSE_START, FILLER, pattern

_QUESTIONS = (
    r"(?:(?:a|any|so|too|this|that|these|those|all|the|your|many|more|further|other|such|hard|stupid|a lot of"
    r"|lots of) )"
    r"{0,3}questions?"
)
_TOO_MUCH = r"(?:(?:way |far )?(?:too|so) (?:much|many(?: questions)?)|a lot(?: of questions)?|lots of questions)"
_WHAT = rf"(?: me)? (?:{_QUESTIONS}|{_TOO_MUCH}|anything(?: else)?|any ?more|more)"
_PLEASE_DO = r"(?:(?:can|could|will|would) you |you (?:can|should|must|need to) |I (?:want|need|asked|told) you to )"
_DO_NOT = (
    r"(?:(?:you )?(?:don't|do not)(?: (?:have|need) to)?|(?:there's |there is )?no need to|you (?:needn't|shouldn't)"
    r"|(?:can|could|will|would) you (?:please |just )?not|would you mind not|try not to|I (?:told|asked) you not to"
    r"|I (?:don't|do not) (?:want|like|need) (?:it when )?you(?: to)?|I(?:'d| would) rather you didn't)"
)
_CHAT = r"(?:(?:can|could) we |let's |I (?:just |only )?want to )?(?:just )?(?:chat|talk|listen)(?: (?:to|with) me)?"
_WORDINGS = (
    rf"{_PLEASE_DO}?(?:please |just )?(?:stop|quit) (?:asking(?:{_WHAT}| me)?|(?:with )?{_QUESTIONS})",
    # A bare "Don't ask." only says that something went badly.
    rf"{_DO_NOT} (?:always )?(?:ask(?:ing)?{_WHAT}|keep asking(?:{_WHAT}| me)?)",
    rf"{_PLEASE_DO}?(?:please )?ask (?:me )?(?:fewer|less)(?: questions)?",
    rf"(?:why (?:do|are) )?you(?:'re| are)? (?:really |always )?ask(?:ed|ing)? (?:me )?{_TOO_MUCH}",
    rf"(?:why (?:do|are) )?you(?:'re| are)? (?:keep|always) ask(?:ing)? (?:me )?{_QUESTIONS}",
    rf"I (?:really )?(?:don't|do not) (?:want|need|feel like) (?:to answer |answering |to be asked )?{_QUESTIONS}",
    rf"I(?:'m| am) (?:so |really |getting )?(?:tired of|sick of|fed up with) (?:answering )?{_QUESTIONS}",
    r"I (?:don't like|do not like|hate) (?:all )?your questions",
    r"(?:I said,? )?no (?:questions|(?:more|further) questions?|more asking)",
    rf"(?:that's |that is )?enough(?: with| of)? {_QUESTIONS}|your questions are too many",
    rf"{_CHAT},? (?:with no|without(?: asking)?|no|and (?:don't|not) ask) {_QUESTIONS}",
)
# Later in a message, a bare "Too many questions." is about what came before it.
_COMPLAINT = rf"^(?:{FILLER}[,.!]? ){{0,3}}(?:why )?(?:too many|so many|fewer|less) questions"
_TAIL = (
    r"(?: (?:please|pls|now|for now|(?:for )?today|tonight|any ?more|again|all the time|every time|for a while|ok"
    r"|thanks)){0,3}"
)
_REQUEST = pattern(
    rf"(?:{CLAUSE_START}(?:{'|'.join(_WORDINGS)})|{_COMPLAINT}){_TAIL}(?:{CLAUSE_END}| and\b|(?= (?:because|just)\b))"
)
_PADDING = pattern(rf"\W*(?:(?:{FILLER}|{_CHAT}|stop|will you){CLAUSE_END}\W*){{0,4}}")


def asks_for_no_questions(message: str) -> bool:
    return bool(_REQUEST.search(message))


def beside_no_questions(message: str) -> str | None:
    """What else a message says, if it asks for no more questions. None if it does not."""
    pieces = _REQUEST.split(message)
    if len(pieces) == 1:
        return None
    said = (piece[padding.end() :].strip() for piece in pieces if (padding := _PADDING.match(piece)))
    return " ".join(filter(None, said))
