"""Lipread's colours and icons, in light and dark. The style sheet is resources/theme.qss."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton

# For what is painted on video or on a stage, which is dark in both themes.
SUCCESS, WARNING = QColor("#4ade80"), QColor("#fbbf24")
BACKGROUND, FOREGROUND, MUTED = QColor("#0e1116"), QColor("#f8fafc"), QColor("#aab4c3")
ACCENT = QColor("#2563eb")

_RESOURCES = files("lipread.resources")
_ICON_PIXELS = 96  # the largest icon shown, 48 points, at 200%
_BUTTON_ICON_SIZE = 16  # points
_WIDTH_WITH_GAP = 1.25  # of an icon that text follows, over its height
_LEAST_FONT_SIZE = 10.0  # points; some desktops' default of 9 is hard to read from a webcam's reach


@dataclass(frozen=True)
class Colours:
    """Each colour of text has a contrast of 4.5 or more on what it is drawn on (WCAG AA)."""

    window: str
    surface: str
    """Cards, lists and fields."""
    hover: str
    border: str
    text: str
    muted: str
    disabled: str
    accent_text: str
    accent_tint: str
    success: str
    warning: str
    warning_tint: str
    accent: str = ACCENT.name()
    accent_hover: str = "#1d4ed8"
    on_accent: str = "#ffffff"


LIGHT = Colours(
    window="#f3f5f8",
    surface="#ffffff",
    hover="#e8ecf2",
    border="#d3d9e2",
    text="#171b22",
    muted="#566070",
    disabled="#9aa3b1",
    accent_text="#1d4ed8",
    accent_tint="#e1ebfe",
    success="#147337",
    warning="#8a4b05",
    warning_tint="#fdf0cf",
)
DARK = Colours(
    window="#161a21",
    surface="#20252e",
    hover="#2c333f",
    border="#39414f",
    text="#eef1f6",
    muted="#a3adbd",
    disabled="#667081",
    accent_text="#93b8fd",
    accent_tint="#1f3052",
    success="#4ade80",
    warning="#fbbf24",
    warning_tint="#3d3012",
)


def colours() -> Colours:
    """Those of the present theme. Ask at each painting, since the theme can change."""
    is_dark = QApplication.palette().window().color() == QColor(DARK.window)
    return DARK if is_dark else LIGHT


def apply_theme(appearance: str = "system") -> None:
    """Restyle every window as `light`, as `dark`, or as the `system` is now."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = {"light": LIGHT, "dark": DARK}.get(appearance, DARK if system_is_dark else LIGHT)
    template = Template((_RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(asdict(theme), icons=str(_RESOURCES / "icons").replace("\\", "/"))
    if sheet == application.styleSheet():
        return
    if not application.styleSheet():
        _prepare(application)
    application.setStyleSheet("")  # under a style sheet, widgets keep the palette that they had
    application.setPalette(_palette(theme))
    application.setStyleSheet(sheet)
    for widget in application.allWidgets():
        if isinstance(widget, QAbstractButton) and (name := widget.property("iconName")):
            set_icon(widget, name)


def icon(name: str, colour: str = "") -> QIcon:
    """One of resources/icons, by default in the colour of text."""
    return QIcon(_icon_pixmap(name, colour or colours().text))


def set_icon(button: QAbstractButton, name: str) -> None:
    """Give a button an icon that follows the theme and the button's state."""
    theme = colours()
    is_primary = button.property("kind") == "primary"
    # Qt sets a push button's text hard against its icon, so the icon brings its own gap.
    is_bare = button.property("kind") == "quiet" and not button.text()
    has_gap = isinstance(button, QPushButton) and not is_bare
    if has_gap:
        button.setIconSize(QSize(round(_BUTTON_ICON_SIZE * _WIDTH_WITH_GAP), _BUTTON_ICON_SIZE))
    states = QIcon(_icon_pixmap(name, theme.on_accent if is_primary else theme.text, has_gap))
    states.addPixmap(_icon_pixmap(name, theme.disabled, has_gap), QIcon.Mode.Disabled)
    if button.isCheckable() and not is_primary:
        states.addPixmap(_icon_pixmap(name, theme.accent_text, has_gap), state=QIcon.State.On)
    button.setProperty("iconName", name)
    button.setIcon(states)


@cache
def _icon_pixmap(name: str, colour: str, has_gap: bool = False) -> QPixmap:
    drawing = (_RESOURCES / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(round(_ICON_PIXELS * (_WIDTH_WITH_GAP if has_gap else 1)), _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        renderer = QSvgRenderer(QByteArray(drawing.replace(b"currentColor", colour.encode())))
        renderer.render(painter, QRectF(0, 0, _ICON_PIXELS, _ICON_PIXELS))
    return pixmap


def _prepare(application: QApplication) -> None:
    application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    application.setStyle("Fusion")  # the one style that takes a palette whole, on every system
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), _LEAST_FONT_SIZE))
    application.setFont(font)


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    texts = role.WindowText, role.Text, role.ButtonText, role.ToolTipText
    for colour, roles in (
        (theme.text, texts),
        (theme.surface, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.border, (role.Mid,)),
        (theme.accent, (role.Highlight, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
        (theme.accent_text, (role.Link,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    return palette
