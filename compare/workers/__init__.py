"""Running a solver in a process of its own, with its limits enforced from outside."""
