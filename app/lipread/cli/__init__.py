"""The command line. Commands import what they need when they run, so that `--help` is instant."""

import os
import signal
import sys
from io import TextIOWrapper

from lipread import opencv_threads
from lipread.cli import corpora, doctor, read, teach, training
from lipread.cli.window import lipread

for _command in (read.read, teach.teach, training.train, training.evaluate):
    lipread.add_command(_command)
for _command in (corpora.record, corpora.export, doctor.doctor):
    lipread.add_command(_command)


def main() -> None:
    """Set the process up as the `lipread` program, and run the command that was asked for."""
    opencv_threads.request_single_thread()
    # Matrices here are small. A pool of BLAS threads would spin between them for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # labels are in any language
    if getattr(sys, "frozen", False):
        os.environ["JOBLIB_MULTIPROCESSING"] = "0"  # there is no Python to start workers with
    # Unwind as for Ctrl+C, which frees the camera and ends the workers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    lipread(prog_name="lipread")
