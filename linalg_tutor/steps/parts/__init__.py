"""Calculations that steps share. They take arrays and return arrays, and record nothing."""
