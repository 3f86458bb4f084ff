"""Parses a dictionary-style line, such as "*swim 1 (swam, swum) [swɪm] vi. 游泳".

    line     = marks? headword (mark | homograph | forms | sound)* senses
             | Chinese, then such a line
    senses   = (label? text)*

The headword runs to the first thing that cannot be part of it. The senses are taken apart in `items`.
"""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from coach.text.language import CHINESE, GLUE_WORDS
from coach.transfer.formats.common.entry_text import LONGEST_LINE, is_english, is_sentence
from coach.transfer.formats.common.labels import LABEL, starts_with_label
from coach.transfer.formats.common.sounds import IPA_SIGN, SOUND, is_sound, pronunciation

MARK = "[*＊★☆▲△◆◇●○■□※√✓†•·▪►]"
_SEPARATORS = " \t=＝:：—–-|｜@,，;；→>"
_FULL_WIDTH = re.compile("[Ａ-Ｚａ-ｚ]")
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
_USUAL = re.compile(r"([a-z]{2,40}) ?(\[[^\[\]]{1,60}\]) ?([a-z]{1,4}\. ?[\u3400-\u9fff].*)")  # a short cut
_MARKS = re.compile(rf"(?:{MARK} ?){{1,5}}(?=[A-Za-z(\d])")
_BRACKETED = r"[(（](?:[^()（）]|[(（][^()（）]{0,40}[)）]){0,120}[)）]"
# What may end the headword. `_ends_headword` has the exceptions.
_BOUNDARY = re.compile(
    rf"(?P<label>(?:(?<![A-Za-z.'’/-])|(?<=[a-z]{{3}}\.)){LABEL}"
    r"|(?<=[a-z]{3})(?:adj|adv|vt|vi)\.(?= ?[\u3400-\u9fff]))"
    rf"|(?P<brackets>{_BRACKETED})"
    r"|(?P<sound>[\[［【{〔/／]|(?<= )(?:UK|US|BrE|NAmE|AmE) ?:? ?[/\[])"
    r"|(?P<chinese>(?:[(（<〈“「《…~～]|(?<= )\.{3}){0,4}[\u3400-\u9fff①-⑳⑴-⒛])"
    rf"|(?P<letter>{IPA_SIGN.pattern})"
    r"|(?P<divider>\t|[=＝：]|::|→| [-–—|]{1,2} |——|: )"
    rf"|(?P<mark>(?<=[A-Za-z\d)]) ?{MARK})"
)
_HOMOGRAPH = re.compile(
    r"(?P<word>[A-Za-z][a-z-]+)(?:(?P<sure> ?[¹²³⁴]| ?[(（][1-6][)）]|\^[1-6])| [1-6]|(?<=[a-z]{3})[1-3])"
)
_SENSE_NUMBER = re.compile(r" [(（]?\d{1,2}[.．、)）]$")
_LAST_BRACKETS = re.compile(rf" ?{_BRACKETED}$")
_VARIANT = re.compile(r"([A-Za-z][A-Za-z.-]*+) ?[/,，] ?(-?[A-Za-z][A-Za-z.-]*+(?:[,/] ?[A-Za-z.]++){0,3})")
_BARE_SOUND = re.compile(
    r"[\[［【{/]?[^\s\[\]/\u3400-\u9fff]{1,60}?(?:[\]］】}/]|(?=\s|$|[\u3400-\u9fff]|" + LABEL + "))"
)
_FORMS = re.compile(
    rf"{_BRACKETED}|\[[CUcu](?:[,/] ?[CUcu])?\]|[=＝/] ?[A-Za-z][A-Za-z '.-]{{0,40}}?(?= ?[\[/]| {LABEL})"
)
_GAP = re.compile(rf"(?:[\s,，;；]|({MARK})|(?<=[\]/] )[1-6](?= {LABEL})){{0,200}}")
_CHINESE_FIRST = re.compile(
    r"([A-Z]{0,3}[^A-Za-z\u3400-\u9fff]*+[\u3400-\u9fff][^A-Za-z]*+)([A-Za-z][^\u3400-\u9fff]*+)"
)
_MEASURE = re.compile(" ?[年月日个天岁世恤光射]")
_NUMERAL = re.compile(r"[\d一二两三四五六]")
_WORDS_TOO = ("a", "ad", "art", "int", "det", "modal")
_BEFORE_LETTER_A = frozenset("vitamin plan such quite many what half rather type grade not".split())


@dataclass(frozen=True)
class Line:
    english: str  # empty if the line has no headword
    senses: str = ""  # with their labels
    pronunciation: str = ""
    forms: tuple[str, ...] = ()  # each in brackets: inflections, other spellings, the preposition that it takes
    is_marked: bool = False  # as lists star their key words


