"""Spares Lipread's own processes the loading of matplotlib."""

import sys
from types import ModuleType


def stub_pyplot() -> None:
    """MediaPipe imports pyplot for plots that are never drawn: half of its time, and 30 MB."""
    sys.modules.update({name: ModuleType(name) for name in ("matplotlib", "matplotlib.pyplot")})
