"""The compiled searches for queens on boards up to 32 wide. Larger boards use `mrv`."""