def read_line(text: str) -> Line:
    text = text.strip()
    if text.isascii() and text.isalpha():
        return Line(text)
    if len(text) > LONGEST_LINE:
        return _long_line(text)
    text = text.translate(_HALF_WIDTH) if _FULL_WIDTH.search(text) else text
    if (usual := _USUAL.fullmatch(text)) and IPA_SIGN.search(usual[2]):
        return Line(usual[1], usual[3], pronunciation(usual[2]))
    marks = _MARKS.match(text)
    text = text[marks.end() :] if marks else text
    end = _headword_end(text)
    if not is_english(text[:end]) or (end < 4 and text[:end].isupper() and CHINESE.match(text, end)):
        if found := _CHINESE_FIRST.fullmatch(text):
            return _chinese_first(found)
        if not is_english(text[:end]):
            return Line("", text)
    line = _after_headword(text[:end].rstrip(_SEPARATORS) if end < len(text) else text, text[end:])
    return bare_headword(replace(line, is_marked=True) if marks else line)


def _long_line(text: str) -> Line:
    """A headword with a dictionary's whole entry after it, or no entry at all."""
    opening = read_line(text[:LONGEST_LINE])
    return replace(opening, senses=opening.senses + text[LONGEST_LINE:]) if opening.senses else Line(text)


def _chinese_first(found: re.Match[str]) -> Line:
    chinese = found[1].strip(_SEPARATORS)
    if chinese.endswith(("(", "（")):
        is_aside = starts_with_label(chinese) or found[2].rstrip(")） .") in GLUE_WORDS
        if is_aside or not found[2].endswith((")", "）")):  # "依靠(on)"
            return Line("", found[0])
        return replace(read_line(found[2][:-1]), senses=chinese[:-1].strip())
    line = read_line(found[2])
    return replace(line, senses=f"{line.senses} {chinese}".strip()) if line.english else Line("", found[0])


def _headword_end(text: str) -> int:
    for found in _BOUNDARY.finditer(text):
        if found.lastgroup == "letter" and (" " in text[: found.start()] or found.start() == 0):
            return text.rfind(" ", 0, found.start()) + 1  # a pronunciation without brackets
        if _ends_headword(found, text[: found.start()].strip()):
            return _before_meaning(text, found.start()) if found.lastgroup == "chinese" else found.start()
    return len(text)


def _ends_headword(found: re.Match[str], before: str) -> bool:
    text, start = found.string, found.start()
    match found.lastgroup:
        case "label":
            return _is_label(found[0], before, text[found.end() :])
        case "brackets":  # "colo(u)r" and "(be) used to" are headwords
            return (not is_english(found[0]) and not found[0][1:-1].isdigit()) or bool(IPA_SIGN.search(found[0]))
        case "sound":
            return _opens_sound(text, start, before)
        case "divider":
            is_punctuation = found[0].strip() in (":", "-", "–", "—", "--") and _is_one_sentence(text, before)
            return bool(before) and not is_punctuation
        case "mark":
            return not text[found.end() : found.end() + 1].isalnum() or not text[found.end()].isascii()
    return found.lastgroup == "chinese"


def _is_one_sentence(text: str, before: str) -> bool:
    """With a dash or a colon inside it, and not between a word and what explains it."""
    chinese = CHINESE.search(text)
    english = text[: chinese.start()].strip() if chinese else text
    return len(english) > len(before) + 3 and is_sentence(english) and (" " in before or before[:1].isupper())


def _is_label(label: str, before: str, after: str) -> bool:
    words, name = before.lower().split(), label.rstrip(" .．。")
    if not words:  # the rest of an entry, unless the label is the word: "art. n. 艺术"
        return not (name in _WORDS_TOO and after.lstrip().startswith(("[", "/")))
    if name in ("v", "V", "N") and re.match(" [A-Z][a-z]", after) and before[0].isupper():  # "Roe v. Wade"
        return False
    if name in _WORDS_TOO and len(words) > 1:  # "I love art."
        return (name == "a" and not before[0].isupper()) or not (is_sentence(f"{before} {label}") or not after)
    return name != "a" or bool(after) or words[0] not in _BEFORE_LETTER_A


def _opens_sound(text: str, start: int, before: str) -> bool:
    found = SOUND.match(text, start)
    if text[start] in "/／":  # "and/or", "he / she / it"
        if found and IPA_SIGN.search(found[0]):
            inside = found["slashed"]
            return not ((text[start - 1 : start].isalpha() and inside.endswith(" ")) or "[" in inside)
        is_apart = text[start - 1 : start] in " *" and text[start + 1 : start + 2] != " "
        return bool(found and is_sound(found) and (is_apart or re.search("['5]", found[0][:3])))
    if text.startswith("{{", start) or text[start - 1 : start] == "{":
        return False
    goes_on = (
        found
        and re.match(r" ?[a-z]|[.!?]", text[found.end() :])
        and not starts_with_label(text[found.end() :].lstrip())
    )
    # "put [sth] off", "He said [sic] so."
    return not (found and goes_on and not IPA_SIGN.search(found[0]) and (" " in before or not is_sound(found)))


