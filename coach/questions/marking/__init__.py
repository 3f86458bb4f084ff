"""Mark a typed answer, and turn the mark into the rating that is saved."""

from coach.lexicon.lexicon import Lexicon
from coach.questions.marking.chinese import mark_chinese
from coach.questions.marking.choices import mark_choice
from coach.questions.marking.dictation import mark_heard_card
from coach.questions.marking.english import mark_blank, mark_translation
from coach.questions.marking.fixes import mark_fix
from coach.questions.marking.sentences import mark_own_sentence, mark_sentence_translation
from coach.text.wording import has_chinese, is_sentence, tokens
from coach.text.words import WORD
from domain.cards import Item, Rating
from domain.questions import Format, Mark, Question, Result

_LONGEST_ANSWER = 600
_GIVING_UP = frozenset(
    {
        "不会",
        "我不会",
        "不知道",
        "我不知道",
        "忘了",
        "忘记了",
        "不记得",
        "不记得了",
        "想不起来",
        "idk",
        "idon'tknow",
        "idontknow",
    }
)


def mark(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    """Mark a typed answer. `why` gives the solution away only with a result that ends the question, never TRY_AGAIN."""
    answer = answer.strip()
    words = tokens(answer)
    if not words:
        return Mark(Result.TRY_AGAIN, "没看到答案，再发一次吧。")
    if len(answer) > max(_LONGEST_ANSWER, 2 * len(question.solution)):
        return Mark(Result.TRY_AGAIN, "太长了，只写这道题的答案就好。")
    found = _mark_by_format(question, item, answer, lexicon)
    if found.result is not Result.RIGHT and lexicon.to_simplified("".join(words)) in _GIVING_UP:
        return Mark(Result.WRONG)
    return found


def rating_for(result: Result, *, hinted: bool) -> Rating:
    """The rating that a result is saved as. TRY_AGAIN and SELF_RATE settle nothing, so they raise ValueError."""
    match result:
        case Result.RIGHT:
            return Rating.HARD if hinted else Rating.GOOD
        case Result.NEAR_MISS:
            return Rating.HARD
        case Result.WRONG:
            return Rating.FORGOT
    raise ValueError(f"{result} has no rating")


def _mark_by_format(question: Question, item: Item, answer: str, lexicon: Lexicon) -> Mark:
    match question.format:
        case Format.CHOICE:
            return mark_choice(question, answer, lexicon)
        case Format.FIX_ERROR:
            return mark_fix(question, item, answer, lexicon)
        case Format.RECALL:
            return Mark(Result.SELF_RATE, "对照一下，自己打个分。")
        case Format.TO_CHINESE if has_chinese(answer):
            return mark_chinese(item, answer, lexicon)
        case Format.TO_CHINESE:
            return Mark(Result.TRY_AGAIN, "这题请用中文回答。")
        case _ if has_chinese(answer) or not WORD.search(" ".join(tokens(answer))):
            return Mark(Result.TRY_AGAIN, "这题请只用英文回答。")
        case Format.LISTEN:
            return mark_heard_card(question, item, answer, lexicon)
        case Format.BLANK:
            return mark_blank(question, item, answer, lexicon)
        case Format.TO_ENGLISH if is_sentence(item):
            return mark_sentence_translation(question, answer, lexicon)
        case Format.TO_ENGLISH:
            return mark_translation(question, item, answer, lexicon)
    return mark_own_sentence(question, item, answer, lexicon)
