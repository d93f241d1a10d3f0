"""Pictures and search trees, for the terminal, SVG and HTML. Nothing here names a puzzle."""
