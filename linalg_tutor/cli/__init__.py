"""The commands. They import the rest inside their functions, so that --help starts at once."""
