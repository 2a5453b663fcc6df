"""The colours of everything that Lipread paints itself."""

from PySide6.QtGui import QColor

SUCCESS, WARNING = QColor("#4ade80"), QColor("#fbbf24")
ACCENT = QColor("#3b82f6")
BACKGROUND, FOREGROUND, MUTED = QColor("#14171c"), QColor("#f8fafc"), QColor("#aab4c3")
