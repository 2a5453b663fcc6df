"""Help, the shortcuts, and About."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFormLayout, QLayout, QTabWidget, QWidget

from lipread.gui.help.doctor_report import DoctorReport
from lipread.gui.widgets.controls import Dialog, label, named, primary, title
from lipread.gui.widgets.layouts import PAGE_MARGIN, STRETCH, column, panel, row, scrolling
from lipread.session.session import Session

_SIZE = 680, 460  # points: fits a screen of 960x540

_TIPS = (
    (
        "Say a command",
        "Face the camera and rest your lips. Mouth one command from the list, aloud or silently, "
        "and rest them again.",
    ),
    (
        "A question mark",
        "Lipread is not sure of that word. It shows its best guess, and does nothing with it.",
    ),
    (
        "When it is wrong",
        "Click what you really said, under the video. Lipread learns from that, and from nothing "
        "that you have not confirmed.",
    ),
    (
        "To be read better",
        "Teach it your lips on the Teach page, where you can also add commands of your own. Light "
        "from the front helps too.",
    ),
    (
        "Your privacy",
        "Nothing leaves this computer. Teaching keeps small pictures of your lips. Only the Record "
        "page keeps faces.",
    ),
)
_SHORTCUTS = (
    ("Space", "At a camera, hold it while you mouth a command. In a video, pause or play."),
    ("1, 2, 3", "Teach Lipread that you said its first, second or third guess"),
    ("0", "Teach it that this was not a command"),
    ("Ctrl+Z", "Undo that lesson"),
    ("P", "Pause or resume the camera or video"),
    ("Left, Right", "Go back or forward in a video"),
    ("H", "Show or hide “How it reads”"),
    ("Ctrl+O", "Open a video"),
    ("Ctrl+1", "Go to Read. The next numbers go to the pages below it."),
    ("Ctrl+,", "Settings"),
    ("F1", "Help"),
    ("F11", "Enter or leave full screen"),
    ("Ctrl+Q", "Quit"),
)
_CREDITS = (
    ("MIRACL-VC1", "Rekik, Ben-Hamadou and Mahdi, 2014. For research purposes only."),
    ("GRID", "Cooke, Barker, Cunningham and Shao, 2006"),
    ("AVLetters", "Matthews, Cootes, Bangham, Cox and Harvey, 2002"),
    ("Thai speech", "YouTube videos, collected for Thanathonster/lip_reading on GitHub"),
    (
        "English speech",
        "ChaLearn First Impressions, CMU-MOSI, and a few clips of LRS3, CelebV, VoxCeleb2, MEAD "
        "and public speeches. For research only.",
    ),
    ("Arabic speech", "News broadcasts, cut for Essa-Ramzy/Arabic-Lip-Reading on GitHub"),
    ("Pronunciations", "The CMU Pronouncing Dictionary, under a BSD licence"),
    ("Face tracking", "MediaPipe, under the Apache 2.0 licence"),
    ("Window", "Qt for Python, under the LGPL. The icons are Lucide's, under the ISC licence."),
)


class HelpDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__("Lipread help", parent)
        self.doctor = DoctorReport(session)
        self.finished.connect(self.doctor.stop)
        about = column(
            title(f"Lipread {version('lipread')}"),
            label("It reads commands from your lips, on this computer and offline."),
            label("It learned from public data, and is built on the work of others:", tone="muted"),
            _table(_CREDITS),
        )
        shortcuts = tuple((_as_on_this_system(keys), text) for keys, text in _SHORTCUTS)
        self.tabs = named(QTabWidget(), "Topics")
        self.tabs.addTab(_sheet(_table(_TIPS, PAGE_MARGIN)), "How to use it")
        self.tabs.addTab(_sheet(_table(shortcuts)), "Shortcuts")
        self.tabs.addTab(_sheet(about), "About")
        self.tabs.addTab(self.doctor, "Check this computer")
        self.setLayout(column(self.tabs, row(STRETCH, primary("Close", self.accept))))
        self.resize(*_SIZE)


def _as_on_this_system(keys: str) -> str:
    """On macOS, Qt's Ctrl is the Command key."""
    if keys.startswith("Ctrl"):
        return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    return keys


def _table(rows: tuple[tuple[str, str], ...], spacing: int = PAGE_MARGIN // 2) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=2 * PAGE_MARGIN, verticalSpacing=spacing)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for heading, text in rows:
        name = label(heading, bold=True, wrap=False)
        name.setAlignment(Qt.AlignmentFlag.AlignTop)
        form.addRow(name, label(text))
    return form


def _sheet(contents: QLayout) -> QWidget:
    return scrolling(panel(column(contents, STRETCH), PAGE_MARGIN))
