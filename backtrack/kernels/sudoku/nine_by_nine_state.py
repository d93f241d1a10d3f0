"""The layout of the 9×9 kernel's state, which its caller needs without importing numba."""

LANES = 32  # A grid's candidates take this many 32-bit numbers.

# The state: some working room, then a stack of grids still to be searched. Each of those was left
# by a guess that settled another cell.
BLANKS, GIVENS, CHOICES, UNSETTLED, STACK = 0, 4, 40, 44, 48
STATE_SIZE = STACK + 82 * LANES
NEW = -1  # The height of the stack before the search begins.
NODES, FOUND = 0, 1  # After each call, the working room holds these two counts.
