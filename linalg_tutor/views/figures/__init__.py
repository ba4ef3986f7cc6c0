"""Draw the Chart exhibits of a trace with matplotlib."""
