"""Formats the results of drills, essays and mock tests for /summary and /stats."""

from collections.abc import Mapping, Sequence

from coach.progress.drill_totals import DrillTotals
from domain.exercises import ExerciseKind

_DRILLS = {
    ExerciseKind.DICTATION: ("听写", "句", "正确率", "%"),
    ExerciseKind.SHADOWING: ("跟读", "句", "清晰度", ""),
    ExerciseKind.TRANSLATION: ("翻译", "句", "正确率", "%"),
    ExerciseKind.ESSAY: ("作文", "篇", "无错的句子占", "%"),
}


def exercise_parts(drills: Mapping[ExerciseKind, DrillTotals], mock_bands: Sequence[float | None]) -> list[str]:
    parts = []
    for kind, (name, counted, measure, unit) in _DRILLS.items():
        if totals := drills.get(kind):
            change = "（{}{unit} → {}{unit}）".format(*totals.change, unit=unit) if totals.change else ""
            parts.append(f"{name} {totals.sentences} {counted}，平均{measure} {totals.mean}{unit}{change}")
    if mock_bands:
        latest = f"，最近一次估计 {mock_bands[-1]:.1f} 分" if mock_bands[-1] else ""
        parts.append(f"口语模考 {len(mock_bands)} 次{latest}")
    return parts
