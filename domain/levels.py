from enum import StrEnum


class Cefr(StrEnum):
    """The names sort in the order of difficulty, so levels compare with < and >."""

    A1 = "A1"
    A2 = "A2"
    B1 = "B1"
    B2 = "B2"
    C1 = "C1"
    C2 = "C2"

    @property
    def rank(self) -> int:
        """A1 is 1 and C2 is 6."""
        return _LEVELS.index(self) + 1

    @classmethod
    def of_rank(cls, rank: float) -> "Cefr":
        return _LEVELS[min(max(round(rank), 1), 6) - 1]


_LEVELS = tuple(Cefr)


class Band(StrEnum):
    """How hard the coach's own English is."""

    A1_A2 = "A1-A2"
    A2_B1 = "A2-B1"
    B1_B2 = "B1-B2"
    B2_C1 = "B2-C1"

    @property
    def ceiling(self) -> Cefr:
        return Cefr(self.value[-2:])

    def shifted(self, steps: int) -> "Band":
        """The band that many steps up or down, stopping at the ends."""
        bands = list(Band)
        return bands[min(max(bands.index(self) + steps, 0), len(bands) - 1)]


STARTING_BAND = Band.A2_B1
