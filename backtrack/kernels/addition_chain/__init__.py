"""The compiled search for shortest addition chains."""
