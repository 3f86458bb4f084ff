"""A picture file as upright pixels of a size that the text reader can take."""

import io

from PIL import Image, ImageOps

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")
_MOST_PIXELS = 30_000_000
_WIDEST_PORTRAIT, _WIDEST_LANDSCAPE = 1280, 2000
_TALLEST = 16_000  # a scrolling screenshot of about six screens, at a phone's full resolution


class BrokenPicture(Exception):
    pass


class HugePicture(Exception):
    pass


def open_picture(content: bytes) -> Image.Image:
    """Its size is judged from the header, before a pixel is unpacked."""
    try:
        image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
        image.draft("RGB", (_WIDEST_LANDSCAPE, _WIDEST_LANDSCAPE))  # a camera's JPEG is unpacked at a fraction
        if image.width * image.height > _MOST_PIXELS:
            raise HugePicture
        image = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise HugePicture from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BrokenPicture from error
    image.thumbnail((_WIDEST_LANDSCAPE if image.width > image.height else _WIDEST_PORTRAIT, image.height))
    if image.height > _TALLEST:
        raise HugePicture
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
