"""The words that every other folder shares: problem, request, events, run, and the judge."""
