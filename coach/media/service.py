from dataclasses import dataclass, field

from coach.media.albums import Albums
from coach.media.pictures import Eye
from coach.media.reading_aloud import Mouth
from coach.media.scoring import Judge
from coach.media.station import Station
from coach.media.transcribing import Transcriber


@dataclass(frozen=True)
class Media:
    """Each part is loaded when it is first needed."""

    transcriber: Transcriber
    mouth: Station[Mouth]
    judge: Station[Judge]
    eye: Station[Eye]
    albums: Albums = field(default_factory=Albums)
