"""Speed, as ratios to peers within one run: python -m bench.speed."""
