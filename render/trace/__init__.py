"""A search tree, and the ways to show it: terminal text, JSON, SVG and a page to step through."""
