"""Makers of random instances, where these would swamp a problem's rules. No solver uses them."""
