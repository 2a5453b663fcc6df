import os
import shutil
import subprocess
import sys

from benchmarks.common import ROOT


def test_an_installed_wheel_reads_outside_the_checkout(video, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "dist", "*.egg-info")
    )
    offline = "--no-deps", "--no-index", "--no-build-isolation"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", site, source],
        check=True,
    )
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {
        "bin",
        "lipread",
    }

    program = "import lipread.cli, lipread.models as m; print(m.__file__); lipread.cli.main()"
    printed = subprocess.check_output(
        [sys.executable, "-c", program, "read", video("start")],
        env=os.environ | {"PYTHONPATH": str(site)},
        cwd=tmp_path,
        text=True,
    )
    assert printed.startswith(str(site)) and printed.endswith("start\n")
