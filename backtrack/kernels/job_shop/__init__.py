"""The compiled part of the job-shop search."""
