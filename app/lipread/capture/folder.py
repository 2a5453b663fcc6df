"""A folder of numbered pictures, such as one take of MIRACL-VC1."""

import re
from collections.abc import Generator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from lipread.arrays import Array
from lipread.capture.frame import Frame, refuse_above_8k
from lipread.errors import SourceError

SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")


def in_number_order(path: Path) -> list[str]:
    """A sort key that puts frame2 before frame10."""
    return [part.zfill(20) for part in re.split(r"(\d+)", path.name.lower())]


def pictures_in(folder: Path) -> list[Path]:
    """The frames in order, without hidden files and MIRACL-VC1's depth maps."""
    pictures = (
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "depth_"))
    )
    return sorted(pictures, key=in_number_order)


class FrameFolder:
    live = False

    def __init__(self, path: str | Path, fps: float = 15) -> None:
        self.name = str(path)
        self.path = Path(path)
        self.fps = fps
        self.duration: float | None = None

    def frames(self) -> Generator[Frame, None, None]:
        try:
            pictures = pictures_in(self.path)
        except OSError as error:
            raise SourceError(f"{self.name}: {error.strerror}") from error
        if not pictures:
            raise SourceError(f"{self.name}: the folder holds no pictures")
        self.duration = len(pictures) / self.fps
        for index, path in enumerate(pictures):
            yield Frame(index / self.fps, _read(path))


def _read(path: Path) -> Array:
    # Pillow tells the size before it decodes, and opens any path on Windows; OpenCV does neither.
    try:
        with Image.open(path) as picture:
            refuse_above_8k(str(path), *picture.size)
            # Pillow would clip 16-bit grey, as infrared cameras save it, to white.
            scaled = picture.point(lambda v: v / 256) if picture.mode == "I;16" else picture
            upright = ImageOps.exif_transpose(scaled).convert("RGB")
    except Image.DecompressionBombError as error:
        raise SourceError(f"{path}: the picture is above the limit of 8K") from error
    except OSError as error:
        raise SourceError(f"{path}: not a picture, or cut off") from error
    return cv2.cvtColor(np.asarray(upright), cv2.COLOR_RGB2BGR)
