"""Answers every ask from a model, by a series of solves. A session makes the solves."""
