"""Formats a review round's questions, marks and summary."""

from telegram import InlineKeyboardMarkup

from coach.review.outcomes import Asked, Estimated, Feedback, Summary
from coach.scheduling.schedule import Saved
from domain.cards import Rating
from domain.questions import Format, Result
from domain.rounds import OpenQuestion, RoundKind
from handlers.cards.card_text import example, headline, in_days, listed, meaning
from handlers.kit.buttons import Row, button, choice, in_rows, keyboard
from handlers.kit.markup import bold, escape, lines
from handlers.practice.correction_block import correction_block
from handlers.review.due_text import due_text, plan_text

CHOOSE, HINT, GIVE_UP, REVEAL, RATE, RERATE, END = "choose", "hint", "give_up", "reveal", "rate", "rerate", "end"

RATING_NAMES = {
    Rating.FORGOT: "忘了",
    Rating.FAMILIAR: "眼熟",
    Rating.HARD: "费劲",
    Rating.GOOD: "记得",
    Rating.EASY: "简单",
}
_MARKS = {Result.RIGHT: "✅ 对了", Result.NEAR_MISS: "🟡 差一点", Result.WRONG: "❌ 不对"}
CONFIDENCE_NAMES = {"low": "低", "medium": "中", "high": "高"}
_OWN_SENTENCE = (Format.MAKE_SENTENCE, Format.SITUATION)
_PROGRESS_EVERY = 5
_LONGEST_OPTION_IN_PAIRS = 14


def question_text(asked: Asked, why: str = "") -> str:
    current, question = asked.current, asked.current.question
    is_shown = current.unrated_answer is not None
    return lines(
        _progress(asked),
        f"{_position(asked)} {escape(question.task)}",
        "",
        escape(question.prompt) if "\n" in question.prompt else bold(question.prompt),
        escape(question.clue) or None,
        *(f"💡 {escape(hint)}" for hint in question.hints[: 0 if is_shown else current.hints_shown]),
        f"\n你的回答：{escape(current.unrated_answer)}" if current.unrated_answer else None,
        f"\n{_solution(current)}" if is_shown else None,
        f"\n{escape(why)}" if why else None,
    )


def question_buttons(asked: Asked) -> InlineKeyboardMarkup | None:
    current, question, press = asked.current, asked.current.question, f"{asked.round_id}:{asked.step}"
    if current.unrated_answer is not None:
        return keyboard([button(name, RATE, press, int(rating)) for rating, name in RATING_NAMES.items()])
    options = [button(option, CHOOSE, press, index) for index, option in enumerate(question.options)]
    in_pairs = all(len(option.encode()) <= _LONGEST_OPTION_IN_PAIRS for option in question.options)
    has_hint = current.hints_shown < len(question.hints) and asked.kind is not RoundKind.FAST
    return keyboard(
        *in_rows(options, 2 if in_pairs else 1),
        [button("看答案", REVEAL, press)] if question.format is Format.RECALL else [],
        [
            *([button("提示", HINT, press, current.hints_shown + 1)] if has_hint else []),
            *([button("不会", GIVE_UP, press)] if asked.kind is not RoundKind.FAST else []),
            button("结束", END, press),
        ],
    )


def feedback_text(feedback: Feedback) -> str:
    current, mark = feedback.current, feedback.mark
    verdict = "没关系，看一遍：" if feedback.gave_up else _MARKS.get(mark.result)
    return lines(
        "。".join(filter(None, [verdict, escape(mark.why)])) or None,
        correction_block(feedback.correction) if feedback.correction else None,
        _solution(current, brief=mark.result is Result.RIGHT),
        f"🎉 「{escape(feedback.resolved)}」已经改掉了，收进了 /mistakes 的存档。" if feedback.resolved else None,
        "这张卡片你错了很多次，可以在 /words 里给它写条笔记帮助记忆。" if feedback.is_leech else None,
    )


def rating_row(saved: Saved | None) -> Row:
    if saved is None:
        return []
    return [
        choice(name, RERATE, f"{saved.review_id}:{int(rating)}", chosen=rating is saved.rating)
        for rating, name in RATING_NAMES.items()
    ]


def summary_text(summary: Summary) -> str:
    attempt = summary.attempt
    if not attempt.asked:
        return "这一轮结束了，没有答题，也没有记录。"
    minutes, seconds = divmod(attempt.seconds, 60)
    is_quiz = attempt.kind is RoundKind.QUIZ
    return lines(
        bold(f"{'小测' if is_quiz else '本轮'} {attempt.right}/{attempt.asked}")
        + f"，用时 {f'{minutes} 分 ' if minutes else ''}{seconds} 秒",
        _estimate(summary.estimated) if summary.estimated else "没答完，所以不计入水平估计。" if is_quiz else None,
        f"再留意：{listed(summary.to_watch)}" if summary.to_watch else None,
        _what_is_left(summary),
    )


def _what_is_left(summary: Summary) -> str | None:
    where = f"「{escape(summary.collection)}」里" if summary.collection else ""
    if summary.due.total:
        return lines(f"{where}还{due_text(summary.due)}，想继续随时再来一轮。", plan_text(summary.due.plan))
    if summary.attempt.kind in (RoundKind.QUIZ, RoundKind.MISTAKES):
        return None
    return f"{where}今天到期的都复习完了。"


def _estimate(estimated: Estimated) -> str:
    change = f"（之前是 {estimated.earlier}）" if estimated.earlier not in (None, estimated.level) else ""
    sureness = f"可信度{CONFIDENCE_NAMES[estimated.confidence]}，多测几次会更准"
    return f"得分 {estimated.score}。水平估计：{bold(estimated.level)}{change}，{sureness}。"


def _position(asked: Asked) -> str:
    if asked.current.slot.is_retry:
        return "再练一次（不计分）·"
    if asked.current.slot.pattern:
        return f"{asked.number}/{asked.size} 错题巩固 ·"
    return f"{asked.number}/{asked.size}" if asked.size else f"第 {asked.number} 张 ·"


def _progress(asked: Asked) -> str | None:
    done = asked.number - 1
    is_milestone = done and done % _PROGRESS_EVERY == 0 and asked.kind is RoundKind.REVIEW
    return (
        f"已答 {done} 题，对 {asked.right_so_far} 题。\n" if is_milestone and not asked.current.slot.is_retry else None
    )


def _solution(current: OpenQuestion, *, brief: bool = False) -> str:
    item, question = current.item, current.question
    is_in_card = question.solution in (item.english, item.chinese, item.example) or question.format is Format.CHOICE
    is_gap = bool(current.slot.pattern and item.example) and question.format is Format.BLANK  # no card, so no meaning
    return lines(
        None
        if is_in_card and not is_gap
        else f"{'参考' if question.format in _OWN_SENTENCE else '答案'}：{bold(question.solution)}",
        None if is_gap else f"{headline(item)} {escape(meaning(item))}",
        example(item),
        f"也可以用：{escape('、'.join(question.alternatives))}" if question.alternatives else None,
        f"注意：{escape(item.note)}" if item.note and not brief else None,
    )


def next_review(saved: Saved) -> str:
    return f"已记为「{RATING_NAMES[saved.rating]}」，{in_days(saved.due_in_days)}再复习"
