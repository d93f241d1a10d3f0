"""One module for each group of rows in the table. `bench.measure` says what a job is."""
