"""Calls a program on one instance, inside a worker, and gives back its raw output."""
