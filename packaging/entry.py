"""Starts the stand-alone app, which is also the program that runs its jobs and its voice."""

import os
import sys
from pathlib import Path

from lipread.actions.speech.messages import PROCESS_ARGUMENTS

# A program with no console has no streams on Windows, and libraries write to them unchecked.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
if tuple(sys.argv[1:]) == PROCESS_ARGUMENTS:
    from lipread.actions.speech.process import main
else:
    from lipread.cli.job import main
main()
