"""`python -m lipread`, which is how the window starts its child processes."""

from lipread.cli import main

if __name__ == "__main__":
    main()
