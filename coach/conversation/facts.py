"""The few things that a learner has said about their life, which the partner keeps across days.

A fact is one of the learner's own sentences, picked by its opening words. No model writes it, so none is invented.
"""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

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
    r"^(?:(?:hi|hello|hey|well|yes|no|oh|so|and|but|actually|anyway|by the way)\b[,! ]{1,3}){1,2}", re.I
)
_I_AM = r"I(?:'m| am)"
_JOB = (
    r"(?:student|teacher|nurse|doctor|engineer|developer|programmer|designer|manager|accountant|lawyer|driver|chef|cook"
    r"|writer|editor|translator|researcher|scientist|analyst|consultant|assistant|worker|officer|farmer|dentist|artist"
    r"|salesman|saleswoman|salesperson|tester|architect|freshman|sophomore|undergraduate|freelancer|housewife|professor)"
)
_ANIMAL = r"(?:cat|kitten|dog|puppy|puppies|rabbit|bird|parrot|hamster|turtle|goldfish|pet)s?"
_KIN = r"(?:wife|husband|girlfriend|boyfriend|son|daughter|child|children|kid|baby|brother|sister)s?"
_WHEN = (
    r"\b(?:tomorrow|next \w+|this (?:weekend|summer|winter|month)|on \w{3,6}day"
    r"|in (?:January|February|March|April|May|June|July|August|September|October|November|December))\b"
)
_OPENINGS = {
    FactKind.NAME: rf"my (?:english )?name(?: is|'s) \w|(?:you can |please )?call me (?-i:[A-Z])"
    rf"|{_I_AM} (?-i:(?!\w+(?:ese|an|ish)\b)[A-Z][a-z]+(?: [A-Z][a-z]+)?)(?:[.,!]|$| and\b)",
    FactKind.WORK: rf"{_I_AM} (?:now |not |no longer )?an? (?:[\w-]+ ){{0,3}}{_JOB}\b(?!')"
    r"|I (?:now )?work (?:as|at|for|in)\b"
    rf"|I (?:study \w+ at|major in)\b|{_I_AM} (?:majoring in|retired)\b|my (?:job|major) is (?!so\b|very\b|too\b)"
    r"|I (?:just |have |finally )?(?:quit|lost|changed|got a new) (?:my )?jobs?\b",
    FactKind.HOME: rf"(?:I|we) (?:now )?(?:live in|(?:just |have )?moved to) (?-i:[A-Z])|{_I_AM} from (?-i:[A-Z])",
    FactKind.PET: rf"(?:I|we) (?:also |just )?(?:have|got|keep|adopted) (?:[\w-]+ ){{1,3}}{_ANIMAL}\b"
    rf"|my {_ANIMAL}(?:'s name| is (?:called|named)| died| passed away)\b",
    FactKind.FAMILY: rf"(?:I|we) have (?:[\w-]+ ){{1,3}}{_KIN}\b|{_I_AM} (?:married|single|divorced)\b"
    rf"|my {_KIN}(?:'s name| works| is (?:called|named|an? |\d|(?:two|three|four|five|six|seven|eight|nine|ten)\b))",
    FactKind.LIKING: rf"my (?:hobby|hobbies|favou?rite \w+) (?:is|are)\b|{_I_AM} (?:a (?:big )?fan of|crazy about)\b"
    r"|I (?:really )?(?:love|enjoy) \w+ing\b",
    FactKind.PLAN: rf"(?:{_I_AM}|we(?:'re| are)) (?:planning|preparing)\b|(?:I|we) plan to\b"
    rf"|(?=.*{_WHEN})(?:\w+,? ){{0,2}}(?:(?:I|we)(?:'ll| will| want to| have (?:an?|my|to))"
    rf"|(?:{_I_AM}|we(?:'re| are)) \w+ing)\b",
}
_PATTERNS = {kind: re.compile(source, re.IGNORECASE) for kind, source in _OPENINGS.items()}
_NAMES_IT = re.compile(r"(?:his|her|its|their) names? (?:is|are)\b|(?:s?he|it)(?:'s| is) (?:called|named)\b", re.I)


def facts_in(message: str, now: datetime) -> list[Fact]:
    found: list[Fact] = []
    follows_fact = False
    for sentence in sentences(message.replace("’", "'")):
        text = _GREETING.sub("", " ".join(sentence.split()))
        if follows_fact and _NAMES_IT.match(text) and len(joined := f"{found[-1].text} {text}") <= LONGEST_FACT:
            found[-1] = Fact(found[-1].kind, joined, now)
            continue
        is_statement = len(text) <= LONGEST_FACT and not text.endswith(("?", "？"))
        kind = next((kind for kind, opening in _PATTERNS.items() if is_statement and opening.match(text)), None)
        follows_fact = kind is not None
        if kind:
            found.append(Fact(kind, text, now))
    return found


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
