"""The entry point. It imports nothing first, so that even the earliest Ctrl-C is a quiet one."""


def main() -> None:
    try:
        from .main import main
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    main()
