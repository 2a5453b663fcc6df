"""Runs Lipread in a process of its own, to be killed, or to be bound by file modes."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

LIPREAD = (sys.executable, "-m", "lipread")


def run_until_killed(script, *arguments):
    """The script calls `die()` at the moment when the process is to be killed."""
    prelude = "import os, sys\ndef die(*_, **__): os._exit(9)\n"
    command = [sys.executable, "-c", prelude + script, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 9, result.stderr


@contextmanager
def read_only(folder):
    """Yields a function that runs a command which truly cannot write into the folder."""
    if os.name != "posix":
        pytest.skip("it needs POSIX file modes")
    # Root ignores file modes, unless it gives up the right to.
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def run(*command):
        return subprocess.run([*prefix, *map(str, command)], capture_output=True, text=True)

    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    try:
        assert "Permission denied" in run("env", "LC_ALL=C", "touch", folder / "probe").stderr
        yield run
    finally:
        subprocess.run(["chmod", "-R", "u+w", folder], check=True)
