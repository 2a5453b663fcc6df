"""Runs the command line as `python -m lipread`."""

from lipread.cli import main

if __name__ == "__main__":
    main()
