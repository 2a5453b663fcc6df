"""Runs the scripts of `benchmarks/peers` in the environment that `make peers` sets up."""

import json
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.common import ROOT
from lipread.arrays import Array

_PYTHON = ROOT / "build" / "peers" / "bin" / "python"


def peer_command(name: str) -> list[Path]:
    if not _PYTHON.exists():
        sys.exit("This benchmark needs its peers. Run `make peers` first.")
    return [_PYTHON, ROOT / "benchmarks" / "peers" / f"{name}.py"]


@contextmanager
def peer(name: str) -> Iterator[Callable[[Array], Any]]:
    """A function that gives the peer's answer to a picture."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(peer_command(name), **pipes) as process:

        def ask(picture: Array) -> Any:
            pickle.dump((picture.tobytes(), picture.shape), process.stdin)
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield ask
