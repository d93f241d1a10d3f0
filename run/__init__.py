"""The one supervisor: worker processes, their limits, and the work that is sent to them."""