def _before_meaning(text: str, start: int) -> int:
    """A meaning may open with a number, a name or a letter: "dozen 12个", "X-ray X光", "abandon 1. 放弃"."""
    before = text[:start].rstrip()
    if number := _SENSE_NUMBER.search(before):
        return number.start() if number[0][-1] != "." or before.count(" ") < 2 or before[0].islower() else start
    rest, _, last = before.rpartition(" ")
    if not rest or not re.fullmatch(r"[A-Z\d][A-Za-z\d%]*", last):
        return start
    is_touching = len(before) == start or bool(_MEASURE.match(text, len(before)))
    is_repeated = rest.lower().startswith(last.lower()) or last in rest.split()
    is_of_meaning = rest.endswith((".", "!", "?")) or (is_touching and (last.isdigit() or len(last) == 1))
    return len(rest) if (is_repeated and is_touching) or (is_of_meaning and last not in text[start:]) else start


def _after_headword(english: str, rest: str) -> Line:
    """Marks, forms and sounds come in any order."""
    sound, forms, is_marked, at = "", [], False, 0
    while gap := _GAP.match(rest, at):
        is_marked, at = is_marked or bool(gap[1]), gap.end()
        if at == len(rest) or starts_with_label(rest[at : at + 40]):
            break
        if (found := SOUND.match(rest, at)) and is_sound(found):
            sound = sound or pronunciation(found[0])
        elif (found := _FORMS.match(rest, at)) and _is_forms(found):
            if IPA_SIGN.search(found[0]) and not sound and " " not in found[0]:
                sound = pronunciation(found[0][1:-1])
            else:
                forms.append(_in_brackets(found[0]))
        elif (found := _BARE_SOUND.match(rest, at)) and (
            IPA_SIGN.search(found[0]) or re.match(r"\[\S*['5:]", found[0])
        ):
            sound = sound or pronunciation(found[0])  # or one of its brackets is lost
        else:
            break
        at = found.end()
    return Line(" ".join(english.split()), rest[at:].lstrip(_SEPARATORS), sound, tuple(forms), is_marked)


def _is_forms(found: re.Match[str]) -> bool:
    """Brackets with Chinese open the meaning, unless the entry's other parts are still to come: "(美 center) n."."""
    after = found.string[found.end() :].lstrip()
    is_followed = starts_with_label(after) or SOUND.match(after) or after.startswith("=")
    return is_english(found[0]) or bool(is_followed)


def bare_headword(line: Line) -> Line:
    """Strip from the headword its homograph number, and the forms that were written as part of it."""
    english, forms = line.english, line.forms
    if english.isalpha():
        return line
    while (found := _LAST_BRACKETS.search(english)) and _stands_apart(found, line):
        english, forms = english[: found.start()], (_in_brackets(found[0]), *forms)
    is_entry = bool(line.pronunciation) or starts_with_label(line.senses)
    if (found := _VARIANT.fullmatch(english)) and ((is_entry and found[1] != "and") or _is_variant(found[1], found[2])):
        english, forms = found[1], (_in_brackets(found[2]), *forms)
    if found := _HOMOGRAPH.fullmatch(english):
        is_idle = (
            " " in english and english.islower() and CHINESE.search(line.senses) and not _NUMERAL.search(line.senses)
        )
        english = found["word"] if found["sure"] or is_entry or is_idle else english  # but "level 2 二级"
    word, _, last = english.partition(" ")
    if is_entry and last.isdigit() and word.islower():  # how often it has come up in the exam
        return replace(line, english=word, forms=(f"({last})", *forms))
    is_adjective = last == "a" and word not in _BEFORE_LETTER_A and (not line.senses or "的" in line.senses)
    if not is_entry and (is_adjective or (last == "ad" and line.senses and "广告" not in line.senses)):
        return replace(
            line, english=word, senses=f"{last}. {line.senses}".strip(), forms=forms
        )  # a label without its dot
    if is_entry and re.fullmatch(r"[a-z]{4,}\.", english):
        english = english[:-1]
    return replace(line, english=english, forms=forms)


def _stands_apart(brackets: re.Match[str], line: Line) -> bool:
    """True of "swim(swam, swum)" and "rely (on)", but not of "systematic(al)" or "be good at (doing)"."""
    before, inside = brackets.string[: brackets.start()], brackets[0].strip(" ()（）")
    if not before or inside.isdigit() or is_sentence(before):
        return False
    if re.search(r"[,，;=]|^(?:pl|AmE|BrE|US|UK|abbr|also|or)\b|^-", inside) or brackets[0][-1] == "）":
        return True
    if brackets[0][0] == " ":
        return " " not in before or bool(line.pronunciation)
    is_word = inside[:1].lower() == before[0].lower() and len(inside) >= min(3, len(before))
    return " " not in before and (is_word or " " in inside or inside in ("to", "of", "for", "with", "on", "from"))


def _is_variant(word: str, other: str) -> bool:
    """True of "centre/center" and "analyse/-ze", but not of "and/or"."""
    is_alike = word[0] == other[0] and SequenceMatcher(None, word, other.partition(",")[0]).ratio() > 0.6
    return other.startswith("-") or is_alike


def _in_brackets(text: str) -> str:
    text = text.strip(" /")
    return f"({text[1:-1].strip() if text[0] in '(（[' else text})"
