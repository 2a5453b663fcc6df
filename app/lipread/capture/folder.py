"""A folder of numbered pictures, such as one take of MIRACL-VC1."""

import re
from collections.abc import Generator
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from lipread.arrays import Array
from lipread.capture.frame import Frame, refuse_above_8k
from lipread.errors import SourceError

SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")

# The value of white in pictures of more than 8 bits. Files do not state it: cameras store 8, 10,
# 12 or 14 bits in 16, and floating point runs to 1.
_WHITE_LEVELS = (1, *(2**bits - 1 for bits in (8, 10, 12, 14, 16)))
_SORT_KEY_DIGITS = 20  # as many as a 64-bit number has


def in_number_order(path: Path) -> list[str]:
    """A sort key that puts frame2 before frame10."""
    return [part.zfill(_SORT_KEY_DIGITS) for part in re.split(r"(\d+)", path.name.lower())]


def _as_decimals(path: Path) -> tuple[str | Decimal, ...]:
    """A sort key that puts 0.133 before 0.2."""
    parts = re.split(r"(\d+(?:\.\d+)?)", path.stem.lower())
    return tuple(Decimal(part) if index % 2 else part for index, part in enumerate(parts))


def pictures_in(folder: Path) -> list[Path]:
    """The frames in order, without hidden files and MIRACL-VC1's depth maps."""
    pictures = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "depth_"))
    ]
    # Where take1.1 stands beside take1.10, what follows the point is a count and no fraction.
    are_decimals = len(set(map(_as_decimals, pictures))) == len(pictures)
    return sorted(pictures, key=_as_decimals if are_decimals else in_number_order)


class FrameFolder:
    """A `Source` of still pictures, timed by `fps`."""

    live = False

    def __init__(self, path: str | Path, fps: float = 15) -> None:
        self.name = str(path)
        self.path = Path(path)
        self.fps = fps
        self.duration: float | None = None

    def frames(self) -> Generator[Frame]:
        return self.frames_from(0)

    def frames_from(self, start: float) -> Generator[Frame]:
        try:
            pictures = pictures_in(self.path)
        except OSError as error:
            raise SourceError(f"{self.name}: {error.strerror}") from error
        if not pictures:
            raise SourceError(f"{self.name}: the folder holds no pictures")
        self.duration = len(pictures) / self.fps
        white = cache(lambda: _white_level(pictures))
        for index, path in islice(enumerate(pictures), int(start * self.fps), None):
            image = _read(path)
            if image.dtype != np.uint8:
                image = cv2.convertScaleAbs(image, alpha=255 / white())
            yield Frame(index / self.fps, image)


def _white_level(pictures: list[Path]) -> float:
    """One value for the whole folder, so that its brightness does not flicker."""
    brightest = 0.0
    with suppress(SourceError):  # a bad picture is reported when its turn comes
        for path in pictures:
            brightest = max(brightest, float(_read(path).max()))
    return next((white for white in _WHITE_LEVELS if white >= brightest), brightest)


def _read(path: Path) -> Array:
    """(height, width, 3), blue first, with all the bits that the file holds."""
    # Pillow tells the size before it decodes, and notices a cut-off file; OpenCV does neither.
    try:
        with Image.open(path) as picture:
            refuse_above_8k(str(path), *picture.size)
            is_deep = picture.mode in ("I", "F") or ";16" in str(picture.tile)
            upright = ImageOps.exif_transpose(picture)
        if not is_deep:
            return cv2.cvtColor(np.asarray(upright.convert("RGB")), cv2.COLOR_RGB2BGR)
        if len(upright.getbands()) == 1:
            return np.dstack([np.asarray(upright, np.float32)] * 3)
        # Of 16-bit colour, Pillow keeps only the upper 8 bits.
        deep = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
    except Image.DecompressionBombError as error:
        raise SourceError(f"{path}: the picture is above the limit of 8K") from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's decoders raise all three
        cause = getattr(error, "strerror", None) or "not a picture, or cut off"
        raise SourceError(f"{path}: {cause}") from error
    if deep is None:
        raise SourceError(f"{path}: the picture's format is not supported")
    return deep
