"""Where Lipread can be installed. Run as a script, it refuses any other system or Python."""

import platform
import sys

from packaging.tags import platform_tags

# ONNX Runtime has no build for a later one yet.
PYTHON = (3, 14)
# The oldest systems for which every dependency has a wheel. Qt sets the limit on Linux, and OpenCV
# and ONNX Runtime on macOS. A newer system has the tags of the older ones too.
PLATFORMS = {
    "manylinux_2_34_x86_64",
    "manylinux_2_39_aarch64",
    "win_amd64",
    "win_arm64",
    "macosx_15_0_arm64",
}

_WRONG_SYSTEM = """
Lipread cannot be installed here ({system}), because its libraries have no builds for it.
Use one of these systems:

    Linux on x86-64, with glibc 2.34 or newer
    Linux on 64-bit Arm, with glibc 2.39 or newer
    Windows, with a 64-bit Python
    macOS 15 or newer, on Apple silicon
"""
_WRONG_PYTHON = """
Lipread needs Python 3.14, and this is Python {version}. You need not install one yourself.
In a clone of Lipread, these commands fetch it, and leave your own Python as it is:

    pip install uv
    uv tool install --python 3.14 ".[actions]"

On Linux and macOS, `make run` does the same.
"""


def refuse_unsupported() -> None:
    """Exit with a message that says what to do, if the installer would find no wheels."""
    if PLATFORMS.isdisjoint(platform_tags()):
        sys.exit(_WRONG_SYSTEM.format(system=platform.platform()))
    if sys.version_info[:2] != PYTHON:
        sys.exit(_WRONG_PYTHON.format(version=platform.python_version()))


if __name__ == "__main__":
    refuse_unsupported()
