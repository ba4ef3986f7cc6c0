"""Each algorithm is a list of steps."""
