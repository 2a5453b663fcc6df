"""Builds the stand-alone app for this system, as one archive in dist/."""

import platform
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

HERE = Path(__file__).parent
ROOT = HERE.parent
MADE, DIST = ROOT / "build" / "freeze", ROOT / "dist"

_NOTICES = ("licen", "copying", "notice", "thirdparty")


def main() -> None:
    shutil.rmtree(MADE, ignore_errors=True)
    # Frozen from a real install, since PyInstaller cannot follow an editable one.
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", MADE / "site", ROOT], check=True)
    icon = QImageReader(str(ROOT / "resources" / "icon.svg"))
    icon.setScaledSize(QSize(512, 512))
    icon.read().save(str(MADE / "icon.png"))
    places = ["--distpath", str(DIST), "--workpath", str(MADE / "work")]
    PyInstaller.__main__.run([str(HERE / "lipread.spec"), "--noconfirm", *places])

    folder = DIST / "lipread"
    if sys.platform == "darwin":
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(DIST / "Lipread.app", folder)
    elif sys.platform == "linux":
        shutil.copy(HERE / "lipread.desktop", folder)
        shutil.copy(MADE / "icon.png", folder / "lipread.png")
    shutil.copy(ROOT / "models" / "MODEL_CARD.md", folder)
    gather_licences(shutil.copytree(HERE / "licences", folder / "licences"))
    shutil.copy(ROOT / "models" / "face" / "LICENSE", folder / "licences" / "Apache-2")
    name = f"lipread-{platform.system().lower()}-{platform.machine().lower()}"
    kind = "zip" if sys.platform == "win32" else "gztar"
    print(shutil.make_archive(str(DIST / name), kind, DIST, folder.name))


def gather_licences(target: Path) -> None:
    """Each bundled package's own licence files, and its metadata, which names the licence."""
    waiting, seen = ["lipread", "pynput"], set()
    while waiting:
        if (name := canonicalize_name(waiting.pop())) in seen:
            continue
        seen.add(name)
        package = metadata.distribution(name)
        for file in package.files or ():
            if file.name == "METADATA" or file.name.lower().startswith(_NOTICES):
                (target / package.name).mkdir(exist_ok=True)
                shutil.copy(file.locate(), target / package.name / "-".join(file.parts[1:]))
        needs = map(Requirement, package.requires or ())
        waiting += [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]


if __name__ == "__main__":
    main()
