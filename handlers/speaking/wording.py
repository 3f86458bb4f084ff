"""The fixed phrases of a speaking diagnosis, in Chinese and in English."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from coach.patterns.catalogue import known_patterns
from coach.speaking.names import name
from coach.speaking.trend import Heading
from handlers.kit.markup import bold, escape


@dataclass(frozen=True, kw_only=True)
class Wording:
    is_english: bool
    colon: str
    semicolon: str
    recorded: str
    baseline: str
    no_change: str
    gains: str
    drops: str
    resolved: str
    confirmed: str
    in_sessions: str
    often_today: str
    reopened: str
    first_seen: str
    more: str
    to_fix: str
    strength: str
    next_time: str
    eased: str
    pushed: str
    nudge: str
    no_transcript: str
    future: str
    offer: str
    trend: str
    recent_only: str
    too_few: str
    headings: Mapping[Heading, str]
    next_up: str
    stubborn: str
    drills: Mapping[str, str]

    def name(self, key: str) -> str:
        return name(key, in_english=self.is_english)

    def line(self, label: str, markup: str) -> str:
        return f"{bold(label)}{self.colon}{markup}"

    def listed(self, items: Iterable[str]) -> str:
        return (", " if self.is_english else "、").join(items)

    def aside(self, markup: str) -> str:
        return f" ({markup})" if self.is_english else f"（{markup}）"

    def drill(self, dimension: str) -> str:
        return f"{self.name(dimension)}{'. ' if self.is_english else '。'}{self.drills[dimension]}"

    def tip(self, pattern: str) -> str:
        """Return the catalogue's tip for a pattern. Empty in English, since the tips are Chinese."""
        known = known_patterns().get(pattern)
        return f"。{escape(known.tip)}。" if known and not self.is_english else ""


CHINESE = Wording(
    is_english=False,
    colon="：",
    semicolon="；",
    recorded="第 {} 次口语练习已记录",
    baseline="这是你的起点，下次就能比较了。",
    no_change="分数和上次持平。",
    gains="比上次进步",
    drops="比上次低",
    resolved="已经改掉",
    confirmed="确认是老毛病",
    in_sessions="{} 次练习里都有",
    often_today="这一次就出现了好几遍",
    reopened="改掉之后又出现了",
    first_seen="第一次出现",
    more="还有 {} 个，都在 /mistakes 里。",
    to_fix="先改这一个",
    strength="亮点",
    next_time="下次难度",
    eased="放缓{}",
    pushed="加难{}",
    nudge="这次没有用上练习重点。下次记得把 /speak 的第 ② 段也发给助手，它才会针对你的弱项。",
    no_transcript="这份报告没有转写（ANNOTATED TRANSCRIPT）。有的话现在贴过来，会补进这一次。",
    future="报告上的日期还没到，可以用 /amend {} date 改。",
    offer="已经练了 {} 次，看看趋势吧：/trend",
    trend="口语趋势 · 共 {} 次",
    recent_only="下面比较的是最近 {} 次里，前一半和后一半的平均分。",
    too_few="次数还少，再练一两次就能看出走向。",
    headings={Heading.RISING: "在上升", Heading.STUCK: "卡住了", Heading.FALLING: "在下降", Heading.STRONG: "稳在高位"},
    next_up="下一步练",
    stubborn="最顽固的错误",
    drills={
        "fluency": "同一件事连讲三遍，每遍都讲得更快一点；想词时安静地停，不说 um。",
        "lexis": "每次先挑三个新表达，聊天时一定用出去。",
        "grammar": "说慢一点，一次只盯一种错误；平时用 /review 把它练熟。",
        "pronunciation": "每天跟读一分钟原声，录下来对比重音和连读。",
        "discourse": "按“观点、理由、例子”三步回答，用 because、for example 连起来。",
        "interaction": "每答完一个问题就反问一个，不同意就直接说出来。",
        "listening": "让对方讲一小段，你先复述，再问没听清的地方。",
    },
)
ENGLISH = Wording(
    is_english=True,
    colon=": ",
    semicolon="; ",
    recorded="Speaking session {} recorded",
    baseline="This is your baseline. Next time there will be something to compare.",
    no_change="Your scores are the same as last time.",
    gains="Up on last time",
    drops="Down on last time",
    resolved="Resolved",
    confirmed="Confirmed mistakes",
    in_sessions="in {} sessions",
    often_today="several times in this session",
    reopened="back after being resolved",
    first_seen="Seen for the first time",
    more="{} more are in /mistakes.",
    to_fix="The one thing to fix",
    strength="Strength",
    next_time="Next time",
    eased="ease {}",
    pushed="push {}",
    nudge="Your focus was not applied. Next time, send the assistant block ② of /speak as well.",
    no_transcript="This report has no ANNOTATED TRANSCRIPT. If you have it, paste it now and it joins this session.",
    future="The report's date is in the future. /amend {} date changes it.",
    offer="That makes {} sessions. See your /trend.",
    trend="Speaking trend · sessions: {}",
    recent_only="Below, the earlier and the later half of your last {} sessions are compared.",
    too_few="One or two more sessions will show where you are heading.",
    headings={Heading.RISING: "Rising", Heading.STUCK: "Stuck", Heading.FALLING: "Falling", Heading.STRONG: "Strong"},
    next_up="Work on next",
    stubborn="Most stubborn mistake",
    drills={
        "fluency": 'Tell one story three times, a little faster each time. Pause in silence instead of saying "um".',
        "lexis": "Pick three new expressions before each session, and make sure you use them.",
        "grammar": "Slow down and watch one kind of mistake at a time. Drill it with /review.",
        "pronunciation": "Shadow a minute of native speech each day, and compare your stress and linking.",
        "discourse": 'Answer in three steps: view, reason, example. Link them with "because" and "for example".',
        "interaction": "Ask a question back after each answer, and say so when you disagree.",
        "listening": "Ask for a short story, retell it, and then ask about what you missed.",
    },
)
