"""Where Lipread can be installed. Run as a script, it refuses any other system or Python."""

import platform
import sys

from packaging.tags import platform_tags

# MediaPipe's pin has wheels for these two versions only.
PYTHONS = ((3, 11), (3, 12))
# The oldest systems for which every dependency has a wheel. MediaPipe sets the limit on Linux and
# Windows, and PyAV on macOS. A newer system has the tags of the older ones too.
PLATFORMS = {"manylinux_2_28_x86_64", "win_amd64", "macosx_14_0_arm64", "macosx_14_0_x86_64"}

_WRONG_SYSTEM = """
Lipread cannot be installed here ({system}), because its libraries have no builds for it.
Use one of these systems:

    Linux on x86-64, with glibc 2.28 or newer
    Windows on x86-64, with a 64-bit Python
    macOS 14 or newer
"""
_WRONG_PYTHON = """
Lipread needs Python 3.11 or 3.12, and this is Python {version}. You need not install one yourself.
In a clone of Lipread, these commands fetch it, and leave your own Python as it is:

    pip install uv
    uv tool install --python 3.12 --excludes packaging/excluded.txt ".[actions]"

On Linux and macOS, `make run` does the same.
"""


def refuse_unsupported() -> None:
    """Exit with a message that says what to do, if the installer would find no wheels."""
    if PLATFORMS.isdisjoint(platform_tags()):
        sys.exit(_WRONG_SYSTEM.format(system=platform.platform()))
    if sys.version_info[:2] not in PYTHONS:
        sys.exit(_WRONG_PYTHON.format(version=platform.python_version()))


if __name__ == "__main__":
    refuse_unsupported()
