"""Ways of typing that are no errors, laid over tagged text so that the tagger learns to leave them alone."""

from dataclasses import replace
from random import Random

from coach.patterns.naming.tags import KEEP
from coach.patterns.naming.words import Word, listed, split_words
from training.corpus import Sentence

Tagged = list[tuple[Word, str]]

_NAMES = {
    "Tom": "Wei, Li Ming, Xiaogang, Lao Wang, Jun, Mr. Chen, Hao, Zhang Lei, Kevin, David, Leo, Will, Mark, Bill, "
    "my friend, my brother, my boss, my roommate, our teacher, my dad, my cousin, the teacher, this guy, my colleague",
    "Mary": "Mei, Xiaoyu, Li Na, Ms. Zhao, Ting, Lily, Anna, Emma, May, Hope, my sister, my mom, my aunt, a friend",
    "Boston": "Chengdu, Hangzhou, Shenzhen, Xi'an, Wuhan, Beijing, Shanghai, Guangzhou, Qingdao, Yunnan, London",
    "French": "English, English, Chinese, Japanese, Spanish, Cantonese, French",
}
_OPENERS = listed(
    """Yes,|yes|Yeah|yeah,|No,|no|Well,|Oh|oh,|haha|lol|Hi!|hey|Sure,|
    ok|Okay,|Hmm,|Actually|Honestly,|btw|tbh|Wow,|Yep,|Nope,|ugh|omg|Not really,|Of course!|
    Me too.|Same here,|Thanks!|Sorry,|And|But|So|I mean,|Exactly.|Cool.""",
    "|",
)
_CLOSERS = listed(
    """lol|haha|hahaha|:)|:(|😂|😊|👍|...|!!|tbh|btw|lmao|xD|
    哈哈|, you know|, right?|, I guess|, haha""",
    "|",
)
_RUN_TOGETHER = {("want", "to"): "wanna", ("got", "to"): "gotta", ("kind", "of"): "kinda"}
_LOST_APOSTROPHES = ("it's", "let's", "i'll", "i'd")  # the rest are put back before the tagger reads them
_DROPPED_SUBJECTS = {
    "I": frozenset(listed("just hope love got gotta can't don't didn't haven't guess forgot never already")),
    "It": frozenset(listed("sounds looks seems depends feels took makes doesn't must")),
    "That": frozenset(["sounds", "makes", "looks", "must"]),
}


def kept(text: str) -> Tagged:
    return [(word, KEEP) for word in split_words(text)]


def restyle(tagged: Tagged, rng: Random) -> Tagged:
    tagged = _rename(tagged, rng)
    if rng.random() < 0.25:
        tagged = _shorten(tagged, rng)
    if rng.random() < 0.12:
        opener = rng.choice(_OPENERS)
        tagged = kept(opener) + (tagged if opener[-1] in ".!" else _lower(tagged[:1]) + tagged[1:])
    if rng.random() < 0.3 and len(tagged) > 1 and tagged[-1][0].ends_sentence:
        tagged = tagged[:-1] + (kept(rng.choice(_CLOSERS)) if rng.random() < 0.2 else [])
    if rng.random() < 0.12:
        tagged = [(word, tag) for word, tag in tagged if word.text != ","] or tagged
    return _lower(tagged) if rng.random() < 0.22 else tagged


def run_on(first: Tagged, second: Tagged, rng: Random) -> Tagged:
    """Two sentences as one message, sometimes with only a comma between them."""
    if first[-1][0].text == "." and rng.random() < 0.25:
        return [*first[:-1], (Word(0, ",", ",", spaced=False), KEEP), *_lower(second[:1]), *second[1:]]
    return first + second


def fragment(sentence: Sentence, rng: Random) -> Tagged:
    """A phrase of the sentence, as it would answer a question; nothing when it has none."""
    heads = [index for index, token in enumerate(sentence) if token.dep in ("dobj", "attr", "prep", "acomp", "advcl")]
    if not heads:
        return []
    inside = {rng.choice(heads)}
    for _ in range(4):
        inside |= {index for index, token in enumerate(sentence) if token.head in inside}
    tokens = sentence[min(inside) : max(inside) + 1]
    if tokens[0].lower in ("a", "an") and len(tokens) in (3, 4) and tokens[1].pos in ("ADJ", "ADV"):
        tokens = tokens[rng.randrange(2) :]  # "Good idea"
    text = "".join(" " * token.spaced + token.text for token in tokens).strip()
    return kept(text[0].upper() + text[1:] + rng.choice(".!."))


def _rename(tagged: Tagged, rng: Random) -> Tagged:
    """Tatoeba's few names give way to those of a learner's life."""
    renamed: Tagged = []
    for word, tag in tagged:
        if word.text in _NAMES and tag == KEEP and rng.random() < 0.8:
            name = rng.choice(_NAMES[word.text].split(", "))
            renamed += kept(name if renamed else name[0].upper() + name[1:])
        else:
            renamed.append((word, tag))
    return renamed


def _shorten(tagged: Tagged, rng: Random) -> Tagged:
    short: Tagged = []
    for word, tag in tagged:
        before = short[-1][0] if short and tag == short[-1][1] == KEEP else None
        if before and (before.text, word.text) in _RUN_TOGETHER:
            short[-1:] = kept(_RUN_TOGETHER[before.text, word.text])
        elif before and len(short) == 1 and word.text in _DROPPED_SUBJECTS.get(before.text, ()) and rng.random() < 0.6:
            short = kept(word.text.capitalize())
        elif word.lower in _LOST_APOSTROPHES:
            short.append((replace(word, text=word.text.replace("'", "")), tag))
        else:
            short.append((word, tag))
    return short


def _lower(tagged: Tagged) -> Tagged:
    return [
        (word if word.text.partition("'")[0] == "I" else replace(word, text=word.lower), tag) for word, tag in tagged
    ]
