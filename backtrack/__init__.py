"""A hand-written search for each problem. No code here is shared with the models or rules."""
