# An instance is the number of digits.
Digits = tuple[int, ...]  # Most significant first. Partial: prefix.
