"""The shapes in which people's programs give their answers, for `check` to read them by."""
