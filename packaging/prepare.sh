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

# MediaPipe's pin has wheels for these two versions only.
find_python() {
    fits='import sys; sys.exit(sys.version_info[:2] not in [(3, 11), (3, 12)])'
    for python in ${PYTHON:-} python3 python3.12 python3.11 \
        "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.1[12]*/bin/python; do
        "$python" -c "$fits" 2>/dev/null && echo "$python" && return
    done
    command -v uv >/dev/null && uv python install 3.12 >&2 && uv python find 3.12 && return
    echo "Lipread needs Python 3.11 or 3.12. Install one, or install uv, which fetches it." >&2
    return 1
}

install_debian_packages "$@"

if [ ! -x .venv/bin/pip ]; then
    python=$(find_python)
    "$python" -c 'import ensurepip' 2>/dev/null || install_debian_packages python3-venv
    "$python" -m venv --clear .venv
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
    .venv/bin/pip install --quiet --disable-pip-version-check --editable ".${extras:+[$extras]}"
    cp pyproject.toml "$stamp"
fi
