"""From stored comparisons to tables, plots and a page."""
