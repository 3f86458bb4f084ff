"""Runs the phrase rows on a message. Each is indexed by its least shared word, so only a few are tried."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from coach.english.passage import Passage
from coach.patterns.phrases.matching import Match, Message
from coach.patterns.phrases.rows import Row, Slot
from coach.patterns.phrases.wording import edit_for
from domain.findings import Finding

# Above the rules: an article or an ending is worth mending only once the words themselves are right.
_CONFIDENCE = 0.92
_LONGEST_SPAN = 12


class PhraseSource:
    def __init__(self, rows: Sequence[Row]) -> None:
        uses = Counter(word for row in rows for slot in row.slots for word in _required_words(slot))
        self._index: dict[str, list[tuple[Row, range]]] = defaultdict(list)
        for row in rows:
            costs = {n: max(uses[w] for w in words) for n, s in enumerate(row.slots) if (words := _required_words(s))}
            anchor = min(costs, key=costs.__getitem__)
            for word in _required_words(row.slots[anchor]):
                self._index[word].append((row, _lead_lengths(row.slots[:anchor])))

    def find(self, passages: Sequence[Passage]) -> list[list[Finding]]:
        return [[_finding(passage, match) for match in self._matches(Message(passage.doc))] for passage in passages]

    def _matches(self, message: Message) -> Iterator[Match]:
        tries = dict.fromkeys(
            (row, at - lead)
            for at, lemmas in enumerate(message.lemmas)
            for lemma in sorted(lemmas)
            for row, leads in self._index.get(lemma, ())
            for lead in leads
            if lead <= at
        )
        for row, start in tries:
            if match := next(message.matches(row, start), None):
                yield match


def _required_words(slot: Slot) -> frozenset[str]:
    return frozenset() if slot.optional or slot.forbidden or slot.spans else slot.lemmas | slot.forms


def _lead_lengths(slots: Sequence[Slot]) -> range:
    """How many words these slots may cover."""
    fewest = sum(bool(_required_words(slot)) for slot in slots)
    most = sum(_LONGEST_SPAN if set(slot.spans) - {"START"} else 1 for slot in slots if not slot.forbidden)
    return range(fewest, most + 1)


def _finding(passage: Passage, match: Match) -> Finding:
    row, edit = match.row, edit_for(match)
    span = passage.text[edit.start : edit.end]
    return Finding(
        edit.start, span, edit.fix, row.category, row.key, row.severity, _CONFIDENCE, edit.reason, edit.natural
    )
