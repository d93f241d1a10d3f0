from dataclasses import dataclass


@dataclass(frozen=True)
class Desert:
    days: int
    nomads: tuple[tuple[int, int], ...]  # (capacity, drink)


Party = tuple[tuple[int, int], ...]  # (nomad from 1, last day out), ascending. Partial: subset.
