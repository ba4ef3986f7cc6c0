"""One step to a file. `parts` holds the calculations that several steps share."""
