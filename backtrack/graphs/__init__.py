"""What the searches on graphs share."""
