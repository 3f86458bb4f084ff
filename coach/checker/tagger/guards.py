"""Rules out edits that must never be made, however sure the models are."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from coach.english.nominals import NATIONALITIES
from coach.lexicon.inflection import listed_lemmas
from coach.lexicon.pinyin import is_pinyin
from coach.lexicon.spelling_data import dictionary_words, informal_words
from coach.patterns.naming.edit import Edit
from coach.patterns.naming.forms import forms, frequency
from coach.patterns.naming.tags import ARTICLES, AUXILIARIES, BE, CONFUSED, PREPOSITIONS, PRONOUNS
from coach.patterns.naming.words import Word, listed

_CASUAL = frozenset(
    listed("""u r ur ya yall pls plz ppl bc cuz coz cos tho thru til till gonna wanna gotta kinda sorta dunno lemme
    gimme ain't aint idk btw tbh imo lol lmao omg haha hahaha ok okay yeah yep nope nah thx rn lets id ill
    coupla""")
)
_SUBJECTS = ("i", "it", "there")
_EVERYDAY = 1e-4  # a word this common is English even if it is also pinyin: can, women, change
_SYLLABLE = 4  # the dictionary lists many short strings that are likelier pinyin: wei, bao
_LONGEST_FRAGMENT = 4
_PLURAL_VERBS = listed("are were have aren't weren't haven't")
_GROUPS = frozenset(listed("team family staff band government company class crew audience committee club police"))
_REPORTING = frozenset(listed("said told decided realized realised learned learnt heard discovered read mentioned"))
_NEGATIVES = frozenset(listed("no not never nothing nobody without hardly"))
_FUNCTION_WORDS = frozenset((*ARTICLES, *PREPOSITIONS, *PRONOUNS, *CONFUSED))
_HELPING = frozenset(listed("help helps helped helping"))
_OF_A_NATION = frozenset(adjective.lower() for adjective in NATIONALITIES.values())  # an Italian restaurant
_SEXES = frozenset(listed("he him his")), frozenset(listed("she her hers"))
_PAST_CUES = frozenset(listed("yesterday ago last just was were didn't"))
_HABIT_CUES = frozenset(listed("always usually often sometimes every"))
_PRESENT_CUES = _HABIT_CUES | {"now", "is", "are"}
_MOST_SLIPS = 2
_MEANINGFUL = frozenset(listed("also still always again often usually sometimes"))


def is_allowed(edit: Edit) -> bool:
    around = edit.words[max(edit.index - 1, 0) : edit.index + len(edit.replaced) + 1]
    return not (
        any(word.is_mark or word.typed.lower() in _CASUAL for word in edit.replaced)
        or any(_is_foreign(word) and not _is_mended_slip(edit, word) for word in around)
        or _is_inside_compound(edit)
        or _touches_name(edit)
        or _completes_casual_style(edit)
        or _is_right_either_way(edit)
        or _is_reported(edit)
        or _only_guesses_tense(edit)
        or _changes_meaning(edit)
        or _loses_content(edit)
        or (edit.template == "1.adjective" and edit.old[0].endswith("able"))  # it is one already
        or (edit.template == "1.retyped" and (edit.new[0] not in dictionary_words() or edit.old[0] in informal_words()))
    )


def _is_foreign(word: Word) -> bool:
    """Chinese, pinyin or a misspelling, beside which the models only guess. Once spelling mends it, we get a turn."""
    if word.is_mark or word.text[0].isdigit():
        return False
    if not word.text.isascii():
        return True
    if not word.text.islower() or "'" in word.text or word.text in _CASUAL:
        return False
    if len(word.text) <= _SYLLABLE and is_pinyin(word.text) and frequency(word.text) < _EVERYDAY:
        return not listed_lemmas(word.text)
    return word.text not in dictionary_words()


def _is_mended_slip(edit: Edit, word: Word) -> bool:
    """A string that the speller let pass, and that the edit makes a word of."""
    is_unknown = word.text.isascii() and not is_pinyin(word.text) and word.text not in informal_words()
    lacks_apostrophe = word.text.removesuffix("s") in dictionary_words()  # my wifes car
    return is_unknown and not lacks_apostrophe and word is edit.replaced[0] and edit.template.startswith("1.")


def _is_inside_compound(edit: Edit) -> bool:
    """Joined to a neighbour by a hyphen, a slash or the like, where a word cannot come or go alone."""
    first, after = edit.replaced[0], edit.index + len(edit.replaced)
    if not first.spaced and edit.at(-1) not in tuple('",.!?(;'):
        return True
    following = edit.words[after] if after < len(edit.words) else None
    return bool(following and not following.spaced and following.text in "-/'_" and not edit.template.endswith(" 1"))


def _touches_name(edit: Edit) -> bool:
    """A preposition or a verb may go before a name; the name itself, and whether it takes an article, is not ours."""
    following = edit.words[edit.index + 1 : edit.index + 2]
    if edit.old[0] in ARTICLES and not edit.added and any(word.text[0].isupper() for word in following):
        return True
    for offset, word in enumerate(edit.replaced):
        if word.text.islower() or word.lower.partition("'")[0] == "i":
            continue
        opens = edit.opens_sentence and not offset and word.text.istitle()
        if opens and (listed_lemmas(word.lower) or frequency(word.lower) > _EVERYDAY):
            continue
        if edit.added and (word.text[0].isdigit() or (edit.added in ("a", "an") and word.lower in _OF_A_NATION)):
            continue
        if not (edit.template.endswith(" 1") and edit.added in (*PREPOSITIONS, *BE, *AUXILIARIES)):
            return True
    return False


def _is_right_either_way(edit: Edit) -> bool:
    """Right English that the tagger would change."""
    drops_to = edit.old[0] == "to"
    return (
        (edit.at(-1) in _GROUPS and (edit.template == "1.s" or edit.old[0] in _PLURAL_VERBS))  # the team have won
        or (edit.added == "the" and _is_deadline(edit))
        or (edit.old[0] in PRONOUNS and edit.template == "2 1" and _exclaims(edit))
        or _drops_emphasis(edit)
        or (edit.added in BE and _is_formal_object(edit))
        or (edit.template in ("1.base", *_PLURAL_VERBS) and "as well as" in " ".join(edit.earlier(7)))
        or (drops_to and not edit.new and not _HELPING.isdisjoint(edit.earlier(5)))  # help them to learn
        or (drops_to and edit.at(-1) in ("i'm", "we're", "you're"))  # I'm to go
        or (drops_to and edit.at(-1) in ("seen", "heard") and edit.at(-2) in BE)  # he was seen to leave
    )


def _drops_emphasis(edit: Edit) -> bool:
    """I did send it."""
    return edit.template == "2.past" and edit.old[0] == "did" and edit.old[1] in forms(edit.old[1], "base")


def _exclaims(edit: Edit) -> bool:
    """How kind you are!"""
    return edit.at(2).startswith("!")


def _is_formal_object(edit: Edit) -> bool:
    """I think it necessary to go."""
    is_judged = edit.at(-1) == "it" and edit.at(-2) in ("think", "thinks", "thought", "believe", "believes", "believed")
    return is_judged and not {"to", "for", "that"}.isdisjoint(map(edit.at, (1, 2, 3)))


def _is_deadline(edit: Edit) -> bool:
    """By end of day."""
    around = [edit.at(offset) for offset in range(-3, 2)]
    return ["by", "end", "of"] in (around[:3], around[2:])


def _is_reported(edit: Edit) -> bool:
    """What is still true may keep the present: I decided I want to go."""
    is_backshift = edit.template in ("1.past", "was", "were", "had", "did", "didn't", "would", "could")
    subject, *earlier = edit.earlier(4) or [""]
    agrees = subject in ("i", "we", "you", "they") or (subject in ("he", "she", "it") and edit.old[0].endswith("s"))
    return is_backshift and (agrees or edit.old[0] in ("will", "can")) and not _REPORTING.isdisjoint(earlier)


def _only_guesses_tense(edit: Edit) -> bool:
    """The verb is right in one tense, and no other word shows the time: it cost ten yuan; I am cooking a lot."""
    verb = edit.old[0]
    if verb in ("am", "is", "are") and edit.template in ("2.base", "2.s") and edit.old[1].endswith("ing"):
        return _HABIT_CUES.isdisjoint(word.lower for word in edit.words)  # the rules know the verbs of state
    if edit.template == "1.s":
        return verb in forms(verb, "past") and _PRESENT_CUES.isdisjoint(word.lower for word in edit.words)
    is_marked_present = edit.template == "1.past" and verb in forms(verb, "s")
    return is_marked_present and not any(w.lower in _PAST_CUES or w.lower in forms(w.lower, "past") for w in edit.words)


def _changes_meaning(edit: Edit) -> bool:
    """A misplaced "also" is to be moved, not lost, "I no wear it" must stay negative, and nothing may become so."""
    if all(not sex.isdisjoint((*edit.old, *edit.new)) for sex in _SEXES):  # the rules know when a referent is clear
        return True
    if _is_negative(edit.new) and not _is_negative(edit.old):
        return True
    if _is_negative(edit.old) and not _is_negative(edit.new):
        return not _is_negative([*edit.earlier(5), edit.at(1)])
    return not edit.new and edit.old[0] in _MEANINGFUL and edit.old[0] not in (edit.at(-1), edit.at(1))


def _loses_content(edit: Edit) -> bool:
    """The verifier likes any common word better than a rare one, but "quarantine" is no slip for "which"."""
    old, new = edit.old[0], edit.template
    is_content = old.isalpha() and old not in _FUNCTION_WORDS and frequency(old) < _EVERYDAY
    return is_content and new in _FUNCTION_WORDS and Levenshtein.distance(old, new) > _MOST_SLIPS


def _is_negative(words: Sequence[str]) -> bool:
    return any(word in _NEGATIVES or word.endswith("n't") for word in words)


def _completes_casual_style(edit: Edit) -> bool:
    """Chat leaves out what opens a sentence (Sounds good, You coming?, Nice idea), and that is no error."""
    if edit.at(1) in ("gonna", "gotta", "wanna") and edit.added:
        return True
    if (edit.old[0], edit.new) == ("real", ("really",)):  # real good
        return True
    if not edit.template.endswith(" 1") or not (edit.opens_sentence or edit.at(-1) in (",", *_CASUAL)):
        return False
    if edit.added in _SUBJECTS:
        return edit.old[0] not in ("is", "are")
    if edit.added in ARTICLES:
        return sum(not word.is_mark for word in edit.sentence()) <= _LONGEST_FRAGMENT
    return edit.added in (*BE, *AUXILIARIES)
