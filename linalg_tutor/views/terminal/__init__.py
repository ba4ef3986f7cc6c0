"""Records as lines of text, laid out to the terminal's width."""
