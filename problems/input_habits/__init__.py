"""For each problem, the ways in which people's programs take its instances."""
