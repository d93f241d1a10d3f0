"""The entry point. It imports late, so that Ctrl-C during start-up prints no traceback."""


def main() -> None:
    try:
        from .main import main
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    main()
