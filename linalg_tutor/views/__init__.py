"""Ways to draw what was recorded: terminal, JSON, figures and documents."""
