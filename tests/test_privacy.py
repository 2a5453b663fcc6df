"""Nothing leaves the machine or stays on it. System calls are watched, so C++ is seen too."""

import os
import subprocess
import sys

import pytest

WATCH_SECONDS = 30  # ONNX Runtime's uploader, left to itself, starts within 25

LOAD_AND_WAIT = f"import time, lipread; lipread.load_model(); time.sleep({WATCH_SECONDS})"
PROGRAMS = {
    "library": LOAD_AND_WAIT,
    "worker": f"import joblib; joblib.Parallel(2)([joblib.delayed(exec)({LOAD_AND_WAIT!r})])",
    "window": f"""
import os, signal, sys, threading, time, lipread.cli
def stop_later():
    while "onnxruntime" not in sys.modules:
        time.sleep(0.1)
    time.sleep({WATCH_SECONDS})
    os.kill(os.getpid(), signal.SIGTERM)
threading.Thread(target=stop_later, daemon=True).start()
sys.argv = ["lipread", "demo"]
lipread.cli.main()
""",
}


@pytest.mark.skipif(sys.platform != "linux", reason="strace and namespaces are Linux's")
def test_no_entry_point_tries_the_network_or_leaves_a_file(tmp_path):
    (user := tmp_path / "user").mkdir()
    inherited = {name: os.environ[name] for name in ("PATH", "LIPREAD_HOME")}
    environment = inherited | {"HOME": str(user), "QT_QPA_PLATFORM": "offscreen"}
    no_network = "unshare", "--map-root-user", "--net"
    watch = "strace", "--follow-forks", "--seccomp-bpf", "--trace=socket,connect", "--output"
    runs = {
        name: subprocess.Popen(
            [*no_network, *watch, tmp_path / name, sys.executable, "-c", program],
            env=environment,
            cwd=user,
        )
        for name, program in PROGRAMS.items()
    }
    assert {name: run.wait(300) for name, run in runs.items()} == dict.fromkeys(PROGRAMS, 0)
    calls = {name: (tmp_path / name).read_text() for name in PROGRAMS}
    assert [name for name, text in calls.items() if "AF_INET" in text] == []
    assert list(user.rglob("*")) == []
