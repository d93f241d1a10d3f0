"""The entry point. It imports late, so that Ctrl-C during start-up prints no traceback."""

import sys


def main() -> None:
    try:
        import gc

        # Looking for garbage after every 700 objects, the default, slows imports and long batches.
        gc.set_threshold(100_000)
        if _runs_a_built_in_solver(sys.argv[1:]):
            from ..api.early_start import start_worker_early
            from ..core.streams import repair_standard_streams

            repair_standard_streams()  # Otherwise a pipe could take the place of a closed stream.
            start_worker_early()
        from .main import main
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    try:
        main()
    finally:
        gc.freeze()  # Otherwise Python searches all its objects for garbage as it ends.


def _runs_a_built_in_solver(words: list[str]) -> bool:
    """A guess, made before the words are parsed. A wrong one costs only a little time."""
    is_other = any(word.endswith(".py") or word in ("-h", "--help") for word in words)
    return words[:1] in (["solve"], ["compare"]) and not is_other
