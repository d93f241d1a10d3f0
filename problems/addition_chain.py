# An instance is the number to reach.
Chain = tuple[int, ...]  # From 1 to that number. Partial: prefix.
