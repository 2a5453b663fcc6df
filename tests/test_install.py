"""An install that cannot work stops early, and says what to do instead."""

import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from benchmarks.common import ROOT

# What pip does first, with the build tools already loaded so that only Lipread sees the disguise.
ASK_FOR_METADATA = """
import sys, packaging.tags
sys.path.insert(0, "packaging")
import setuptools.build_meta
packaging.tags.platform_tags = lambda: {tags}
import build_backend
build_backend.build_meta.{hook} = lambda *_: print("accepted")
sys.version_info = {python}
build_backend.{hook}("metadata")
"""


def ask_for_metadata(python=(3, 14), tags=("win_amd64",), kind="wheel"):
    hook = f"prepare_metadata_for_build_{kind}"
    program = ASK_FOR_METADATA.format(python=python, tags=list(tags), hook=hook)
    return subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("minor", [12, 13, 14, 15])
def test_a_python_that_the_project_rules_out_is_told_of_uv(minor):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    result = ask_for_metadata(python=(3, minor))
    if f"3.{minor}" in SpecifierSet(project["requires-python"]):
        assert (result.returncode, result.stdout) == (0, "accepted\n")
    else:
        assert result.returncode == 1 and "uv tool install --python 3.14" in result.stderr


@pytest.mark.parametrize(
    ("tag", "kind"), [("manylinux_2_36_aarch64", "wheel"), ("macosx_15_0_x86_64", "editable")]
)
def test_a_system_without_wheels_is_told_which_work(tag, kind):
    result = ask_for_metadata(python=(3, 15), tags=[tag], kind=kind)
    assert result.returncode == 1 and "macOS 15 or newer" in result.stderr
    assert "uv tool" not in result.stderr
