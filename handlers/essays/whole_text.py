"""Formats an essay's overall feedback: its marks, what a new draft has gained, and what to do first."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from coach.essays.forms import Form
from coach.essays.priorities import Aim, Priority
from coach.patterns import describe
from domain.essays import Essay, Gains, Repeated, Style
from domain.findings import Finding
from domain.levels import Cefr
from handlers.kit.markup import bold, escape, lines
from handlers.practice.correction_block import edit_label

_MOST_LISTED, _MOST_WORDS_LISTED = 3, 6
_LEVEL_MOVED = 0.2
_LINKS = {
    "contrast": ("转折", "however, although"),
    "cause": ("因果", "therefore, as a result"),
    "example": ("举例", "for example, such as"),
    "addition": ("递进", "in addition, moreover"),
    "conclusion": ("总结", "in short, overall"),
    "order": ("顺序", "first, finally"),
}
_STRUCTURES = {
    "relative": "定语从句",
    "formal-relative": "定语从句",
    "basic-clause": "状语从句",
    "rarer-clause": "状语从句",
    "reported-clause": "名词性从句",
    "embedded-question": "名词性从句",
    "clause-as-subject": "从句或动名词作主语",
    "participle-clause": "分词短语",
    "gerund": "介词加动名词",
    "passive": "被动语态",
    "perfect": "完成时",
    "past-perfect": "完成时",
    "hypothetical": "would / could 表假设",
    "comparison": "比较结构",
}
_TO_TRY = {
    "定语从句": "Students who plan ahead worry less.",
    "状语从句": "Although it takes time, it pays off.",
    "分词短语": "Faced with a choice, most people wait.",
    "被动语态": "The rule was introduced last year.",
}


def whole_text(essay: Essay, form: Form | None, *, has_endpoint: bool) -> str:
    style, sentences = essay.style, essay.sentences
    asked = f"（要求 {length_asked(form)}）" if form else ""
    faulty = sum(verdict.is_mistaken for verdict in sentences)
    faults = f"{faulty} 句有错，共 {len(essay.findings)} 处，已记入 /mistakes" if faulty else "没有发现要改的地方"
    more_worn = _listed((worn.phrase for worn in style.worn[_MOST_LISTED:]), _MOST_WORDS_LISTED, "；")
    return lines(
        bold("总评"),
        f"{escape(form.name)}估计 {bold(band_text(essay, form))}" if form else None,
        f"语言水平估计 {bold(Cefr.of_rank(essay.level))}",
        "这是只看语言和字数的估计，不是考官的评分。",
        "",
        f"{bold('篇幅')} {style.words} 词{asked}，{style.paragraphs} 段，{len(sentences)} 句",
        f"{bold('准确')} {faults}",
        f"{bold('词汇')} {_words(style)}",
        f"{bold('句式')} {'、'.join(_structures(style)) or '几乎都是简单句'}",
        f"{bold('衔接')} {_linking(style)}",
        f"{bold('重复')} {_listed(map(_times, style.repeated)) or '没有用得过多的词'}",
        f"{bold('套话')} {'' if style.worn else '没有发现'}".rstrip(),
        *(f"• {escape(worn.phrase)}：{escape(worn.advice)}" for worn in style.worn[:_MOST_LISTED]),
        f"• 还有 {more_worn}" if more_worn else None,
        "",
        _content(essay, has_endpoint=has_endpoint),
    )


def length_asked(form: Form) -> str:
    return f"{form.fewest_words}–{form.most_words} 词" if form.most_words else f"至少 {form.fewest_words} 词"


def band_text(essay: Essay, form: Form) -> str:
    low, high = form.band(essay.level, essay.style.words)
    marks = f"{low:g}" if low == high else f"{low:g}–{high:g}"
    return f"{marks} 分（满分 {form.full_marks}{'，字数不足已扣分' if form.is_short(essay.style.words) else ''}）"


def gains_text(gains: Gains) -> str:
    def faults(label: str, found: Sequence[Finding]) -> str | None:
        return f"{label} {len(found)} 处：{_listed(map(edit_label, found), gap='；')}" if found else None

    def gained(label: str, words: Sequence[str]) -> str | None:
        return f"✅ {label}：{_listed(words, _MOST_WORDS_LISTED)}" if words else None

    before, now = gains.level
    moved = "基本没变" if abs(now - before) < _LEVEL_MOVED else "有提高" if now > before else "略有下降"
    return lines(
        bold(f"第 {gains.draft} 稿，和上一稿比"),
        faults("✅ 改掉了", gains.mended),
        gained("去掉了套话", gains.dropped_worn),
        gained("新用的衔接词", gains.new_links),
        gained("新用的较难的词", gains.new_hard_words),
        faults("🔸 还没改", gains.left),
        faults("🔸 新出现", gains.fresh),
        "字数 {} → {}".format(*gains.words) + f"，水平估计{moved}（{before:.1f} → {now:.1f}，满级 6）",
    )


def priorities_text(essay: Essay, form: Form | None, first: Sequence[Priority]) -> str:
    heading = bold(f"先做这{'一两三'[len(first) - 1]}件事")
    advice = (f"{number}. {escape(_advice(essay, form, one))}" for number, one in enumerate(first, 1))
    return "\n\n".join([heading, *advice, "改完再发一遍，我告诉你进步在哪里。"])


def _advice(essay: Essay, form: Form | None, priority: Priority) -> str:
    style = essay.style
    match priority.aim:
        case Aim.PATTERN:
            pattern, found = describe(priority.findings[0].pattern), priority.findings
            return f"改掉「{pattern.title}」的 {len(found)} 处错：{pattern.tip}。\n比如：{found[0].reason}。"
        case Aim.CONTENT if essay.judgement:
            return essay.judgement.next_step
        case Aim.LENGTHEN if form:
            return f"再写至少 {form.fewest_words - style.words} 个词：挑一个要点，补上具体的例子或细节。"
        case Aim.SHORTEN if form:
            return f"删到 {form.most_words} 词以内：先删套话和意思重复的句子。"
        case Aim.PARAGRAPHS:
            return f"分成至少 {form.fewest_paragraphs if form else 3} 段，每段只讲一件事，第一句点明它。"
        case Aim.WORN:
            return f"换掉套话，先从 {style.worn[0].phrase} 开始：{style.worn[0].advice}"
        case Aim.LINKS:
            missing = (f"{name}（{words}）" for kind, (name, words) in _LINKS.items() if kind not in style.links)
            return f"把句子之间的关系写出来，试试{'、'.join(islice(missing, 2))}。"
        case Aim.OPENINGS:
            return f"有 {style.plain_openings} 句以 And、But 或 So 开头：并入上一句，或换成 However、As a result。"
        case Aim.REPEATS:
            word = next((one for one in style.repeated if one.others), style.repeated[0])
            instead = f"意思合适的地方换成 {word.others}" if word.others else "用代词或近义说法换掉一半"
            return f"{word.word} 用了 {word.times} 次，{instead}。"
        case Aim.DOUBTED:
            return "重写标了 ⚠️ 的句子：拆短一些，用你有把握的结构。"
        case Aim.STRUCTURES:
            name = next((name for name in _TO_TRY if name not in _structures(style)), "分词短语")
            return f"句式多一点变化，试着用一次{name}，如 {_TO_TRY[name]}"
        case Aim.WORDS:
            return "挑三个最普通的词（如 good、thing、get），换成更准确的说法。"
        case _:
            return "对照题目自查：每个要点都写到了吗？每个观点后面都有理由或例子吗？"


def _content(essay: Essay, *, has_endpoint: bool) -> str:
    missed = "这篇里几乎没有刚才那道题的关键词，我按你自己的题目改了。如果写的就是那道题，小心跑题。"
    if judgement := essay.judgement:
        remarks = {"切题": judgement.task, "内容": judgement.ideas, "结构": judgement.organisation}
        judged = [f"{bold(label)} {escape(remark)}" for label, remark in remarks.items()]
        judged.append(
            "⚠️ 跑题的作文，实际得分会远低于上面的估计。" if judgement.is_off_task else "这三项是大模型的意见。"
        )
    else:
        why = "这次模型接口没有给出回答" if has_endpoint else "这需要管理员接入模型接口"
        judged = [f"观点好不好、是否切题，我没法判断（{why}），估分里也没有算。"]
    return lines(*judged, missed if essay.missed_task else None)


def _words(style: Style) -> str:
    hard = _listed(style.hard_words, _MOST_WORDS_LISTED)
    return f"{style.different_words} 个不同的词，" + (f"较难的有 {hard}" if hard else "都是基础词")


def _structures(style: Style) -> list[str]:
    return list(dict.fromkeys(name for key, name in _STRUCTURES.items() if key in style.structures))


def _linking(style: Style) -> str:
    if not style.links:
        return "除了 and、but、so，几乎没有衔接词"
    missing = [name for kind, (name, _) in list(_LINKS.items())[:_MOST_LISTED] if kind not in style.links]
    used = _listed(chain(*style.links.values()), _MOST_WORDS_LISTED)
    return f"用了 {used}" + (f"；没有表示{'、'.join(missing)}的" if missing else "")


def _times(repeated: Repeated) -> str:
    return f"{repeated.word} ×{repeated.times}"


def _listed(items: Iterable[str], most: int = _MOST_LISTED, gap: str = ", ") -> str:
    listed = list(dict.fromkeys(items))
    return escape(gap.join(listed[:most])) + (" 等" if len(listed) > most else "")
