"""What can be told about a Python program from its text, without running it."""
