"""Build fix-the-error questions, from the card's own faulty sentence or from one made out of its example."""

from coach.lexicon.locate import locate
from coach.questions.faults import faults_for
from coach.questions.material import Material
from coach.text.diff import Change, changes
from coach.text.wording import has_chinese, is_sentence, tokens
from domain.questions import Format, Question


def fix_error(material: Material) -> Question | None:
    right = material.sentence
    faulty = material.item.faulty or _made_faulty(material)
    if not right or not faulty or has_chinese(right) or tokens(faulty) == tokens(right):
        return None
    edits = changes(faulty, right)
    return Question(
        Format.FIX_ERROR,
        task="这句话有错。写出改好的句子，或只写改动的部分",
        prompt=faulty,
        solution=right,
        accepted=(right,),
        clue=material.sentence_meaning,
        hints=(f"留意这里：{_surroundings(faulty, edits)}", _kind_of_error(faulty, right, edits)),
    )


def _made_faulty(material: Material) -> str:
    """A word's card is tested only by a fault at that word."""
    item, sentence = material.item, material.sentence
    spans = [(0, len(sentence))] if is_sentence(item) else locate(item.english, sentence) or []
    faults = [
        fault
        for fault in faults_for(sentence)
        if any(start < fault.span[1] and fault.span[0] < end for start, end in spans)
    ]
    return material.rng.choice(faults).faulty if faults else ""


def _surroundings(faulty: str, edits: list[Change]) -> str:
    start, end = edits[0].old[0], edits[-1].old[1]
    return " ".join([*faulty[:start].split()[-1:], *faulty[start:end].split(), *faulty[end:].split()[:1]]).strip(
        ".,!? "
    )


def _kind_of_error(faulty: str, right: str, edits: list[Change]) -> str:
    if sorted(tokens(faulty)) == sorted(tokens(right)):
        return "词都对，顺序不对"
    if len(edits) > 1:
        return f"有 {len(edits)} 处要改"
    old, new = faulty[slice(*edits[0].old)], right[slice(*edits[0].new)]
    if not old:
        return f"少了 {len(new.split())} 个词"
    return f"要改的是 {old}" if new else f"多了 {len(old.split())} 个词"
