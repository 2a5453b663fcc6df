"""What surrounds the pages: the side bar, the theme, Help and full screen."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QApplication, QWidget

from driving import click, shown
from lipread.gui.help.dialog import HelpDialog
from lipread.gui.theme import DARK, LIGHT


def nameless_controls(parent):
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if widget.isVisible()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.focusProxy() is None
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]


def test_every_page_fits_a_small_screen_and_names_its_controls(window, sound, mouth):
    window.resize(960, 500)
    click(window, "How it reads")
    mouth(window, "have a good time")
    for name in ("Read", "Teach", "Event", "Record", "Settings"):
        click(window.side_bar, name)
        QApplication.processEvents()
        assert [n for n, entry in window.side_bar.entries.items() if entry.isChecked()] == [name]
        smallest = window.minimumSizeHint()
        assert smallest.boundedTo(QSize(960, 500)) == smallest, name
        assert window.size() == QSize(960, 500), name
        assert nameless_controls(window) == [], name


def test_the_theme_changes_at_once(window):
    for appearance, theme in (("dark", DARK), ("light", LIGHT)):
        window.session.change_settings(appearance=appearance)
        QApplication.processEvents()
        assert window.page.grab().toImage().pixelColor(1, 1) == QColor(theme.window)


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    def luminance(name):
        channels = QColor(getattr(theme, name)).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    inks = "text", "muted", "accent_text", "success", "warning"
    pairs = [(ink, ground) for ink in inks for ground in ("window", "surface", "accent_tint")]
    for pair in (*pairs, ("on_accent", "accent"), ("warning", "warning_tint")):
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_full_screen_help_and_the_doctors_report(window, qtbot, scene, until):
    window.activateWindow()
    until(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_F11)
    assert window.isFullScreen()
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert not window.isFullScreen()
    qtbot.keyClick(window, Qt.Key.Key_F1)
    until(lambda: shown(window, HelpDialog))
    dialog = shown(window, HelpDialog)
    dialog.tabs.setCurrentWidget(dialog.doctor)
    click(dialog, "Run the check")
    assert window.session.is_paused
    until(lambda: "Loads, and knows" in dialog.doctor.report.toPlainText())
    until(lambda: window.session.is_live and scene.open_now == 1)
