"""What the two scripts that make the manual's pictures have in common."""

from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QWidget

FOLDER = Path(__file__).with_name("pictures")
WINDOW_SIZE = 1100, 640
VIDEO_SIZE = 726, 480  # close to the shape of the video in that window


def picture_of(window: QWidget) -> Image.Image:
    image = window.grab().toImage()
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")
