"""The lines of text in a picture, by RapidOCR. Its models come in its wheel."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from coach.engines.batching import threads

_STRIP, _OVERLAP = 2000, 300  # RapidOCR shrinks anything taller, and small print is lost
_SMALLEST_SIDE = 320


@dataclass(frozen=True)
class TextLine:
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def strip_tops(image: Image.Image) -> range:
    return range(0, max(image.height - _OVERLAP, 1), _STRIP - _OVERLAP)


class TextReader:
    def __init__(self) -> None:
        from rapidocr import RapidOCR

        self._ocr = RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_cls": False,  # nobody sends a screenshot upside down
                "Det.limit_type": "max",  # the default enlarges a narrow picture without bound
                "EngineConfig.onnxruntime.intra_op_num_threads": threads(),
            }
        )

    def read_strip(self, image: Image.Image, top: int) -> list[TextLine]:
        """A line where two strips overlap belongs to the one that it lies deeper in."""
        bottom = min(top + _STRIP, image.height)
        start = top + _OVERLAP / 2 if top else 0
        end = bottom - _OVERLAP / 2 if bottom < image.height else bottom
        return [
            line for line in self._lines(image.crop((0, top, image.width, bottom)), top) if start <= line.middle < end
        ]

    def _lines(self, strip: Image.Image, top: int) -> Iterator[TextLine]:
        size = max(strip.width, _SMALLEST_SIDE), max(strip.height, _SMALLEST_SIDE)
        sheet = Image.new("RGB", size, strip.getpixel((0, 0)))
        sheet.paste(strip)
        found = self._ocr(sheet)
        texts = getattr(found, "txts", None) or ()
        for text, corners in zip(texts, found.boxes if texts else (), strict=True):
            # The means of its upper and lower corners, so that a slanting line is no taller than a level one.
            (left, _), (right, _) = corners.min(axis=0), corners.max(axis=0)
            upper, lower = corners[:2, 1].mean(), corners[2:, 1].mean()
            yield TextLine(text, float(left), top + float(upper), float(right), top + float(lower))
