"""The entry point. It imports late, so that Ctrl-C during start-up prints no traceback."""


def main() -> None:
    try:
        import gc

        # Looking for garbage after every 700 objects, the default, slows imports and long batches.
        gc.set_threshold(100_000)
        from .main import main
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    try:
        main()
    finally:
        gc.freeze()  # Otherwise Python searches all its objects for garbage as it ends.
