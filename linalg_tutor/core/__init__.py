"""Values, steps, traces and the two arithmetics that everything else is built from."""
