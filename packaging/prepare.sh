#!/bin/sh
# Makes .venv ready for the Makefile:  prepare.sh EXTRAS [DEBIAN PACKAGE...]
set -eu
cd "$(dirname "$0")/.."
extras=$1
shift

install_debian_packages() {
    command -v dpkg-query >/dev/null || return 0
    missing=
    for package in $(grep -v '^#' resources/debian-libraries.txt | cut -d' ' -f1) "$@"; do
        # Newer releases have added "t64" to some names.
        dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null |
            grep -q 'ok installed' || missing="$missing $package"
    done
    if [ -z "$missing" ]; then
        return 0
    elif [ "$(id -u)" = 0 ]; then
        apt-get update -qq
        # shellcheck disable=SC2086
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
    else
        echo "Some system packages are missing. Type:  sudo apt install$missing" >&2
    fi
}

# Runs the user's uv, or else one from PyPI, which any Python can install.
run_uv() {
    if command -v uv >/dev/null; then
        uv --quiet "$@"
        return
    fi
    if [ ! -x build/uv/bin/uv ]; then
        # In the clone, pyenv's python3 would insist on the version in .python-version.
        (cd / && python3 -c 'import ensurepip' 2>/dev/null) || install_debian_packages python3-venv
        (cd / && python3 -m venv --clear "$OLDPWD/build/uv")
        build/uv/bin/pip install --quiet --disable-pip-version-check uv
    fi
    build/uv/bin/uv --quiet "$@"
}

install_debian_packages "$@"

version=$(cat .python-version)
if ! .venv/bin/pip --version 2>/dev/null | grep -qF "(python $version)"; then
    echo "Making .venv with Python $version, which uv fetches if you lack it." >&2
    run_uv venv --clear --seed --python "${PYTHON:-$version}" .venv
fi

can_compile() {
    header='import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")'
    command -v cc >/dev/null && .venv/bin/python -c "$header" 2>/dev/null
}

# On Linux, pynput compiles evdev. Reading must not wait on that.
if [ "${extras#actions}" != "$extras" ] && [ "$(uname)" = Linux ] && ! can_compile; then
    install_debian_packages gcc libc6-dev python3-dev
    if ! can_compile; then
        echo "Actions need a C compiler and Python's headers. Going on without them." >&2
        extras=$(echo "$extras" | sed -E 's/^actions,?//')
    fi
fi

stamp=".venv/has-$extras"
if ! cmp -s pyproject.toml "$stamp"; then
    echo "Installing Lipread's packages into .venv. This takes a minute or two, once." >&2
    run_uv pip install --python .venv packaging
    .venv/bin/python packaging/systems.py
    # PyTorch has many builds, and pip's settings, which uv does not read, may choose among them.
    if [ "${extras#*train}" != "$extras" ]; then
        .venv/bin/pip install --quiet --disable-pip-version-check \
            "$(grep -o 'torch>=[^"]*' pyproject.toml)"
    fi
    run_uv pip install --python .venv --editable ".${extras:+[$extras]}"
    cp pyproject.toml "$stamp"
fi
