"""Compose the Chinese explanation that is shown with a correction."""

from collections.abc import Sequence

from domain.findings import Finding, Verdict

MAY_BE_INCOMPLETE = "这句可能还有别的问题，我没有把握改全。"
_MOST_REASONS = 8


def reason_for(verdict: Verdict, glosses: Sequence[Finding] = ()) -> str:
    """Join a correction's reasons, each once, and end with a warning if a fault may be left."""
    reasons = list(dict.fromkeys(finding.reason for finding in (*glosses, *verdict.mended)))
    if len(reasons) > _MOST_REASONS:
        reasons[_MOST_REASONS:] = [f"另有 {len(reasons) - _MOST_REASONS} 处，见加粗的地方"]
    return "；".join(reasons) + "。" + ("" if verdict.complete else MAY_BE_INCOMPLETE)
