name: Stand-alone apps

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, program: dist/lipread/lipread }
          - { os: windows-latest, program: dist/lipread/lipread.exe }
          - { os: macos-latest, program: dist/lipread/Lipread.app/Contents/MacOS/lipread }
    runs-on: ${{ matrix.os }}
    env:
      VIDEO: tests/stored/format1/corpus/S001/p001-t01-v1/video.mp4
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          grep -v '^#' resources/debian-libraries.txt | cut -d' ' -f1 | xargs sudo apt-get install -y
      - run: pip install uv
      - run: uv pip install --system ".[actions,freeze]"
      - run: python packaging/freeze.py
      - name: The app reads lips in a video
        run: |
          ${{ matrix.program }} read --one --json "$VIDEO" | grep '"label": "'
      - name: The program without a console runs too
        if: runner.os == 'Windows'
        run: |
          "dist/lipread/Lipread Window.exe" read --one --json "$VIDEO" | grep '"label": "'
      - uses: actions/upload-artifact@v4
        with:
          name: lipread-${{ matrix.os }}
          path: dist/lipread-*
