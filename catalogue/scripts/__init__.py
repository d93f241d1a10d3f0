"""A script or a model file as a problem. Start at `subject.py`."""
