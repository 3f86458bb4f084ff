"""A CEFR estimate from a learner's own text. See docs/estimate.md."""

from coach.assessment.cefr.sample import Sample, sample_of
from coach.assessment.cefr.scoring import Estimate, estimate

__all__ = ["Estimate", "Sample", "estimate", "sample_of"]
