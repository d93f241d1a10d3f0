"""`python -m twofold`, for when the folder with the `twofold` command is not on the path."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        # Python has put the current folder first, where a user's `random.py` would replace its own.
        del sys.path[0]
    from twofold.cli.start import main

    main()
