"""Check work done by hand: read a worksheet, judge each line, and name the mistakes."""
