from dataclasses import dataclass


@dataclass(frozen=True)
class Udder:
    distances: tuple[tuple[int, ...], ...]
    orders: tuple[tuple[int, int], ...]  # (from, to); farm A is 0.


Schedule = tuple[int, ...]  # Order numbers from 1, as served. Partial: prefix.
