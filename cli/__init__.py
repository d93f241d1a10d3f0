"""The commands: arguments in, output out."""
