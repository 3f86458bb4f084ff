"""Maps the name of a column or a field to its role, such as English, Chinese or example."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache


class Role(StrEnum):
    """What a column or a field holds. The values are the headers of our own CSV, in order, up to `HISTORY`."""

    ENGLISH = "english"
    CHINESE = "chinese"
    PRONUNCIATION = "pronunciation"
    PART_OF_SPEECH = "part_of_speech"
    EXAMPLE = "context"
    EXAMPLE_CHINESE = "context_chinese"
    NOTE = "note"
    COLLOCATIONS = "collocations"
    SYNONYMS = "synonyms"
    FAULTY = "faulty"
    TYPE = "type"
    CATEGORY = "category"
    LEVEL = "level"
    DECK = "deck"
    TAGS = "tags"
    SUSPENDED = "suspended"
    CREATED = "created"
    DUE = "due"
    LAST_REVIEWED = "last_reviewed"
    REVIEW_COUNT = "review_count"
    DIFFICULTY = "difficulty"
    INTERVAL = "interval"
    EASE = "ease"
    STABILITY = "fsrs_stability"
    FSRS_DIFFICULTY = "fsrs_difficulty"
    EBBINGHAUS_LEVEL = "ebbinghaus_level"
    BOX = "leitner_box"
    HISTORY = "review_history"

    SIDE = "side"  # front or back: a header, though only the content can say which language it holds
    OTHER = "other"  # kept in the note
    IGNORED = "ignored"


_NAMES = {
    Role.ENGLISH: "word words term terms vocabulary vocab expression phrase phrases headword lemma en eng "
    "stem spelling targetword keyword vocabword englishword wordphrase 单词 英文 英语 词汇 生词 词 词条 词语 短语 英 "
    "英语单词 英文单词 原文 单词短语 单词词组 拼写 单词名 词头 單詞 單字 英語 詞彙",
    Role.CHINESE: "meaning meanings definition definitions translation trans gloss glossary def zh cn zhcn 中文 释义 "
    "意思 含义 翻译 解释 词义 汉语 译文 中 汉 中译 释意 定义 釋義 翻譯 解釋",
    Role.PRONUNCIATION: "ipa phonetic phonetics phone usphone ukphone reading transcription "
    "音标 发音 读音 英音 美音 音標",
    Role.PART_OF_SPEECH: "pos wordclass 词性 词类 詞性",
    Role.EXAMPLE: "example examples sentence sentences usage 例句 句子 语境 上下文 原句 例子",
    Role.NOTE: "notes comment comments remark remarks memo 备注 笔记 注释 说明",
    Role.COLLOCATIONS: "collocation 搭配 词组 常用搭配 固定搭配 相关词组 常用短语",
    Role.SYNONYMS: "synonym 同义词 近义词",
    Role.TYPE: "类型",
    Role.CATEGORY: "分类 类别",
    Role.LEVEL: "cefr cefrlevel 级别 等级",
    Role.DECK: "deckname unit lesson chapter list group book topic 牌组 单元 分组 词书 课次 章节 主题 生词本 单词本",
    Role.TAGS: "tag labels 标签 標籤",
    Role.SUSPENDED: "暂停 已暂停",
    Role.CREATED: "added dateadded createdat createddate date "
    "日期 时间 添加时间 添加日期 创建时间 创建日期 加入时间 收藏时间",
    Role.DUE: "duedate nextreview nextreviewdate nextdue reviewdate 到期 到期日 到期日期 到期时间 复习日期 复习时间",
    Role.LAST_REVIEWED: "lastreview lastreviewdate",
    Role.REVIEW_COUNT: "reviews reps repetitions 复习次数",
    Role.DIFFICULTY: "难度",
    Role.INTERVAL: "intervaldays ivl 间隔 复习间隔 间隔天数",
    Role.EASE: "easefactor factor 简易度",
    Role.BOX: "box 盒子",
    Role.SIDE: "front back question answer text item entry extra backextra "
    "正面 背面 反面 背面额外 背面附加 额外 问题 答案 文字 内容",
    Role.IGNORED: "no id index number num rank order guid url link page freq frequency addreverse "
    "序号 编号 序 页码 词频 频率 添加反向",
}
_BY_NAME = {name: role for role, names in _NAMES.items() for name in names.split()}
_BY_NAME |= {role.replace("_", ""): role for role in Role if role not in (Role.SIDE, Role.OTHER)}
_EXAMPLE = "例句|句子|原句|example|sentence|context"
_MEANING = "释义|翻译|中文|意思|解释|含义|词义|译文|汉语|meaning|defin|transl|chinese"
# For names that shared decks make up, such as 英美音标. The first that matches wins.
_BY_PART = [
    (re.compile(pattern), role)
    for pattern, role in (
        ("audio|sound|mp3|image|picture|photo|screenshot|音频|图片|配图|声音|语音", Role.IGNORED),
        ("音标|ipa$|^ipa|phonetic|pronunc", Role.PRONUNCIATION),
        (f"(?:{_EXAMPLE}).{{0,40}}(?:{_MEANING}|trans|cn|zh)", Role.EXAMPLE_CHINESE),
        (f"(?:中文|汉语|chinese).{{0,40}}(?:{_EXAMPLE})", Role.EXAMPLE_CHINESE),
        (_EXAMPLE, Role.EXAMPLE),
        ("下次|下一次", Role.DUE),
        ("上次|最近复习|最后复习", Role.LAST_REVIEWED),
        ("柯林斯|collins|词根|词源|助记|记忆|etymolog|mnemonic", Role.OTHER),
        (_MEANING, Role.CHINESE),
        ("^(?:英文|英语|重点|核心|目标)(?:单词|词汇|短语|词组|表达)$|^englishword", Role.ENGLISH),
    )
]
_LONGEST_NAME = 40


@lru_cache(maxsize=1024)
def role_named(name: str, *, exactly: bool = False) -> Role | None:
    if len(name) > _LONGEST_NAME:
        return None
    name = unicodedata.normalize("NFKC", name).casefold().strip()
    if name == "#":
        return Role.IGNORED
    whole = re.sub(r"[\W_]+", "", name)
    if exactly:
        return _BY_NAME.get(whole)
    by_part = next((role for pattern, role in _BY_PART if pattern.search(whole)), None)
    # "单词 (Word)", "word_1"
    pieces = re.findall(r"[a-z]+(?: [a-z]+)*|[\u3400-\u9fff]+", name)
    by_piece = _BY_NAME.get(pieces[0].replace(" ", "")) if pieces and "_" not in name.rstrip("_0123456789") else None
    return _BY_NAME.get(whole) or by_part or by_piece
