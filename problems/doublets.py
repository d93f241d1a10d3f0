from dataclasses import dataclass


@dataclass(frozen=True)
class Doublets:
    start: str
    goal: str
    # Lower case, sorted, without repeats, all of one length. The end words need not be among them.
    words: tuple[str, ...]


Ladder = tuple[str, ...]  # From start to goal, both included. Partial: prefix.
