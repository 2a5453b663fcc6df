name: Tests

on:
  workflow_dispatch:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # A Python that Lipread cannot use, as most people have, so that uv must find another.
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - run: pip install uv
      - name: Install the system's packages
        run: |
          case $RUNNER_OS in
            Linux)
              sudo apt-get update
              grep -v '^#' resources/debian-libraries.txt | cut -d' ' -f1 |
                xargs sudo apt-get install -y espeak-ng xvfb xauth xdotool ffmpeg strace fonts-wqy-microhei
              # The privacy test runs Lipread in a network namespace of its own.
              sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
              ;;
            macOS) brew install ffmpeg ;;
            Windows) choco install ffmpeg --no-progress ;;
          esac
      - name: The README's command installs a program that reads lips
        env:
          UV_TOOL_BIN_DIR: ${{ runner.temp }}/bin
          VIDEO: tests/stored/format1/corpus/S001/p001-t01-v1/video.mp4
        run: |
          uv tool install --python 3.14 ".[actions]"
          "$UV_TOOL_BIN_DIR/lipread" read --one --json "$VIDEO" | grep '"label": "'
      - name: Run the tests
        run: |
          uv venv --seed
          uv pip install --editable ".[actions,dev]"
          uv run --no-project python -m pytest
