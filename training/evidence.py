"""What the models say of each message in the threshold sets. It is kept on disk, so that a search costs nothing."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coach.checker.assembly import rule_sources
from coach.checker.checker import Checker, CheckRequest
from coach.checker.tagger import ADAPTER
from coach.checker.tagger.guards import is_allowed
from coach.checker.tagger.judging import LEAST_ODDS, verify
from coach.checker.tagger.proposals import Proposal, propose
from coach.checker.tagger.reading import read
from coach.engines.cache import ModelCache
from coach.engines.encoder import TagModel, encoder_entry
from coach.engines.parser import load_parser
from coach.engines.verifier import Verifier
from domain.findings import Strictness
from training import learners
from training.learners import Part, Row
from training.run import Run


@dataclass(frozen=True)
class Seen:
    row: Row
    text: str  # as the rules and the speller leave it
    worst_odds: float  # of its words
    all_gains: dict[Proposal, float]

    @property
    def gains(self) -> dict[Proposal, float]:
        """The guards are applied late, so that a change to them needs no new run of the models."""
        return {proposal: gain for proposal, gain in self.all_gains.items() if is_allowed(proposal.edit)}


def evidence_by_set(run: Run, data: Path, cache: ModelCache) -> dict[str, list[Seen]]:
    sets = learners.scored_sets(data, Part.THRESHOLDS) | {
        "marked": learners.marked(Part.THRESHOLDS, "text", "answers", "mandarin")
    }
    paths = {name: run.folder / f"{encoder_entry(ADAPTER)}-{name}.pickle" for name in sets}
    if missing := [name for name, path in paths.items() if not path.exists()]:
        model, verifier = TagModel(cache, ADAPTER), Verifier(cache)
        rules = Checker(load_parser(cache), rule_sources(verifier))
        for name in missing:
            content = pickle.dumps(_seen(sets[name], rules, model, verifier))
            run.write(paths[name], lambda path, content=content: path.write_bytes(content))
    return {name: pickle.loads(path.read_bytes()) for name, path in paths.items()}


def _seen(rows: Sequence[Row], rules: Checker, model: TagModel, verifier: Verifier) -> list[Seen]:
    verdicts = rules.check_all([CheckRequest(row["text"], Strictness.NATURAL) for row in rows])
    texts = [verdict.correction or verdict.text for verdict in verdicts]
    windows = read(model, texts, [""] * len(texts))
    proposals = [[one for window in own for one in propose(model, window, LEAST_ODDS)] for own in windows]
    gains = verify(verifier, [one for own in proposals for one in own])
    worst = [max((float(window.odds.max()) for window in own), default=-10.0) for own in windows]
    return [
        Seen(row, text, odds, {one: gains[one] for one in own})
        for row, text, odds, own in zip(rows, texts, worst, proposals, strict=True)
    ]
