"""The time that a check may take."""

from time import monotonic


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds, self._began = seconds, monotonic()

    @property
    def spent(self) -> float:
        return monotonic() - self._began

    @property
    def left(self) -> float:
        return self.seconds - self.spent

    def refund(self, seconds: float) -> None:
        """For starting and compiling our own solvers, which is not the program's to pay for."""
        self._began += seconds
