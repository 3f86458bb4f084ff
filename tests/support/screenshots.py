"""Pictures like those that a phone takes of an article."""

import io
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont

import coach.charts

_SERIF = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSerif.ttf"
_SANS = Path(coach.charts.__file__).with_name("NotoSansSC-GB2312.otf")
_WIDTH, _MARGIN, _LINE = 720, 32, 46

HEADLINE = "Cities Rethink the Daily Commute"
ARTICLE = """\
For decades, planners assumed that wider
roads would alleviate congestion. The evi-
dence now suggests the opposite: new lanes
attract new drivers, and traffic in
Los Angeles soon returns.

Some mayors remain reluctant to act. A well-
known study found that car parks are ubiq-
uitous, yet half of them stand empty.

研究人员认为，步行更有益于健康。
Walking can also mitigate the effects of
stress, the researchers said."""


def screenshot(text=ARTICLE, headline=HEADLINE, *, dark=False, height=1560, file_format="JPEG"):
    paper, ink, grey = ("#121212", "#d8d8d8", "#8a8a8a") if dark else ("#ffffff", "#1a1a1a", "#777777")
    image = Image.new("RGB", (_WIDTH, height), paper)
    draw, small = ImageDraw.Draw(image), ImageFont.truetype(_SANS, 24)
    draw.text((_MARGIN, 14), "9:41  中国移动", ink, small)
    draw.text((_WIDTH - _MARGIN, 14), "VoLTE 5G 87%", ink, small, "ra")
    draw.text((_WIDTH / 2, 76), "citynews.example.com", grey, small, "ma")
    draw.text((_MARGIN, 150), headline, ink, ImageFont.truetype(_SANS, 40))
    for row, line in enumerate(text.splitlines()):
        draw.text((_MARGIN, 240 + row * _LINE), line, ink, ImageFont.truetype(_SERIF if line.isascii() else _SANS, 29))
    for column, label in enumerate(("Home", "Subscribe", "Bookmarks", "分享")):
        draw.text((90 + 180 * column, height - 70), label, grey, small, "ma")
    content = io.BytesIO()
    image.save(content, file_format)
    return content.getvalue()
