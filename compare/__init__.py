"""The harness: isolated runs, verdicts and stored runs. It is handed its problems and solvers."""
