# PyInstaller's recipe. Run it through freeze.py, which makes the icon and the licences first.
# ruff: noqa: F821

import sys
from importlib.util import find_spec
from pathlib import Path

root = Path(SPECPATH).parent
made = root / "build" / "freeze"
mediapipe = Path(find_spec("mediapipe").origin).parent / "modules"
faces = [
    mediapipe / "face_detection" / "face_detection_full_range_sparse.tflite",
    mediapipe / "face_landmark" / "face_landmark_with_attention.tflite",
]

analysis = Analysis(
    [str(root / "main.py")],
    pathex=[str(made / "site")],
    datas=[
        (str(made / "site" / "lipread" / "models"), "lipread/models"),
        (str(made / "site" / "lipread" / "resources"), "lipread/resources"),
        *((str(path), path.name) for path in (made / "site").glob("lipread-*.dist-info")),
        *((str(path), f"mediapipe/modules/{path.parent.name}") for path in faces),
    ],
    hiddenimports=[
        "lipread.models",
        "lipread.resources",
        "lipread.recognition.recogniser",
        "lipread.recognition.profile",
        "PySide6.QtSvg",
        # With no display at build time, PyInstaller cannot ask pynput for its parts.
        *(f"pynput.{part}._xorg" for part in ("keyboard", "mouse") if sys.platform == "linux"),
    ],
    excludes=[
        *("torch", "onnx", "jax", "jaxlib", "dlib", "tkinter", "pytest", "mypy", "hypothesis"),
        *("sympy", "matplotlib", "sentencepiece", "setuptools", "IPython"),
        *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtOpenGL"),
    ],
)
unused = ("PySide6/Qt/translations", "PySide6/translations", "cv2/qt/", "cv2/data/")
analysis.datas = [e for e in analysis.datas if not Path(e[0]).as_posix().startswith(unused)]

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="lipread",
    icon=None if sys.platform == "linux" else str(made / "icon.png"),
    # The same program is the command line; on Windows, a double click hides its console.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="lipread")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Lipread.app",
        icon=str(made / "icon.png"),
        bundle_identifier="org.lipread.Lipread",
        info_plist={
            "LSBackgroundOnly": False,
            "NSCameraUsageDescription": "Lipread reads your lips. No picture leaves this computer.",
            "NSMicrophoneUsageDescription": "Lipread records sound only while you record a corpus.",
        },
    )
