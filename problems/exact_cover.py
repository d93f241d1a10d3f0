from dataclasses import dataclass

Option = tuple[tuple[str, str | None], ...]  # (item, its colour or None)


@dataclass(frozen=True)
class ExactCover:
    primary: tuple[str, ...]
    secondary: tuple[str, ...]
    options: tuple[Option, ...]


Chosen = tuple[int, ...]  # Option numbers from 1, ascending. Partial: subset.
