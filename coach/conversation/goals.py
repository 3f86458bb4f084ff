"""Which goals of a role-play the learner has achieved."""

from collections.abc import Iterator, Sequence

from coach.conversation import intents
from coach.conversation.topics import Goal, Line, RolePlay
from coach.conversation.wording import CLAUSE_START, FILLER, pattern
from coach.text.language import sentences
from domain.conversation import Exchange

_AUXILIARY = r"(?:(?:is|are|was|were|do|does|did|has|have|could|would|should)(?:n't)?|am|can|can't|will|won't|may)"
_SUBJECT = r"(?:i|you|we|he|she|it|they|there|this|that|the|my|your|an?)\b"
# Learners often leave out the question mark.
_QUESTION = pattern(
    rf"{CLAUSE_START}(?:and |excuse me )?(?:(?:what|where|when|who|why|how|which)"
    rf"(?:'s|(?: (?!{_SUBJECT})\w+){{0,2}} {_AUXILIARY})\b|how (?:much|long|far|often|to)\b|what time\b|who pays\b"
    rf"|(?:what|how) about\b|(?!have (?!you)|do (?:it|th|my|a)){_AUXILIARY} {_SUBJECT}|(?:is|are|does)(?:n't)? \w"
    rf"|tell me\b"
    r"|I(?:'d like| would like| (?:just |also )?(?:want|wanted|need)) to (?:know|ask)\b|I (?:was )?wonder)"
    r"|\b(?:and|about) you\W{0,3}$"
)
_CLAUSE_BREAK = pattern(r"[,;，]|\b(?:and|but|because|so|until|although|though)\b")
_NEGATION = pattern(
    r"\b(?:not(?! only| just)|no(?! (?:i|it|we|my|problem)\b)|never|nothing|none|neither|nor|cannot|hardly"
    r"|(?:do|does|did|is|are|was|were|have|has|had|ca|wo|could|would|should)n't)\b"
)
_DODGE = pattern(
    r"\b(?:(?:i|we)(?:'m|'ve| am| have| really| still){0,2} (?:not|no|never|(?:do|did|have|wo)n't|(?:do|did|will) not)"
    r"|not (?:sure|yet)|no (?:idea|problems?)|nothing|nowhere|none|forg[eo]t|secret|my name"
    r"|can't (?:say|tell|remember))\b"
)
_PLEASANTRY = pattern(
    rf"\b(?:{FILLER}|(?:good )?(?:morning|afternoon|evening)|nice to (?:meet|see) you|excuse me|of course|fine|sir"
    rf"|madam|doctor|officer|professor"
    r"|wait|moment|minute|second|question|um|uh|er|yep|nope|bye|goodbye|guess|right|understand)\b"
)


def achieved(opening: Line, play: RolePlay, history: Sequence[Exchange]) -> tuple[bool, ...]:
    """Goal by goal."""
    said = list(_sentences_said((opening, *play.script), history))
    return tuple(
        any(_shows(goal, text) or (line == goal.asked_by and _answers(goal, line, text)) for line, text in said)
        for goal in play.goals
    )


def _sentences_said(lines: Sequence[Line], history: Sequence[Exchange]) -> Iterator[tuple[Line, str]]:
    """Each with the script's line that it follows. "What do you mean by proud?" achieves nothing, and is left out."""
    asked = lines[0]
    for exchange in history:
        yield from ((asked, one) for one in sentences(exchange.said) if not intents.asks_to_hear_again(one))
        asked = next((line for line in lines if line.ends(exchange.reply)), asked)


def _shows(goal: Goal, sentence: str) -> bool:
    if goal.asks and not _is_question(sentence):
        return False
    return any(goal.may_be_negated or not _is_negated(sentence, cue.start()) for cue in goal.cues.finditer(sentence))


def _is_negated(sentence: str, at: int) -> bool:
    """A negation reaches to the end of its clause. That of "Isn't it free?" denies nothing."""
    before = _CLAUSE_BREAK.split(sentence[:at])[-1]
    return bool(_NEGATION.search(before)) and not _QUESTION.match(before + sentence[at:])


def _answers(goal: Goal, line: Line, sentence: str) -> bool:
    """Whether it gives what the line asks for, though with none of the goal's cues."""
    if _is_question(sentence):
        return False
    clauses = (one for one in _CLAUSE_BREAK.split(sentence) if not (_DODGE.search(one) or goal.cues.search(one)))
    if goal.answer:
        return any(map(goal.answer.search, clauses))
    asked = intents.content_of(f"{line.easy} {line.hard}")
    return any(intents.content_of(_PLEASANTRY.sub("", one)) - asked for one in clauses)


def _is_question(sentence: str) -> bool:
    return "?" in sentence or "？" in sentence or bool(_QUESTION.search(sentence))
