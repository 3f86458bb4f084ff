"""What the scores are called."""

CHINESE = {
    "date": "日期",
    "cefr": "CEFR 等级",
    "ielts": "雅思口语",
    "native": "母语接近度",
    "fluency": "流利度",
    "lexis": "词汇",
    "grammar": "语法",
    "pronunciation": "发音",
    "discourse": "连贯",
    "interaction": "互动",
    "listening": "听力",
    "transcript": "转写",
}
_ENGLISH = {"cefr": "CEFR", "ielts": "IELTS", "native": "Native score"}


def name(key: str, *, in_english: bool = False) -> str:
    return _ENGLISH.get(key, key.capitalize()) if in_english else CHINESE.get(key, key)
