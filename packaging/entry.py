"""Starts the stand-alone app, which is also the program that its window runs jobs with."""

import os
import sys
from pathlib import Path

from lipread.cli.job import main

# A program with no console has no streams on Windows, and libraries write to them unchecked.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
main()
