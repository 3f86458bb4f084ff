"""The few things that a learner has said about their life, which the partner keeps across days.

A fact is one of the learner's own sentences, picked by its opening words. No model writes it, so none is invented.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from coach.conversation.fact_kinds import kind_of
from coach.conversation.history import begin_afresh
from coach.conversation.intents import shared_content
from coach.text.language import sentences
from coach.turn import Turn
from domain.conversation import Fact, FactKind
from store import facts
from store.database import Tx

LONGEST_FACT = 120
PLAN_LASTS = timedelta(days=30)
_MOST = {FactKind.NAME: 1, FactKind.HOME: 1, FactKind.LIKING: 1}  # and two of each other kind
_GREETING = re.compile(
    r"^(?:(?:hi|hello|hey)(?: there| (?-i:[A-Z][a-z]+)(?=,))?\b[,! ]{1,3}|"
    r"(?:well|yes|yeah|no|oh|ok|okay|sure|so|and|but"
    r"|actually|anyway|by the way|thanks|thank you|good (?:morning|afternoon|evening)|(?:I'm |I am )?(?:fine|good)"
    r"(?=,)|I(?:'m| am) \d\d(?: years old)?"
    r"|(?:nice|glad|pleased|good) to (?:meet|see) you(?: too)?)\b[,! ]{1,3}){1,4}",
    re.IGNORECASE,
)
_QUESTION_BACK = re.compile(
    r"(?:[,，] ?(?:and |but |so )?(?:(?:what|where|how)\b|(?:do|are|have|can) you\b|you(?:rs)?\W{0,3}$)"
    r"| (?:and )?(?:what|how) about you| and (?:you(?:rs)?\W{0,3}$|what(?:'s| is) your)).{0,80}$",
    re.IGNORECASE,
)
_BEFORE_OWN_CLAUSE = re.compile(r"(?:[,，] ?(?:and |but |so )?| (?:and|but) )(?=(?:I|I'm|my) )", re.IGNORECASE)
_SUPPOSES = re.compile(
    r"""\b(?:if|when|unless|suppose|imagine|pretend|example|wish|dream\w*|says?|said|told|wrote|thinks?|thought)\b|["“]""",
    re.IGNORECASE,
)
_NAMES_IT = re.compile(r"(?:his|her|its|their) names? (?:is|are)\b|(?:s?he|it)(?:'s| is) (?:called|named)\b", re.I)


def facts_in(message: str, now: datetime) -> list[Fact]:
    found: list[Fact] = []
    follows_fact = False
    for text in (part for sentence in sentences(message.replace("’", "'")) for part in _statements(sentence)):
        if follows_fact and _NAMES_IT.match(text) and len(joined := f"{found[-1].text} {text}") <= LONGEST_FACT:
            found[-1] = Fact(found[-1].kind, joined, now)
            continue
        kind = _kind(text)
        follows_fact = kind is not None
        if kind:
            found.append(Fact(kind, text, now))
    return found


def _statements(sentence: str) -> list[str]:
    """The sentence, or its clauses if they hold more facts: learners run their whole introduction together."""
    text = _QUESTION_BACK.sub("", _GREETING.sub("", " ".join(sentence.split())))
    if _SUPPOSES.search(text) or text.endswith(("?", "？")):
        return [text]
    clauses = _BEFORE_OWN_CLAUSE.split(text)
    return clauses if sum(_kind(clause) is not None for clause in clauses) > (_kind(text) is not None) else [text]


def _kind(text: str) -> FactKind | None:
    return kind_of(text) if len(text) <= LONGEST_FACT and not text.endswith(("?", "？")) else None


async def keep(tx: Tx, learner_id: int, new: Sequence[Fact], exchange_id: int | None = None) -> None:
    """Each takes the place of an older one that says the same, or of the oldest of its kind."""
    for fact in new:
        alike = {key: old for key, old in (await facts.of(tx, learner_id)).items() if old.kind is fact.kind}
        others = [
            key for key, old in alike.items() if old.text != fact.text and len(shared_content(old.text, fact.text)) < 2
        ]
        kept = others[::-1][: _MOST.get(fact.kind, 2) - 1]
        await facts.remove(tx, learner_id, alike.keys() - set(kept))
        await facts.add(tx, learner_id, fact, exchange_id)


async def as_told_to_a_model(tx: Tx, learner_id: int, now: datetime) -> tuple[str, ...]:
    """A plan comes with its age, or "tomorrow" would stay tomorrow."""
    told = []
    for fact in (await facts.of(tx, learner_id)).values():
        age = now - fact.said_at
        if fact.kind is not FactKind.PLAN or age < timedelta(hours=12):
            told.append(f'"{fact.text}"')
        elif age < PLAN_LASTS:
            days = max(round(age / timedelta(days=1)), 1)
            told.append(f'"{fact.text}" (said {"yesterday" if days == 1 else f"{days} days ago"})')
    return tuple(told)


async def listed(turn: Turn) -> dict[int, Fact]:
    async with turn.read() as tx:
        return await facts.of(tx, turn.learner_id)


async def erase(turn: Turn, fact_id: int | None) -> None:
    """One, or all. The chat begins afresh too, or the partner would still read it there."""
    async with turn.database.write() as tx:
        theirs = (await facts.of(tx, turn.learner_id)).keys()
        if doomed := theirs if fact_id is None else theirs & {fact_id}:
            await facts.remove(tx, turn.learner_id, doomed)
            await begin_afresh(tx, turn.learner_id)
