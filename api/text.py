"""Results as text, for the command line to print."""

from ..compare.report.terminal import hunt_lines, report_lines, results_lines

__all__ = ["hunt_lines", "report_lines", "results_lines"]
