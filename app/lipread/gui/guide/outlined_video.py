"""The video, with an oval to put one's face in."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from lipread.gui.bridge import SessionBridge
from lipread.gui.theme import FOREGROUND, SUCCESS
from lipread.gui.widgets.video_view import VideoView
from lipread.session.camera_check import OUTLINE_RADII

_SHADE = QColor(10, 12, 16, 130)
_PEN_WIDTH = 3  # points


class OutlinedVideo(VideoView):
    def __init__(self, bridge: SessionBridge) -> None:
        super().__init__(bridge)
        self.shows_outline = self.face_fits = False

    def paint_over_picture(self, painter: QPainter) -> None:
        if self.shows_outline:
            box = QRectF(self.picture_box)
            across, down = (radius * min(box.width(), box.height()) for radius in OUTLINE_RADII)
            surround = QPainterPath()
            surround.addRect(box)
            surround.addEllipse(box.center(), across, down)
            painter.fillPath(surround, _SHADE)
            painter.setPen(QPen(SUCCESS if self.face_fits else FOREGROUND, _PEN_WIDTH))
            painter.drawEllipse(box.center(), across, down)
        super().paint_over_picture(painter)
