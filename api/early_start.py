"""Lets the command start a worker before it has imported anything else."""

from contextlib import suppress

from ..run.launch import launch_spare


def start_worker_early() -> None:
    with suppress(OSError):  # The run that needs the worker will try again, and report the error.
        launch_spare()
