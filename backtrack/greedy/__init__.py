"""The textbook greedy rules. Each makes one pass, never turns back, and proves nothing."""
